import { checksum } from '../model/checksum.ts'
import { FORMAT_VERSION } from '../model/format.ts'
import { rowsUnder, store, uniqueName, type Key, type Row } from './database.ts'

/** One write to a document's log: Yjs updates, in the order in which they were made. */
export interface Entry {
  format: number
  updates: Uint8Array[]
  sum: number
}

/** Written with a log's first entry and never changed. A tab that misses its head knows that storage was cleared. */
export interface Head {
  format: number
  at: number
}

export interface StoredLog {
  heads: Row<Head>[]
  entries: Row<Entry>[]
  /** Some of it comes from a later format. */
  newer: boolean
  /** What was found damaged, if anything, and whether its spare copy made up for it. */
  damage?: 'repaired' | 'lost'
}

/** Compaction puts its entry before all others. */
export const COMPACTED_ORDER = 0

export function entryOf(updates: Uint8Array[]): Entry {
  return { format: FORMAT_VERSION, updates, sum: checksum(updates) }
}

export function isIntact(value: unknown): value is Entry {
  const { updates, sum } = (value ?? {}) as Entry
  return Array.isArray(updates) && updates.every((update) => ArrayBuffer.isView(update)) && checksum(updates) === sum
}

export function isNewer(value: unknown): boolean {
  return (value as Head)?.format > FORMAT_VERSION
}

export function spareKey([, ...rest]: Key): Key {
  return ['spare', ...rest]
}

/**
 * Adds an entry under a key of its own; entries load by rising `order`. It is written twice, because Yjs cannot apply
 * what builds on a missing update: without a spare, one damaged entry would take all later typing with it.
 */
export function putEntry(objects: IDBObjectStore, id: string, order: number, entry: Entry): void {
  const key: Key = ['log', id, order, uniqueName()]
  objects.put(entry, key)
  objects.put(entry, spareKey(key))
}

/** A document's log, read in one transaction; `undefined` when it needs repair. */
export async function readLog(id: string): Promise<StoredLog | undefined> {
  try {
    const [heads, entries] = await store('readonly', (objects) =>
      Promise.all([rowsUnder<Head>(objects, 'head', id), rowsUnder<Entry>(objects, 'log', id)]),
    )
    const newer = [...heads, ...entries].some(([, value]) => isNewer(value))
    const intact = entries.filter(([, entry]) => isIntact(entry))
    if (newer || intact.length === entries.length) return { heads, entries: intact, newer }
  } catch (error) {
    if (!isUnreadable(error)) throw error
  }
  return undefined
}

/** Browsers keep a large value in a file of its own, and fail a read with this error when the file is gone. */
export function isUnreadable(error: unknown): boolean {
  return (error as Error)?.name === 'NotReadableError'
}
