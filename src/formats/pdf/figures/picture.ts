import { imageSize } from 'image-size'
import type { ImageFile } from '../../../model/manuscript.ts'
import { inspectImage } from '../../images.ts'
import type { Picture } from '../job.ts'

/** What jsPDF embeds without loss, and what it can also decode where there is no browser to do it. */
const EMBEDDED = ['png', 'jpg']
const DECODED = ['gif', 'bmp', 'webp']
/** An SVG image is drawn with this many pixels on its longer side. */
const SVG_PIXELS = 2400
/** The offset of that byte in the file. */
const PNG_BIT_DEPTH = 24
const MOST_PIXELS = 120_000_000

async function rasterize(bytes: Uint8Array, type: string): Promise<Picture> {
  const image = new Image()
  image.src = URL.createObjectURL(new Blob([bytes as BlobPart], { type }))
  try {
    // `decode()` does not settle in a hidden tab.
    await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: reject }))
    const { width, height } = imageSize(bytes)
    const zoom = type === 'image/svg+xml' ? SVG_PIXELS / Math.max(width, height) : 1
    const canvas = new OffscreenCanvas(Math.ceil(width * zoom), Math.ceil(height * zoom))
    canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height)
    return { bytes: new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer()), format: 'png', width, height }
  } finally {
    URL.revokeObjectURL(image.src)
  }
}

/** jsPDF swaps the bytes of a 16-bit PNG that has transparency. */
async function withEightBits(bytes: Uint8Array): Promise<Uint8Array> {
  const { decode, encode } = await import('fast-png')
  const { width, height, channels, data } = decode(bytes)
  return encode({ width, height, channels, data: Uint8Array.from(data, (value) => value >> 8) })
}

/** Whether jsPDF turns the picture into a JPEG, which has no transparency. */
export function isFlattened({ format }: Picture): boolean {
  return DECODED.includes(format)
}

/** The image in a form that jsPDF takes, if there is one. */
export async function pictureOf({ bytes }: ImageFile): Promise<Picture | undefined> {
  const facts = inspectImage(bytes)
  if (!facts || facts.width * facts.height > MOST_PIXELS) return undefined
  const { extension: format, type } = facts
  if (!EMBEDDED.includes(format) && 'Image' in globalThis) return rasterize(bytes, type).catch(() => undefined)
  if (!EMBEDDED.includes(format) && !DECODED.includes(format)) return undefined
  const { orientation = 1 } = imageSize(bytes)
  const [width, height] = orientation > 4 ? [facts.height, facts.width] : [facts.width, facts.height]
  const kept =
    format === 'png' && bytes[PNG_BIT_DEPTH] === 16 ? await withEightBits(bytes).catch(() => undefined) : bytes
  return kept && { bytes: kept, format, width, height, orientation }
}
