import { GState, jsPDF } from 'jspdf'
import type { Picture } from '../job.ts'
import type { Sheet } from '../layout/theme.ts'
import { encodeInBrowser } from './pixels.ts'
import { bytesOfString, deflate, hexOfUtf16, reference } from './syntax.ts'

/** Adds numbered objects to the file. */
export interface Objects {
  /** An id for an object that is given its body later. */
  reserve(): number
  set(id: number, body: string): void
  add(body: string): number
  addStream(data: string, entries?: Record<string, string | number>): number
  /** Pages count from 1. */
  pageId(page: number): number
}

/** What the caller adds to the objects that jsPDF writes. */
export interface Additions {
  /** Object ids, by the name that `addFont` gave. */
  fonts: ReadonlyMap<string, number>
  /** Dictionary entries. */
  page(page: number): string
  catalog: string
}

/** The part of jsPDF's plug-in interface that its types leave out. */
interface Internal {
  pages: string[][]
  collections: { addImage_images?: Record<string, { index: number; alias: string }> }
  events: {
    subscribe<T>(topic: string, listener: (data: T) => void): void
    getTopics(): Record<string, unknown>
  }
  write(line: string): void
  newObjectDeferred(): number
  newObjectDeferredBegin(id: number, writeHeader: boolean): void
  putStream(options: { data: string; filters: string[]; additionalKeyValues: { key: string; value: unknown }[] }): void
  getPageInfo(page: number): { objId: number }
}

/** A jsPDF document whose page content, fonts and structure are given to it ready made. */
export class PdfFile {
  readonly #pdf: jsPDF
  readonly #internal: Internal
  readonly #contents: string[] = []
  readonly #opacities = new Map<string, string>()
  /** jsPDF's own decoder. */
  readonly #processPng = (jsPDF.API as unknown as { processPNG: unknown }).processPNG
  #images = 0

  constructor({ width, height }: Sheet) {
    const orientation = width > height ? 'landscape' : 'portrait'
    this.#pdf = new jsPDF({ unit: 'pt', format: [width, height], orientation, compress: true, putOnlyUsedFonts: true })
    this.#internal = this.#pdf.internal as unknown as Internal
    ;(this.#pdf as unknown as { __private__: { setPdfVersion(version: string): void } }).__private__.setPdfVersion(
      '1.7',
    )
    // These look for a font file of jsPDF's own kind, or search all pages for each page's annotations.
    const topics = this.#internal.events.getTopics()
    for (const topic of ['addFont', 'putFont', 'putPage', 'preProcessText', 'postProcessText']) delete topics[topic]
  }

  /** Each of the next three returns the name by which page content refers to what was added. */
  addFont(family: string): string {
    const name = this.#pdf.addFont(family, family, 'normal')
    // Only a font that has been written in is listed among the resources.
    this.#pdf.setFont(family, 'normal').text(' ', 0, 0)
    return name
  }

  /** Rejects if the picture cannot be decoded. */
  async addImage(picture: Picture): Promise<string> {
    const { bytes, format } = picture
    const encoded = await encodeInBrowser(picture)
    const processPNG = encoded
      ? (_: unknown, index: number, alias: string) => ({ ...encoded, index, alias })
      : this.#processPng
    Object.assign(this.#pdf, { processPNG })
    const alias = `picture ${this.#images++}`
    this.#pdf.addImage(bytes, format === 'jpg' ? 'JPEG' : format.toUpperCase(), 0, 0, 1, 1, alias, 'FAST')
    return `I${Object.values(this.#internal.collections.addImage_images!).find((image) => image.alias === alias)!.index}`
  }

  addOpacity(fill: number, stroke: number): string {
    const key = `${fill.toFixed(2)} ${stroke.toFixed(2)}`
    if (!this.#opacities.has(key)) {
      const state = new GState({ opacity: fill, 'stroke-opacity': stroke })
      this.#pdf.addGState(key, state)
      this.#opacities.set(key, (state as unknown as { id: string }).id)
    }
    return this.#opacities.get(key)!
  }

  async addPage(content: string): Promise<void> {
    if (this.#contents.push(await deflate(bytesOfString(content))) > 1) this.#pdf.addPage()
  }

  /** Writes the file. `describe` is called once the pages have their ids. */
  finish(title: string, describe: (objects: Objects) => Additions): Uint8Array {
    const internal = this.#internal
    this.#contents.forEach((content, index) => (internal.pages[index + 1] = [content]))
    const bodies = new Map<number, () => void>()
    const failures: unknown[] = []
    let additions: Additions
    let fontsWritten = 0
    // jsPDF swallows what a listener throws, and would go on to write a broken file.
    const on = <T>(topic: string, listener: (data: T) => void): void =>
      internal.events.subscribe(topic, (data: T) => {
        try {
          if (failures.length === 0) listener(data)
        } catch (error) {
          failures.push(error)
        }
      })
    on('putPage', ({ pageNumber }: { pageNumber: number }) => {
      additions ??= describe(this.#objects(bodies))
      internal.write(additions.page(pageNumber))
    })
    on('postPutPages', () => {
      for (const [id, writeBody] of bodies) {
        internal.newObjectDeferredBegin(id, true)
        writeBody()
        internal.write('endobj')
      }
    })
    on('putFont', ({ font }: { font: { id: string } }) => {
      Object.assign(font, { objectNumber: additions.fonts.get(font.id), isAlreadyPutted: true })
      fontsWritten++
    })
    on('putCatalog', () => internal.write(additions.catalog))

    // jsPDF cannot write every character of a title, so it gets a stand-in as long as the title in hex.
    const hex = title && `feff${hexOfUtf16(title)}`
    this.#pdf.setProperties({ title: hex, creator: 'Stet' }).setDisplayMode('fullpage', 'continuous')
    const bytes = this.#output()
    if (failures.length > 0) throw failures[0]
    if (fontsWritten !== additions!.fonts.size) throw new Error('jsPDF left a font out of the file.')
    if (hex) markAsHex(bytes, `/Title (${hex})`)
    return bytes
  }

  /** The pages are compressed already, so jsPDF's filter plug-in is told to pass them through. */
  #output(): Uint8Array {
    const plugins = jsPDF.API as unknown as { processDataByFilters(data: string, filters: string[]): unknown }
    const filter = plugins.processDataByFilters
    const compressed = new Set(this.#contents)
    plugins.processDataByFilters = (data, filters) =>
      compressed.has(data) ? { data, reverseChain: '/FlateDecode' } : filter(data, filters)
    try {
      return new Uint8Array(this.#pdf.output('arraybuffer'))
    } finally {
      plugins.processDataByFilters = filter
    }
  }

  #objects(bodies: Map<number, () => void>): Objects {
    const internal = this.#internal
    const add = (writeBody: () => void): number => {
      const id = internal.newObjectDeferred()
      bodies.set(id, writeBody)
      return id
    }
    return {
      reserve: () => internal.newObjectDeferred(),
      set: (id, body) => void bodies.set(id, () => internal.write(body)),
      add: (body) => add(() => internal.write(body)),
      addStream(data, entries = {}) {
        const additionalKeyValues = Object.entries(entries).map(([key, value]) => ({ key, value }))
        return add(() => internal.putStream({ data, filters: ['FlateEncode'], additionalKeyValues }))
      },
      pageId: (page) => internal.getPageInfo(page).objId,
    }
  }
}

/** Turns the parentheses of the last such entry into angle brackets, which moves no byte. */
function markAsHex(bytes: Uint8Array, entry: string): void {
  const matchesAt = (at: number): boolean =>
    [...entry].every((character, index) => bytes[at + index] === character.charCodeAt(0))
  let at = bytes.length
  do at = bytes.lastIndexOf(entry.charCodeAt(0), at - 1)
  while (at > 0 && !matchesAt(at))
  bytes[at + entry.indexOf('(')] = '<'.charCodeAt(0)
  bytes[at + entry.length - 1] = '>'.charCodeAt(0)
}

/** An entry that sends the reader to a height on a page. */
export function destination(objects: Objects, page: number, y: number): string {
  return `/Dest[${reference(objects.pageId(page))}/XYZ null ${Math.round(y)} null]`
}
