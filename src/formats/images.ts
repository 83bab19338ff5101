import { imageSize } from 'image-size'
import { storedImageSrc } from '../model/address.ts'
import { LIMITS } from '../model/limits.ts'
import type { ImageFile } from '../model/manuscript.ts'
import type { Losses } from './losses.ts'

const MEDIA_TYPES: Record<string, string | undefined> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
  avif: 'image/avif',
  bmp: 'image/bmp',
  svg: 'image/svg+xml',
}

export interface ImageFacts {
  extension: string
  type: string
  width: number
  height: number
}

/** What the bytes themselves say, if they are an image of a kind that browsers show. */
export function inspectImage(bytes: Uint8Array): ImageFacts | undefined {
  try {
    const { type: extension = '', width, height } = imageSize(bytes)
    const type = MEDIA_TYPES[extension]
    return type && width > 0 && height > 0 ? { extension, type, width, height } : undefined
  } catch {
    return undefined
  }
}

/** Puts an imported image into `images` and returns its `src` and width, or tells `losses` why it cannot be kept. */
export async function keepImage(
  bytes: Uint8Array,
  images: Map<string, ImageFile>,
  losses: Losses,
): Promise<{ src: string; width: number } | undefined> {
  if (bytes.length > LIMITS.imageBytes) {
    losses.add(`An image of more than ${LIMITS.imageBytes / 2 ** 20} MB was left out`)
    return undefined
  }
  const facts = inspectImage(bytes)
  if (!facts) {
    losses.add(
      'An image was left out because it is damaged or of a kind that browsers do not show, such as EMF or TIFF',
    )
    return undefined
  }
  const src = await storedImageSrc(bytes)
  images.set(src, { type: facts.type, bytes })
  return { src, width: facts.width }
}
