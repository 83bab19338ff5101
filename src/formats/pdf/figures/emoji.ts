import type { Picture } from '../job.ts'

const PIXELS = 112
/** A colour font ignores the fill, so ink in this colour means that the system has no picture. */
const FILL = [255, 0, 255] as const

function isInColor({ data }: ImageData): boolean {
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] === 255 && FILL.some((channel, index) => data[at + index] !== channel)) return true
  }
  return false
}

/** An emoji as the system draws it, on a square. Nothing where there is no canvas or the system lacks it. */
export async function drawEmoji(emoji: string): Promise<Picture | undefined> {
  if (!('OffscreenCanvas' in globalThis)) return undefined
  const canvas = new OffscreenCanvas(PIXELS, PIXELS)
  const context = canvas.getContext('2d', { willReadFrequently: true })!
  context.font = `${PIXELS * 0.8}px "Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", sans-serif`
  context.fillStyle = `rgb(${FILL.join()})`
  const { width, actualBoundingBoxAscent, actualBoundingBoxDescent } = context.measureText(emoji)
  context.fillText(
    emoji,
    Math.max(PIXELS - width, 0) / 2,
    (PIXELS + actualBoundingBoxAscent - actualBoundingBoxDescent) / 2,
    PIXELS,
  )
  if (!isInColor(context.getImageData(0, 0, PIXELS, PIXELS))) return undefined
  const bytes = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())
  return { bytes, format: 'png', width: PIXELS, height: PIXELS }
}
