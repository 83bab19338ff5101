import type { StetDocument } from '../document/document.ts'
import type { BlockId } from '../model/block.ts'
import type { Point } from '../model/range.ts'
import type { Painter } from './painter.ts'
import { scrollAround, topInset, viewportOf } from './scrolling.ts'
import type { BlockWindow } from './window.ts'

/** Blocks are drawn this far beyond the screen, and again once less than `NEEDED_PX` of them is left. */
const DRAWN_PX = 700
const NEEDED_PX = 250
/** Heights in a gap are guesses, so covering the screen can take a few rounds. */
const MOST_ROUNDS = 8
/** Room kept between the caret and the edge of the screen. */
const CARET_MARGIN_PX = 48

interface Box {
  from: number
  to: number
  top: number
  bottom: number
  id?: BlockId
}

/** Moves the window with the scroll position, holding what is on screen still while guessed heights become real. */
export class Viewport {
  #frame = 0

  /** `owner` draws and fills only when that disturbs no input. */
  constructor(
    private doc: StetDocument,
    private painter: Painter,
    private owner: { draw(): void; fill(): void },
  ) {}

  /** Keeps the screen filled through scrolling and resizing, until the signal is aborted. */
  follow(mount: HTMLElement, signal: AbortSignal): void {
    for (const target of new Set([window, mount.getRootNode()])) {
      target.addEventListener('scroll', () => this.owner.fill(), { capture: true, passive: true, signal })
    }
    const resizes = new ResizeObserver(() => this.fillSoon())
    resizes.observe(mount)
    addEventListener('resize', () => this.fillSoon(), { signal })
    signal.addEventListener('abort', () => (resizes.disconnect(), cancelAnimationFrame(this.#frame)))
  }

  fillSoon(): void {
    cancelAnimationFrame(this.#frame)
    this.#frame = requestAnimationFrame(() => this.owner.fill())
  }

  /** Draws whatever is missing from the screen. */
  fill(): void {
    const { window, view } = this.painter
    for (let round = 0; round < MOST_ROUNDS && window.isPartial; round++) {
      const { top, bottom } = viewportOf(view.dom)
      const boxes = this.#boxes()
      const [from, to] = window.span
      const covered = rankAt(boxes, top - NEEDED_PX) >= from && rankAt(boxes, bottom + NEEDED_PX) < to
      if (covered || boxes.at(-1)!.bottom === boxes[0]!.top) return
      const pin = this.#pin(boxes, top, bottom)
      const atEnd = boxes.at(-1)!.top < bottom
      window.span = [rankAt(boxes, top - DRAWN_PX), rankAt(boxes, bottom + DRAWN_PX) + 1]
      const held = atEnd ? boxes.at(-1)! : pin
      this.owner.draw()
      const element = this.painter.elementOf(held.id!)
      if (element) scrollAround(view.dom, element.getBoundingClientRect().top - held.top)
    }
  }

  /** Scrolls a point onto the screen, or its block to the top of it. Returns whether anything moved. */
  reveal(point: Point, toTop: boolean): boolean {
    const { painter } = this
    const { dom } = painter.view
    const drawn = painter.elementOf(point.block) !== undefined
    if (!drawn) {
      painter.window.include(point.block)
      this.owner.draw()
    }
    const rect = toTop ? painter.elementOf(point.block)?.getBoundingClientRect() : painter.rectAt(point)
    if (!rect) return false
    const viewport = viewportOf(dom)
    const [top, bottom] = [viewport.top + topInset(dom), viewport.bottom - CARET_MARGIN_PX]
    const isFar = !drawn || rect.bottom < top - CARET_MARGIN_PX || rect.top > viewport.bottom + CARET_MARGIN_PX
    const nudge = Math.min(rect.top - top, 0) || Math.max(rect.bottom - bottom, 0)
    const by = toTop ? rect.top - top : isFar ? rect.top - top - (bottom - top) / 3 : nudge
    if (by !== 0) scrollAround(dom, by)
    return by !== 0
  }

  /** Changes what the window holds, and keeps the screen still. */
  redrawWith(settings: Partial<Pick<BlockWindow, 'drawAll' | 'isOpening'>>): void {
    const { painter, topBlock } = this
    const topOf = (): number | undefined => painter.elementOf(topBlock)?.getBoundingClientRect().top
    const before = topOf() ?? 0
    Object.assign(painter.window, settings).include(topBlock)
    this.owner.draw()
    scrollAround(painter.view.dom, (topOf() ?? before) - before)
  }

  /** The first block on screen. */
  get topBlock(): BlockId {
    const { top, bottom } = viewportOf(this.painter.view.dom)
    return this.#pin(this.#boxes(), top, bottom).id!
  }

  /** The first drawn block on screen, or else the block that belongs at the top of the screen. */
  #pin(boxes: readonly Box[], top: number, bottom: number): { id?: BlockId; top: number } {
    const onScreen = boxes.find((box) => box.id && box.bottom > top && box.top < bottom)
    if (onScreen) return onScreen
    const y = Math.min(Math.max(top, boxes[0]!.top), boxes.at(-1)!.top)
    return { id: this.doc.idAt(rankAt(boxes, y)), top: y }
  }

  #boxes(): Box[] {
    const { painter } = this
    const gaps = painter.view.dom.querySelectorAll(':scope > .stet-gap').values()
    let rank = 0
    return painter.slots.map((slot) => {
      const isBlock = typeof slot === 'string'
      const { top, bottom } = (isBlock ? painter.elementOf(slot)! : gaps.next().value!).getBoundingClientRect()
      const from = rank
      rank = isBlock ? rank + 1 : slot.to
      return { from, to: rank, top, bottom, id: isBlock ? slot : undefined }
    })
  }
}

function rankAt(boxes: readonly Box[], y: number): number {
  const { from, to, top, bottom } = boxes.find((box) => box.bottom > y) ?? boxes.at(-1)!
  const share = Math.max((y - top) / (bottom - top) || 0, 0)
  return Math.min(from + Math.floor(share * (to - from)), to - 1)
}
