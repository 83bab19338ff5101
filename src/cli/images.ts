import { realpath } from 'node:fs/promises'
import { mapImages } from '../formats/markdown-file.ts'
import { storedImageSrc } from '../model/address.ts'
import type { Imported } from '../model/manuscript.ts'
import { causeOf, isInside, readRegular } from '../server/disk.ts'
import { imagePath } from '../server/files.ts'

/**
 * Adds the images that a document names by path. They must lie under its folder or the working directory, so that a
 * stranger's document cannot copy a private picture into the export.
 */
export async function withLocalImages<T extends Imported>(imported: T, folder: string): Promise<T> {
  const images = new Map(imported.images)
  const sources = imported.blocks.flatMap(({ runs }) => runs.flatMap(({ marks }) => marks.image?.src ?? []))
  const stored = new Map<string, string>()
  const losses = [...imported.losses]
  const roots = await Promise.all([realpath(folder), realpath('.')])
  for (const src of new Set(sources)) {
    if (images.has(src) || /^([a-z][a-z\d+.-]+:|\/\/)/i.test(src)) continue
    try {
      const file = await realpath(imagePath(folder, src))
      if (!roots.some((root) => isInside(root, file))) {
        throw new Error('it lies outside the document’s folder and the working directory')
      }
      const bytes = await readRegular(file, 'imageBytes')
      const type = (await import('../formats/images.ts')).inspectImage(bytes)?.type
      if (!type) throw new Error('it is damaged, or not an image')
      stored.set(src, await storedImageSrc(bytes))
      images.set(stored.get(src)!, { type, bytes })
    } catch (error) {
      losses.push(`The image ${src} was not read: ${causeOf(error)}.`)
    }
  }
  return { ...imported, blocks: mapImages(imported.blocks, (src) => stored.get(src)), images, losses }
}
