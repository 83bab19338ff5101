import type { ImageFile } from '../model/manuscript.ts'

export function toDataUri({ type, bytes }: ImageFile): string {
  return `data:${type};base64,${bytes.toBase64()}`
}

/** The bytes that a `data:` address holds; none if it is damaged. */
export function fromDataUri(uri: string): Uint8Array {
  const comma = uri.indexOf(',')
  try {
    const data = decodeURIComponent(uri.slice(comma + 1))
    return /;base64$/i.test(uri.slice(0, comma)) ? Uint8Array.fromBase64(data) : new TextEncoder().encode(data)
  } catch {
    return new Uint8Array()
  }
}
