import { rewriteBlock } from '../../document/commands/rewrite.ts'
import { mapImages } from '../../formats/markdown-file.ts'
import { isStoredImage } from '../../model/address.ts'
import type { Block, BlockContent } from '../../model/block.ts'
import type { ImageFile } from '../../model/manuscript.ts'
import type { Session } from '../session.ts'
import type { Disk } from './api.ts'

export const storedImagesIn = ({ runs }: BlockContent): string[] =>
  runs.flatMap(({ marks }) => (marks.image && isStoredImage(marks.image.src) ? marks.image.src : []))

/** The images of a file on disk, which lie beside it. */
export class FileImages {
  /** The server gives out an image only once the saved file refers to it. */
  #added = new Map<string, ImageFile>()
  #isMissingAny = false

  constructor(
    private session: Session,
    private disk: Disk,
  ) {
    session.images.sources.add(async (src) => this.#added.get(src) ?? (URL.canParse(src) ? undefined : this.#read(src)))
    session.images.saveElsewhere = (image) => this.#add(image)
  }

  /** Call it when the file has changed, since it may now refer to an image that was refused. */
  retry(): void {
    const { $arrivals } = this.session.images
    if (this.#isMissingAny) $arrivals.set($arrivals.get() + 1)
    this.#isMissingAny = false
  }

  /** Moves images that came with pasted or imported text from the browser to the disk. */
  async moveToDisk(blocks: readonly Block[]): Promise<void> {
    const { doc, images } = this.session
    const holders = blocks.filter((block) => storedImagesIn(block).length > 0)
    const addresses = new Map<string, string>()
    for (const src of new Set(holders.flatMap(storedImagesIn))) {
      const image = await images.file(src)
      if (image) addresses.set(src, await this.#add(image))
    }
    const present = holders.flatMap(({ id }) => doc.block(id) ?? [])
    for (const block of mapImages(present, (src) => addresses.get(src))) {
      doc.change(() => rewriteBlock(doc, block.id, [block]), { undoable: false })
    }
  }

  #read(src: string): Promise<ImageFile | undefined> {
    return this.disk.readImage(src).catch(() => void (this.#isMissingAny = true))
  }

  async #add(image: ImageFile): Promise<string> {
    const src = await this.disk.addImage(image)
    this.#added.set(src, image)
    return src
  }
}
