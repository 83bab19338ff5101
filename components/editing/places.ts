/** Where things are on screen. All of it reads layout, so none of it runs for a key. */
import { topInset, viewportOf } from '../../src/editor/scrolling.ts'
import type { BlockId } from '../../src/model/block.ts'
import type { Editing } from './editing.ts'

export interface Rect {
  left: number
  right: number
  top: number
  bottom: number
}

/** The part of the screen in which text can be seen. */
export function visibleBand({ surface }: Editing): { top: number; bottom: number } {
  const { top, bottom } = viewportOf(surface.dom)
  return { top: top + topInset(surface.dom), bottom }
}

/** The drawn block at a height on screen, or the nearest one. */
export function blockAt({ surface }: Editing, y: number): BlockId {
  const drawn = surface.$drawn.get()
  let [low, high] = [0, drawn.length - 1]
  while (low < high) {
    const middle = (low + high) >> 1
    if (surface.elementOf(drawn[middle]!)!.getBoundingClientRect().bottom <= y) low = middle + 1
    else high = middle
  }
  return drawn[low]!
}

/** The box around the selection: a stretch of one line, an image, or the text's whole width. */
export function selectionRect({ surface, doc }: Editing): Rect | undefined {
  const image = surface.dom.querySelector('stet-image.ProseMirror-selectednode')
  if (image) return image.getBoundingClientRect()
  const { anchor, head } = surface.$selection.get()
  const [from, to] = (doc.compare(anchor, head) <= 0 ? [anchor, head] : [head, anchor]).map((end) =>
    surface.painter.rectAt(end),
  )
  if (!from || !to) return undefined
  const [left, right] = [Math.min(from.left, to.left), Math.max(from.right, to.right)]
  const across = to.top >= from.bottom - 1 ? surface.dom.getBoundingClientRect() : { left, right }
  return { left: across.left, right: across.right, top: Math.min(from.top, to.top), bottom: to.bottom }
}

export function goToHeading({ surface, doc }: Editing, block: BlockId): void {
  if (!doc.has(block)) return
  // On a phone the focus would bring up the keyboard, over what the writer came to read.
  surface.select({ block, offset: 0 }, undefined, { scroll: false, focus: !matchMedia('(pointer: coarse)').matches })
  surface.reveal(block, { top: true })
}
