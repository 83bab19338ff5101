import type { DocumentChange, StetDocument } from '../document/document.ts'
import type { BlockId } from '../model/block.ts'
import { sameValue } from '../model/inline.ts'

export interface Tracked<T> {
  view: T
  /** It is read again when one of these changes. */
  blocks: readonly BlockId[]
  /** Some of its characters are missing. They may come back by undo or paste, or be on their way from a replica. */
  missing?: 'deleted' | 'awaited'
}

/** Keeps views of anchored records current. An edit reads again only those in the blocks that it changed. */
export class Tracker<T> {
  #entries = new Map<string, Tracked<T>>()
  #byBlock = new Map<BlockId, Set<string>>()
  #missing = { deleted: new Set<string>(), awaited: new Set<string>() }
  #stale = new Set<string>()
  #before = new Map<string, Tracked<T> | undefined>()
  #absorbed: DocumentChange | undefined

  /** `read` gives undefined for a record that does not exist. */
  constructor(
    private doc: StetDocument,
    private read: (id: string) => Tracked<T> | undefined,
  ) {
    this.#absorbed = doc.$change.get()
  }

  get(id: string): T | undefined {
    this.#settle()
    return this.#entries.get(id)?.view
  }

  all(): T[] {
    this.#settle()
    return Array.from(this.#entries.values(), ({ view }) => view)
  }

  in(block: BlockId): T[] {
    this.#settle()
    return Array.from(this.#byBlock.get(block) ?? [], (id) => this.#entries.get(id)!.view)
  }

  touch(id: string): void {
    this.#stale.add(id)
  }

  absorb(change: DocumentChange | undefined): void {
    if (!change || change === this.#absorbed) return
    this.#absorbed = change
    const touchAll = (ids: Iterable<string> = []): void => {
      for (const id of ids) this.#stale.add(id)
    }
    if (change.revived || change.placed.size > 0) touchAll(this.#missing.deleted)
    if (change.origin === 'remote') touchAll(this.#missing.awaited)
    if (this.#byBlock.size === 0) return
    for (const block of change.changed) touchAll(this.#byBlock.get(block))
    for (const block of change.removed) touchAll(this.#byBlock.get(block))
    // A new block may stand inside a range, or be the one that an insert now follows.
    for (const block of change.placed) touchAll(this.#byBlock.get(this.doc.before(block) ?? ''))
  }

  /** What differs since the last call. */
  drain(): { id: string; before?: T; after?: T; blocks: BlockId[] }[] {
    this.#settle()
    const differences = Array.from(this.#before, ([id, before]) => {
      const after = this.#entries.get(id)
      return { id, before: before?.view, after: after?.view, blocks: [before, after].flatMap((e) => e?.blocks ?? []) }
    })
    this.#before.clear()
    return differences
  }

  #settle(): void {
    // Whoever hears of an edit before we do must still read current views.
    this.absorb(this.doc.$change.get())
    for (const id of this.#stale) {
      const [before, after] = [this.#entries.get(id), this.read(id)]
      if (sameValue(before, after)) continue
      if (!this.#before.has(id)) this.#before.set(id, before)
      if (before) this.#leave(id, before)
      if (after) this.#enter(id, after)
    }
    this.#stale.clear()
  }

  #enter(id: string, entry: Tracked<T>): void {
    this.#entries.set(id, entry)
    if (entry.missing) this.#missing[entry.missing].add(id)
    for (const block of entry.blocks) this.#byBlock.set(block, (this.#byBlock.get(block) ?? new Set<string>()).add(id))
  }

  #leave(id: string, { blocks, missing }: Tracked<T>): void {
    this.#entries.delete(id)
    if (missing) this.#missing[missing].delete(id)
    for (const block of blocks) {
      const ids = this.#byBlock.get(block)
      if (ids?.delete(id) && ids.size === 0) this.#byBlock.delete(block)
    }
  }
}
