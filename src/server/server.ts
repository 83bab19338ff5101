import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { WebSocketServer } from 'ws'
import { BRIDGE_PROTOCOL } from '../model/bridge.ts'
import { LIMITS } from '../model/limits.ts'
import { causeOf } from './disk.ts'
import { Files, type MarkdownReader } from './files.ts'
import { bodyOf, HttpRefusal, send, sendJson, sendText } from './http.ts'
import { Hub } from './hub.ts'
import { isSameKey, Keys } from './keys.ts'
import { serveApp } from './static.ts'

export const LOOPBACK = '127.0.0.1'

export interface ServerOptions {
  /** 0 takes a free one. */
  port: number
  secret: Buffer
  /** The built app. */
  appFolder: string
  /** Where the spare copies of documents are kept. */
  spareFolder: string
  markdown: MarkdownReader
}

export interface LocalServer {
  port: number
  close(): Promise<void>
}

/** A foreign Host is a page that has pointed its own name at this machine; a foreign Origin is any other page. */
function isOwn({ headers: { host, origin } }: IncomingMessage, port: number): boolean {
  const hosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${port}`).host)
  return hosts.includes(host?.toLowerCase() ?? '') && (origin === undefined || origin === `http://${host}`)
}

async function answerApi(request: IncomingMessage, response: ServerResponse, files: Files, keys: Keys): Promise<void> {
  const { pathname, searchParams } = new URL(request.url!, 'http://host')
  const { headers, method } = request
  if (pathname === '/api/hello') return sendJson(response, { name: 'stet', proof: keys.proof(searchParams.toString()) })
  if (!isSameKey(headers.authorization, `Bearer ${keys.tab}`)) {
    throw new HttpRefusal(401, 'This browser does not have Stet’s key. Open the whole address that stet printed.')
  }
  const path = searchParams.get('path') ?? ''
  switch (`${method} ${pathname}`) {
    case 'GET /api/folder':
      return sendJson(response, await files.list(path))
    case 'GET /api/file':
      return sendJson(response, await files.read(path))
    case 'PUT /api/file':
      return sendJson(
        response,
        await files.write(path, await bodyOf(request, LIMITS.fileBytes), headers['if-match'] ?? ''),
      )
    case 'GET /api/image': {
      const { type, bytes } = await files.readImage(path, searchParams.get('src') ?? '')
      return send(response, 200, type, bytes)
    }
    case 'POST /api/image': {
      const bytes = await bodyOf(request, LIMITS.imageBytes)
      return sendJson(response, await files.addImage(path, headers['content-type'] ?? '', bytes))
    }
    case 'GET /api/spare':
      return send(response, 200, 'application/octet-stream', await files.readSpare(path))
    case 'PUT /api/spare':
      return sendJson(response, await files.writeSpare(path, await bodyOf(request, LIMITS.unpackedBytes)))
    default:
      throw new HttpRefusal(404, 'Not found.')
  }
}

/** Serves the app, the files and the bridge on loopback. Rejects with Node's error if the port cannot be had. */
export async function startServer(options: ServerOptions): Promise<LocalServer> {
  const { port: wanted, secret, appFolder, spareFolder, markdown } = options
  const server = createServer().listen(wanted, LOOPBACK)
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  const keys = new Keys(secret, port)
  const hub = new Hub()
  const files = new Files(() => hub.grants(), markdown, spareFolder)
  const app = serveApp(appFolder, { head: '<meta name="stet-server" />' })
  const sockets = new WebSocketServer({ noServer: true, handleProtocols: () => BRIDGE_PROTOCOL })

  server.on('request', (request, response) => {
    if (!isOwn(request, port))
      return sendText(response, 403, `Stet answers only its own pages, at ${LOOPBACK}:${port}.`)
    if (!request.url!.startsWith('/api/')) return void app(request, response)
    answerApi(request, response, files, keys).catch((error) =>
      error instanceof HttpRefusal
        ? sendText(response, error.status, error.message)
        : sendText(response, 500, `Stet failed: ${causeOf(error)}.`),
    )
  })

  server.on('upgrade', (request, socket, head) => {
    const [protocol, key] = request.headers['sec-websocket-protocol']?.split(/,\s*/) ?? []
    const isProcess = isSameKey(key, keys.process)
    const hasKey = isProcess || isSameKey(key, keys.tab)
    if (hasKey && isOwn(request, port) && request.url === '/api/bridge' && protocol === BRIDGE_PROTOCOL) {
      return sockets.handleUpgrade(request, socket, head, (peer) =>
        isProcess ? hub.addProcess(peer) : hub.addTab(peer),
      )
    }
    socket.on('error', () => socket.destroy())
    socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n')
  })

  return {
    port,
    async close() {
      const closed = once(server.close(), 'close')
      for (const peer of sockets.clients) peer.terminate()
      server.closeAllConnections()
      await closed
    },
  }
}
