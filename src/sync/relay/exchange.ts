import * as encoding from 'lib0/encoding'
import * as Y from 'yjs'
import { RELAY_LIMITS, type Command } from '../../model/relay.ts'
import { applyUpdate } from '../../model/updates.ts'
import { updateSince } from '../update-since.ts'
import { Coverage, extentOf, extentOfDocument, type Extent } from './coverage.ts'
import { nonceOf, type Keys } from './keys.ts'

/** Another tab sends its own updates. This one sends them too if the relay has not shown them by then. */
const SECOND_HAND_MS = 1500
/** Beyond this many messages in a second, updates are merged, which keeps a client well under the relay's limit. */
const BURST = RELAY_LIMITS.messagesPerSecond / 4
const MERGE_MS = 25
/** After deleting, a client compacts the log once it has been quiet for this long, and longer for a large document. */
const TIDY_MS = 10_000
const TIDY_BYTES_PER_MS = 10

type Timer = ReturnType<typeof setTimeout> | undefined

export interface ExchangeHost {
  send(command: Command, body: Uint8Array): void
  /** `isSettled` may have changed. */
  changed(): void
}

/**
 * Brings a Yjs document and a relay's log into step for the length of one connection. It starts from nothing: what the
 * relay lacks is worked out from what the relay sends, so a relay that has lost any part of its log is refilled.
 */
export class Exchange {
  /** The log holds an entry that this key opens. */
  hasEntries = false
  #coverage = new Coverage()
  /** The place in the log up to which every entry has been applied. */
  #seen = new Map<number, number>()
  #bytes = 0
  #ownNonces = new Set<string>()
  #unsent: Uint8Array[] = []
  #secondHand: { update: Uint8Array; extent: Extent; at: number }[] = []
  /** The update being applied may release others that were waiting for it, which came by another route. */
  #releasing = false
  #outbox = Promise.resolve()
  #sent = 0
  #stored = 0
  #second = { since: 0, sent: 0 }
  #timers: { merge?: Timer; secondHand?: Timer; tidy?: Timer } = {}
  #isStarted = false
  #isClosed = false

  constructor(
    private ydoc: Y.Doc,
    private keys: Keys,
    private host: ExchangeHost,
  ) {}

  /** The relay has on disk all that the document holds. */
  get isSettled(): boolean {
    return this.#isStarted && this.#stored >= this.#sent && this.#unsent.length + this.#secondHand.length === 0
  }

  /** Opens entries. The result applies them, and returns false if one has a newer format; call those in order. */
  async open(entries: Uint8Array[], upTo: Map<number, number>): Promise<() => boolean> {
    const others = entries.filter((sealed) => !this.#ownNonces.delete(nonceOf(sealed)))
    const opened = await Promise.all(others.map((sealed) => this.keys.open('update', sealed)))
    return () => {
      if (opened.includes('newer')) return false
      this.#apply(opened.filter((update) => update instanceof Uint8Array))
      for (const [client, clock] of upTo) this.#seen.set(client, Math.max(clock, this.#seen.get(client) ?? 0))
      return true
    }
  }

  /**
   * Sends what the log lacks, and from then on every update. With `founds`, even an empty document gets an entry, by
   * which others know that they have found it.
   */
  start({ founds, compacts }: { founds: boolean; compacts: boolean }): void {
    this.#isStarted = true
    this.ydoc.on('update', this.#take)
    const lacks = !this.#coverage.covers(extentOfDocument(this.ydoc)) || (founds && !this.hasEntries)
    if (lacks && compacts) this.compact()
    else if (lacks) this.#post(updateSince(this.ydoc, this.#coverage.vector))
  }

  /** The relay has this many of the entries on disk. */
  confirm(count: number): void {
    this.#stored = count
  }

  /** Replaces the entries that have been applied with the document as it is now, which holds no deleted text. */
  compact(): void {
    clearTimeout(this.#timers.tidy)
    this.#timers.tidy = undefined
    this.#bytes = 0
    this.#post(updateSince(this.ydoc, new Map()), Y.encodeStateVector(this.#seen))
  }

  close(): void {
    this.#isClosed = true
    this.ydoc.off('update', this.#take)
    for (const timer of Object.values(this.#timers)) clearTimeout(timer)
  }

  /** Resolves when what has been typed so far has been handed to the socket. */
  drain(): Promise<void> {
    if (this.#unsent.length > 0) this.#sendUnsent()
    return this.#outbox
  }

  #apply(updates: Uint8Array[]): void {
    const news = updates.filter((update) => {
      const extent = extentOf(update)
      if (!extent) return false
      this.hasEntries = true
      this.#bytes += update.length
      const isNews = !this.#coverage.covers(extent)
      if (isNews) this.#coverage.add(extent)
      return isNews
    })
    this.#releasing = Boolean(this.ydoc.store.pendingStructs ?? this.ydoc.store.pendingDs)
    if (news.length > 0)
      Y.transact(this.ydoc, () => news.forEach((update) => applyUpdate(this.ydoc, update)), this, false)
    this.#secondHand = this.#secondHand.filter(({ extent }) => !this.#coverage.covers(extent))
  }

  #take = (update: Uint8Array, origin: unknown, _: Y.Doc, { local, deleteSet }: Y.Transaction): void => {
    if (origin === this && !this.#releasing) return
    if (local) {
      this.#unsent.push(update)
      this.#sendSoon()
      if (deleteSet.clients.size > 0 || this.#timers.tidy) this.#tidyLater()
    } else {
      const extent = extentOf(update)!
      if (this.#coverage.covers(extent)) return
      this.#secondHand.push({ update, extent, at: performance.now() })
      this.#timers.secondHand ??= setTimeout(() => this.#sendSecondHand(), SECOND_HAND_MS)
    }
    this.host.changed()
  }

  /** Without a timer where it can, since a hidden tab's timers are slow. */
  #sendSoon(): void {
    if (this.#timers.merge) return
    const now = performance.now()
    if (now - this.#second.since > 1000) this.#second = { since: now, sent: 0 }
    if (this.#second.sent++ < BURST) this.#sendUnsent()
    else this.#timers.merge = setTimeout(() => this.#sendUnsent(), MERGE_MS)
  }

  #sendUnsent(): void {
    clearTimeout(this.#timers.merge)
    this.#timers.merge = undefined
    this.#post(Y.mergeUpdates(this.#unsent.splice(0)))
  }

  #sendSecondHand(): void {
    const young = this.#secondHand.findIndex(({ at }) => performance.now() - at < SECOND_HAND_MS / 2)
    const due = this.#secondHand.splice(0, young < 0 ? Infinity : young)
    this.#timers.secondHand = young < 0 ? undefined : setTimeout(() => this.#sendSecondHand(), SECOND_HAND_MS)
    if (due.length > 0) this.#post(Y.mergeUpdates(due.map(({ update }) => update)))
  }

  #tidyLater(): void {
    clearTimeout(this.#timers.tidy)
    this.#timers.tidy = setTimeout(() => this.compact(), TIDY_MS + this.#bytes / TIDY_BYTES_PER_MS)
  }

  #post(update: Uint8Array, replaced?: Uint8Array): void {
    if (this.#isClosed) return
    this.#sent++
    this.#bytes += update.length
    this.hasEntries = true
    this.#coverage.add(extentOf(update)!)
    const sealing = this.keys.seal('update', update)
    this.#outbox = this.#outbox.then(async () => {
      const sealed = await sealing
      this.#ownNonces.add(nonceOf(sealed))
      if (!replaced) return this.host.send('append', sealed)
      const body = encoding.encode((encoder) => {
        encoding.writeVarUint8Array(encoder, replaced)
        encoding.writeUint8Array(encoder, sealed)
      })
      this.host.send('replace', body)
    })
  }
}
