import type { Row } from './database.ts'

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

/** Starts holding a document's rows, until the returned function is called. */
export function holdRows(id: string): () => void {
  const held = heldRows.get(id) ?? { rows: new Map(), users: 0 }
  heldRows.set(id, held)
  held.users++
  return () => {
    if (--held.users === 0) heldRows.delete(id)
  }
}
