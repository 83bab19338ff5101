import type { Color } from '../figures/drawing.ts'
import type { Figures } from '../job.ts'
import type { Line } from '../text/lines.ts'
import type { Shaper } from '../text/shaper.ts'
import type { Tag } from '../text/style.ts'
import type { Sheet } from './theme.ts'

/** A line of text, with the left end of its baseline. In a strip, y is measured from the strip's top. */
export interface TextItem {
  line: Line
  x: number
  y: number
  /** In a table, the index of its cell. */
  column?: number
}

export interface Rule {
  x: number
  y: number
  width: number
  height: number
  color: Color
}

/** A background or side bar behind consecutive strips. It is drawn once on each page that they reach. */
export interface Frame {
  parent?: Frame
  left: number
  right: number
  fill?: Color
  radius?: number
  bar?: { x: number; width: number; color: Color }
}

/** How strongly a strip holds on to the one before it, when a page is full. */
export const KEEP = { no: 0, ifShort: 1, always: 2 } as const

/** A slice of the document that no page break goes through: usually one line. */
export interface Strip {
  height: number
  /** The gap above it, which is dropped at the top of a page. */
  space: number
  keep: number
  items: TextItem[]
  frame: Frame | undefined
  rules?: Rule[]
  /** The name by which links and bookmarks find it. */
  place?: string
  /** The strips to repeat above it when it opens a page. */
  header?: readonly Strip[]
  /** The same for all strips of one table row, whose text is read cell by cell. */
  row?: Tag
  endsPage?: boolean
}

/** What layout knows of the whole document. */
export interface Context {
  shaper: Shaper
  figures: Figures
  sheet: Sheet
  language: string
  /** By label, in lower case. Only footnotes that are defined have a number. */
  footnoteNumbers: ReadonlyMap<string, number>
  /** The text of each footnote, filled in as layout meets it. */
  footnotes: Map<string, Strip[]>
  /** The place that a link such as `#costs` leads to. */
  findPlace(href: string): string | undefined
  report(loss: string): void
}

/** Where blocks go, and the look that they inherit. */
export interface Area {
  left: number
  right: number
  /** The direction of text that has none of its own. */
  rtl: boolean
  size: number
  color: Color
  /** The space between paragraphs. */
  gap: number
  listDepth: number
  tag: Tag
}

/** Collects strips from top to bottom. Spaces that meet collapse to the largest. */
export class Flow {
  readonly strips: Strip[] = []
  #space = 0
  #keep: number = KEEP.no
  #frame: Frame | undefined
  #isAtFrameTop = false

  constructor(readonly context: Context) {}

  space(points: number): void {
    if (!this.#isAtFrameTop) this.#space = Math.max(this.#space, points)
  }

  /** Ties the next strip to the last. */
  keep(strength: number): void {
    this.#keep = Math.max(this.#keep, strength)
  }

  add(height: number, items: TextItem[] = []): Strip {
    const strip: Strip = { height, space: this.#space, keep: this.#keep, items, frame: this.#frame }
    this.strips.push(strip)
    this.#space = 0
    this.#keep = KEEP.no
    this.#isAtFrameTop = false
    return strip
  }

  /** Adds an empty strip, through which a heading still holds on to the text below. */
  addBlank(height: number): Strip {
    const strip = this.add(height)
    this.keep(strip.keep)
    return strip
  }

  /** Draws the frame behind what `fill` adds, with padding above and below. */
  framed(frame: Frame, padding: number, fill: () => void): void {
    this.#frame = { ...frame, parent: this.#frame }
    this.add(padding)
    this.keep(KEEP.always)
    this.#isAtFrameTop = true
    fill()
    this.#space = 0
    this.keep(KEEP.always)
    this.add(padding)
    this.#frame = this.#frame.parent
  }
}

/** The area with `start` taken off the side where its text begins, and `end` off the other. Deep nesting takes less. */
export function inset(area: Area, start: number, end = 0): Area {
  const share = Math.min(1, Math.max(area.right - area.left - 110, 0) / 130)
  const [left, right] = area.rtl ? [end, start] : [start, end]
  return { ...area, left: area.left + left * share, right: area.right - right * share }
}
