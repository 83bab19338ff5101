import { Hocuspocus, type Connection, type Document } from '@hocuspocus/server'
import * as decoding from 'lib0/decoding'
import * as Y from 'yjs'
import { decodeRequest, encodeHead, partsOf, roomOf } from '../../model/relay.ts'
import type { Notice, Reason, RelayLimits, Request } from '../../model/relay.ts'
import type { Folder } from './folder.ts'
import type { Gate } from './gate.ts'
import { Journal } from './journal.ts'
import { gateOf, Log, notify } from './log.ts'
import type { Peers } from './peers.ts'

/** A page's ping waits behind a large image on a slow line, so a socket may be silent for this long. */
const SILENCE_MS = 300_000
/** How long a log stays open here for another relay to copy. */
const LEND_MS = 10_000
/** Hocuspocus passes this to hooks, and none of ours reads it. */
const HTTP_REQUEST = new Request('http://localhost')

/** The logs that are open on this relay: who may enter them, what their requests do, and how they end. */
export class Rooms {
  #hocuspocus: Hocuspocus
  #logs = new Map<Document, Log>()
  #sockets = new Map<string, number>()
  #imageWrites = Promise.resolve()

  constructor(
    private folder: Folder,
    private limits: RelayLimits,
    private peers?: Peers,
  ) {
    this.#hocuspocus = new Hocuspocus({
      timeout: SILENCE_MS,
      // A log gathers its own entries.
      flushDelay: false,
      extensions: peers ? [peers.extension] : [],
      onAuthenticate: async ({ context: { gate } }) => {
        const reason = await this.#authenticate(gate).catch(unavailable)
        if (!reason) return
        gate.refuse(reason)
        // Hocuspocus logs whatever has a message, and a refusal is no fault.
        throw { reason }
      },
      onLoadDocument: ({ document }) => this.#load(document),
      connected: ({ connection }) => this.#serve(connection, () => this.#welcome(connection)),
      beforeHandleMessage: ({ connection, update }) =>
        this.#serve(connection, () => this.#handle(connection, decodeRequest(update) as Request)),
      onDisconnect: async ({ document, socketId, context: { gate } }) => {
        gate.close()
        this.#logs.get(document)?.tell(socketId, null)
      },
      beforeUnloadDocument: async ({ document }) => this.#logs.get(document)?.flush().catch(unavailable),
    })
  }

  accept(gate: Gate): void {
    const client = this.#hocuspocus.handleConnection(gate, HTTP_REQUEST, { gate })
    gate.once('close', () => client.handleClose())
    gate.once('message', () => {
      // Hocuspocus would read the opening request's body as a provider's version.
      client.handleMessage(encodeHead(gate.opening!))
      gate.on('message', client.handleMessage)
    })
  }

  /** Marks the room first, so that a crash half-way leaves a link that is dead. */
  async revoke(room: string): Promise<void> {
    await this.folder.markRevoked(room)
    const logs = [...this.#logs.values()].filter(({ document }) => partsOf(document.name).room === room)
    await Promise.all(logs.map(({ journal }) => journal.stop()))
    await this.folder.remove(room)
    for (const log of logs) log.refuseAll('revoked')
  }

  /** Opens a log that this relay has on disk for a while, so that the relay that wants it gets its entries. */
  async lend(name: string): Promise<void> {
    if ((await this.folder.filesOf(name)).length === 0) return
    const document = await this.#hocuspocus.createDocument(name, HTTP_REQUEST, 'peer', {
      isAuthenticated: true,
      readOnly: true,
    })
    document.addDirectConnection()
    setTimeout(() => this.#hocuspocus.unloadDocument(document.removeDirectConnection()), LEND_MS).unref()
  }

  /** Stores what is waiting, and lets go of every log. */
  async close(): Promise<void> {
    for (const log of [...this.#logs.values()]) {
      await log.flush().catch(unavailable)
      await log.journal.stop()
      log.document.destroy()
    }
  }

  async #authenticate(gate: Gate): Promise<Reason | undefined> {
    const { log, command, body } = gate.opening!
    const { room } = partsOf(log)
    if (roomOf(body) !== room) return 'denied'
    if (command === 'revoke') {
      await this.revoke(room)
      await this.peers?.revoke(room)
    }
    if ((await this.folder.isRevoked(room)) || (await this.peers?.isRevoked(room))) return 'revoked'
    return this.#seat(gate, room) ? undefined : 'crowded'
  }

  #seat(gate: Gate, room: string): boolean {
    const taken = this.#sockets.get(room) ?? 0
    if (taken >= this.limits.socketsPerRoom || gate.readyState !== gate.OPEN) return false
    this.#sockets.set(room, taken + 1)
    gate.once('close', () => {
      const left = this.#sockets.get(room)! - 1
      if (left > 0) this.#sockets.set(room, left)
      else this.#sockets.delete(room)
    })
    return true
  }

  async #load(document: Document): Promise<void> {
    const journal = new Journal(this.folder, document.name, document)
    await journal.load().catch((error) => {
      document.destroy()
      throw error
    })
    this.#logs.set(document, new Log(document, journal))
    document.on('destroy', () => this.#logs.delete(document))
    const { room, image } = partsOf(document.name)
    if (image && journal.hasLostFile) this.#announce(room, { lostImage: image })
  }

  #announce(room: string, notice: Notice): void {
    this.#hocuspocus.documents.get(room)?.broadcastStateless(JSON.stringify(notice))
  }

  async #serve(connection: Connection, work: () => Promise<Reason | undefined>): Promise<void> {
    const reason = await work().catch(unavailable)
    if (reason) gateOf(connection).refuse(reason)
  }

  async #welcome(connection: Connection): Promise<Reason | undefined> {
    const { name } = connection.document
    const { room, image } = partsOf(name)
    const [store, images] = await Promise.all([this.folder.identity(), image ? [] : this.folder.images(room)])
    // The room may have been revoked while it was loading.
    if (await this.folder.isRevoked(room)) return this.revoke(room).then(() => 'revoked')
    const log = this.#logs.get(connection.document)
    if (!log) return 'unavailable'
    // The client will take whatever it is sent to be on disk.
    await log.flush()
    gateOf(connection).admit()
    log.sendAll(connection)
    notify(connection, { ready: { store, images: [...images].map(([name]) => name), hasPeers: Boolean(this.peers) } })
    this.peers?.want(name)
  }

  async #handle(connection: Connection, { log: name, command, body }: Request): Promise<Reason | undefined> {
    const log = this.#logs.get(connection.document)
    if (!log) return 'unavailable'
    if (command === 'ping') return void notify(connection, {})
    if (partsOf(name).image) return command === 'append' ? this.#queueImage(log, connection, body) : 'protocol'
    if (command === 'tell') {
      if (body.length > this.limits.presenceBytes) return 'protocol'
      log.tell(connection.socketId, body.toBase64())
    } else if (command === 'append') {
      if (log.bytes + body.length > this.limits.logBytes) return 'full'
      log.append(connection, body)
    } else {
      const replacement = readReplacement(body)
      if (!replacement) return 'protocol'
      if (!log.replace(connection, replacement.seen, replacement.entry, this.limits.logBytes)) return 'full'
    }
  }

  /** One at a time, so that each is counted against the limit before the next is let in. */
  #queueImage(log: Log, connection: Connection, sealed: Uint8Array): Promise<Reason | undefined> {
    const gate = gateOf(connection)
    gate.pause()
    const stored = this.#imageWrites.then(() => this.#storeImage(log, connection, sealed))
    this.#imageWrites = Promise.allSettled([stored]).then(() => gate.resume())
    return stored
  }

  async #storeImage(log: Log, connection: Connection, sealed: Uint8Array): Promise<Reason | undefined> {
    const { room, image } = partsOf(log.document.name)
    if (log.bytes > 0) return void log.append(connection)
    const sizes = [...(await this.folder.images(room)).values()]
    const bytes = sizes.reduce((sum, size) => sum + size, sealed.length)
    if (sizes.length >= this.limits.images || bytes > this.limits.imageBytes) return 'images-full'
    if (log.document.isDestroyed) return 'unavailable'
    log.append(connection, sealed)
    await log.flush()
    this.#announce(room, { image })
  }
}

function readReplacement(body: Uint8Array): { seen: Map<number, number>; entry: Uint8Array } | undefined {
  try {
    const decoder = decoding.createDecoder(body)
    const seen = Y.decodeStateVector(decoding.readVarUint8Array(decoder))
    return { seen, entry: body.subarray(decoder.pos) }
  } catch {
    return undefined
  }
}

function unavailable(error: Error): Reason {
  console.error(`The relay's storage failed: ${error.message}`)
  return 'unavailable'
}
