/** What the menu, the palette and the list of documents can do with a whole document. */
import { duplicateDocument, repairListings } from '../../src/app/library.ts'
import { libraryEntryOf } from '../../src/app/library-entry.ts'
import { latestDocument, newDocumentId } from '../../src/app/route.ts'
import type { Session } from '../../src/app/session.ts'
import type { Template } from '../../src/app/templates.ts'
import { counted } from '../../src/model/words.ts'
import { restoreDocument, trashDocument } from '../../src/storage/library.ts'
import type { StetApp } from './stet-app.ts'
import { runTask } from './tasks.ts'

export const EXPORTS = { pdf: 'PDF', md: 'Markdown', docx: 'Word', html: 'HTML', stet: 'Stet file' } as const

const loadFiles = (): Promise<typeof import('../../src/app/files.ts')> => import('../../src/app/files.ts')

export async function newDocument(app: StetApp, template?: Template): Promise<void> {
  const prepare = async (session: Session): Promise<void> =>
    template && (await loadFiles()).setMarkdown(session, template.markdown)
  await app.open({ id: newDocumentId(), prepare })
}

export function exportDocument(app: StetApp, format: keyof typeof EXPORTS, reviewCopy = false): Promise<void> {
  const session = app.session!
  return runTask(app, { label: `Exporting ${EXPORTS[format]}`, cancellable: true }, async (control) => {
    const { download, exportAs, fileNameOf } = await loadFiles()
    const blob = await exportAs(session, format, { ...control, reviewCopy })
    if (!control.signal.aborted) download(blob, fileNameOf(session, format))
  })
}

/** Resolves to the copy's id. */
export async function duplicate(app: StetApp, id: string): Promise<string> {
  await updateListing(app)
  return duplicateDocument(id, app.session)
}

export async function updateListing({ session, route }: StetApp): Promise<void> {
  if (session && !route?.unlisted) await libraryEntryOf(session).update()
}

/** Shows the latest of the other documents, or an empty one. */
export async function leaveDocument(app: StetApp): Promise<Session | undefined> {
  return app.open({ id: (await latestDocument()) ?? newDocumentId() }, { replace: true })
}

/** Trashing the open document leaves it. */
export async function trash(app: StetApp, id: string): Promise<void> {
  await updateListing(app)
  await trashDocument(id)
  if (id === app.route?.id) await leaveDocument(app)
}

export async function restoreAndOpen(app: StetApp, id: string): Promise<void> {
  await restoreDocument(id)
  await app.open({ id })
}

/** Downloads the backup, and resolves to a report for the writer. */
export async function backUp(app: StetApp, onProgress: (fraction: number) => void): Promise<string> {
  const [{ backUpEverything }, { download }] = await Promise.all([import('../../src/app/backup.ts'), loadFiles()])
  await updateListing(app)
  await repairListings(app.session)
  const { bytes, count, problems } = await backUpEverything(app.session, onProgress)
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
  download(new Blob([bytes as BlobPart], { type: 'application/zip' }), `Stet backup ${today}.zip`)
  return [`Backed up ${counted(count, 'document')}.`, ...problems].join(' ')
}

/** Resolves to a report for the writer. */
export async function restore(file: File, onProgress: (fraction: number) => void): Promise<string> {
  const { restoreBackup } = await import('../../src/app/backup.ts')
  const { added, copied, kept, problems } = await restoreBackup(file, onProgress)
  return [
    `Restored ${counted(added + copied, 'document')}.`,
    copied > 0 && `${copied} differed from what is here and came back as ${copied === 1 ? 'a copy' : 'copies'}.`,
    kept > 0 && `${kept} ${kept === 1 ? 'was' : 'were'} here already; any older text is in the version history.`,
    ...problems,
  ]
    .filter(Boolean)
    .join(' ')
}
