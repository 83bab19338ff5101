import type { VersionDetails } from '../archive/archive.ts'
import { packSnapshot, unpackSnapshot } from '../archive/snapshot.ts'
import { documentOf, stateOf } from '../archive/state.ts'
import { rewriteAll } from '../document/commands/rewrite.ts'
import type { Block } from '../model/block.ts'
import { Refusal } from '../model/limits.ts'
import { eachInSlices } from '../model/pacer.ts'
import { getVersion, listVersions, putVersion, thinVersions } from '../storage/versions.ts'
import { whenIdle } from './idle.ts'
import type { Session } from './session.ts'
import { wordCountOf } from './word-count.ts'

/** Writing leaves an automatic version about this often, in a pause. */
const INTERVAL_MS = 2 * 60_000
const PAUSE_MS = 3000

async function latestVersion(id: string): Promise<VersionDetails | undefined> {
  return (await listVersions(id))[0]
}

/** Keeps the document as it is at the moment of the call. Rejects if storage does. */
export async function saveVersion(session: Session, details: Pick<VersionDetails, 'name' | 'reason'>): Promise<void> {
  const { id, doc } = session
  const version = { ...details, at: Date.now(), fingerprint: doc.fingerprint, words: wordCountOf(session).now() }
  const snapshot = await packSnapshot(stateOf(doc.ydoc))
  const latest = await latestVersion(id)
  // An automatic version of the same text takes the name or reason, instead of standing beside it.
  const isSame = latest?.fingerprint === version.fingerprint
  if (isSame && latest.name && !details.name) return
  await putVersion(id, { ...version, id: isSame && !latest.name ? latest.id : undefined }, snapshot)
  await thinVersions(id)
}

/** Keeps an automatic version, unless the document is blank. It never rejects: the log reports storage faults. */
export async function keepVersion(session: Session, reason?: string): Promise<void> {
  if (!session.doc.isBlank && !session.log.readOnly) await saveVersion(session, { reason }).catch(() => {})
}

/** Keeps the document as it was found, if it is not kept yet, and then now and again while this tab edits it. */
export function keepVersionsOf(session: Session): void {
  const { id, doc } = session
  let timer: ReturnType<typeof setTimeout> | undefined
  let dueAt = 0
  let isOpen = true
  const keepIfChanged = async (): Promise<void> => {
    dueAt = Date.now() + INTERVAL_MS
    const latest = await latestVersion(id).catch(() => undefined)
    await whenIdle()
    if (isOpen && latest?.fingerprint !== doc.fingerprint) await keepVersion(session)
  }
  const stop = doc.$change.listen((change) => {
    if (change!.origin === 'remote') return
    clearTimeout(timer)
    timer = setTimeout(keepIfChanged, Math.max(dueAt - Date.now(), PAUSE_MS))
  })
  session.onClose(() => {
    isOpen = false
    stop()
    clearTimeout(timer)
  })
  // The first letters of a new document are no version.
  if (session.isNew && doc.count === 1) dueAt = Date.now() + INTERVAL_MS
  else void keepIfChanged()
}

export async function blocksOfVersion(documentId: string, versionId: string): Promise<Block[]> {
  const snapshot = await getVersion(documentId, versionId)
  if (!snapshot) throw new Refusal('This version no longer exists.')
  const blocks: Block[] = []
  await eachInSlices(documentOf(unpackSnapshot(snapshot)).blocks(), (block) => blocks.push(block))
  return blocks
}

/** Makes the text read as it did then, as one undo step. Comments on words that stay are kept, as is the present text. */
export async function restoreVersion(session: Session, versionId: string): Promise<void> {
  const blocks = await blocksOfVersion(session.id, versionId)
  const kept = keepVersion(session, 'Before restore')
  rewriteAll(session.doc, blocks)
  await kept
}
