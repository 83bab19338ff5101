import { blocksIn } from '../../document/anchors.ts'
import { deleteBlocks, moveBlocks, reshape } from '../../document/commands/blocks.ts'
import { insertBlocks } from '../../document/commands/insert-blocks.ts'
import { rowsOf } from '../../document/commands/tables.ts'
import type { StetDocument } from '../../document/document.ts'
import { isListItem, type BlockContent, type BlockId } from '../../model/block.ts'
import { sharedDepth } from '../../model/nesting.ts'
import type { Surface } from '../surface.ts'

/** The blocks that the selection touches. One that it only reaches the start of does not count. */
export function selectedBlocks(surface: Surface): BlockId[] {
  const range = surface.range()
  const ids = blocksIn(surface.doc, range)
  return ids.length > 1 && range.to.offset === 0 && surface.doc.text(range.to.block) ? ids.slice(0, -1) : ids
}

/** How many of a block's containers it shares with the block before. */
export function sharedAbove(doc: StetDocument, id: BlockId): number {
  const above = doc.before(id)
  return sharedDepth(above === undefined ? undefined : doc.shape(above), doc.shape(id)!)
}

/** The block, and those after it that are inside its container at `depth`. */
export function containerFrom(doc: StetDocument, id: BlockId, depth: number): BlockId[] {
  const ids = [id]
  for (let next = doc.after(id); next && sharedAbove(doc, next) > depth; next = doc.after(next)) ids.push(next)
  return ids
}

/** The depth of the list item that this block is the first line of. */
export function itemDepth(doc: StetDocument, id: BlockId): number | undefined {
  const { path } = doc.shape(id)!
  return isListItem(path.at(-1)) && sharedAbove(doc, id) < path.length ? path.length - 1 : undefined
}

/** These adjacent blocks, and whatever is nested under the list items among them. */
function withChildren(doc: StetDocument, ids: readonly BlockId[]): BlockId[] {
  const depth = ids.reduce((least, id) => Math.min(least, itemDepth(doc, id) ?? Infinity), Infinity)
  return [...ids.slice(0, -1), ...containerFrom(doc, ids.at(-1)!, depth)]
}

/** The block on the far side of the neighbour: a whole table or list item is passed in one step. */
function past(doc: StetDocument, ids: readonly BlockId[], direction: 'up' | 'down'): BlockId | undefined {
  let neighbour = direction === 'up' ? doc.before(ids[0]!) : doc.after(ids.at(-1)!)
  if (!neighbour) return undefined
  const { table } = doc.shape(neighbour)!
  if (table !== undefined && table !== doc.shape(ids[0]!)!.table)
    return rowsOf(doc, neighbour).at(direction === 'up' ? 0 : -1)
  const depth = itemDepth(doc, ids[0]!) ?? 0
  if (direction === 'down')
    return (itemDepth(doc, neighbour) ?? -1) >= depth ? containerFrom(doc, neighbour, depth).at(-1) : neighbour
  while (isListItem(doc.shape(neighbour)!.path[depth]) && sharedAbove(doc, neighbour) > depth)
    neighbour = doc.before(neighbour)!
  return neighbour
}

export function moveSelectedBlocks(surface: Surface, direction: 'up' | 'down'): boolean {
  const { doc } = surface
  const ids = withChildren(doc, selectedBlocks(surface))
  const target = past(doc, ids, direction)
  if (target) surface.run(() => moveBlocks(doc, ids, direction === 'up' ? (doc.before(target) ?? null) : target))
  return true
}

export function duplicateBlocks(surface: Surface, ids = withChildren(surface.doc, selectedBlocks(surface))): boolean {
  const { doc } = surface
  const copies = ids.map((id) => doc.block(id)!)
  return surface.run(() => doc.endOf(insertBlocks(doc, ids.at(-1)!, copies).at(-1)!))
}

export function deleteSelectedBlocks(surface: Surface, ids = selectedBlocks(surface)): boolean {
  return surface.run(() => deleteBlocks(surface.doc, ids))
}

/** Puts content in place of the selection, as a paste would. */
export function insertAtCaret(surface: Surface, content: BlockContent[]): boolean {
  return surface.edit({ range: surface.range(), content })
}

/** Ticks or unticks the to-do that a block opens at `depth`. */
export function toggleTask(doc: StetDocument, id: BlockId, depth = doc.shape(id)!.path.length - 1): boolean {
  const { path } = doc.shape(id)!
  const item = path[depth]
  if (item?.checked === undefined) return false
  reshape(doc, [id], { path: path.with(depth, { ...item, checked: !item.checked }) })
  return true
}
