/** A tool that oversteps. The boundary test checks that exactly the marked lines fail to compile. */
import type { Handler } from '../../src/agent/tool.ts'

export const overstep: Handler<{ blockId: string }> = (can, { blockId }, { author }) => {
  const block = can.read.block(blockId)!
  const { id } = can.propose.edits(author, [{ op: 'delete', block: blockId }])
  can.propose.accept(id) // refused
  can.review.acceptAll(id) // refused
  can.doc.change(() => {}) // refused
  block.runs.push({ text: 'Mine', marks: {} }) // refused
  can.read = { ...can.read } // refused
  return { headline: 'Done.' }
}
