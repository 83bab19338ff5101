import type { StetDocument } from '../document/document.ts'
import type { BlockId } from '../model/block.ts'
import type { Painter } from './painter.ts'
import { scrollAround, viewportOf } from './scrolling.ts'

/** Blocks are drawn this far beyond the screen, and again once less than `NEEDED_PX` of them is left. */
const DRAWN_PX = 700
const NEEDED_PX = 250
/** Heights in a gap are guesses, so covering the screen can take a few rounds. */
const MOST_ROUNDS = 8

interface Box {
  from: number
  to: number
  top: number
  bottom: number
  id?: BlockId
}

/** Moves the window with the scroll position, holding what is on screen still while guessed heights become real. */
export class Viewport {
  constructor(
    private doc: StetDocument,
    private painter: Painter,
    private draw: () => void,
  ) {}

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
      this.draw()
      const element = this.painter.elementOf(held.id!)
      if (element) scrollAround(view.dom, element.getBoundingClientRect().top - held.top)
    }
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
