import { BACKUP, readBackup, writeBackup, type BackedUp } from '../archive/backup.ts'
import { checkSize } from '../archive/container.ts'
import { packSnapshot } from '../archive/snapshot.ts'
import { includes, isUntouched, stateOf } from '../archive/state.ts'
import { isAccess } from '../model/access.ts'
import { checksum } from '../model/checksum.ts'
import { isDocumentId } from '../model/document-id.ts'
import { Refusal } from '../model/limits.ts'
import { listDocuments } from '../storage/library.ts'
import { applyArchive, gatherArchive, keepHistory } from './archive.ts'
import { inBackground } from './background/index.ts'
import { runJob, type Output } from './background/jobs.ts'
import { putListing } from './library-entry.ts'
import { withDocument } from './library.ts'
import type { Session } from './session.ts'

type Progress = (fraction: number) => void

export interface BackupResult {
  bytes: Uint8Array
  count: number
  /** A sentence for each document that is missing or incomplete. */
  problems: string[]
}

export interface RestoreResult {
  /** Documents that were not here. */
  added: number
  /** Documents whose backup has edits that are not here. It stands beside them as a copy. */
  copied: number
  /** Documents that are here already, the same or newer. */
  kept: number
  problems: string[]
}

/** A smaller document is done before a worker would have started, and a backup may hold hundreds. */
const WORKER_BYTES = 200_000

const runnerFor = (bytes: Uint8Array): typeof runJob => (bytes.length > WORKER_BYTES ? inBackground : runJob)

const nameOf = ({ title }: { title: string }): string => `“${title || 'Untitled'}”`

/** Every document, those in the trash too. The open one is taken as it shows, saved or not. */
export async function backUpEverything(open?: Session, onProgress?: Progress): Promise<BackupResult> {
  const listed = await listDocuments()
  const documents: (BackedUp & { bytes: Uint8Array })[] = []
  const problems: string[] = []
  for (const [index, { id, title, words, createdAt, updatedAt, trashedAt }] of listed.entries()) {
    onProgress?.(index / listed.length)
    try {
      await withDocument(id, open, async (session) => {
        const archive = await gatherArchive(session)
        const details = { id, title, words, createdAt, updatedAt, trashedAt, access: session.$access.get() }
        documents.push({ ...details, ...(await runnerFor(archive.state)('writeArchive', archive)) })
        if (archive.leftOut > 0) problems.push(`${nameOf({ title })} lacks ${archive.leftOut} of its versions.`)
      })
    } catch (error) {
      problems.push(`${nameOf({ title })} is missing. ${(error as Error).message}`)
    }
  }
  const size = documents.reduce((sum, { bytes }) => sum + bytes.length, 0)
  checkSize(BACKUP, size)
  return { bytes: writeBackup(documents), count: documents.length, problems }
}

/** Brings back what is missing. It never changes the text of a document that is here. */
export async function restoreBackup(file: Blob, onProgress?: Progress): Promise<RestoreResult> {
  checkSize(BACKUP, file.size)
  const { documents } = readBackup(new Uint8Array(await file.arrayBuffer()))
  const result: RestoreResult = { added: 0, copied: 0, kept: 0, problems: [] }
  for (const [index, { archive, ...details }] of documents.entries()) {
    onProgress?.(index / documents.length)
    try {
      if (!isDocumentId(details.id)) throw new Refusal('Its id is not valid.')
      const bytes = archive()
      result[await restoreDocument(details, await runnerFor(bytes)('readArchive', { bytes }))]++
    } catch (error) {
      result.problems.push(`${nameOf(details)} was not restored. ${(error as Error).message}`)
    }
  }
  return result
}

async function restoreDocument(
  { access, ...details }: BackedUp,
  archive: Output<'readArchive'>,
): Promise<'added' | 'copied' | 'kept'> {
  const { fingerprint } = archive
  const add = async (session: Session, copyOf?: string): Promise<void> => {
    if (isAccess(access)) session.$access.set(access)
    await applyArchive(session, archive)
    await putListing(session, { ...details, copyOf })
  }
  // The older text may be what the writer is after, so it joins the history.
  const keep = async (session: Session): Promise<void> => {
    keepHistory(session, archive)
    if (session.doc.fingerprint === fingerprint) return
    const { updatedAt: at, words } = details
    const snapshot = await packSnapshot(archive.state)
    const older = { id: `backup-${fingerprint}`, name: 'From a backup', at, words, fingerprint, snapshot }
    keepHistory(session, { images: new Map(), versions: [older] })
  }
  const place = (id: string, isCopy: boolean): Promise<'added' | 'copied' | 'kept' | undefined> =>
    withDocument(id, undefined, async (session) => {
      if (isUntouched(session.ydoc)) {
        await add(session, isCopy ? details.title : undefined)
        return isCopy ? 'copied' : 'added'
      }
      if (!includes(stateOf(session.ydoc), archive.state)) return undefined
      await keep(session)
      return 'kept'
    })
  // The copy's id follows from its content, so restoring twice makes one copy.
  const copyId = `${details.id.slice(0, 48)}-${checksum([archive.state]).toString(36)}`
  const outcome = (await place(details.id, false)) ?? (await place(copyId, true))
  if (!outcome) throw new Refusal('Another document has its id.')
  return outcome
}
