import { uint32 } from 'lib0/random'
import { atom, type ReadableAtom } from 'nanostores'
import { applyAwarenessUpdate, encodeAwarenessUpdate, type Awareness } from 'y-protocols/awareness'
import type * as Y from 'yjs'
import { onPage } from '../model/page.ts'
import { applyUpdate } from '../model/updates.ts'
import { holdingsOf } from './holdings.ts'
import { decodeMessage, encodeMessage, type Body, type Holdings, type Message } from './messages.ts'
import type { Transport } from './transport.ts'
import { updateSince } from './update-since.ts'

/** However many holes show, they cause one hello in this time. */
const HELLO_INTERVAL_MS = 500

/**
 * Keeps a Yjs document and its awareness in step with the replicas on one transport. What it receives is applied with
 * the `Sync` as the origin, so another `Sync` on the same document passes it on; Yjs reports only news, so nothing loops.
 * Create it after the document has loaded from disk: its hello then asks for nothing that is already here.
 */
export class Sync {
  #newerPeer = atom(false)
  /** A replica with a newer format has been heard. Nothing from it is applied. */
  readonly $newerPeer: ReadableAtom<boolean> = this.#newerPeer

  #id = uint32()
  #sent = 0
  /** For each replica, the count of the first message that has not been accounted for. */
  #expected = new Map<number, number>()
  #holdings?: Holdings
  /** The update being applied may release others that were waiting for it, which came by another route. */
  #releasing = false
  #helloPause?: ReturnType<typeof setTimeout>
  #helloWanted = false
  #closed = false
  #stopWaking: () => void

  constructor(
    private ydoc: Y.Doc,
    private awareness: Awareness,
    private transport: Transport,
  ) {
    ydoc.on('update', this.#sendUpdate)
    awareness.on('update', this.#sendPresence)
    transport.receive((bytes) => this.#receive(bytes))
    this.#stopWaking = onPage(['pageshow', 'resume', 'online', 'visibilitychange'], () => {
      if (!globalThis.document?.hidden) this.hello()
    })
    this.hello()
  }

  /** Exchanges whatever either side lacks with every replica. Call it when a transport has reconnected. */
  hello(): void {
    this.#send({ holdings: this.#held(), presence: this.#everyone() })
  }

  /** Tells the others that this replica has left, and closes the transport. */
  close(): void {
    if (this.#closed) return
    this.#send({ presence: encodeAwarenessUpdate(this.awareness, [this.awareness.clientID], new Map()) })
    this.#closed = true
    this.ydoc.off('update', this.#sendUpdate)
    this.awareness.off('update', this.#sendPresence)
    this.#stopWaking()
    clearTimeout(this.#helloPause)
    this.transport.close()
  }

  #send(body: Body): void {
    if (!this.#closed) this.transport.send(encodeMessage({ from: this.#id, count: this.#sent++, ...body }))
  }

  #sendUpdate = (update: Uint8Array, origin: unknown): void => {
    this.#holdings = undefined
    if (origin !== this || this.#releasing) this.#send({ update })
  }

  #sendPresence = (changes: Record<string, number[]>, origin: unknown): void => {
    // A replica that vanished may have reached only some of the others with its last update.
    if (origin === 'timeout') return this.#helloSoon()
    if (origin === this) return
    this.#send({ presence: encodeAwarenessUpdate(this.awareness, Object.values(changes).flat()) })
  }

  #receive(bytes: Uint8Array): void {
    const message = this.#closed ? undefined : decodeMessage(bytes, this.#id)
    if (message === 'newer') return this.#newerPeer.set(true)
    if (!message || message.from === this.#id) return
    const { from, to, holdings, update, presence } = message
    const waited = this.#waiting
    this.#releasing = waited
    if (update) applyUpdate(this.ydoc, update, this)
    if (presence) applyAwarenessUpdate(this.awareness, presence, this)
    const inStep = this.#account(message)
    if (holdings) {
      const update = this.#lackedBy(holdings)
      if (to === undefined) this.#send({ to: from, holdings: this.#held(), update, presence: this.#everyone() })
      else if (update) this.#send({ update })
    }
    if (!inStep || (this.#waiting && !waited)) this.#helloSoon()
  }

  /** Whether nothing from the sender is missing. After a gap that stays false until the sender has answered a hello. */
  #account({ from, count, to }: Message): boolean {
    const expected = this.#expected.get(from) ?? 0
    if (count > expected && to === undefined) return false
    this.#expected.set(from, Math.max(expected, count + 1))
    return true
  }

  #helloSoon(): void {
    this.#helloWanted = this.#helloPause !== undefined
    if (this.#helloWanted) return
    this.#helloPause = setTimeout(() => {
      this.#helloPause = undefined
      if (this.#helloWanted) this.#helloSoon()
    }, HELLO_INTERVAL_MS)
    this.hello()
  }

  /** Whether Yjs holds updates that it cannot apply until earlier ones arrive. */
  get #waiting(): boolean {
    return Boolean(this.ydoc.store.pendingStructs ?? this.ydoc.store.pendingDs)
  }

  #held(): Holdings {
    return (this.#holdings ??= holdingsOf(this.ydoc))
  }

  #lackedBy({ vector, deletions }: Holdings): Uint8Array | undefined {
    const held = this.#held()
    const lacks = held.deletions !== deletions || [...held.vector].some(([id, clock]) => clock > (vector.get(id) ?? 0))
    return lacks || this.#waiting ? updateSince(this.ydoc, vector) : undefined
  }

  /** All who are present. This replica renews itself first: one that timed it out ignores a state it has seen. */
  #everyone(): Uint8Array {
    const { awareness } = this
    awareness.off('update', this.#sendPresence)
    awareness.setLocalState(awareness.getLocalState())
    awareness.on('update', this.#sendPresence)
    return encodeAwarenessUpdate(awareness, [...awareness.getStates().keys()])
  }
}
