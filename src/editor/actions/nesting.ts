import { reshape } from '../../document/commands/blocks.ts'
import type { StetDocument } from '../../document/document.ts'
import { isListItem, type BlockId } from '../../model/block.ts'
import type { Surface } from '../surface.ts'
import { containerFrom, itemDepth, selectedBlocks, sharedAbove } from './blocks.ts'

/** Runs a step on each of the blocks that an earlier step has not already taken along. */
function eachOnce(ids: readonly BlockId[], step: (id: BlockId) => BlockId[]): void {
  const done = new Set<BlockId>()
  for (const id of ids) if (!done.has(id)) for (const taken of step(id)) done.add(taken)
}

/** Puts a list item, or a block that follows one, under the item above. */
function indentBlock(doc: StetDocument, id: BlockId): BlockId[] {
  const own = itemDepth(doc, id)
  const depth = own ?? doc.shape(id)!.path.length
  const parent = doc.shape(doc.before(id) ?? '')?.path[depth]
  if (!isListItem(parent) || sharedAbove(doc, id) < depth) return []
  const ids = own === undefined ? [id] : containerFrom(doc, id, depth)
  reshape(doc, ids, ({ path }, block) => {
    const { newList, start, ...item } = path[depth] ?? parent!
    const inner = own === undefined ? [] : [block === id ? { ...item, starts: true as const } : item]
    return { path: [...path.slice(0, depth), { kind: parent!.kind }, ...inner, ...path.slice(depth + 1)] }
  })
  return ids
}

/** Takes a block out of its innermost container. A nested item becomes an item of the list around it. */
export function outdentBlock(doc: StetDocument, id: BlockId): BlockId[] {
  const { path } = doc.shape(id)!
  const depth = itemDepth(doc, id)
  const ids = depth === undefined ? [id] : containerFrom(doc, id, depth)
  const parent = depth === undefined ? undefined : path[depth - 1]
  reshape(doc, ids, ({ path: own }, block) => {
    if (!isListItem(parent)) return { path: own.toSpliced(path.length - 1, 1) }
    const { newList, start, ...item } = own[depth!]!
    return {
      path: own.toSpliced(depth! - 1, 2, { ...item, kind: parent!.kind, ...(block === id && { starts: true }) }),
    }
  })
  return ids
}

/** False where Tab has no meaning, so that it moves the focus on. */
export function indent(surface: Surface): boolean {
  const { doc } = surface
  const ids = selectedBlocks(surface)
  const inList = [ids[0]!, doc.before(ids[0]!)].some((id) => id && doc.shape(id)!.path.some(isListItem))
  if (inList) surface.run(() => eachOnce(ids, (id) => indentBlock(doc, id)))
  return inList
}

export function outdent(surface: Surface): boolean {
  const { doc } = surface
  const ids = selectedBlocks(surface).filter((id) => doc.shape(id)!.path.length > 0)
  if (ids.length > 0) surface.run(() => eachOnce(ids, (id) => outdentBlock(doc, id)))
  return ids.length > 0
}
