import type { BlockId } from '../model/block.ts'
import { sameValue } from '../model/inline.ts'
import { textOfBlock } from './anchors.ts'
import type { StetDocument } from './document.ts'
import type { Credit } from './layout.ts'

/** Who made the block. */
export function authorOf(doc: StetDocument, id: BlockId): Credit {
  const head = doc.index.head(id)
  if (!head) throw new RangeError(`There is no block ${id}.`)
  return head.by ?? doc.people.creditOf((head.clock < 0 ? (head.segments[0] ?? head) : head).client)
}

/** Who wrote each stretch of the block's text. */
export function authorshipOf(doc: StetDocument, id: BlockId): { from: number; to: number; by: Credit }[] {
  const stretches: { from: number; to: number; by: Credit }[] = []
  for (const { offset, text, marks, client } of textOfBlock(doc, id).parts) {
    const by = marks.by ?? doc.people.creditOf(client)
    const last = stretches.at(-1)
    if (last?.to === offset && sameValue(last.by, by)) last.to += text.length
    else stretches.push({ from: offset, to: offset + text.length, by })
  }
  return stretches
}
