import type { StetDocument } from '../document/document.ts'
import { FORMATS, writeFile } from '../formats/convert.ts'
import { decodeText } from '../formats/decode.ts'
import type { PdfSettings } from '../formats/pdf/settings.ts'
import { titleOf, type Block, type BlockContent, type BlockId } from '../model/block.ts'
import { Refusal } from '../model/limits.ts'
import {
  EXPORT_FORMATS,
  type Exported,
  type ExportFormat,
  type ImageFile,
  type Manuscript,
} from '../model/manuscript.ts'
import { eachInSlices } from '../model/pacer.ts'
import { originalOf } from './original.ts'
import type { Session } from './session.ts'

export interface ExportOptions {
  /** Adds the comments and pending changes, to a PDF or Word file. */
  reviewCopy?: boolean
  pdf?: Partial<PdfSettings>
  onProgress?(fraction: number): void
  signal?: AbortSignal
}

const NAME_LENGTH = 80

/** The accepted text. An imported file's untouched lines come back as they were. */
export async function getMarkdown(session: Session): Promise<string> {
  return decodeText((await write(session, 'md', {})).bytes)
}

async function imagesOf(session: Session, blocks: readonly BlockContent[]): Promise<Map<string, ImageFile>> {
  const sources = new Set<string>()
  for (const { runs } of blocks) for (const { marks } of runs) if (marks.image) sources.add(marks.image.src)
  const files = await Promise.all([...sources].map(async (src) => [src, await session.images.file(src)] as const))
  return new Map(files.flatMap(([src, file]) => (file ? [[src, file]] : [])))
}

/** Reads the blocks in slices. Those that are edited meanwhile are read again by the function that it returns. */
async function readBlocks(doc: StetDocument): Promise<() => Block[]> {
  const read = new Map<BlockId, Block>()
  const stop = doc.$change.listen(({ changed }) => changed.forEach((id) => read.delete(id)))
  const blockOf = (id: BlockId): Block => read.get(id) ?? doc.index.block(doc.index.head(id)!, false)
  await eachInSlices(doc.ids(), (id) => doc.has(id) && read.set(id, blockOf(id)))
  return () => (stop(), doc.ids().map(blockOf))
}

/** The document as it is now, as plain data. */
export async function manuscriptOf(session: Session, { reviewCopy = false } = {}): Promise<Manuscript> {
  await session.surface?.clipboard.pasted
  const reviewing = reviewCopy && (await Promise.all([import('./review.ts'), import('../review/portable.ts')]))
  const blocksNow = await readBlocks(session.doc)
  const review = reviewing ? reviewing[1].exportReview(reviewing[0].reviewOf(session)) : undefined
  const blocks = blocksNow()
  const proposed = review?.changes.flatMap(({ edit }) => ('content' in edit ? edit.content : [])) ?? []
  return { blocks, ...review, images: await imagesOf(session, [...blocks, ...proposed]) }
}

async function write(session: Session, format: ExportFormat, options: ExportOptions): Promise<Exported> {
  if (format === 'stet') return { bytes: await (await import('./archive.ts')).exportArchive(session), losses: [] }
  const { pdf, onProgress, signal } = options
  const manuscript = manuscriptOf(session, options)
  if (format === 'pdf')
    return (await import('../formats/pdf/browser.ts')).exportPdf(await manuscript, pdf, { onProgress, signal })
  if (format === 'docx') return (await import('./background/index.ts')).inBackground('writeDocx', await manuscript)
  return writeFile(format, await manuscript, {
    original: format === 'md' ? await originalOf(session) : undefined,
    renderDiagram: async (source) => (await import('../formats/render/diagram.ts')).renderDiagram(source),
  })
}

/** Whatever could not be carried over is shown to the writer. */
export async function exportAs(session: Session, format: ExportFormat, options: ExportOptions = {}): Promise<Blob> {
  if (!EXPORT_FORMATS.includes(format)) throw new Refusal(`Stet exports ${EXPORT_FORMATS.join(', ')}; not “${format}”.`)
  const { bytes, losses } = await write(session, format, options)
  if (losses.length > 0) session.notify({ text: losses.join(' '), kind: 'error' })
  return new Blob([bytes as BufferSource], { type: FORMATS[format].mediaType })
}

export function fileNameOf({ doc }: Session, format: ExportFormat): string {
  const title = titleOf(doc.blocks()).replace(/[\p{C}\\/:*?"<>|]+/gu, ' ')
  const name = [...title.replace(/\s+/g, ' ')]
    .slice(0, NAME_LENGTH)
    .join('')
    .replace(/^[. ]+|[. ]+$/g, '')
  return `${name || 'Untitled'}.${FORMATS[format].extension}`
}

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob)
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
