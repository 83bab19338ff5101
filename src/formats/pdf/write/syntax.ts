import type { Color, Matrix } from '../figures/drawing.ts'

// How PDF spells values. A file is built as a string with one character for each byte.

export function number(value: number, precision = 100): string {
  // PDF has no exponents, and readers hold no larger numbers.
  return Math.abs(value) < 1e9 ? String(Math.round(value * precision) / precision) : '0'
}

export function numbers(values: readonly number[], precision?: number): string {
  return values.map((value) => number(value, precision)).join(' ')
}

export function transform(matrix: Matrix): string {
  return `${numbers(matrix, 1e6)} cm`
}

export const reference = (id: number): string => `${id} 0 R`

/** Bytes as they stand between the parentheses of a string. */
export function escapeBytes(bytes: string): string {
  return bytes.replace(/[()\\\r]/g, (byte) => (byte === '\r' ? '\\r' : `\\${byte}`))
}

export function hexOfUtf16(text: string): string {
  let hex = ''
  for (let at = 0; at < text.length; at++) hex += text.charCodeAt(at).toString(16).padStart(4, '0')
  return hex
}

/** Any text as a string that readers show. */
export function textString(text: string): string {
  return /^[ -~]*$/.test(text) ? `(${escapeBytes(text)})` : `<feff${hexOfUtf16(text.toWellFormed())}>`
}

export function date(milliseconds: number): string {
  return `(D:${(new Date(milliseconds).toJSON() ?? '1970').slice(0, 19).replace(/\D/g, '')}Z)`
}

const channels = new Map<Color, string>()

export function rgb(color: Color): string {
  if (!channels.has(color)) {
    channels.set(
      color,
      numbers(
        [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16) / 255),
        1000,
      ),
    )
  }
  return channels.get(color)!
}

/** Compresses with the platform's own zlib, which is faster than the script in jsPDF. */
export async function deflate(bytes: Uint8Array): Promise<string> {
  const { readable, writable } = new CompressionStream('deflate')
  const [reader, writer] = [readable.getReader(), writable.getWriter()]
  const written = Promise.all([writer.write(bytes as BufferSource), writer.close()])
  let result = ''
  for (let chunk; (chunk = (await reader.read()).value);) result += byteString(chunk)
  await written
  return result
}

export function bytesOfString(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length)
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at)
  return bytes
}

export function byteString(bytes: Uint8Array): string {
  let text = ''
  for (let at = 0; at < bytes.length; at += 8192) {
    text += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192) as unknown as number[])
  }
  return text
}
