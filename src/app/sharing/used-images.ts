import { imagesIn } from '../../archive/state.ts'
import type { StetDocument } from '../../document/document.ts'
import { Records } from '../../document/records.ts'
import { isStoredImage } from '../../model/address.ts'
import type { BlockId } from '../../model/block.ts'
import { ATOM } from '../../model/inline.ts'
import { eachInSlices } from '../../model/pacer.ts'

/** Names each stored image of the text and of its suggestions, now and as they appear, until `signal` is aborted. */
export async function followImages(
  doc: StetDocument,
  found: (src: string) => void,
  signal: AbortSignal,
): Promise<void> {
  const review = new Records<unknown>(doc, 'review')
  const readBlock = (id: BlockId): void => {
    if (!doc.text(id).includes(ATOM)) return
    for (const { marks } of doc.block(id)!.runs)
      if (marks.image && isStoredImage(marks.image.src)) found(marks.image.src)
  }
  const readRecord = (name: string): void => {
    for (const src of imagesIn(new TextEncoder().encode(JSON.stringify(review.get(name))))) found(src)
  }
  const stops = [
    doc.$change.listen(({ changed, placed }) => void eachInSlices([...changed, ...placed], readBlock, signal)),
    review.listen((names) => names.forEach(readRecord)),
  ]
  signal.addEventListener('abort', () => stops.forEach((stop) => stop()))
  await eachInSlices(doc.ids(), readBlock, signal)
  await eachInSlices(review.names(), readRecord, signal)
}
