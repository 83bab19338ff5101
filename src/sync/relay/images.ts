import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { storedImageSrc } from '../../model/address.ts'
import type { ImageFile } from '../../model/manuscript.ts'
import type { Notice, Reason } from '../../model/relay.ts'
import type { Keys } from './keys.ts'
import { LogSocket } from './socket.ts'

const AT_ONCE = 3
const RETRY_MS = 3000
/** How long other relays get to hand over an image that this one lacks. */
const PEERS_MS = 2000

export interface ImageStore {
  get(src: string): Promise<ImageFile | undefined>
  put(src: string, file: ImageFile): void
}

/** A transfer that ended early, with the relay's reason if it gave one. */
class Interrupted extends Error {
  constructor(readonly reason?: Reason) {
    super(reason)
  }
}

/**
 * Sees to it that both this browser and the relay have each image of a document. An image travels on a socket of its
 * own, so that typing does not wait behind it.
 */
export class RelayImages {
  /** The relay has refused an image. */
  isFull = false
  #wanted = new Set<string>()
  #srcByName = new Map<string, string>()
  #due = new Set<string>()
  #active = new Set<string>()
  #retries = new Set<ReturnType<typeof setTimeout>>()
  #downloads = new Map<string, Promise<ImageFile | undefined>>()
  #cancels = new Set<(reason?: Reason) => void>()
  /** Set while connected. */
  #relayHas?: Set<string>
  #hasPeers = false

  constructor(
    private relay: string,
    private keys: Keys,
    private store: ImageStore,
    private changed: () => void,
  ) {}

  /** How many images are on their way, in either direction. */
  get busy(): number {
    return this.#due.size + this.#active.size + this.#retries.size
  }

  /** Says that the document shows this stored image. */
  want(src: string): void {
    if (this.#wanted.has(src)) return
    this.#wanted.add(src)
    this.#queue(src)
  }

  /** The image, if it is being fetched just now. */
  async arriving(src: string): Promise<ImageFile | undefined> {
    return this.#downloads.get(src)?.catch(() => undefined)
  }

  connect({ images, hasPeers }: NonNullable<Notice['ready']>): void {
    this.#relayHas = new Set(images)
    this.#hasPeers = hasPeers
    this.isFull = false
    this.#due = new Set(this.#wanted)
    this.#work()
  }

  /** The relay has been given the image of this name, or has lost it. */
  announce(name: string, isAtRelay: boolean): void {
    this.#relayHas?.[isAtRelay ? 'add' : 'delete'](name)
    if (this.#srcByName.has(name)) this.#queue(this.#srcByName.get(name)!)
  }

  disconnect(): void {
    this.#relayHas = undefined
    for (const cancel of this.#cancels) cancel()
    for (const timer of this.#retries) clearTimeout(timer)
    this.#retries.clear()
  }

  #queue(src: string): void {
    this.#due.add(src)
    this.#work()
  }

  #work(): void {
    for (const src of this.#due) {
      if (!this.#relayHas || this.#active.size >= AT_ONCE) break
      if (this.#active.has(src)) continue
      this.#due.delete(src)
      this.#active.add(src)
      void this.#settle(src)
        .catch((error) => this.#failed(src, error))
        .then(() => {
          this.#active.delete(src)
          this.#work()
        })
    }
    this.changed()
  }

  #failed(src: string, error: unknown): void {
    if (error instanceof Interrupted && (error.reason === 'images-full' || error.reason === 'too-large'))
      this.isFull = true
    else if (this.#relayHas) {
      const timer = setTimeout(() => this.#retries.delete(timer) && this.#queue(src), RETRY_MS)
      this.#retries.add(timer)
    }
  }

  async #settle(src: string): Promise<void> {
    const name = await this.keys.nameOf(src)
    this.#srcByName.set(name, src)
    const [file, isAtRelay] = [await this.store.get(src), this.#relayHas?.has(name)]
    if (file) return isAtRelay ? undefined : this.#upload(src, name, file)
    if (!isAtRelay && !this.#hasPeers) return
    this.#downloads.set(src, this.#download(src, name))
    const fetched = await this.#downloads.get(src)!.finally(() => this.#downloads.delete(src))
    if (fetched) this.store.put(src, fetched)
  }

  async #upload(src: string, name: string, { type, bytes }: ImageFile): Promise<void> {
    const plain = encoding.encode((encoder) => {
      encoding.writeVarString(encoder, type)
      encoding.writeUint8Array(encoder, bytes)
    })
    await this.#transfer(name, await this.keys.seal(`image ${src}`, plain))
    this.#relayHas?.add(name)
  }

  /** Every document in this browser shares stored images by hash, so bytes that do not match it are not kept. */
  async #download(src: string, name: string): Promise<ImageFile | undefined> {
    const sealed = await this.#transfer(name)
    const plain = sealed && (await this.keys.open(`image ${src}`, sealed))
    if (!(plain instanceof Uint8Array)) return undefined
    const decoder = decoding.createDecoder(plain)
    const file = { type: decoding.readVarString(decoder), bytes: decoding.readTailAsUint8Array(decoder) }
    return (await storedImageSrc(file.bytes)) === src ? file : undefined
  }

  /** Stores `upload`, or without one fetches the image. */
  #transfer(name: string, upload?: Uint8Array): Promise<Uint8Array | undefined> {
    if (!this.#relayHas) return Promise.reject(new Interrupted())
    const opening = { log: `${this.keys.room}/${name}`, command: 'join', body: this.keys.token } as const
    let socket: LogSocket
    let cancel: (reason?: Reason) => void
    let timer: ReturnType<typeof setTimeout> | undefined
    return new Promise<Uint8Array | undefined>((resolve, reject) => {
      cancel = (reason) => reject(new Interrupted(reason))
      this.#cancels.add(cancel)
      socket = new LogSocket(this.relay, opening, {
        entries: ([entry]) => entry && !upload && resolve(entry),
        notice({ ready, stored }) {
          if (ready && upload) socket.send('append', upload)
          else if (ready) timer = setTimeout(() => resolve(undefined), ready.hasPeers ? PEERS_MS : 0)
          else if (stored) resolve(undefined)
        },
        closed: cancel,
      })
    }).finally(() => {
      this.#cancels.delete(cancel)
      clearTimeout(timer)
      socket.close()
    })
  }
}
