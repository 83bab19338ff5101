import { authorOf } from '../../src/document/authorship.ts'
import type { BlockDecoration, Surface } from '../../src/editor/surface.ts'
import type { Block, BlockId } from '../../src/model/block.ts'
import type { Range } from '../../src/model/range.ts'
import type { Change } from '../../src/model/review.ts'
import { compete } from '../../src/review/suggestions.ts'
import { isChange, type Desk, type Item } from './desk.ts'
import { trackedChange } from './tracked-changes.ts'

function highlight(ranges: readonly Range[], block: Block, name: string): BlockDecoration[] {
  return ranges
    .filter(({ from, to }) => from.block === block.id && from.offset < to.offset)
    .map(({ from, to }) => ({ kind: 'inline', from: from.offset, to: to.offset, attrs: { class: name } }))
}

/** Of alternatives, only one can be drawn in the text: the active one, or else the oldest. */
function withoutAlternatives(changes: readonly Change[], active: string | undefined): Change[] {
  const chosen = changes.filter(({ id }) => id === active)
  for (const change of changes) {
    if (change.id !== active && !chosen.some((other) => compete(change, other))) chosen.push(change)
  }
  return changes.filter((change) => chosen.includes(change))
}

/** Draws changes, comments and the mark of an agent's block in the text. Returns a function that stops it. */
export function markText(desk: Desk, surface: Surface): () => void {
  const { doc, review } = desk
  /** What each block was last drawn with. An edited block is drawn before the review reports, and once is enough. */
  const drawnWith = new WeakMap<Block, Item[]>()

  const markings = surface.decorate((block) => {
    const [items, active] = [desk.in(block.id), desk.$active.get()]
    drawnWith.set(block, items)
    const decorations = highlight(desk.draftPlace()?.ranges ?? [], block, 'stet-commented stet-active')
    for (const item of items) {
      if (isChange(item) || !desk.shows(item)) continue
      const name = item.onBlock ? 'stet-block-commented' : 'stet-commented'
      decorations.push(...highlight(item.ranges, block, item.id === active ? `${name} stet-active` : name))
    }
    for (const change of withoutAlternatives(items.filter(isChange), active))
      decorations.push(...trackedChange(surface, change, block, change.id === active))
    if (authorOf(doc, block.id).source === 'agent')
      decorations.push({ kind: 'block', attrs: { class: 'stet-by-agent', 'data-source': 'agent' } })
    return decorations
  })

  const isStale = (id: BlockId): boolean => {
    const before = surface.elementOf(id) && drawnWith.get(doc.block(id)!)
    const now = before && desk.in(id)
    return !now || now.length !== before.length || now.some((item, at) => item !== before[at])
  }
  const blocksOf = (id: string | undefined): BlockId[] => {
    const item = id === undefined ? undefined : desk.item(id)
    const after = item && isChange(item) && item.edit?.op === 'move' ? [item.edit.after ?? doc.idAt(0)!] : []
    return item?.point ? [item.point.block, ...item.ranges.map(({ from }) => from.block), ...after] : []
  }
  let active = desk.$active.get()
  const stops = [
    review.$update.listen(({ blocks }) => markings.refresh([...blocks].filter(isStale))),
    desk.$active.listen((id) => {
      markings.refresh([...blocksOf(active), ...blocksOf(id)])
      active = id
    }),
    desk.$filter.listen(() => markings.refresh()),
    desk.$draft.listen(() => markings.refresh()),
    markings.remove,
  ]
  return () => stops.forEach((stop) => stop())
}
