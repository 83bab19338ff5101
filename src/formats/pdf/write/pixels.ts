import type { Picture } from '../job.ts'
import { deflate } from './syntax.ts'

/** The most that a canvas holds in every browser. */
const CANVAS_PIXELS = 4096 * 4096
/** PNG's filter that stores each byte as its difference from the one above, and PDF's number for it. */
const UP = { filter: 2, predictor: 12 }

/** Some channels of RGBA pixels, row by row and filtered. */
function filtered({ data, width, height }: ImageData, first: number, count: number): Uint8Array {
  const bytes = new Uint8Array((width * count + 1) * height)
  const stride = width * 4
  for (let row = 0, at = 0; row < height; row++) {
    bytes[at++] = UP.filter
    for (let pixel = row * stride + first, end = pixel + stride; pixel < end; pixel += 4) {
      for (let from = pixel; from < pixel + count; from++)
        bytes[at++] = data[from]! - (row > 0 ? data[from - stride]! : 0)
    }
  }
  return bytes
}

function isOpaque({ data }: ImageData): boolean {
  for (let at = 3; at < data.length; at += 4) if (data[at] !== 255) return false
  return true
}

/**
 * A PNG as one of jsPDF's image plug-ins would return it, decoded and compressed by the browser, which knows
 * every kind. Nothing where there is no canvas for it. Rejects if it is damaged.
 */
export async function encodeInBrowser(picture: Picture): Promise<object | undefined> {
  if (picture.format !== 'png' || !('OffscreenCanvas' in globalThis)) return undefined
  const bitmap = await createImageBitmap(new Blob([picture.bytes as BlobPart]))
  const { width, height } = bitmap
  try {
    if (width * height > CANVAS_PIXELS || Math.max(width, height) > 16_384) return undefined
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
    context.drawImage(bitmap, 0, 0)
    const pixels = context.getImageData(0, 0, width, height)
    return {
      width,
      height,
      colorSpace: 'DeviceRGB',
      bitsPerComponent: 8,
      filter: 'FlateDecode',
      predictor: UP.predictor,
      decodeParameters: `/Predictor ${UP.predictor} /Colors 3 /BitsPerComponent 8 /Columns ${width}`,
      data: await deflate(filtered(pixels, 0, 3)),
      sMask: isOpaque(pixels) ? undefined : await deflate(filtered(pixels, 3, 1)),
    }
  } finally {
    bitmap.close()
  }
}
