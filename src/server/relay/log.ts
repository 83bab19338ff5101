import { OutgoingMessage, type Connection, type Document, type TransactionOrigin } from '@hocuspocus/server'
import * as Y from 'yjs'
import type { Notice, Reason } from '../../model/relay.ts'
import type { Gate } from './gate.ts'
import type { Journal } from './journal.ts'

/** In a crowd, what arrives within this time goes out as one message to each socket. */
const GATHER_MS = 8
const CROWD = 8
const COMPACT_AT_ENTRIES = 4000
const COMPACT_AT_BYTES = 64 * 1024
const ASK_AGAIN_MS = 20_000
/** The journal stores a log, so Hocuspocus has nothing to store, and no lock to take in Redis. */
const ORIGIN: TransactionOrigin = { source: 'local', skipStoreHooks: true }

export const gateOf = (connection: Connection): Gate => connection.webSocket as Gate

export function notify(connection: Connection, notice: Notice): void {
  connection.sendStateless(JSON.stringify(notice))
}

/** A list of sealed entries in a Hocuspocus document. Only relays write to that document; clients send requests. */
export class Log {
  #entries: Y.Array<Uint8Array>
  #bytes = 0
  #largest = 0
  #waiting: Uint8Array[] = []
  #waitingBytes = 0
  #writers = new Set<Connection>()
  #told = new Map<string, string | null>()
  #timer?: ReturnType<typeof setTimeout>
  #askedAt = -Infinity

  constructor(
    readonly document: Document,
    readonly journal: Journal,
  ) {
    this.#entries = document.getArray('entries')
    this.#measure()
    document.on('update', (update, _origin, _doc, { deleteSet }) => {
      this.#bytes += update.length
      this.#largest = Math.max(this.#largest, update.length)
      if (deleteSet.clients.size > 0) this.#measure()
    })
  }

  get bytes(): number {
    return this.#bytes + this.#waitingBytes
  }

  /** Sends every entry. Hocuspocus sends those that follow. */
  sendAll(connection: Connection): void {
    const message = new OutgoingMessage(this.document.name).createSyncMessage()
    connection.send(message.writeUpdate(Y.encodeStateAsUpdate(this.document)).toUint8Array())
  }

  /** Adds an entry, and tells its writer once it is on disk. Without an entry it only does the telling. */
  append(writer: Connection, entry?: Uint8Array): void {
    if (entry) this.#waiting.push(new Uint8Array(entry))
    this.#waitingBytes += entry?.length ?? 0
    this.#writers.add(writer)
    gateOf(writer).entries++
    this.#sendSoon()
  }

  /** Puts one entry in place of those that the writer has seen, unless the log would then be over `mostBytes`. */
  replace(writer: Connection, seen: Map<number, number>, entry: Uint8Array, mostBytes: number): boolean {
    const isSeen: boolean[] = []
    for (let item = this.#entries._start; item; item = item.right) {
      if (!item.deleted) isSeen.push(item.id.clock < (seen.get(item.id.client) ?? 0))
    }
    const kept = this.#entries.toArray().filter((_, index) => !isSeen[index])
    if (kept.reduce((sum, { length }) => sum + length, entry.length + this.#waitingBytes) > mostBytes) return false
    this.document.transact(() => {
      for (let end = isSeen.lastIndexOf(true); end >= 0;) {
        const start = isSeen.lastIndexOf(false, end) + 1
        this.#entries.delete(start, end + 1 - start)
        end = start > 0 ? isSeen.lastIndexOf(true, start - 1) : -1
      }
      this.#entries.push([new Uint8Array(entry)])
    }, ORIGIN)
    this.append(writer)
    return true
  }

  /** Passes on a socket's sealed presence, or with `null` that it has left. */
  tell(socket: string, sealed: string | null): void {
    this.#told.set(socket, sealed)
    this.#sendSoon()
  }

  refuseAll(reason: Reason): void {
    for (const connection of this.document.getConnections()) gateOf(connection).refuse(reason)
  }

  /** Sends and stores what is waiting. */
  flush(): Promise<void> {
    this.#send()
    return this.journal.flush()
  }

  #sendSoon(): void {
    if (this.document.connections.size < CROWD) this.#send()
    else this.#timer ??= setTimeout(() => this.#send(), GATHER_MS)
  }

  #send(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#waitingBytes = 0
    // Unlike `push`, `insert` finds the end without walking the list.
    if (this.#waiting.length > 0)
      this.document.transact(() => this.#entries.insert(this.#entries.length, this.#waiting.splice(0)), ORIGIN)
    if (this.#told.size > 0) this.#sendTold()
    for (const writer of this.#writers) {
      this.#confirm(writer)
      this.#askToCompact(writer)
    }
    this.#writers.clear()
    for (const connection of this.document.connections.keys()) gateOf(connection).dropIfBehind()
  }

  #sendTold(): void {
    const told = [...this.#told]
    this.#told.clear()
    const isNewsTo = ({ socketId }: Connection): boolean => told.some(([socket]) => socket !== socketId)
    this.document.broadcastStateless(JSON.stringify({ told } satisfies Notice), isNewsTo)
  }

  #confirm(writer: Connection): void {
    const gate = gateOf(writer)
    const count = gate.entries
    const confirm = (): void => {
      gate.confirmed = count
      // One write confirms many entries; only the last of them is worth a message.
      queueMicrotask(() => gate.confirmed === count && notify(writer, { stored: count }))
    }
    this.journal.written().then(confirm, (error: Error) => {
      console.error(`A document could not be stored: ${error.message}`)
      gate.refuse('unavailable')
    })
  }

  /** Not before the updates outweigh the document, so that compacting costs little for each of them. */
  #askToCompact(writer: Connection): void {
    const updateBytes = this.#bytes - this.#largest
    const isLong = this.#entries.length > COMPACT_AT_ENTRIES || updateBytes > Math.max(this.#largest, COMPACT_AT_BYTES)
    if (!isLong || performance.now() - this.#askedAt < ASK_AGAIN_MS) return
    this.#askedAt = performance.now()
    notify(writer, { compact: true })
  }

  #measure(): void {
    this.#bytes = this.#largest = 0
    this.#askedAt = -Infinity
    for (const { length } of this.#entries) {
      this.#bytes += length
      this.#largest = Math.max(this.#largest, length)
    }
  }
}
