import { applyAwarenessUpdate, encodeAwarenessUpdate, removeAwarenessStates } from 'y-protocols/awareness'
import type { Awareness } from 'y-protocols/awareness'
import * as decoding from 'lib0/decoding'
import { RELAY_LIMITS, type Notice } from '../../model/relay.ts'
import type { Keys } from './keys.ts'

/** Everyone hears every caret, so the pause between two messages grows with the crowd. */
const PAUSE_MS = 50
const PAUSE_PER_PEER_MS = 30

/** Carries awareness over one connection. Each tab speaks only for itself, so tabs of one browser repeat nothing. */
export class RelayPresence {
  /** The Yjs client behind each of the relay's sockets. */
  #clients = new Map<string, number>()
  #pause?: ReturnType<typeof setTimeout>
  #isWanted = false
  #isStarted = false

  constructor(
    private awareness: Awareness,
    private keys: Keys,
    private send: (sealed: Uint8Array) => void,
  ) {}

  start(): void {
    this.#isStarted = true
    this.awareness.on('update', this.#follow)
    this.#renew()
  }

  /** Opens what others told. The result applies it; call those in order. */
  async open(told: NonNullable<Notice['told']>): Promise<() => void> {
    const updates = await Promise.all(
      told.map(([, text]) => text && this.keys.open('presence', Uint8Array.fromBase64(text))),
    )
    return () => told.forEach(([socket], index) => this.#hear(socket, updates[index]))
  }

  close(): void {
    this.awareness.off('update', this.#follow)
    clearTimeout(this.#pause)
    for (const socket of [...this.#clients.keys()]) this.#forget(socket)
  }

  #hear(socket: string, update: unknown): void {
    if (update === null) this.#forget(socket)
    if (!(update instanceof Uint8Array)) return
    try {
      const decoder = decoding.createDecoder(update)
      const [count, client] = [decoding.readVarUint(decoder), decoding.readVarUint(decoder)]
      if (count !== 1 || client === this.awareness.clientID) return
      const isNewcomer = !this.#clients.has(socket)
      this.#clients.set(socket, client)
      applyAwarenessUpdate(this.awareness, update, this)
      if (isNewcomer && this.#isStarted) this.#renew()
    } catch {
      // Malformed presence is nobody's.
    }
  }

  /** As a timeout, since the client may be a tab of this browser, which `Sync` then asks again. */
  #forget(socket: string): void {
    const client = this.#clients.get(socket)
    this.#clients.delete(socket)
    if (client === undefined || [...this.#clients.values()].includes(client)) return
    removeAwarenessStates(this.awareness, [client], 'timeout')
  }

  /** With a new clock, because a peer that has dropped this client ignores a state that it has seen. */
  #renew(): void {
    this.awareness.setLocalState(this.awareness.getLocalState())
  }

  #follow = (_: unknown, origin: unknown): void => {
    if (origin === 'local') this.#tell()
  }

  #tell(): void {
    this.#isWanted = this.#pause !== undefined
    if (this.#isWanted) return
    const resume = (): void => {
      this.#pause = undefined
      if (this.#isWanted) this.#tell()
    }
    this.#pause = setTimeout(resume, PAUSE_MS + PAUSE_PER_PEER_MS * this.#clients.size)
    void this.keys
      .seal('presence', encodeAwarenessUpdate(this.awareness, [this.awareness.clientID]))
      .then((sealed) => sealed.length <= RELAY_LIMITS.presenceBytes && this.send(sealed))
  }
}
