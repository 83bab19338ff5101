import { get, setMany } from 'idb-keyval'
import { store, type Key, type Row } from './database.ts'
import { heldRows, type HeldRow } from './held.ts'
import { unlessUpgraded } from './upgrade.ts'

/** Keeps a row in memory for as long as its document is open. */
export function hold(id: string, row: Row, unsaved = false): HeldRow {
  const held = { row, unsaved }
  heldRows.get(id)?.rows.set(JSON.stringify(row[0]), held)
  return held
}

function findHeld(key: Key): HeldRow | undefined {
  return [...heldRows.values()].map(({ rows }) => rows.get(JSON.stringify(key))).find(Boolean)
}

/** Writes rows of a document in one transaction. If that fails, this tab can still read them. */
export async function putRows(id: string, rows: Row[]): Promise<void> {
  const held = rows.map((row) => hold(id, row, true))
  await setMany(rows, unlessUpgraded(id))
  for (const each of held) each.unsaved = false
}

/** A row's value, from memory where storage fails or lacks it. With `id`, it is held for that document. */
export async function getRow<Value>(key: Key, id?: string): Promise<Value | undefined> {
  const stored = await get<Value>(key, store).catch(() => undefined)
  const held = findHeld(key)
  if (held?.unsaved || stored === undefined) return held?.row[1] as Value | undefined
  if (id !== undefined) hold(id, [key, stored])
  return stored
}
