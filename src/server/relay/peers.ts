import { Redis as RedisExtension } from '@hocuspocus/extension-redis'
import type { onChangePayload } from '@hocuspocus/server'
import { Redis } from 'ioredis'
import { randomUUID } from 'node:crypto'
import { Refusal } from '../../model/limits.ts'
import type { Folder } from './folder.ts'
import type { Rooms } from './rooms.ts'

const PREFIX = 'stet'
const NEWS = `${PREFIX}:news`
const REVOKED = `${PREFIX}:revoked`
const MOST_RETRY_MS = 1000

type Clients = [pub: Redis, sub: Redis, news: Redis]

const report = (error: Error): void => console.error(`Redis: ${error.message}`)

/** While Redis is away nothing is queued for it; the relays compare what they have when it is back. */
function clientOf(url: string): Redis {
  const client = new Redis(url, {
    lazyConnect: true,
    enableOfflineQueue: false,
    retryStrategy: (attempt) => Math.min(attempt * 100, MOST_RETRY_MS),
  })
  let isDown = true
  client.on('ready', () => (isDown = false))
  client.on('error', (error) => {
    if (!isDown) report(error)
    isDown = true
  })
  // The extension does not handle a publish that fails, which would end the process.
  const publish = client.publish.bind(client)
  client.publish = (channel, message) => publish(channel, message).catch(() => 0)
  return client
}

function giveUp(clients: Clients): never {
  for (const client of clients) client.disconnect()
  const { host, port } = clients[0].options
  throw new Refusal(`Redis at ${host}:${port} cannot be reached, or refused the relay.`)
}

/**
 * The other relays on one Redis. Hocuspocus's extension keeps the logs that they have open in step. This adds what
 * that lacks: a log that is only on another relay's disk, and revoked links.
 */
export class Peers {
  readonly extension: RedisExtension
  #id = randomUUID()
  #clients: Clients

  /** Rejects with a `Refusal` if Redis cannot be reached. */
  static async connect(url: string): Promise<Peers> {
    if (!/^rediss?:$/.test(URL.parse(url)?.protocol ?? ''))
      throw new Refusal('The Redis address must look like redis://127.0.0.1:6379.')
    const clients: Clients = [clientOf(url), clientOf(url), clientOf(url)]
    await Promise.all(clients.map((client) => client.connect())).catch(() => giveUp(clients))
    return new Peers(clients)
  }

  /** The extension subscribes as it is made, so the clients must be connected. */
  private constructor(clients: Clients) {
    this.#clients = clients
    const unused = [...clients]
    this.extension = new RedisExtension({ prefix: PREFIX, createClient: () => unused.shift()! })
  }

  /** Rejects with a `Refusal` if Redis refuses the relay's commands. */
  async start(rooms: Rooms, folder: Folder): Promise<void> {
    const [, , news] = this.#clients
    news.on('message', (_, message) => {
      const [from, kind, name = ''] = message.split(' ')
      if (from === this.#id || !/^[\da-f/]+$/.test(name)) return
      void (kind === 'revoke' ? rooms.revoke(name) : rooms.lend(name)).catch(report)
    })
    try {
      await news.subscribe(NEWS)
      await this.#catchUp(rooms, folder)
    } catch {
      giveUp(this.#clients)
    }
    const isReady = (): boolean => this.#clients.every(({ status }) => status === 'ready')
    for (const client of this.#clients)
      client.on('ready', () => isReady() && this.#catchUp(rooms, folder).catch(report))
  }

  /** Asks the relays that have this log on disk to open it. */
  want(log: string): void {
    void this.#announce('want', log)
  }

  async revoke(room: string): Promise<void> {
    await this.#clients[0].sadd(REVOKED, room)
    await this.#announce('revoke', room)
  }

  async isRevoked(room: string): Promise<boolean> {
    return (await this.#clients[0].sismember(REVOKED, room)) === 1
  }

  close(): void {
    // Logs that are still unloading would each report that they cannot unsubscribe.
    this.extension.afterUnloadDocument = async () => undefined
    for (const client of this.#clients) client.disconnect()
  }

  #announce(kind: 'want' | 'revoke', name: string): Promise<number> {
    return this.#clients[0].publish(NEWS, `${this.#id} ${kind} ${name}`)
  }

  /** Redis and each folder refill one another with revoked links, so that wiping one of them revives none. */
  async #catchUp(rooms: Rooms, folder: Folder): Promise<void> {
    const [here, there] = [new Set(await folder.revokedRooms()), new Set(await this.#clients[0].smembers(REVOKED))]
    for (const room of here) if (!there.has(room)) await this.revoke(room)
    for (const room of there) if (!here.has(room) && /^[\da-f]+$/.test(room)) await rooms.revoke(room)
    for (const [documentName, document] of this.extension.instance.documents) {
      await this.extension.onChange({ documentName, document } as onChangePayload)
    }
  }
}
