import { unzipSync } from 'fflate'
import { checkLimit, Refusal } from '../../model/limits.ts'
import { childrenNamed, readXml, type Xml } from './xml.ts'

export interface Relationship {
  /** The last word of the relationship's type, such as `styles` or `image`. */
  type: string
  /** A path inside the package, or an outside address. */
  target: string
  external: boolean
}

/** An XML file in the package, with what it refers to by id. */
export interface Part {
  xml: Xml
  relationships: ReadonlyMap<string, Relationship>
}

const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0]

function unzip(bytes: Uint8Array): Record<string, Uint8Array> {
  if (COMPOUND_FILE.every((byte, index) => bytes[index] === byte)) {
    throw new Refusal('This Word file has a password or is in the old .doc format. Save it as .docx with no password.')
  }
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) throw new Refusal('This is not a Word file: a .docx is a zip archive.')
  try {
    let total = 0
    unzipSync(bytes, {
      filter({ size, originalSize }) {
        total += Math.max(size, originalSize)
        return false
      },
    })
    // Each entry is inflated into a buffer of its stated size, so a false size gains nothing.
    checkLimit('unpackedBytes', total, 'bytes when unpacked')
    return unzipSync(bytes)
  } catch (cause) {
    if (cause instanceof Refusal) throw cause
    throw new Refusal('This Word file is damaged: its zip archive is cut short or cannot be unpacked.', { cause })
  }
}

/** The files in a `.docx`. */
export class WordPackage {
  readonly main: Part
  readonly #files: Map<string, Uint8Array>

  constructor(bytes: Uint8Array) {
    const entries = Object.entries(unzip(bytes))
    this.#files = new Map(entries.map(([path, data]) => [path.replaceAll('\\', '/').toLowerCase(), data]))
    const entry = [...this.#relationshipsOf('').values()].find(({ type }) => type === 'officeDocument')
    const main = this.#part(entry?.target ?? 'word/document.xml')
    if (main?.xml.name !== 'document') throw new Refusal('This is not a Word file: the archive holds no Word document.')
    this.main = main
  }

  file(path: string): Uint8Array | undefined {
    return this.#files.get(path.toLowerCase())
  }

  /** The parts of one type that the document refers to. */
  parts(type: string): Part[] {
    const related = [...this.main.relationships.values()].filter((relationship) => relationship.type === type)
    return [...new Set(related.map(({ target }) => target))].flatMap((path) => this.#part(path) ?? [])
  }

  #part(path: string): Part | undefined {
    const xml = this.#xml(path)
    return xml && { xml, relationships: this.#relationshipsOf(path) }
  }

  #xml(path: string): Xml | undefined {
    const bytes = this.file(path)
    checkLimit('fileBytes', bytes?.length ?? 0, `bytes in ${path}`)
    try {
      return bytes && readXml(bytes)
    } catch (cause) {
      if (cause instanceof Refusal) throw cause
      throw new Refusal(`This Word file is damaged: ${path} in it is not valid XML.`, { cause })
    }
  }

  #relationshipsOf(path: string): Map<string, Relationship> {
    const folders = path.split('/')
    const name = folders.pop()
    const list = this.#xml([...folders, '_rels', `${name}.rels`].join('/'))
    return new Map(
      childrenNamed(list, 'Relationship').map(({ attributes: { Id = '', Type = '', Target = '', TargetMode } }) => {
        const external = TargetMode === 'External'
        return [Id, { type: Type.split('/').at(-1)!, target: external ? Target : resolve(folders, Target), external }]
      }),
    )
  }
}

function resolve(folders: readonly string[], target: string): string {
  const path = target.startsWith('/') ? [] : [...folders]
  for (const step of target.split('/')) {
    if (step === '..') path.pop()
    else if (step && step !== '.') path.push(step)
  }
  return path.join('/')
}
