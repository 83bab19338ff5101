import { format } from '../../../src/document/commands/text.ts'
import type { StetDocument } from '../../../src/document/document.ts'
import { marksAt, patchMarks, type Image } from '../../../src/model/inline.ts'
import { rangeIn, type Point, type Range } from '../../../src/model/range.ts'

export const SMALLEST_WIDTH = 24

/** The image that a range holds, if it holds nothing else. */
export function imageIn(doc: StetDocument, { from, to }: Range): Image | undefined {
  if (from.block !== to.block || to.offset !== from.offset + 1) return undefined
  return marksAt(doc.block(from.block)!.runs, from.offset).image
}

/** Where each of a block's images stands. */
export function imagesOf(doc: StetDocument, block: Point['block']): Range[] {
  let offset = 0
  return doc.block(block)!.runs.flatMap(({ text, marks }) => {
    offset += text.length
    return marks.image ? [rangeIn(block, offset - 1, offset)] : []
  })
}

/** Changes some of an image's fields; undefined clears one. The image stays the same character, so comments stay on it. */
export function changeImage(doc: StetDocument, range: Range, patch: Partial<Image>): void {
  const image = imageIn(doc, range)
  if (!image) return
  const changed = patchMarks(image as object, patch as object) as Image
  if (changed.src !== image.src || changed.title !== image.title) delete changed.label
  format(doc, range, { image: changed })
}
