import { get, promisifyRequest } from 'idb-keyval'
import { rowsUnder, store, under, type Key, type Row } from './database.ts'
import { isIntact, isNewer, isUnreadable, spareKey, type Head, type StoredLog } from './entries.ts'

/** The value; `null` when the browser cannot read it, and `undefined` when there is none. */
function readAlone(key: Key): Promise<unknown> {
  return get(key, store).catch((error) => {
    if (isUnreadable(error)) return null
    throw error
  })
}

/** Reads a log entry by entry. A damaged one is set aside for recovery, and its spare takes its place. */
export async function repairLog(id: string): Promise<StoredLog> {
  const [heads, keys] = await store('readonly', (objects) =>
    Promise.all([rowsUnder<Head>(objects, 'head', id), promisifyRequest(objects.getAllKeys(under('log', id)))]),
  )
  const log: StoredLog = { heads, entries: [], newer: heads.some(([, head]) => isNewer(head)) }
  const damaged: { key: Key; entry: unknown; spare: unknown }[] = []
  for (const key of keys as Key[]) {
    const entry = await readAlone(key)
    // Another tab has compacted the log since its keys were read, or the entry was stored as `undefined`.
    if (entry === undefined && !(await store('readonly', (objects) => promisifyRequest(objects.count(key))))) {
      return repairLog(id)
    }
    log.newer ||= isNewer(entry)
    if (isIntact(entry)) {
      log.entries.push([key, entry])
      continue
    }
    const spare = await readAlone(spareKey(key))
    damaged.push({ key, entry, spare })
    if (isIntact(spare)) log.entries.push([key, spare])
    log.damage = isIntact(spare) ? (log.damage ?? 'repaired') : 'lost'
  }
  if (log.newer) return log

  // On a full disk the damage stays where it is, and the document opens all the same.
  await store('readwrite', (objects) => {
    for (const { key, entry, spare } of damaged) {
      objects.put(isIntact(spare) ? { entry } : { entry, spare }, ['damaged', ...key.slice(1)])
      if (isIntact(spare)) objects.put(spare, key)
      else for (const gone of [key, spareKey(key)]) objects.delete(gone)
    }
  }).catch(console.warn)
  return log
}

/** What was set aside from a document's log, exactly as it was found. */
export function damagedEntries(id: string): Promise<Row<{ entry: unknown; spare?: unknown }>[]> {
  return store('readonly', (objects) => rowsUnder(objects, 'damaged', id))
}
