import type { StetDocument } from '../document/document.ts'
import type { BlockId } from '../model/block.ts'

/** A document this short is drawn whole, so that extensions and screen readers see all of it. */
const SHORT_DOCUMENT = 200
/** Drawn on each side of the selection's ends, so that an arrow key always has somewhere to go. */
const AROUND_SELECTION = 2
const FIRST_SCREEN = 20
const MOST_ON_SCREEN = 300
/** A gap gives each block this much height. The page makes up the difference as blocks are drawn. */
const BLOCK_HEIGHT = 56
/** Browsers cannot lay out an element much taller than this. */
const MOST_HEIGHT = 15_000_000

/** A drawn block, or the ranks that a gap stands for. */
export type Slot = BlockId | { from: number; to: number; height: number }

/** Chooses the blocks to draw: those near the screen, near the selection's ends and at the document's ends. */
export class BlockWindow {
  drawAll = false
  /** While a document opens, even a short one has only its first screen drawn. */
  isOpening = true
  /** The blocks near the screen. They are held by id, so that edits above them do not shift them. */
  #first?: BlockId
  #from = 0
  #count = FIRST_SCREEN

  constructor(private doc: StetDocument) {}

  get isShort(): boolean {
    return this.doc.count <= SHORT_DOCUMENT
  }

  get isPartial(): boolean {
    return !this.drawAll && (this.isOpening ? this.doc.count > FIRST_SCREEN : !this.isShort)
  }

  /** The ranks near the screen. */
  get span(): [from: number, to: number] {
    const rank = this.#first ? this.doc.rankOf(this.#first) : -1
    const from = rank < 0 ? Math.min(this.#from, Math.max(this.doc.count - this.#count, 0)) : rank
    return [from, Math.min(from + this.#count, this.doc.count)]
  }

  set span([from, to]: [number, number]) {
    this.#from = Math.max(from, 0)
    this.#first = this.doc.idAt(this.#from)
    this.#count = Math.min(to - this.#from, MOST_ON_SCREEN)
  }

  /** Moves the window to a block, unless it is there already. */
  include(id: BlockId): void {
    const [rank, [from, to]] = [this.doc.rankOf(id), this.span]
    if (rank < from || rank >= to) this.span = [rank - FIRST_SCREEN / 2, rank + FIRST_SCREEN]
  }

  slots(held: readonly BlockId[]): Slot[] {
    const { doc } = this
    const { count } = doc
    if (!this.isPartial) return doc.ids()
    const near = held.map((id) => doc.rankOf(id)).map((rank) => [rank - AROUND_SELECTION, rank + AROUND_SELECTION + 1])
    const spans = [[0, 1], [count - 1, count], this.span, ...near].sort((a, b) => a[0]! - b[0]!) as [number, number][]
    const height = Math.min(BLOCK_HEIGHT, MOST_HEIGHT / count)
    const slots: Slot[] = []
    let next = 0
    for (const [from, to] of spans) {
      if (from > next) slots.push({ from: next, to: from, height: Math.round((from - next) * height) })
      slots.push(...doc.ids(Math.max(from, next), to))
      next = Math.max(next, to)
    }
    return slots
  }
}
