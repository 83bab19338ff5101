import { KEEP, type Strip } from './flow.ts'
import { COLORS, type Sheet } from './theme.ts'

export interface Placed {
  strip: Strip
  /** From the top of the page. */
  top: number
  /** It repeats a table's header, and is not read again. */
  isRepeat?: boolean
}

/** The strips of a page in reading order: the body, then the footnotes. */
export type Page = Placed[]

/** The gap above the footnotes, which holds their rule. */
const NOTES_GAP = 20
const NOTES_RULE = 70
/** A footnote of more lines than this may continue on the next page. */
const SHORT_NOTE = 4
/** Strips that only prefer to stay together do so up to this share of a page. */
const SHORT_CHUNK = 0.3

const heightOf = (strips: readonly Strip[]): number =>
  strips.reduce((sum, strip) => sum + strip.space + strip.height, 0)

/** Cuts before each strip that holds on to the last with less than this strength. */
function* chunksOf(strips: readonly Strip[], strength: number): Generator<Strip[]> {
  for (let from = 0, to = 0; from < strips.length; from = to) {
    do to++
    while (to < strips.length && strips[to]!.keep >= strength && !strips[to]!.endsPage)
    yield strips.slice(from, to)
  }
}

class Paginator {
  readonly #pages: Page[] = []
  readonly #height: number
  readonly #unplaced: Map<string, readonly Strip[]>
  #body: Page = []
  #notes: Strip[] = []
  /** Footnote lines that did not fit on their page. */
  #waiting: Strip[] = []
  #bodyHeight = 0
  #notesHeight = 0

  constructor(
    private readonly sheet: Sheet,
    footnotes: ReadonlyMap<string, readonly Strip[]>,
  ) {
    this.#height = sheet.bottom - sheet.top
    this.#unplaced = new Map(footnotes)
  }

  /** Places the strips, giving up ties of each strength in turn where what they hold together is too tall. */
  place(strips: readonly Strip[], strength: number = KEEP.ifShort): void {
    const tallest = this.#height * (strength === KEEP.ifShort ? SHORT_CHUNK : 1)
    for (const chunk of chunksOf(strips, strength)) {
      const height = heightOf(chunk) - chunk[0]!.space + heightOf(chunk[0]!.header ?? [])
      if (chunk.length > 1 && height > tallest) this.place(chunk, strength + 1)
      else if (chunk[0]!.endsPage) this.#breakPage()
      else this.#placeChunk(chunk)
    }
  }

  /** Footnotes that nothing refers to come after the last one. */
  finish(): Page[] {
    this.#waiting = this.#waiting.concat(...this.#unplaced.values())
    this.#takeNotes()
    while (!this.#isEmpty() || this.#waiting.length > 0 || this.#pages.length === 0) this.#turn()
    return this.#pages
  }

  #isEmpty(): boolean {
    return this.#body.length === 0 && this.#notes.length === 0
  }

  /** What is left for more of the body, or for more footnotes. */
  #room(withNotes: boolean): number {
    return this.#height - this.#bodyHeight - this.#notesHeight - (withNotes || this.#notes.length > 0 ? NOTES_GAP : 0)
  }

  #breakPage(): void {
    if (this.#pages.length > 0 || !this.#isEmpty()) this.#turn()
  }

  #placeChunk(chunk: readonly Strip[]): void {
    const notes = this.#claimNotes(chunk)
    const last = notes.at(-1) ?? []
    const needed = heightOf([...notes.slice(0, -1).flat(), ...(last.length > SHORT_NOTE ? last.slice(0, 2) : last)])
    const fits = (): boolean =>
      heightOf(chunk) + needed <= this.#room(notes.length > 0) && (notes.length === 0 || this.#waiting.length === 0)
    while (!this.#isEmpty() && !fits()) this.#turn()

    if (this.#body.length === 0) for (const strip of chunk[0]!.header ?? []) this.#put(strip, true)
    for (const strip of chunk) this.#put(strip, false)
    if (notes.length === 0) return
    this.#waiting = notes.flat()
    this.#takeNotes()
  }

  #put(strip: Strip, isRepeat: boolean): void {
    if (this.#body.length > 0) this.#bodyHeight += strip.space
    this.#body.push({ strip, top: this.sheet.top + this.#bodyHeight, isRepeat })
    this.#bodyHeight += strip.height
  }

  /** The footnotes that these strips are first to refer to, and those that the footnotes refer to in turn. */
  #claimNotes(strips: readonly Strip[]): (readonly Strip[])[] {
    if (this.#unplaced.size === 0) return []
    const found = [strips]
    for (const each of found) {
      for (const { style } of each.flatMap(({ items }) => items.flatMap(({ line }) => line.runs))) {
        const note = style.footnote !== undefined && this.#unplaced.get(style.footnote)
        if (note) found.push(note)
        if (note) this.#unplaced.delete(style.footnote!)
      }
    }
    return found.slice(1)
  }

  #takeNotes(): void {
    let taken = 0
    for (const chunk of chunksOf(this.#waiting, KEEP.always)) {
      const fits = heightOf(chunk) <= this.#room(true)
      // An empty page takes at least one strip, so that pagination always moves on.
      const strips = fits ? chunk : this.#isEmpty() ? chunk.slice(0, 1) : []
      this.#notes.push(...strips)
      this.#notesHeight += heightOf(strips)
      taken += strips.length
      if (!fits) break
    }
    this.#waiting = this.#waiting.slice(taken)
  }

  #turn(): void {
    const page = this.#body
    let top = this.sheet.bottom - this.#notesHeight
    if (this.#notes.length > 0) {
      const rules = [{ x: this.sheet.left, y: -4, width: NOTES_RULE, height: 0.5, color: COLORS.faint }]
      page.push({ top, strip: { height: 0, space: 0, keep: KEEP.no, items: [], frame: undefined, rules } })
    }
    for (const strip of this.#notes) {
      page.push({ strip, top: top + strip.space })
      top += strip.space + strip.height
    }
    this.#pages.push(page)
    this.#body = []
    this.#notes = []
    this.#bodyHeight = this.#notesHeight = 0
    this.#takeNotes()
  }
}

/** Deals strips onto pages, with each footnote at the foot of the page that first refers to it. */
export function paginate(
  strips: readonly Strip[],
  footnotes: ReadonlyMap<string, readonly Strip[]>,
  sheet: Sheet,
): Page[] {
  const paginator = new Paginator(sheet, footnotes)
  paginator.place(strips)
  return paginator.finish()
}
