import { uniqueName } from './database.ts'
import { entryOf, isIntact, isNewer } from './entries.ts'
import { documentPrefix, itemsUnder, readItem, writeItem } from './web-storage.ts'

/** What the names of stashed items start with. */
export const STASH = 'unsaved:'

/** More than any browser's `localStorage` takes, so not worth encoding. */
const MOST_BYTES = 4_000_000

/** Unsaved updates in synchronous storage, which a closing tab can still reach. */
export class Stash {
  #prefix: string
  /** Items that this tab wrote or took over. Each is written once and never changed. */
  #keys = new Set<string>()

  constructor(id: string) {
    this.#prefix = `${documentPrefix(id)}${STASH}`
  }

  /** Leaves everything that this tab has not saved, in place of what it left before. False when there is no room. */
  leave(updates: Uint8Array[]): boolean {
    if (updates.reduce((bytes, update) => bytes + update.length, 0) > MOST_BYTES) return false
    const key = this.#prefix + uniqueName()
    if (!writeItem(key, JSON.stringify({ ...entryOf(updates), updates: updates.map((update) => update.toBase64()) })))
      return false
    this.clear()
    this.#keys.add(key)
    return true
  }

  /** What other tabs have left. From now on this tab answers for saving it. */
  take(): Uint8Array[] {
    return itemsUnder(this.#prefix).flatMap((key) => {
      if (this.#keys.has(key)) return []
      try {
        const stored = JSON.parse(readItem(key)!)
        const entry = { ...stored, updates: stored.updates.map((text: string) => Uint8Array.fromBase64(text)) }
        if (isNewer(entry) || !isIntact(entry)) return []
        this.#keys.add(key)
        return entry.updates
      } catch {
        // A damaged item stays where it is, for recovery. It was never shown as saved.
        return []
      }
    })
  }

  /** Call when everything left or taken is on disk. */
  clear(): void {
    for (const key of this.#keys) writeItem(key, null)
    this.#keys.clear()
  }
}
