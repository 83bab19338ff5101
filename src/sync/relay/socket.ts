import * as decoding from 'lib0/decoding'
import * as Y from 'yjs'
import { encodeRequest, MESSAGE, REASONS, REFUSED, RELAY_LIMITS, RELAY_PATH } from '../../model/relay.ts'
import type { Command, Notice, Reason, Request } from '../../model/relay.ts'

const TOO_LARGE = 1009
const PERMISSION_DENIED = 1
const PING_MS = 10_000
/** How many pings' time may pass in silence. A whole log or image is one message, which takes long on a slow line. */
const PATIENCE = { usual: 2, transfer: 60 }

export interface SocketListener {
  /** `upTo` names the place in the relay's log that these entries reach. */
  entries?(entries: Uint8Array[], upTo: Map<number, number>): void
  notice?(notice: Notice): void
  /** Called once, unless `close` came first. Without a reason the relay could not be reached, or went away. */
  closed(reason?: Reason): void
}

/** The socket address of the relay at an `http:` or `https:` address. */
export function socketAddress(relay: string): string {
  return relay.replace(/^http/, 'ws') + RELAY_PATH
}

/** One connection to one log of a relay. It does not reconnect. */
export class LogSocket {
  #socket?: WebSocket
  #isClosed = false
  #silence = 0
  #wasUploading = false
  #patience = PATIENCE.usual
  #isReady = false
  #timer = setInterval(() => this.#check(), PING_MS)

  constructor(
    relay: string,
    private opening: Request,
    private listener: SocketListener,
  ) {
    try {
      this.#socket = new WebSocket(socketAddress(relay))
    } catch {
      // The browser refuses some addresses outright, such as a plain one from a secure page.
      queueMicrotask(() => this.#end())
      return
    }
    this.#socket.binaryType = 'arraybuffer'
    this.#socket.onopen = () => this.send(opening.command, opening.body)
    this.#socket.onerror = () => undefined
    this.#socket.onclose = ({ code, reason }) => {
      const refusal = code === REFUSED && Object.hasOwn(REASONS, reason) ? (reason as Reason) : undefined
      this.#end(code === TOO_LARGE ? 'too-large' : refusal)
    }
    this.#socket.onmessage = ({ data }) => {
      try {
        if (!this.#isClosed) this.#receive(decoding.createDecoder(new Uint8Array(data)))
      } catch {
        this.#end('protocol')
      }
    }
  }

  send(command: Command, body: Uint8Array = new Uint8Array()): void {
    if (this.#isClosed) return
    const bytes = encodeRequest({ log: this.opening.log, command, body })
    if (bytes.length > RELAY_LIMITS.messageBytes) this.#end('too-large')
    else this.#socket!.send(bytes as Uint8Array<ArrayBuffer>)
  }

  close(): void {
    this.#isClosed = true
    clearInterval(this.#timer)
    this.#socket?.close()
  }

  #end(reason?: Reason): void {
    if (this.#isClosed) return
    this.close()
    this.listener.closed(reason)
  }

  #receive(decoder: decoding.Decoder): void {
    this.#silence = 0
    decoding.readVarString(decoder)
    const type = decoding.readVarUint(decoder)
    if (type === MESSAGE.close) return this.#end()
    if (type === MESSAGE.auth) {
      if (decoding.readVarUint(decoder) === PERMISSION_DENIED) return this.#end('unavailable')
      this.#patience = PATIENCE.transfer
    } else if (type === MESSAGE.stateless) {
      const notice: Notice = JSON.parse(decoding.readVarString(decoder))
      if (notice.ready) [this.#isReady, this.#patience] = [true, PATIENCE.usual]
      this.listener.notice?.(notice)
    } else if (type === MESSAGE.sync) {
      decoding.readVarUint(decoder)
      this.#takeEntries(decoding.readVarUint8Array(decoder))
    }
  }

  /** The entries are read straight from the relay's updates, so the page keeps no second copy of the log. */
  #takeEntries(update: Uint8Array): void {
    const [entries, upTo] = [[] as Uint8Array[], new Map<number, number>()]
    for (const struct of Y.decodeUpdate(update).structs) {
      if (struct instanceof Y.Skip) continue
      upTo.set(struct.id.client, struct.id.clock + struct.length)
      if (struct instanceof Y.Item && struct.content instanceof Y.ContentBinary) entries.push(struct.content.content)
    }
    this.listener.entries?.(entries, upTo)
  }

  /** A line that is cut without a word looks open for minutes. */
  #check(): void {
    const isUploading = (this.#socket?.bufferedAmount ?? 0) > RELAY_LIMITS.presenceBytes
    if (this.#wasUploading && !isUploading) this.#silence = 0
    this.#wasUploading = isUploading
    if (++this.#silence > (isUploading ? PATIENCE.transfer : this.#patience)) this.#end()
    else if (this.#isReady) this.send('ping')
  }
}

/** Asks a relay to end a link for good. Resolves to whether the relay has confirmed it. */
export function revokeAt(relay: string, room: string, token: Uint8Array): Promise<boolean> {
  return new Promise((resolve) => {
    const closed = (reason?: Reason): void => resolve(reason === 'revoked')
    new LogSocket(relay, { log: room, command: 'revoke', body: token }, { closed })
  })
}

/** Whether a relay answers at this address. It is asked for a room that no token opens. */
export function isRelay(relay: string): Promise<boolean> {
  return new Promise((resolve) => {
    const closed = (reason?: Reason): void => resolve(reason === 'denied' || reason === 'version')
    new LogSocket(relay, { log: '0'.repeat(32), command: 'join', body: new Uint8Array(32) }, { closed })
  })
}
