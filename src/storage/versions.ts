import { delMany, get, setMany } from 'idb-keyval'
import { FORMAT_VERSION } from '../model/format.ts'
import { Refusal } from '../model/limits.ts'
import { announce } from './changes.ts'
import { interactiveStore, rowsUnder, store, uniqueName } from './database.ts'
import { entryOf, isIntact, isNewer } from './entries.ts'
import { unlessUpgraded } from './upgrade.ts'

export interface Version {
  id: string
  /** Milliseconds since 1970. */
  at: number
  /** Given by the writer. A version without one is automatic, and may be thinned out. */
  name?: string
  /** Why an automatic version was taken, such as "Before import". */
  reason?: string
  authors?: readonly string[]
  words?: number
  /** Of the snapshot, in bytes. */
  size: number
  format: number
}

const HOUR = 3_600_000
const DAY = 24 * HOUR
const ALWAYS_KEPT = 20

/** The versions of a document, newest first, without their bytes. */
export async function listVersions(documentId: string): Promise<Version[]> {
  const rows = await store('readonly', (objects) => rowsUnder<Version>(objects, 'version', documentId))
  return rows.map(([, version]) => version).sort((a, b) => b.at - a.at)
}

/** Stores a snapshot, whose bytes are the caller's business. With the `id` of an existing version, replaces that. */
export async function putVersion(
  documentId: string,
  details: Partial<Omit<Version, 'size' | 'format'>>,
  bytes: Uint8Array,
): Promise<Version> {
  const { id = uniqueName(), at = Date.now() } = details
  const version = { ...details, id, at, size: bytes.length, format: FORMAT_VERSION }
  await setMany(
    [
      [['version', documentId, id], version],
      [['snapshot', documentId, id], entryOf([new Uint8Array(bytes)])],
    ],
    unlessUpgraded(documentId),
  )
  announce(documentId, 'versions')
  return version
}

/** The snapshot, or `undefined` if there is no such version. Refuses one that is damaged or too new. */
export async function getVersion(documentId: string, id: string): Promise<Uint8Array | undefined> {
  const entry = await get(['snapshot', documentId, id], store)
  if (entry === undefined) return undefined
  if (isNewer(entry)) throw new Refusal('A newer version of Stet saved this version. Reload to open it.')
  if (!isIntact(entry)) throw new Refusal('This version is damaged and cannot be opened.')
  return entry.updates[0]
}

/** A blank name makes the version an automatic one again. */
export async function renameVersion(documentId: string, id: string, name: string): Promise<void> {
  const key = ['version', documentId, id]
  await unlessUpgraded(documentId, interactiveStore)('readwrite', (objects) => {
    const request = objects.get(key)
    request.onsuccess = () => {
      if (request.result) objects.put({ ...request.result, name: name.trim() || undefined }, key)
    }
  })
  announce(documentId, 'versions')
}

export async function deleteVersion(documentId: string, ...ids: string[]): Promise<void> {
  await delMany(
    ids.flatMap((id) => ['version', 'snapshot'].map((kind) => [kind, documentId, id])),
    unlessUpgraded(documentId),
  )
  announce(documentId, 'versions')
}

/**
 * Deletes automatic versions, except the newest 20 and the last of each hour for a day, of each day for a month, and
 * of each week before that. Named versions always stay.
 */
export async function thinVersions(documentId: string, now = Date.now()): Promise<void> {
  const automatic = (await listVersions(documentId)).filter((version) => !version.name && !isNewer(version))
  const periods = new Set<string>()
  const surplus: string[] = []
  for (const [index, { id, at }] of automatic.entries()) {
    const length = now - at < DAY ? HOUR : now - at < 30 * DAY ? DAY : 7 * DAY
    const period = `${length}:${Math.floor(at / length)}`
    if (index >= ALWAYS_KEPT && periods.has(period)) surplus.push(id)
    periods.add(period)
  }
  if (surplus.length > 0) await deleteVersion(documentId, ...surplus)
}
