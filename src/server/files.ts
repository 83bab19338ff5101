import { mkdir, readFile, stat } from 'node:fs/promises'
import path from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import type { DiskFile, FolderListing, Grant } from '../model/bridge.ts'
import { causeOf, digestOf, isInside, readRegular, realPathOf, replaceFile, unlessMissing } from './disk.ts'
import { listMarkdown, permit, type Permitted } from './grants.ts'
import { HttpRefusal, IMAGE_TYPES } from './http.ts'

/** What the server needs to know of Markdown. */
export interface MarkdownReader {
  /** Refuses what is not text. */
  decode(bytes: Uint8Array): string
  /** The addresses of the images. */
  imagesIn(text: string): Promise<ReadonlySet<string>>
}

/** Many programs empty a file and then fill it, so a file is read only once it has been left alone for this long. */
const STILL_MS = 80
const STILL_WHEN_EMPTY_MS = 600

const versionOf = (bytes: Uint8Array | undefined): string => (bytes ? digestOf(bytes) : 'none')

async function whenStill(file: string): Promise<void> {
  for (let waited = 0; waited < 2 * STILL_WHEN_EMPTY_MS; waited += STILL_MS) {
    const facts = await stat(file).catch(unlessMissing)
    if (!facts || Math.abs(Date.now() - facts.mtimeMs) >= (facts.size > 0 ? STILL_MS : STILL_WHEN_EMPTY_MS)) return
    await delay(STILL_MS)
  }
}

/** The path that an image's address names, without any query or fragment. */
export function imagePath(beside: string, src: string): string {
  const bare = src.replace(/[?#].*/s, '')
  try {
    return path.resolve(beside, decodeURIComponent(bare))
  } catch {
    return path.resolve(beside, bare)
  }
}

/** The Markdown files that the user named, and their images. Every method refuses any other path. */
export class Files {
  #images?: { version: string; sources: Promise<ReadonlySet<string>> }

  constructor(
    private grants: () => readonly Grant[],
    private markdown: MarkdownReader,
    private spareFolder: string,
  ) {}

  async list(folder: string): Promise<FolderListing> {
    const grant = this.grants().find(({ kind, path }) => kind === 'folder' && path === folder)
    if (!grant) throw new HttpRefusal(403, 'Stet is not serving this folder. Name it when you run stet.')
    return listMarkdown(grant.real)
  }

  async read(file: string): Promise<DiskFile> {
    const { id, real, grant } = await permit(this.grants(), file)
    const name = grant.kind === 'folder' ? path.relative(grant.real, real) : path.basename(file)
    try {
      await whenStill(real)
      const bytes = await readRegular(real, 'fileBytes').catch(unlessMissing)
      const text = bytes ? this.markdown.decode(bytes) : null
      return { id, name, folder: grant.kind === 'folder' ? grant.path : undefined, text, version: versionOf(bytes) }
    } catch (error) {
      throw new HttpRefusal(422, `Stet cannot read ${name}: ${causeOf(error)}.`)
    }
  }

  /** Writes only over the given version, and returns the new one. */
  async write(file: string, bytes: Uint8Array, replaces: string): Promise<string> {
    const { real } = await permit(this.grants(), file)
    if (await save(real, bytes, (present) => versionOf(present) === replaces)) return versionOf(bytes)
    throw new HttpRefusal(412, `${path.basename(file)} has changed on disk.`)
  }

  /** An image that the file refers to, within the file's folder or the served one. */
  async readImage(file: string, src: string): Promise<{ type: string; bytes: Uint8Array }> {
    const permitted = await permit(this.grants(), file)
    const real = (await this.#refersTo(permitted, src)) && (await realPathOf(imagePath(permitted.beside, src)))
    const type = real && isInside(permitted.root, real) && IMAGE_TYPES[path.extname(real).toLowerCase()]
    if (!type) throw new HttpRefusal(403, 'Stet serves only the images that a file refers to, within its folder.')
    const bytes = await readRegular(real, 'imageBytes').catch((error) => {
      throw new HttpRefusal(404, `Stet cannot read the image: ${causeOf(error)}.`)
    })
    return { type, bytes }
  }

  /** Saves an image beside the file, never over another, and returns its relative address. */
  async addImage(file: string, type: string, bytes: Uint8Array): Promise<string> {
    const { beside } = await permit(this.grants(), file)
    const extension = Object.keys(IMAGE_TYPES).find((known) => IMAGE_TYPES[known] === type)
    if (!extension) throw new HttpRefusal(415, 'Stet saves PNG, JPEG, GIF, WebP, AVIF, BMP and SVG images.')
    const stem =
      path
        .parse(file)
        .name.replace(/[^\w-]+/g, '-')
        .slice(0, 60)
        .replace(/^-+|-+$/g, '') || 'image'
    const name = `${stem}-${digestOf(bytes).slice(0, 12)}${extension}`
    const target = path.join(beside, name)
    const isFree = (await realPathOf(target)) === target
    if (isFree && (await save(target, bytes, (present) => !present || present.equals(bytes)))) return name
    throw new HttpRefusal(409, `Stet cannot save the image: another file is named ${name}.`)
  }

  /** What a tab last left as the spare copy of the file's document; empty if none has. */
  async readSpare(file: string): Promise<Uint8Array> {
    const { id } = await permit(this.grants(), file)
    return readFile(path.join(this.spareFolder, id)).catch(() => new Uint8Array())
  }

  async writeSpare(file: string, bytes: Uint8Array): Promise<boolean> {
    const { id } = await permit(this.grants(), file)
    await mkdir(this.spareFolder, { recursive: true, mode: 0o700 })
    return replaceFile(path.join(this.spareFolder, id), bytes)
  }

  async #refersTo({ real }: Permitted, src: string): Promise<boolean> {
    const bytes = await readRegular(real, 'fileBytes').catch(unlessMissing)
    if (!bytes) return false
    const version = versionOf(bytes)
    if (this.#images?.version !== version) {
      this.#images = { version, sources: this.markdown.imagesIn(this.markdown.decode(bytes)) }
    }
    return (await this.#images.sources).has(src)
  }
}

async function save(file: string, bytes: Uint8Array, mayReplace: (present?: Buffer) => boolean): Promise<boolean> {
  try {
    await mkdir(path.dirname(file), { recursive: true })
    return await replaceFile(file, bytes, mayReplace)
  } catch (error) {
    throw new HttpRefusal(422, `Stet cannot save ${path.basename(file)}: ${causeOf(error)}.`)
  }
}
