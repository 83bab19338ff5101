import * as Y from 'yjs'
import { FORMAT_VERSION } from '../model/format.ts'
import { rowsUnder, uniqueName, type Key } from './database.ts'
import { entryOf, isNewer, putEntry, type Head, type StoredLog } from './entries.ts'
import { heldRows } from './held.ts'
import { unlessUpgraded } from './upgrade.ts'

/** One tab's end of a log: the updates that it has not saved, and the write that saves them. */
export class Appender {
  /** Oldest first. They leave only when their write has completed. */
  readonly queue: Uint8Array[] = []
  /** The disk lacks what the queue builds on, so the next write holds the whole document. */
  whole = false
  /** How many updates have left the queue. */
  saved = 0
  #head?: Key
  /** Rises from the highest that was loaded, so every entry loads after those that it builds on. */
  #order = 0

  constructor(
    private id: string,
    private ydoc: Y.Doc,
  ) {}

  continueFrom({ heads, entries }: StoredLog): void {
    this.#head ??= heads[0]?.[0]
    this.#order = Math.max(this.#order, Number(entries.at(-1)?.[0][2]) || 0)
  }

  get dirty(): boolean {
    return this.whole || this.queue.length > 0
  }

  unsaved(): Uint8Array[] {
    return this.whole ? [Y.encodeStateAsUpdate(this.ydoc)] : [...this.queue]
  }

  /**
   * Appends what is unsaved, and in the same transaction checks that the log is still the one that was loaded. Checking
   * first would hold the transaction open, and a closing tab would lose it.
   */
  async write(): Promise<{ written: Uint8Array[]; newer: boolean }> {
    const { id, whole } = this
    const [written, taken] = [this.unsaved(), this.queue.length]
    const head = this.#head ?? ['head', id, uniqueName()]
    const heads = await unlessUpgraded(id)('readwrite', (objects) => {
      if (written.length > 0) {
        if (!this.#head) objects.put({ format: FORMAT_VERSION, at: Date.now() } satisfies Head, head)
        putEntry(objects, id, ++this.#order, entryOf(written))
      }
      if (whole) for (const { row } of heldRows.get(id)?.rows.values() ?? []) objects.put(row[1], row[0])
      return rowsUnder<Head>(objects, 'head', id)
    })
    this.queue.splice(0, taken)
    this.saved += taken
    const found = heads.some(([key]) => key[2] === head[2])
    this.whole = !found && this.#head !== undefined
    this.#head = found ? head : undefined
    return { written, newer: heads.some(([, value]) => isNewer(value)) }
  }
}
