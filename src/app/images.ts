import { atom, type WritableAtom } from 'nanostores'
import { isStoredImage, storedImageSrc } from '../model/address.ts'
import { checkLimit } from '../model/limits.ts'
import type { ImageFile } from '../model/manuscript.ts'
import { documentPreference } from '../storage/local.ts'
import type { DocumentLog } from '../storage/log.ts'

const isData = (src: string): boolean => /^data:image\//i.test(src)

/** Whether showing the image would tell another host that the document is open. */
export function isRemoteImage(src: string): boolean {
  if (isStoredImage(src) || isData(src) || !URL.canParse(src, location.href)) return false
  const { origin, protocol } = new URL(src, location.href)
  return origin !== location.origin && /^https?:$/.test(protocol)
}

/** The images of one document. Their bytes are stored once, by hash, outside the Yjs document. */
export class Images {
  readonly $remoteAllowed: WritableAtom<boolean>
  /** Counts up when bytes that were missing may have arrived. */
  readonly $arrivals = atom(0)
  /** Further places to look, such as the folder of a file on disk or a relay. */
  readonly sources = new Set<(src: string) => Promise<ImageFile | undefined>>()
  /** Keeps a new image somewhere other than the browser, and returns its `src`. */
  saveElsewhere?: (file: ImageFile) => Promise<string>
  #unsaved = new Map<string, ImageFile>()
  #urls = new Map<string, string>()

  constructor(
    private id: string,
    private log: DocumentLog,
  ) {
    this.$remoteAllowed = documentPreference(id, 'remote-images', false)
  }

  /** Stores an image and returns its `src`. */
  async add(file: ImageFile): Promise<string> {
    checkLimit('imageBytes', file.bytes.length, 'bytes in one image')
    if (this.saveElsewhere) return this.saveElsewhere(file)
    const src = await storedImageSrc(file.bytes)
    this.keep(src, file)
    return src
  }

  /** Stores an image that already has its `src`. */
  keep(src: string, file: ImageFile): void {
    this.#unsaved.set(src, file)
    this.log.track(async () => {
      await (await import('../storage/images.ts')).putImage(src, file, this.id)
      this.#unsaved.delete(src)
    })
    this.$arrivals.set(this.$arrivals.get() + 1)
  }

  /** The bytes, if they can be had without asking another host. */
  async file(src: string): Promise<ImageFile | undefined> {
    let file = this.#unsaved.get(src)
    if (isData(src)) {
      const blob = await fetch(src).then(
        (response) => response.blob(),
        () => undefined,
      )
      return blob && { type: blob.type, bytes: new Uint8Array(await blob.arrayBuffer()) }
    }
    if (isStoredImage(src))
      file ??= await (await import('../storage/images.ts')).getImage(src, this.id).catch(() => undefined)
    for (const source of this.sources) file ??= await source(src)
    return file
  }

  /** What an `<img>` may load; undefined when the image is missing or not allowed. */
  async url(src: string): Promise<string | undefined> {
    if (isData(src)) return src
    if (isRemoteImage(src)) return this.$remoteAllowed.get() ? src : undefined
    const file = this.#urls.has(src) ? undefined : await this.file(src)
    if (file && !this.#urls.has(src)) {
      const type = file.type.startsWith('image/') ? file.type : 'application/octet-stream'
      this.#urls.set(src, URL.createObjectURL(new Blob([file.bytes as BufferSource], { type })))
    }
    const isOwnOrigin = URL.parse(src, location.href)?.origin === location.origin
    return this.#urls.get(src) ?? (isOwnOrigin && this.sources.size === 0 ? src : undefined)
  }

  close(): void {
    for (const url of this.#urls.values()) URL.revokeObjectURL(url)
  }
}
