import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import { get, type IncomingMessage } from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout as delay } from 'node:timers/promises'
import { WebSocket } from 'ws'
import { BRIDGE_PROTOCOL, type BridgeMessage, type Grant, type TabInfo, type TabRequest } from '../model/bridge.ts'
import { Refusal } from '../model/limits.ts'
import { causeOf, codeOf } from './disk.ts'
import { isSameKey, Keys } from './keys.ts'
import { LOOPBACK, startServer, type LocalServer, type ServerOptions } from './server.ts'

const PATIENCE_MS = 3000
const RETRY_MS = 1000
/** The holder of the port may end between two steps of joining it. */
const ATTEMPTS = 4

/** The port is held by a Stet with another secret. It can show the app, but not this user's files. */
export class ForeignStet extends Refusal {}

/** Refuses unless the port's holder proves that it has the secret, so that no key is sent to a stranger. */
async function checkHolder(port: number, keys: Keys): Promise<void> {
  const challenge = `challenge=${randomUUID()}`
  const signal = AbortSignal.timeout(PATIENCE_MS)
  const request = get(`http://${LOOPBACK}:${port}/api/hello?${challenge}`, { signal, agent: false })
  const answer = await once(request, 'response')
    .then(([response]) => json(response as IncomingMessage))
    .catch((error) => {
      if (['ECONNREFUSED', 'ECONNRESET'].includes(codeOf(error)!)) throw error
    })
  const { name, proof } = Object(answer)
  if (name !== 'stet') throw occupied(port)
  if (!isSameKey(String(proof), keys.proof(challenge))) {
    throw new ForeignStet(`Port ${port} is held by another user’s Stet. Choose another port with --port.`)
  }
}

function occupied(port: number): Refusal {
  return new Refusal(
    `Port ${port} is in use by another program. Stop that program, or choose a port with --port. ` +
      'The browser keeps documents for each port apart.',
  )
}

/**
 * This process's place on the port. The first process serves it and the others join that one. When it ends, one of the
 * others takes over. Emits `change` when the tabs or the connection change.
 */
export class Link extends EventEmitter {
  port: number
  /** The open tabs, the one in use first. */
  tabs: readonly TabInfo[] = []
  /** When a tab or the server was last lost or joined. For a moment after that, tabs may be on their way back. */
  unsettledAt = 0
  #server?: LocalServer
  #socket?: WebSocket
  #joining?: Promise<void>
  #reading?: string
  #calls = new Map<number, { tab: number; end(result?: unknown): void }>()
  #count = 0
  #closed = false

  constructor(
    private options: ServerOptions,
    private grants: readonly Grant[],
  ) {
    super()
    this.setMaxListeners(0)
    this.port = options.port
  }

  get isServing(): boolean {
    return this.#server !== undefined
  }

  get origin(): string {
    return `http://${LOOPBACK}:${this.port}`
  }

  /** An address that gives the browser its key. Browsers do not send a fragment to any server. */
  address(query = ''): string {
    return `${this.origin}/${query}#key=${new Keys(this.options.secret, this.port).tab}`
  }

  /** Resolves once the grants are being served. Refuses if something else holds the port. */
  join(): Promise<void> {
    return (this.#joining ??= this.#join().catch((error) => {
      this.#joining = undefined
      throw error
    }))
  }

  /** Tells the other processes which document this one works on. */
  setReading(id: string | undefined): void {
    this.#reading = id
    this.#post({ type: 'process', grants: this.grants, reading: id })
  }

  /** The tab's answer; undefined if the tab or its document goes away first, or the signal aborts. */
  ask(tab: number, request: TabRequest, signal: AbortSignal): Promise<unknown> {
    const call = ++this.#count
    if (signal.aborted || !this.tabs.some((open) => open.tab === tab)) return Promise.resolve()
    return new Promise((resolve) => {
      const cancel = (): void => {
        this.#post({ type: 'cancel', peer: tab, call })
        end()
      }
      const end = (result?: unknown): void => {
        this.#calls.delete(call)
        signal.removeEventListener('abort', cancel)
        resolve(result)
      }
      signal.addEventListener('abort', cancel)
      this.#calls.set(call, { tab, end })
      this.#post({ type: 'request', peer: tab, call, request })
    })
  }

  async close(): Promise<void> {
    this.#closed = true
    await this.#joining?.catch(() => undefined)
    this.#socket?.terminate()
    await this.#server?.close()
  }

  async #join(): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      this.#server ??= await startServer({ ...this.options, port: this.port }).catch((error) => {
        if (codeOf(error) === 'EADDRINUSE') return undefined
        throw new Refusal(`Stet cannot listen on port ${this.port}: ${causeOf(error)}.`)
      })
      this.port = this.#server?.port ?? this.port
      try {
        return await this.#connect()
      } catch (error) {
        if (error instanceof Refusal) throw error
        if (attempt === ATTEMPTS) throw occupied(this.port)
        await delay(50 * attempt)
      }
    }
  }

  async #connect(): Promise<void> {
    const keys = new Keys(this.options.secret, this.port)
    if (!this.#server) await checkHolder(this.port, keys)
    const signal = AbortSignal.timeout(PATIENCE_MS)
    const socket = new WebSocket(`ws://${LOOPBACK}:${this.port}/api/bridge`, [BRIDGE_PROTOCOL, keys.process])
    socket.on('error', () => socket.terminate())
    socket.on('message', (data) => this.#receive(JSON.parse(String(data))))
    socket.on('open', () => {
      this.#socket = socket
      this.setReading(this.#reading)
    })
    await once(socket, 'message', { signal }).catch((error) => {
      socket.terminate()
      throw error
    })
    this.unsettledAt = Date.now()
    socket.on('close', () => void this.#rejoin())
  }

  async #rejoin(): Promise<void> {
    this.#socket = this.#joining = undefined
    this.#receive({ type: 'tabs', tabs: [] })
    while (!this.#closed) {
      try {
        return await this.join()
      } catch {
        await delay(RETRY_MS)
      }
    }
  }

  #receive(message: BridgeMessage): void {
    if (message.type === 'answer') this.#calls.get(message.call)?.end(message.result)
    if (message.type !== 'tabs') return
    const open = new Set(message.tabs.map(({ tab }) => tab))
    if (this.tabs.some(({ tab }) => !open.has(tab))) this.unsettledAt = Date.now()
    this.tabs = message.tabs
    for (const { tab, end } of this.#calls.values()) if (!open.has(tab)) end()
    this.emit('change')
  }

  #post(message: BridgeMessage): void {
    this.#socket?.send(JSON.stringify(message))
  }
}
