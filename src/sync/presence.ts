import { atom, type ReadableAtom } from 'nanostores'
import type { Awareness } from 'y-protocols/awareness'
import { onPage } from '../model/page.ts'

export interface PresenceState {
  name: string
  /** A CSS colour: hexadecimal, or a colour function of plain numbers. */
  color: string
  /** Any JSON. A peer's is whatever it sent, so check its shape before use. */
  selection?: unknown
  /** An agent in that tab is waiting for news. */
  listening?: boolean
}

export interface Peer extends PresenceState {
  /** Its Yjs client id. */
  id: number
}

const NAME_LENGTH = 80
const COLOR = /^(#[\da-f]{3,8}|(rgb|hsl|oklch)\([\d\s.,%/]{1,40}\))$/i
const NEUTRAL_COLOR = '#777777'

/** Awareness renews itself after 15 seconds, and drops a peer that has been silent for 30. */
const RENEW_AFTER_MS = 10_000

/** Who else has the document open, and where they are. */
export class Presence {
  #peers = atom<readonly Peer[]>([])
  /** The other replicas that have given a name, in an order that stays the same. */
  readonly $peers: ReadableAtom<readonly Peer[]> = this.#peers

  #state: Partial<PresenceState> = {}
  #stopFollowingPage: () => void

  constructor(readonly awareness: Awareness) {
    awareness.on('change', this.#publish)
    awareness.on('update', this.#renew)
    this.#stopFollowingPage = onPage(['pagehide', 'pageshow'], ({ type }) => {
      awareness.setLocalState(type === 'pagehide' ? null : this.#state)
    })
    this.#publish()
  }

  /** Changes what the others see of this replica. Fields left out stay as they are. */
  set(patch: Partial<PresenceState>): void {
    this.#state = { ...this.#state, ...patch }
    if (this.awareness.getLocalState()) this.awareness.setLocalState(this.#state)
  }

  /** Leaves, and destroys the awareness. */
  close(): void {
    this.#stopFollowingPage()
    this.awareness.destroy()
    this.#peers.set([])
  }

  #publish = (_?: unknown, origin?: unknown): void => {
    if (origin === 'local') return
    const peers: Peer[] = []
    for (const [id, { name, color, selection, listening }] of this.awareness.getStates()) {
      if (id === this.awareness.clientID || typeof name !== 'string') continue
      const isColor = typeof color === 'string' && COLOR.test(color)
      peers.push({
        id,
        name: name.slice(0, NAME_LENGTH),
        color: isColor ? color : NEUTRAL_COLOR,
        selection,
        listening: listening === true,
      })
    }
    this.#peers.set(peers.sort((a, b) => a.id - b.id))
  }

  /** A hidden tab's timers may run once a minute, but it gets messages at once: a peer's renewal prompts its own. */
  #renew = (): void => {
    const age = Date.now() - this.awareness.meta.get(this.awareness.clientID)!.lastUpdated
    if (age >= RENEW_AFTER_MS) this.set({})
  }
}
