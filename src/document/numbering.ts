import type { BlockId } from '../model/block.ts'
import { continuesList, sharedDepth } from '../model/nesting.ts'
import type { StetDocument } from './document.ts'

/** The number of the list item that a block is in at `depth`. `known` saves walking a long list once for each item. */
export function itemNumber(doc: StetDocument, id: BlockId, depth: number, known = new Map<string, number>()): number {
  let itemsAfter = 0
  for (let current = id, shape = doc.shape(id)!; ;) {
    const above = doc.before(current)
    const previous = above === undefined ? undefined : doc.shape(above)
    if (sharedDepth(previous, shape) <= depth) {
      const number = continuesList(previous, shape, depth)
        ? known.get(current + depth)
        : (shape.path[depth]!.start ?? 1)
      if (number !== undefined) return known.set(id + depth, number + itemsAfter).get(id + depth)!
      itemsAfter++
    }
    ;[current, shape] = [above!, previous!]
  }
}
