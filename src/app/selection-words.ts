import { blocksIn } from '../document/anchors.ts'
import type { StetDocument } from '../document/document.ts'
import { eachInSlices } from '../model/pacer.ts'
import type { Range } from '../model/range.ts'
import { wordsIn } from './word-count.ts'

/** The words in a range, by the rules of the document's count. A long range is counted in slices. */
export async function countWordsIn(doc: StetDocument, range: Range, signal?: AbortSignal): Promise<number> {
  const { from, to } = range
  let count = 0
  const add = (id: string): void => {
    count += wordsIn(doc, id, id === from.block ? from.offset : 0, id === to.block ? to.offset : undefined)
  }
  await eachInSlices(blocksIn(doc, range), add, signal)
  return count
}
