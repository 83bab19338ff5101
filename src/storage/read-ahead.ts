/** A page reads its document's log while the editor's script is still on its way. */
import { promisifyRequest } from 'idb-keyval'
import { connect, store, under } from './database.ts'
import { readLog, type StoredLog } from './entries.ts'

let ahead: { id: string; log: Promise<StoredLog | undefined> } | undefined

/** Without an id it only opens the database. A failure is left for the log's own read to report. */
export function readAhead(id: string | null): void {
  if (id) ahead = { id, log: readLog(id).catch(() => undefined) }
  else connect().catch(() => {})
}

async function hasChanged(id: string, { entries }: StoredLog): Promise<boolean> {
  const keys = await store('readonly', (objects) => promisifyRequest(objects.getAllKeys(under('log', id))))
  return JSON.stringify(keys) !== JSON.stringify(entries.map(([key]) => key))
}

/** What was read ahead, once. `readAgain` runs if it turns out that another tab has written to the log since. */
export async function takeReadAhead(id: string, readAgain: () => Promise<unknown>): Promise<StoredLog | undefined> {
  const reading = ahead?.id === id ? ahead.log : undefined
  ahead = undefined
  const log = await reading
  if (!log?.entries.length) return undefined
  hasChanged(id, log)
    .then((changed) => changed && readAgain())
    .catch(console.warn)
  return log
}
