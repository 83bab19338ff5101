import { atom, type ReadableAtom } from 'nanostores'
import * as Y from 'yjs'
import { onPage } from '../model/page.ts'
import { Signal } from '../model/signal.ts'
import { applyCompacted, applyUpdate } from '../model/updates.ts'
import { Appender } from './appender.ts'
import { Compactor } from './compactor.ts'
import { lostConnectionListeners } from './database.ts'
import { COMPACTED_ORDER, readLog } from './entries.ts'
import { holdRows } from './held.ts'
import { problemOf, PROBLEMS } from './problems.ts'
import { takeReadAhead } from './read-ahead.ts'
import { Stash } from './stash.ts'
import { TrackedWrites } from './tracked.ts'
import { Upgraded } from './upgrade.ts'

export type SaveStatus = 'saved' | 'saving' | 'failed'

/** A peer saves its own updates at once. This tab saves them too, in case it died first, but in batches. */
const PEER_BATCH_MS = 250
const RETRY_MS = 2000

/** Keeps one Yjs document in IndexedDB. What it loads is applied with the log itself as the origin. */
export class DocumentLog {
  #status = atom<SaveStatus>('saved')
  #problem = atom<string | undefined>()
  #readOnly = atom(false)
  /** `saved` only while everything that this tab shows is on disk. */
  readonly $status: ReadableAtom<SaveStatus> = this.#status
  /** A sentence for the writer, when something is wrong. */
  readonly $problem: ReadableAtom<string | undefined> = this.#problem
  /** The stored document has a newer format. Nothing is written to it. */
  readonly $readOnly: ReadableAtom<boolean> = this.#readOnly
  /** Set when a call of `saved` is answered. */
  readonly $confirmed = new Signal<void>()

  #appender: Appender
  #stash: Stash
  #compactor: Compactor
  #tracked = new TrackedWrites(() => this.#report())
  #loaded = false
  #following = false
  #writing = false
  /** Another write should follow the one in flight at once. */
  #due = false
  /** Lost connections and failed writes since the last write that confirmed what is on disk. */
  #doubts = 0
  #failure?: string
  #damage?: string
  #timer?: ReturnType<typeof setTimeout>
  /** Each waits until `count` updates have been saved. */
  #waiters = new Set<{ count: number; resolve(): void; reject(error: Error): void }>()
  #stops: (() => void)[] = []

  constructor(
    readonly id: string,
    private ydoc: Y.Doc,
  ) {
    this.#appender = new Appender(id, ydoc)
    this.#stash = new Stash(id)
    this.#compactor = new Compactor(id)
  }

  get readOnly(): boolean {
    return this.#readOnly.get()
  }

  /**
   * Applies what is stored, and saves every update from then on. It never rejects: where storage
   * fails, the document works in memory and is merged with the stored one as soon as that can be read.
   */
  async load(): Promise<{ isNew: boolean }> {
    this.#listen()
    let isNew: boolean
    this.#writing = true
    try {
      isNew = await this.#read()
    } catch (error) {
      this.#failure = problemOf(error)
      const left = this.#apply([])
      // After any other failure there may be a document on disk, which must not be given starter content.
      isNew = !left && (error as Error)?.name === 'SecurityError'
    }
    this.#writing = false
    if (this.#failure) this.#report()
    else void this.#flush()
    return { isNew }
  }

  /** Runs a write that must be safe to repeat. It counts towards Saved, and is retried until it succeeds. */
  track(write: () => Promise<unknown>): void {
    if (this.readOnly) return
    this.#tracked.add(write)
    this.#report()
  }

  /** Resolves when everything so far is on disk. After a failure it tries again, and rejects with the cause. */
  async saved(): Promise<void> {
    await new Promise<void>((resolve, reject) => {
      this.#waiters.add({ count: this.#appender.saved + this.#appender.queue.length, resolve, reject })
      this.#retry()
    })
    this.$confirmed.set()
  }

  /** Stops following the document. What is unsaved is still written, or else left for the next tab that opens it. */
  async close(): Promise<void> {
    const stops = this.#stops.splice(0)
    if (stops.length === 0) return
    this.#leave()
    const saved = this.saved()
    for (const stop of stops) stop()
    clearTimeout(this.#timer)
    await saved.catch(() => this.#leave())
    if (!this.readOnly) this.#compactor.run()
  }

  #append = (update: Uint8Array, origin: unknown, _: Y.Doc, { local }: Y.Transaction): void => {
    if (origin === this) return
    this.#appender.queue.push(update)
    if (local && !this.#failure) return void this.#flush()
    this.#retryIn(this.#failure ? RETRY_MS : PEER_BATCH_MS)
    this.#report()
  }

  #listen(): void {
    // Not at once: whoever is deleting the database goes first.
    const doubt = (): void => {
      this.#doubts++
      this.#retryIn(0)
      this.#report()
    }
    lostConnectionListeners.add(doubt)
    this.#stops = [
      () => this.ydoc.off('update', this.#append),
      () => lostConnectionListeners.delete(doubt),
      holdRows(this.id),
      onPage(['pagehide', 'visibilitychange', 'freeze'], () => this.#leave()),
      onPage(['beforeunload'], (event) => {
        if (!this.#leave() || this.#tracked.busy) event.preventDefault()
      }),
      // What a closing tab leaves can arrive after this one has loaded.
      onPage(['storage'], () => {
        if (this.#loaded && this.#apply([])) void this.#flush()
      }),
    ]
  }

  /** Resolves to whether nothing was stored. */
  async #read(): Promise<boolean> {
    const stored =
      (await takeReadAhead(this.id, () => this.#read())) ??
      (await readLog(this.id)) ??
      (await (await import('./repair.ts')).repairLog(this.id))
    const updates = stored.entries.flatMap(([, entry]) => entry.updates)
    this.#readOnly.set(stored.newer)
    this.#damage = stored.damage && PROBLEMS[stored.damage]
    this.#appender.continueFrom(stored)
    this.#loaded = true
    if (!stored.newer) this.#compactor.count(updates)
    const isCompacted = stored.entries[0]?.[0][2] === COMPACTED_ORDER
    return !this.#apply(updates, isCompacted) && stored.heads.length + updates.length === 0
  }

  /** Applies stored updates along with any that other tabs left unsaved, and returns whether there were such. */
  #apply(stored: Uint8Array[], startsCompacted = false): boolean {
    const left = this.readOnly ? [] : this.#stash.take()
    for (const update of left) this.#appender.queue.push(update)
    const attempt = (apply: typeof applyUpdate, update: Uint8Array): void => {
      try {
        apply(this.ydoc, update, this)
      } catch {
        this.#damage = PROBLEMS.lost
      }
    }
    const updates = [...stored, ...left]
    if (!this.#following) this.#appender.whole = this.ydoc.store.clients.size > 0
    if (!this.#following && !this.#appender.whole && startsCompacted) attempt(applyCompacted, updates.shift()!)
    if (updates.length > 0)
      Y.transact(this.ydoc, () => updates.forEach((each) => attempt(applyUpdate, each)), this, false)
    // Only now, since for a listener Yjs would encode again all that has just been loaded.
    if (!this.#following && this.#stops.length > 0) this.ydoc.on('update', this.#append)
    this.#following = true
    return left.length > 0
  }

  /** Puts what is unsaved where a closing tab can, and returns whether that worked. */
  #leave(): boolean {
    return !this.#appender.dirty || (!this.readOnly && this.#stash.leave(this.#appender.unsaved()))
  }

  #retry(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#tracked.retry()
    void this.#flush()
  }

  #retryIn(delay: number): void {
    if (this.#stops.length > 0) this.#timer ??= setTimeout(() => this.#retry(), delay)
  }

  /** Writes what is unsaved. Updates that come while a write is in flight go into the next one together. */
  async #flush(): Promise<void> {
    this.#due = true
    if (this.#writing) return this.#report()
    this.#writing = true
    try {
      if (!this.#loaded) await this.#read()
      while (!this.readOnly && (this.#appender.whole || (this.#due && (this.#appender.dirty || this.#doubts > 0)))) {
        const doubts = this.#doubts
        this.#due = false
        this.#report()
        const { written, newer } = await this.#appender.write()
        this.#doubts -= doubts
        this.#failure = undefined
        this.#readOnly.set(newer)
        if (!newer) this.#compactor.count(written)
      }
      this.#failure = undefined
      if (!this.#appender.dirty) this.#stash.clear()
    } catch (error) {
      this.#failure = problemOf(error)
      this.#doubts++
      if (error instanceof Upgraded) this.#readOnly.set(true)
    }
    this.#writing = false
    this.#report()
  }

  #report(): void {
    const { dirty, whole, saved } = this.#appender
    const { readOnly } = this
    const failure = readOnly ? (dirty ? PROBLEMS.newer : undefined) : (this.#failure ?? this.#tracked.problem)
    const unsure = !readOnly && (!this.#loaded || whole || this.#doubts > 0 || this.#tracked.busy)
    if (failure && !readOnly) this.#retryIn(RETRY_MS)
    for (const waiter of this.#waiters) {
      if (!failure && !unsure && waiter.count <= saved) waiter.resolve()
      else if (failure && !this.#writing && !this.#tracked.running) waiter.reject(new Error(failure))
      else continue
      this.#waiters.delete(waiter)
    }
    this.#problem.set(readOnly ? PROBLEMS.newer : (failure ?? this.#damage))
    this.#status.set(failure ? 'failed' : dirty || unsure ? 'saving' : 'saved')
  }
}
