/** The page's requests to the `stet` command that serves it. Each rejects with a `Refusal` that is fit to show. */
import type { DiskFile, FolderListing } from '../../model/bridge.ts'
import { Refusal } from '../../model/limits.ts'
import type { ImageFile } from '../../model/manuscript.ts'
import { $key } from './key.ts'

const NOT_RUNNING = 'Stet is not running, so the file is out of reach. Run stet again, and this page carries on.'
const PATIENCE_MS = 20_000
const CHANGED_MEANWHILE = 412

async function request(name: string, query: Record<string, string>, init: RequestInit = {}): Promise<Response> {
  const headers = { ...init.headers, Authorization: `Bearer ${$key.get()}` }
  const options = { ...init, headers, signal: AbortSignal.timeout(PATIENCE_MS) }
  const response = await fetch(`api/${name}?${new URLSearchParams(query)}`, options).catch(() => {
    throw new Refusal(NOT_RUNNING)
  })
  if (response.ok || response.status === CHANGED_MEANWHILE) return response
  throw new Refusal(await response.text())
}

export async function listFolder(path: string): Promise<FolderListing> {
  return (await request('folder', { path })).json()
}

/** One Markdown file and its images. */
export interface Disk {
  read(): Promise<DiskFile>
  /** The new version; undefined, with nothing written, if the file is no longer at the version that it `replaces`. */
  write(text: string, replaces: string): Promise<string | undefined>
  readImage(src: string): Promise<ImageFile>
  /** Saves it beside the file, and returns its relative address. */
  addImage(image: ImageFile): Promise<string>
  /** Empty if there is no spare copy of the document. */
  readSpare(): Promise<Uint8Array>
  writeSpare(bytes: Uint8Array): Promise<unknown>
}

export function diskAt(path: string): Disk {
  return {
    read: async () => (await request('file', { path })).json(),
    async write(body, replaces) {
      const response = await request('file', { path }, { method: 'PUT', body, headers: { 'If-Match': replaces } })
      return response.ok ? response.json() : undefined
    },
    readSpare: async () => new Uint8Array(await (await request('spare', { path })).arrayBuffer()),
    writeSpare: (bytes) => request('spare', { path }, { method: 'PUT', body: bytes as BufferSource }),
    async readImage(src) {
      const blob = await (await request('image', { path, src })).blob()
      return { type: blob.type, bytes: new Uint8Array(await blob.arrayBuffer()) }
    },
    async addImage({ type, bytes }) {
      const init = { method: 'POST', body: bytes as BufferSource, headers: { 'Content-Type': type } }
      return (await request('image', { path }, init)).json()
    },
  }
}
