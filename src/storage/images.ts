import type { ImageFile } from '../model/manuscript.ts'
import type { Row } from './database.ts'
import { getRow, putRows } from './rows.ts'

function use(id: string, src: string): Row {
  return [['uses', id, src], true]
}

/** Stores an image for the document `id`. Its `src` is a hash of its bytes, so documents share one copy. */
export function putImage(src: string, { type, bytes }: ImageFile, id: string): Promise<void> {
  // A view into a larger buffer, such as an unpacked Word file, would store all of that buffer.
  const own = bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes)
  return putRows(id, [[['image', src], { type, bytes: own }], use(id, src)])
}

/** With the `id` of an open document, the image is written back if storage is cleared under it. */
export function getImage(src: string, id?: string): Promise<ImageFile | undefined> {
  return getRow<ImageFile>(['image', src], id)
}

/** Records that a document shows these images, so that deleting the one they were copied from leaves them. */
export function keepImages(id: string, sources: Iterable<string>): Promise<void> {
  return putRows(
    id,
    Array.from(sources, (src) => use(id, src)),
  )
}
