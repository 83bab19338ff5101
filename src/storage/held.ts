import { promisifyRequest } from 'idb-keyval'
import type { ImageFile } from '../model/manuscript.ts'
import { interactiveStore, rowsUnder, type Key, type Row } from './database.ts'

/** Opening has the first moments to itself. */
const READ_AHEAD_AFTER_MS = 3000
const READ_AHEAD_IMAGE_BYTES = 64 * 2 ** 20

export interface HeldRow {
  row: Row
  /** It has not reached the disk, so it is newer than what is there. */
  unsaved: boolean
}

/**
 * For each open document, the rows beside its log that this tab has read or written: summary, images, local values.
 * They stand in while storage fails, and are written again after it has been cleared.
 */
export const heldRows = new Map<string, { rows: Map<string, HeldRow>; users: number }>()

/** Holds what the tab has had no need to read, such as images below the screen, so that it too outlasts a clearing. */
function readAhead(id: string, rows: Map<string, HeldRow>): Promise<void> {
  const keep = (row: Row): unknown => {
    const name = JSON.stringify(row[0])
    return rows.has(name) || rows.set(name, { row, unsaved: false })
  }
  return interactiveStore('readonly', async (objects) => {
    const [locals, uses] = await Promise.all([rowsUnder(objects, 'local', id), rowsUnder(objects, 'uses', id)])
    for (const row of [...locals, ...uses]) keep(row)
    let room = READ_AHEAD_IMAGE_BYTES
    for (const [[, , src]] of uses) {
      const key: Key = ['image', src!]
      const image = await promisifyRequest<ImageFile | undefined>(objects.get(key))
      if (image && (room -= image.bytes.length) < 0) return
      if (image) keep([key, image])
    }
  })
}

/** Starts holding a document's rows, until the returned function is called. */
export function holdRows(id: string): () => void {
  const held = heldRows.get(id) ?? { rows: new Map(), users: 0 }
  heldRows.set(id, held)
  held.users++
  // The log reports storage that fails.
  const timer = setTimeout(() => readAhead(id, held.rows).catch(() => {}), READ_AHEAD_AFTER_MS)
  return () => {
    clearTimeout(timer)
    if (--held.users === 0) heldRows.delete(id)
  }
}
