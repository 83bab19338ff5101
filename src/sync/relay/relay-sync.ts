import { atom, type ReadableAtom } from 'nanostores'
import type { Awareness } from 'y-protocols/awareness'
import type * as Y from 'yjs'
import { onPage } from '../../model/page.ts'
import { REASONS, type Notice, type Reason } from '../../model/relay.ts'
import { Exchange } from './exchange.ts'
import { RelayImages, type ImageStore } from './images.ts'
import type { Keys } from './keys.ts'
import { RelayPresence } from './presence.ts'
import { LogSocket } from './socket.ts'

const RETRY_MS = { first: 200, most: 4000, refused: 15_000 }
const NEWER = 'Someone is editing this document with a newer version of Stet. Reload the page to sync with them.'

export interface RelayStatus {
  /**
   * `synced`: the relay has on disk all that this tab shows. `empty`: neither has anything yet. `refused` is tried
   * again; `revoked` is final.
   */
  state: 'connecting' | 'syncing' | 'synced' | 'empty' | 'offline' | 'refused' | 'revoked'
  /** A sentence for the writer, when refused. */
  problem?: string
  /** How many images are on their way. */
  images?: number
}

export interface RelaySyncConfig {
  ydoc: Y.Doc
  awareness: Awareness
  /** An `http:` or `https:` address, without a slash at its end. */
  relay: string
  keys: Keys
  images: ImageStore
  /** This browser made the link, so it puts the document on the relay even while that is empty. */
  founds?: boolean
  /** Called on each connection with the identity of the relay's storage. */
  onConnect?(store: string): void
}

/** What lasts for one connection. */
interface Visit {
  socket: LogSocket
  exchange: Exchange
  presence: RelayPresence
  /** Messages are opened side by side, and take effect in the order in which they came. */
  inbox: Promise<void>
  isReady: boolean
}

/** Keeps a document, its presence and its images in step with a relay, under seal, reconnecting for as long as it takes. */
export class RelaySync {
  #status = atom<RelayStatus>({ state: 'connecting' })
  readonly $status: ReadableAtom<RelayStatus> = this.#status
  readonly images: RelayImages

  #visit?: Visit
  #failures = 0
  #lastReason?: Reason | 'newer'
  #retry?: ReturnType<typeof setTimeout>
  #isClosed = false
  #stopFollowingPage: () => void

  constructor(private config: RelaySyncConfig) {
    this.images = new RelayImages(config.relay, config.keys, config.images, () => this.#report())
    this.#stopFollowingPage = onPage(['online', 'offline', 'pageshow', 'resume', 'visibilitychange'], ({ type }) => {
      if (type === 'offline') this.#lose()
      else if (!globalThis.document?.hidden) this.retry()
    })
    this.retry()
  }

  /** Connects now, unless there is a connection. */
  retry(): void {
    if (this.#visit || this.#isClosed) return
    clearTimeout(this.#retry)
    const { ydoc, awareness, relay, keys } = this.config
    const exchange = new Exchange(ydoc, keys, {
      send: (command, body) => socket.send(command, body),
      changed: () => this.#report(),
    })
    const presence = new RelayPresence(awareness, keys, (sealed) => socket.send('tell', sealed))
    const opening = { log: keys.room, command: 'join', body: keys.token } as const
    const socket: LogSocket = new LogSocket(relay, opening, {
      entries: (entries, upTo) => {
        const opened = exchange.open(entries, upTo)
        this.#inTurn(visit, opened, (apply) => apply() || this.#lose('newer'))
      },
      notice: (notice) => {
        if (notice.told) this.#inTurn(visit, presence.open(notice.told), (apply) => apply())
        else this.#inTurn(visit, notice, () => this.#take(visit, notice))
      },
      closed: (reason) => this.#visit === visit && this.#lose(reason),
    })
    const visit: Visit = (this.#visit = { socket, exchange, presence, inbox: Promise.resolve(), isReady: false })
  }

  /** Stops for good. What has just been typed is still sent. */
  close(): void {
    this.#isClosed = true
    this.#stopFollowingPage()
    clearTimeout(this.#retry)
    const visit = this.#visit
    void visit?.exchange.drain().then(() => visit.socket.close())
    this.#leave()
  }

  #inTurn<T>(visit: Visit, opening: T | Promise<T>, use: (opened: T) => unknown): void {
    visit.inbox = Promise.all([opening, visit.inbox])
      .then(([opened]) => {
        if (this.#visit !== visit) return
        use(opened)
        this.#report()
      })
      .catch((error) => {
        console.error(error)
        if (this.#visit === visit) this.#lose()
      })
  }

  #take(visit: Visit, { ready, stored, compact, image, lostImage }: Notice): void {
    if (ready && !visit.isReady) {
      visit.isReady = true
      visit.exchange.start({ founds: Boolean(this.config.founds), compacts: this.#lastReason === 'full' })
      visit.presence.start()
      this.images.connect(ready)
      this.config.onConnect?.(ready.store)
    }
    if (stored) visit.exchange.confirm(stored)
    if (compact) visit.exchange.compact()
    if (image) this.images.announce(image, true)
    if (lostImage) this.images.announce(lostImage, false)
  }

  #leave(): void {
    const visit = this.#visit
    this.#visit = undefined
    visit?.exchange.close()
    visit?.presence.close()
    this.images.disconnect()
  }

  #lose(reason?: Reason | 'newer'): void {
    if (this.#isClosed) return
    this.#visit?.socket.close()
    this.#leave()
    // A full log may only need compacting, which the next connection does.
    const compacts = reason === 'full' && this.#lastReason !== 'full'
    const passes = !reason || reason === 'rate' || reason === 'unavailable' || compacts
    this.#lastReason = reason
    if (reason === 'revoked') {
      this.close()
      return this.#status.set({ state: 'revoked' })
    }
    const wait = passes ? Math.min(RETRY_MS.first * 2 ** this.#failures++, RETRY_MS.most) : RETRY_MS.refused
    clearTimeout(this.#retry)
    // At a random time, so that a relay that comes back is not met by everyone at once.
    if (reason !== 'newer') this.#retry = setTimeout(() => this.retry(), wait * (0.5 + Math.random() / 2))
    if (!reason || compacts) this.#show({ state: compacts ? 'syncing' : 'offline' })
    else this.#show({ state: 'refused', problem: reason === 'newer' ? NEWER : REASONS[reason] })
  }

  #report(): void {
    if (!this.#visit?.isReady) return
    const [{ isSettled, hasEntries }, { busy, isFull }] = [this.#visit.exchange, this.images]
    if (isSettled) [this.#failures, this.#lastReason] = [0, undefined]
    if (isFull) this.#show({ state: 'refused', problem: REASONS['images-full'] })
    else if (!isSettled || busy > 0) this.#show({ state: 'syncing', images: busy })
    else this.#show({ state: hasEntries ? 'synced' : 'empty' })
  }

  #show(status: RelayStatus): void {
    const { state, problem, images } = this.#status.get()
    if (state !== status.state || problem !== status.problem || images !== status.images) this.#status.set(status)
  }
}
