import * as Y from 'yjs'
import { applyUpdate } from '../model/updates.ts'
import { interactiveStore, under } from './database.ts'
import { COMPACTED_ORDER, entryOf, isNewer, putEntry, readLog, spareKey } from './entries.ts'

async function replaceEntries(id: string): Promise<void> {
  const log = await readLog(id)
  // Damage is left for the next opening, which can tell the writer.
  if (!log || log.newer) return
  const { entries } = log
  const updates = entries.flatMap(([, entry]) => entry.updates)
  if (updates.length < 2) return

  // A document of its own, because an open one keeps deleted text for undo. Yjs encodes pending structs too.
  const scratch = new Y.Doc()
  scratch.transact(() => updates.forEach((update) => applyUpdate(scratch, update)))
  const snapshot = entryOf([Y.encodeStateAsUpdate(scratch)])

  await interactiveStore('readwrite', (objects) => {
    const heads = objects.getAll(under('head', id))
    const first = objects.count(entries[0]![0])
    first.onsuccess = () => {
      // Since the read, the document may have been deleted, compacted by another tab or upgraded.
      if (!first.result || heads.result.some(isNewer)) return
      putEntry(objects, id, COMPACTED_ORDER, snapshot)
      for (const [key] of entries) {
        objects.delete(key)
        objects.delete(spareKey(key))
      }
      objects.transaction.commit()
    }
  })
}

/**
 * Replaces the entries of a document's log with one that holds no deleted text. The swap is one transaction and
 * removes only what was read, so it is safe without the lock too, which only saves tabs from doing the same work.
 */
export async function compactLog(id: string): Promise<void> {
  const locks = globalThis.navigator?.locks
  if (!locks) return replaceEntries(id)
  await locks.request(`stet:compact:${id}`, () => replaceEntries(id))
}
