import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { resolve } from 'node:path'
import { WebSocketServer } from 'ws'
import { Refusal } from '../../model/limits.ts'
import { RELAY_LIMITS, RELAY_META, RELAY_PATH, type RelayLimits } from '../../model/relay.ts'
import { causeOf, codeOf } from '../disk.ts'
import { serveApp } from '../static.ts'
import { Folder } from './folder.ts'
import { Gate } from './gate.ts'
import { Rooms } from './rooms.ts'

export interface RelayOptions {
  /** 0 takes a free one. */
  port: number
  /** Loopback by default. */
  host?: string
  /** The folder for the sealed documents; `stet-relay-data` in the working directory by default. */
  data?: string
  /** A `redis://` or `rediss://` address, through which several relays act as one. */
  redis?: string
  /** The built app. */
  appDir: string
  limits?: Partial<RelayLimits>
}

export interface Relay {
  url: string
  port: number
  /** The absolute path of the data folder. */
  data: string
  /** Resolves when every socket is closed and all that arrived is on disk. */
  close(): Promise<void>
}

async function openFolder(path: string): Promise<Folder> {
  const folder = new Folder(path)
  try {
    await folder.identity()
    // A crash can come between marking a room and removing it.
    for (const room of await folder.rooms()) if (await folder.isRevoked(room)) await folder.remove(room)
    return folder
  } catch (error) {
    throw new Refusal(`The relay cannot keep its data in ${path}: ${causeOf(error)}.`)
  }
}

async function listen(server: Server, port: number, host: string): Promise<number> {
  await once(server.listen(port, host), 'listening').catch((error) => {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'the port is in use; name another with --port' : causeOf(error)
    throw new Refusal(`The relay cannot listen on ${host}:${port}: ${cause}.`)
  })
  return (server.address() as AddressInfo).port
}

/** Serves the app, and passes sealed updates between its pages. Rejects with a `Refusal` that names what is wrong. */
export async function startRelay(options: RelayOptions): Promise<Relay> {
  const { host = '127.0.0.1', data = 'stet-relay-data', redis, appDir } = options
  const limits = { ...RELAY_LIMITS, ...options.limits }
  const folder = await openFolder(resolve(data))
  const peers = redis === undefined ? undefined : await (await import('./peers.ts')).Peers.connect(redis)
  const rooms = new Rooms(folder, limits, peers)
  await peers?.start(rooms, folder)

  const server = createServer(serveApp(appDir, { head: `<meta name="${RELAY_META}" />` }))
  const sockets = new WebSocketServer({ noServer: true, maxPayload: limits.messageBytes, WebSocket: Gate })
  // Any origin may connect: the app can be served from anywhere, and only a room's token opens the room.
  server.on('upgrade', (request, socket, head) => {
    if (request.url !== RELAY_PATH) {
      socket.on('error', () => socket.destroy())
      return void socket.end('HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n')
    }
    sockets.handleUpgrade(request, socket, head, (gate) => {
      gate.guard(limits)
      if (sockets.clients.size > limits.sockets) gate.refuse('crowded')
      else rooms.accept(gate)
    })
  })
  const port = await listen(server, options.port, host).catch((error) => {
    peers?.close()
    throw error
  })

  let closing: Promise<void> | undefined
  const close = async (): Promise<void> => {
    const closed = once(server.close(), 'close')
    sockets.close()
    for (const gate of sockets.clients) gate.terminate()
    server.closeAllConnections()
    await closed
    await rooms.close()
    peers?.close()
  }
  const url = `http://${host.includes(':') ? `[${host}]` : host}:${port}`
  return { url, port, data: folder.path, close: () => (closing ??= close()) }
}
