import type { BlockId } from '../model/block.ts'
import { continuesList, sharedDepth } from '../model/nesting.ts'
import type { BlockChanges } from './block-index.ts'
import type { StetDocument } from './document.ts'

const MOST_KEPT = 600

/** The numbers of list items. Those asked for lately are kept, so that Enter in a long list does not count all of it. */
export class Numbering {
  #known = new Map<string, { id: BlockId; rank: number; number: number }>()

  constructor(private doc: StetDocument) {}

  /** The number of the list item that a block is in at `depth`. */
  of(id: BlockId, depth: number): number {
    const number = this.#count(id, depth)
    if (this.#known.size >= MOST_KEPT) this.#known.delete(this.#known.keys().next().value!)
    this.#known.set(`${id} ${depth}`, { id, rank: this.doc.rankOf(id), number })
    return number
  }

  /** Keeps only the numbers above everything that changed. */
  follow({ structural, changed, placed }: BlockChanges): void {
    if (!structural || this.#known.size === 0) return
    const touched = changed.size + placed.size > MOST_KEPT ? [this.doc.start.block] : [...changed, ...placed]
    const first = Math.min(...touched.map((id) => this.doc.rankOf(id)))
    for (const [name, { id, rank }] of this.#known)
      if (rank >= first || rank !== this.doc.rankOf(id)) this.#known.delete(name)
  }

  #count(id: BlockId, depth: number): number {
    const { doc } = this
    let itemsAfter = 0
    for (let current = id, shape = doc.shape(id)!; ;) {
      const above = doc.before(current)
      const previous = above === undefined ? undefined : doc.shape(above)
      if (sharedDepth(previous, shape) <= depth) {
        const number = continuesList(previous, shape, depth)
          ? this.#known.get(`${current} ${depth}`)?.number
          : (shape.path[depth]!.start ?? 1)
        if (number !== undefined) return number + itemsAfter
        itemsAfter++
      }
      ;[current, shape] = [above!, previous!]
    }
  }
}
