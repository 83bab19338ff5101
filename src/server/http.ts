import type { IncomingMessage, ServerResponse } from 'node:http'
import path from 'node:path'
import { Refusal } from '../model/limits.ts'

/** A refusal with the HTTP status that stands for it. */
export class HttpRefusal extends Refusal {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message)
  }
}

export const IMAGE_TYPES: Readonly<Record<string, string>> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.avif': 'image/avif',
  '.bmp': 'image/bmp',
  '.svg': 'image/svg+xml',
}

const MEDIA_TYPES: Readonly<Record<string, string>> = {
  ...IMAGE_TYPES,
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.md': 'text/plain; charset=utf-8',
  '.json': 'application/json',
  '.webmanifest': 'application/manifest+json',
  '.wasm': 'application/wasm',
  '.ttf': 'font/ttf',
  '.woff': 'font/woff',
  '.woff2': 'font/woff2',
}

export function mediaTypeOf(file: string): string {
  return MEDIA_TYPES[path.extname(file).toLowerCase()] ?? 'application/octet-stream'
}

/** Answers with something that is never cached, and never run as a page. */
export function send(response: ServerResponse, status: number, type: string, body: string | Uint8Array): void {
  response.writeHead(status, {
    'Content-Type': type,
    'Cache-Control': 'no-store',
    'Content-Security-Policy': "default-src 'none'; sandbox",
    'Cross-Origin-Resource-Policy': 'same-origin',
    'X-Content-Type-Options': 'nosniff',
  })
  response.end(body)
}

export function sendText(response: ServerResponse, status: number, text: string): void {
  send(response, status, 'text/plain; charset=utf-8', text)
}

export function sendJson(response: ServerResponse, value: unknown): void {
  send(response, 200, 'application/json', JSON.stringify(value))
}

/** The whole body. One that is announced as too long is refused unread. */
export async function bodyOf(request: IncomingMessage, mostBytes: number): Promise<Buffer> {
  if (!(Number(request.headers['content-length']) <= mostBytes)) {
    throw new HttpRefusal(413, `Stet saves at most ${mostBytes / 2 ** 20} MB in one such file.`)
  }
  return Buffer.concat(await request.toArray())
}
