import { isStoredImage, storedImageSrc } from '../model/address.ts'
import type { Block } from '../model/block.ts'
import { LIMITS } from '../model/limits.ts'
import type { Exported, ImageFile, Imported, Manuscript } from '../model/manuscript.ts'
import { withIds } from './builder.ts'
import { fromDataUri, toDataUri } from './data-uri.ts'
import { Losses } from './losses.ts'
import { parseMarkdown, type MarkdownSource } from './markdown/parse.ts'
import type { Original } from './markdown/serialize.ts'

/** The blocks with new addresses for their images. A block without images is the same object. */
export function mapImages(blocks: readonly Block[], addressFor: (src: string) => string | undefined): Block[] {
  return blocks.map((block) => {
    if (!block.runs.some(({ marks }) => marks.image)) return block
    const runs = block.runs.map(({ text, marks }) => {
      const src = marks.image && addressFor(marks.image.src)
      return { text, marks: src ? { ...marks, image: { ...marks.image!, src } } : marks }
    })
    return { ...block, runs }
  })
}

/** A `data:` image becomes a stored one if `writeMarkdown` would spell it in the same way. Others stay as written. */
export async function readMarkdown(text: string): Promise<Imported & { source: MarkdownSource }> {
  const { blocks, source } = parseMarkdown(text)
  const images = new Map<string, ImageFile>()
  const stored = new Map<string, string>()
  for (const { runs } of blocks) {
    for (const { marks } of runs) {
      const uri = marks.image?.src
      if (!uri?.startsWith('data:') || stored.has(uri)) continue
      const bytes = fromDataUri(uri)
      const type = (await import('./images.ts')).inspectImage(bytes)?.type
      if (!type || bytes.length > LIMITS.imageBytes || toDataUri({ type, bytes }) !== uri) continue
      const src = await storedImageSrc(bytes)
      stored.set(uri, src)
      images.set(src, { type, bytes })
    }
  }
  return { blocks: mapImages(withIds(blocks), (uri) => stored.get(uri)), images, source, losses: [] }
}

/** Stored images go into the file as `data:` addresses, since their own mean nothing outside Stet. */
export async function writeMarkdown({ blocks, images }: Manuscript, original?: Original): Promise<Exported> {
  const { toMarkdown } = await import('./markdown/serialize.ts')
  const losses = new Losses()
  const portable = mapImages(blocks, (src) => {
    if (!isStoredImage(src)) return undefined
    const file = images?.get(src)
    if (!file) losses.add('An image is not on this device, so the file has only its alt text')
    return file && toDataUri(file)
  })
  return { bytes: new TextEncoder().encode(toMarkdown(portable, original)), losses: losses.list() }
}
