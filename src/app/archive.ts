/** Moves whole documents between sessions and `.stet` files. */
import { adoptState } from '../archive/adopt.ts'
import type { Archive, ArchivedVersion } from '../archive/archive.ts'
import { unpackSnapshot } from '../archive/snapshot.ts'
import { imagesIn, isUntouched, stateOf } from '../archive/state.ts'
import { parseMarkdown } from '../formats/markdown/parse.ts'
import { toMarkdown } from '../formats/markdown/serialize.ts'
import { LIMITS, Refusal } from '../model/limits.ts'
import type { ImageFile } from '../model/manuscript.ts'
import { getVersion, listVersions, putVersion } from '../storage/versions.ts'
import { inBackground } from './background/index.ts'
import { applyImport } from './import.ts'
import { keepOriginal, originalOf } from './original.ts'
import type { Session } from './session.ts'

/** Room for the manifest and the zip's own records. */
const MARGIN_BYTES = 2 ** 20

type Images = [src: string, file: ImageFile][]

const sizeOf = (images: Images): number => images.reduce((sum, [, { bytes }]) => sum + bytes.length, 0)

/**
 * The document with as much of its history as fits in a file that Stet opens: named versions first, then the newest.
 * `leftOut` counts the rest. Storage that fails costs the history, never the text.
 */
export async function gatherArchive(session: Session, { history = true } = {}): Promise<Archive & { leftOut: number }> {
  await session.surface?.clipboard.pasted
  const original = await originalOf(session)
  const state = stateOf(session.ydoc)
  const markdown = original && toMarkdown([...session.doc.blocks()], original)
  const images = new Map<string, ImageFile>()
  const newImagesIn = async (bytes: Uint8Array): Promise<Images> => {
    const sources = imagesIn(bytes).filter((src) => !images.has(src))
    const files = await Promise.all(sources.map((src) => session.images.file(src)))
    return files.flatMap((file, index) => (file ? [[sources[index]!, file]] : []))
  }
  for (const [src, file] of await newImagesIn(state)) images.set(src, file)

  let room = LIMITS.fileBytes - MARGIN_BYTES - state.length - (markdown?.length ?? 0) - sizeOf([...images])
  const listed = history ? await listVersions(session.id).catch(() => []) : []
  const versions: ArchivedVersion[] = []
  for (const { size, format, authors, ...details } of listed.sort((a, b) => Number(!a.name) - Number(!b.name))) {
    try {
      const snapshot = (await getVersion(session.id, details.id))!
      const found = await newImagesIn(unpackSnapshot(snapshot))
      if (size + sizeOf(found) > room) continue
      room -= size + sizeOf(found)
      for (const [src, file] of found) images.set(src, file)
      versions.push({ ...details, snapshot })
    } catch {
      // A damaged version counts as left out.
    }
  }
  return { state, images, markdown, versions, leftOut: listed.length - versions.length }
}

export async function exportArchive(session: Session): Promise<Uint8Array> {
  const archive = await gatherArchive(session)
  const { bytes } = await inBackground('writeArchive', archive)
  const warn = (text: string): unknown => session.notify({ text, kind: 'error' })
  if (archive.leftOut > 0) warn(`The file lacks ${archive.leftOut} of the versions: they are damaged or do not fit.`)
  if (bytes.length > LIMITS.fileBytes) warn('This file is too large to open by itself. A backup can hold the document.')
  return bytes
}

/** Stores the images, and the versions that the document does not have yet. They count towards Saved. */
export function keepHistory({ id, images, log }: Session, archive: Pick<Archive, 'images' | 'versions'>): void {
  for (const [src, file] of archive.images) images.keep(src, file)
  if (archive.versions.length === 0) return
  log.track(async () => {
    const known = new Set((await listVersions(id)).map((version) => version.id))
    for (const { snapshot, ...details } of archive.versions) {
      if (!known.has(details.id)) await putVersion(id, details, snapshot)
    }
  })
}

/** Replaces the content as one undo step. Only an untouched document can take the ids and authorship too. */
export async function applyArchive(session: Session, archive: Archive): Promise<void> {
  const { doc } = session
  if (doc.lockedBecause) throw new Refusal(doc.lockedBecause)
  const parsed = archive.markdown === undefined ? undefined : parseMarkdown(archive.markdown)
  const count = parsed?.blocks.length ?? Infinity
  keepHistory(session, archive)
  if (isUntouched(session.ydoc)) {
    adoptState(doc, archive.state)
    // Markdown has no form for empty paragraphs at the end, so it may have fewer blocks.
    const original = parsed && count <= doc.count ? { source: parsed.source, ids: doc.ids(0, count) } : undefined
    doc.change(() => keepOriginal(session, original), { undoable: false })
  } else {
    const manuscript = await inBackground('readState', { state: archive.state })
    const source = count === manuscript.blocks.length ? parsed?.source : undefined
    await applyImport(session, { ...manuscript, source, losses: [] })
  }
}

/** Checks a `.stet` file, or refuses it. The function that it returns puts the file into a document. */
export async function readArchiveFile(bytes: Uint8Array): Promise<(session: Session) => Promise<void>> {
  const archive = await inBackground('readArchive', { bytes })
  return (session) => applyArchive(session, archive)
}
