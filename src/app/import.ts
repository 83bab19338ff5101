import { replaceAll } from '../document/commands/ranges.ts'
import { parseMarkdown, type MarkdownSource } from '../formats/markdown/parse.ts'
import type { BlockContent, BlockId } from '../model/block.ts'
import { checkLimit } from '../model/limits.ts'
import type { Imported } from '../model/manuscript.ts'
import { renameBlocks } from '../model/rename-blocks.ts'
import { keepOriginal } from './original.ts'
import type { Session } from './session.ts'

/** Replaces the content as one undo step, in which `more` joins. What it replaces is kept as a version. */
async function replaceContent(
  session: Session,
  blocks: readonly BlockContent[],
  source?: MarkdownSource,
  more?: (ids: BlockId[]) => void,
): Promise<void> {
  const { doc } = session
  if (!doc.isBlank) void (await import('./versions.ts')).keepVersion(session, 'Before import')
  session.surface?.reopen()
  doc.change(() => {
    const ids = replaceAll(doc, blocks)
    keepOriginal(session, source && { source, ids })
    more?.(ids)
  })
  session.surface?.select(doc.start, doc.start, {
    focus: false,
    scroll: doc.rankOf(session.surface.viewport.topBlock) > 0,
  })
}

export async function setMarkdown(session: Session, text: string): Promise<void> {
  if (typeof text !== 'string') throw new TypeError('setMarkdown takes a string.')
  const { blocks, source } = parseMarkdown(text)
  await replaceContent(session, blocks, source)
}

/** Puts what an importer read into a document, as one undo step. */
export async function applyImport(session: Session, imported: Imported & { source?: MarkdownSource }): Promise<void> {
  const { blocks, images, threads, changes, losses, source } = imported
  const reviewing =
    (threads?.length || changes?.length) &&
    (await Promise.all([import('./review.ts'), import('../review/portable.ts')]))
  for (const [src, file] of images ?? []) session.images.keep(src, file)
  await replaceContent(session, blocks, source, (ids) => {
    if (reviewing) reviewing[1].importReview(reviewing[0].reviewOf(session), renameBlocks(imported, ids))
  })
  if (losses.length > 0) session.notify({ text: losses.join(' '), kind: 'error' })
}

/** Reads a file, or rejects with the cause. The function that it returns puts the file into a document. */
export async function readImport(file: File): Promise<(session: Session) => Promise<void>> {
  checkLimit('fileBytes', file.size, 'bytes in the file')
  const [{ formatOf, readFile }, buffer] = await Promise.all([import('../formats/convert.ts'), file.arrayBuffer()])
  const bytes = new Uint8Array(buffer)
  const format = formatOf(file.name)
  if (format === 'stet') return (await import('./archive.ts')).readArchiveFile(bytes)
  // Markdown is read in less time than it takes to copy its blocks from a worker.
  const imported =
    format === 'html' || format === 'docx'
      ? await (await import('./background/index.ts')).inBackground('readFile', { name: file.name, bytes })
      : await readFile(file.name, bytes)
  return (session) => applyImport(session, imported)
}

export async function importFile(session: Session, file: File): Promise<void> {
  await (
    await readImport(file)
  )(session)
}
