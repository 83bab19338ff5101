import { createReadStream } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import type { IncomingMessage, ServerResponse } from 'node:http'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { mediaTypeOf, sendText } from './http.ts'

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>

/** No built file has another character in its name, or a name that starts with a dot. */
const BUILT_FILE = /^(\/[\w-][\w.-]*)+$/

/** Serves the built app in `folder`, and nothing outside it. `head` is added to the page's head. It never rejects. */
export function serveApp(folder: string, { head = '' } = {}): Handler {
  return async (request, response) => {
    if (request.method !== 'GET' && request.method !== 'HEAD') return sendText(response, 405, 'Method not allowed.')
    const name = request.url!.replace(/\?.*/, '').replace(/^\/$/, '/index.html')
    const file = path.join(folder, name)
    const facts = BUILT_FILE.test(name) ? await stat(file).catch(() => undefined) : undefined
    if (!facts?.isFile()) return sendText(response, 404, 'Not found.')

    const tag = `W/"${facts.size}-${facts.mtimeMs}-${head.length}"`
    const isFresh = request.headers['if-none-match'] === tag
    const isPage = name === '/index.html'
    response.writeHead(isFresh ? 304 : 200, {
      'Content-Type': mediaTypeOf(file),
      // What the build puts in `assets/` has its hash in its name.
      'Cache-Control': name.startsWith('/assets/') ? 'public, max-age=31536000, immutable' : 'no-cache',
      ETag: tag,
      'X-Content-Type-Options': 'nosniff',
      ...(isPage ? { 'Content-Security-Policy': "frame-ancestors 'none'" } : { 'Content-Length': facts.size }),
    })
    try {
      if (isFresh || request.method === 'HEAD') response.end()
      else if (isPage) response.end((await readFile(file, 'utf8')).replace('</head>', () => `${head}</head>`))
      else await pipeline(createReadStream(file), response)
    } catch {
      response.destroy()
    }
  }
}
