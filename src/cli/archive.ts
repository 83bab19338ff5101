/** `.stet` files, with the Markdown original that lets a document come back in its own spelling. */
import { readArchive, writeArchive } from '../archive/archive.ts'
import { manuscriptIn, manuscriptToArchive } from '../archive/manuscript.ts'
import { parseMarkdown } from '../formats/markdown/parse.ts'
import { toMarkdown, type Original } from '../formats/markdown/serialize.ts'
import type { Exported, Imported, Manuscript } from '../model/manuscript.ts'

export function readStetFile(bytes: Uint8Array): Imported & { original?: Original } {
  const { doc, images, markdown } = readArchive(bytes)
  const original = markdown === undefined ? undefined : { source: parseMarkdown(markdown).source, ids: doc.ids() }
  return { ...manuscriptIn(doc), images, original, losses: [] }
}

export function writeStetFile(manuscript: Manuscript, original?: Original): Exported {
  const bytes = manuscriptToArchive(manuscript)
  if (!original) return { bytes, losses: [] }
  return {
    bytes: writeArchive({ ...readArchive(bytes), markdown: toMarkdown(manuscript.blocks, original) }),
    losses: [],
  }
}
