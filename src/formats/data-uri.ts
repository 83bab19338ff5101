import { toBase64 } from 'lib0/buffer'
import type { ImageFile } from '../model/manuscript.ts'

export function toDataUri({ type, bytes }: ImageFile): string {
  return `data:${type};base64,${toBase64(bytes)}`
}

/** lib0 has one too, but takes a worker for Node. */
export function fromBase64(data: string): Uint8Array {
  const binary = atob(data)
  const bytes = new Uint8Array(binary.length)
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at)
  return bytes
}

/** The bytes that a `data:` address holds; none if it is damaged. */
export function fromDataUri(uri: string): Uint8Array {
  const comma = uri.indexOf(',')
  try {
    const data = decodeURIComponent(uri.slice(comma + 1))
    return /;base64$/i.test(uri.slice(0, comma)) ? fromBase64(data) : new TextEncoder().encode(data)
  } catch {
    return new Uint8Array()
  }
}
