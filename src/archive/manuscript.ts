/** Converts between a `.stet` file and plain data, without a browser. */
import { insertBlocks } from '../document/commands/insert-blocks.ts'
import { StetDocument } from '../document/document.ts'
import type { Manuscript } from '../model/manuscript.ts'
import { renameBlocks } from '../model/rename-blocks.ts'
import { exportReview, importReview } from '../review/portable.ts'
import { Review } from '../review/review.ts'
import { writeArchive } from './archive.ts'
import { stateOf } from './state.ts'

/** The accepted text, with the comments and the pending changes. */
export function manuscriptIn(doc: StetDocument): Manuscript {
  const review = new Review(doc)
  try {
    return { blocks: [...doc.blocks()], ...exportReview(review) }
  } finally {
    review.close()
  }
}

export function manuscriptToArchive(manuscript: Manuscript): Uint8Array {
  const doc = new StetDocument()
  const review = new Review(doc)
  const ids = insertBlocks(doc, null, manuscript.blocks)
  importReview(review, renameBlocks(manuscript, ids))
  review.close()
  return writeArchive({ state: stateOf(doc.ydoc), images: manuscript.images ?? new Map(), versions: [] })
}
