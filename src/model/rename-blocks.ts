import type { BlockId } from './block.ts'
import type { Manuscript } from './manuscript.ts'
import type { Range } from './range.ts'

/** A manuscript's threads and changes, under the ids that its blocks were given in a document. */
export function renameBlocks(
  { blocks, threads = [], changes = [] }: Manuscript,
  ids: readonly BlockId[],
): Required<Pick<Manuscript, 'threads' | 'changes'>> {
  const names = new Map(blocks.map(({ id }, at) => [id, ids[at]!]))
  const inRange = ({ from, to }: Range): Range => ({
    from: { ...from, block: names.get(from.block)! },
    to: { ...to, block: names.get(to.block)! },
  })
  return {
    threads: threads.map((thread) => ({ ...thread, range: inRange(thread.range) })),
    changes: changes.map((change) => {
      const edit = { ...change.edit }
      if ('range' in edit) edit.range = inRange(edit.range)
      if ('block' in edit) edit.block = names.get(edit.block)!
      if ('after' in edit) edit.after &&= names.get(edit.after)!
      return { ...change, edit }
    }),
  }
}
