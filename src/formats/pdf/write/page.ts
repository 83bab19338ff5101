import { rectanglePath, type Color } from '../figures/drawing.ts'
import type { Context, Frame, TextItem } from '../layout/flow.ts'
import type { Page, Placed } from '../layout/paginate.ts'
import type { LineRun } from '../text/lines.ts'
import type { Tag } from '../text/style.ts'
import type { Annotations, Rectangle } from './annotations.ts'
import { Content } from './content.ts'
import { pathOperators } from './paths.ts'
import type { Resources } from './resources.ts'
import { placeRuns } from './runs.ts'
import type { Structure } from './structure.ts'
import { number, numbers, rgb } from './syntax.ts'

/** In em, from the baseline. */
const TEXT = { top: 0.97, bottom: -0.27, underline: -0.19, strike: 0.27, rule: 0.055, padding: 0.14 }

/** What all pages of a file share. */
export interface Output {
  context: Context
  resources: Resources
  structure: Structure
  annotations: Annotations
}

/** The items of a page in reading order, each with its strip. A table row is read cell by cell. */
function itemsOf(page: Page): { item: TextItem; placed: Placed }[] {
  const all: { item: TextItem; placed: Placed }[] = []
  for (let from = 0, to = 0; from < page.length; from = to) {
    const { row } = page[from]!.strip
    const items = []
    do for (const item of page[to]!.strip.items) items.push({ item, placed: page[to]! })
    while (page[++to] && row && page[to]!.strip.row === row)
    if (row) items.sort((a, b) => (a.item.column ?? -1) - (b.item.column ?? -1))
    for (const each of items) all.push(each)
  }
  return all
}

class PagePainter {
  readonly #content: Content
  readonly #height: number
  /** Tints and rules, which lie under the text and which screen readers skip. */
  #backdrop = ''
  /** What the open stretch of marked content belongs to; `null` before the first. */
  #tag: Tag | undefined | null = null
  #level = 0

  constructor(
    private readonly output: Output,
    private readonly pageNumber: number,
  ) {
    this.#content = new Content(output.resources, output.context)
    this.#height = output.context.sheet.height
  }

  paint(page: Page): string {
    this.#paintFrames(page)
    for (const { strip, top } of page) {
      for (const { x, y, width, height, color } of strip.rules ?? []) {
        this.#fill(color, x, this.#height - top - y - height, width, height)
      }
    }
    for (const { item, placed } of itemsOf(page)) {
      placeRuns(item.line, item.x, (run, x) => this.#paintRun(run, x, this.#height - placed.top - item.y, placed))
    }
    if (this.#tag !== null) this.#content.add('EMC')
    return `/Artifact BMC\n${this.#backdrop}EMC\n${this.#content.operators}`
  }

  #fill(color: Color, x: number, y: number, width: number, height: number, radius = 0): void {
    if (width <= 0) return
    if (!radius) return void (this.#backdrop += `${rgb(color)} rg ${numbers([x, y, width, height])} re f\n`)
    const path = pathOperators(rectanglePath(0, 0, Number(number(width)), Number(number(height)), radius))
    this.#backdrop += `q ${rgb(color)} rg 1 0 0 1 ${numbers([x, y])} cm ${path}f Q\n`
  }

  #paintFrames(page: Page): void {
    const extents = new Map<Frame, { top: number; bottom: number }>()
    const extend = (frame: Frame | undefined, top: number, bottom: number): void => {
      if (!frame) return
      extend(frame.parent, top, bottom)
      extents.set(frame, { top: extents.get(frame)?.top ?? top, bottom })
    }
    for (const { strip, top } of page) extend(strip.frame, top, top + strip.height)
    for (const [{ left, right, fill, radius, bar }, { top, bottom }] of extents) {
      if (fill) this.#fill(fill, left, this.#height - bottom, right - left, bottom - top, radius)
      if (bar) this.#fill(bar.color, bar.x, this.#height - bottom, bar.width, bottom - top)
    }
  }

  /** A change of direction starts a new stretch too, so that readers take each direction by itself. */
  #mark(tag: Tag | undefined, level: number): void {
    if (tag === this.#tag && level === this.#level) return
    const opening = tag
      ? `/${tag.role}<</MCID ${this.output.structure.addContent(tag, this.pageNumber)}>>BDC`
      : '/Artifact BMC'
    this.#content.add(`${this.#tag === null ? '' : 'EMC '}${opening} `)
    this.#tag = tag
    this.#level = level
  }

  #paintRun(run: LineRun, x: number, lineBaseline: number, { isRepeat }: Placed): void {
    const { width, style, figure } = run
    const { size, background, underline, strike, link, annotations, tag } = style
    const baseline = lineBaseline + (style.rise ?? 0)
    this.#mark(isRepeat ? undefined : tag, run.level)
    this.#content.addRun(run, x, baseline)
    if (!background && !underline && !strike && !link && !annotations) return

    const bottom = baseline + (figure ? -figure.depth : TEXT.bottom * size)
    const top = figure ? bottom + figure.height : baseline + TEXT.top * size
    const padding = TEXT.padding * size
    if (background) this.#fill(background, x - padding, bottom, width + 2 * padding, top - bottom, 2)
    const isLinkedPicture = link && figure?.picture
    if (underline && !isLinkedPicture)
      this.#fill(
        underline,
        x,
        Math.min(baseline + TEXT.underline * size, figure ? bottom - 1 : Infinity),
        width,
        TEXT.rule * size,
      )
    if (strike) this.#fill(style.color, x, baseline + TEXT.strike * size, width, TEXT.rule * size)
    if (isRepeat) return
    const rectangle: Rectangle = [x, bottom, x + width, top]
    if (link) this.output.annotations.addLink(link, tag, this.pageNumber, rectangle)
    for (const index of annotations ?? []) this.output.annotations.addRemarks(index, this.pageNumber, rectangle)
  }
}

/** The content stream of a page. Pages count from 1. */
export function paintPage(page: Page, pageNumber: number, output: Output): string {
  return new PagePainter(output, pageNumber).paint(page)
}
