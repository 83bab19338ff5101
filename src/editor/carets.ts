import type { ReadableAtom } from 'nanostores'
import { locate, type Spot } from '../document/anchors.ts'
import type { BlockId } from '../model/block.ts'
import type { Point } from '../model/range.ts'
import type { BlockDecoration } from './decorations.ts'
import type { Surface } from './surface.ts'

/** Somebody else in the document. `selection` is what their `Surface.spots()` gave, if they are to be believed. */
export interface CaretOwner {
  id: number
  name: string
  color: string
  selection?: unknown
}

const isSpot = (value: unknown): value is Spot =>
  Array.isArray(value) && value.slice(0, 2).filter(Number.isSafeInteger).length === 2

function caretElement({ name, color }: CaretOwner): HTMLElement {
  const caret = document.createElement('span')
  caret.className = 'stet-caret'
  caret.style.setProperty('--stet-peer', color)
  caret.ariaHidden = 'true'
  caret.dataset.name = name
  return caret
}

/** Draws other people's carets, names and selections. Returns a function that stops it. */
export function showCarets(surface: Surface, $peers: ReadableAtom<readonly CaretOwner[]>): () => void {
  const { doc } = surface
  type Caret = { owner: CaretOwner; head: Point; from: Point; to: Point }
  let carets: Caret[] = []
  let locatedFor: unknown[] = []

  /** Located when a block asks, so that the carets are right within the very draw that shows an edit. */
  const current = (): Caret[] => {
    const state = [$peers.get(), doc.$change.get()]
    if (state.every((part, at) => part === locatedFor[at])) return carets
    locatedFor = state
    return (carets = $peers.get().flatMap((owner) => {
      const [anchor, head] = (Array.isArray(owner.selection) ? owner.selection.slice(0, 2) : []).map(
        (spot) => isSpot(spot) && locate(doc, spot),
      )
      if (!anchor || !head) return []
      const [from, to] = doc.compare(anchor, head) <= 0 ? [anchor, head] : [head, anchor]
      return { owner, head, from, to }
    }))
  }
  const covers = ({ from, to }: Caret, block: BlockId): boolean =>
    from.block === to.block
      ? block === from.block
      : doc.rankOf(from.block) <= doc.rankOf(block) && doc.rankOf(block) <= doc.rankOf(to.block)

  const decorated = new Set<BlockId>()
  const decorations = surface.decorate(({ id }) =>
    current()
      .filter((caret) => covers(caret, id))
      .flatMap(({ owner, head, from, to }): BlockDecoration[] => {
        decorated.add(id)
        const [start, end] = [id === from.block ? from.offset : 0, id === to.block ? to.offset : Infinity]
        const attrs = { class: 'stet-peer-selection', style: `--stet-peer: ${owner.color}` }
        const key = `caret/${owner.id}/${owner.name}`
        return [
          ...(start < end ? [{ kind: 'inline', from: start, to: end, attrs } as const] : []),
          ...(id === head.block
            ? [{ kind: 'widget', offset: head.offset, key, render: () => caretElement(owner) } as const]
            : []),
        ]
      }),
  )
  const stop = $peers.listen(() => {
    const ids = [...decorated, ...surface.$drawn.get().filter((id) => current().some((caret) => covers(caret, id)))]
    decorated.clear()
    decorations.refresh(ids)
  })
  return () => (stop(), decorations.remove())
}
