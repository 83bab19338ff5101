import { atom, type ReadableAtom } from 'nanostores'
import type { StetDocument } from '../document/document.ts'
import type { Block } from '../model/block.ts'
import { headingsOf, type Heading } from '../model/headings.ts'
import { sameValue } from '../model/inline.ts'
import { BlockCache } from './block-cache.ts'
import { perSession } from './session.ts'

/** A document's headings, in order. */
export class Outline {
  #headings = atom<readonly Heading[]>([])
  /** Follows the text a moment after each edit, and stays the same array until a heading changes. */
  readonly $headings: ReadableAtom<readonly Heading[]> = this.#headings
  #blocks: BlockCache<Block>
  #touched = false

  constructor(private doc: StetDocument) {
    this.#blocks = new BlockCache(doc, {
      derive: (id) => (doc.shape(id)!.type === 'heading' ? doc.block(id) : undefined),
      replaced: (before, after) => (this.#touched ||= before !== undefined || after !== undefined),
      settled: () => this.#publish(),
    })
  }

  now(): readonly Heading[] {
    this.#blocks.now()
    return this.#headings.get()
  }

  close(): void {
    this.#blocks.close()
  }

  #publish(): void {
    if (!this.#touched) return
    this.#touched = false
    const ranked = [...this.#blocks.now().values()].map((block) => ({ block, rank: this.doc.rankOf(block.id) }))
    const headings = headingsOf(ranked.sort((a, b) => a.rank - b.rank).map(({ block }) => block))
    if (!sameValue(headings, this.#headings.get())) this.#headings.set(headings)
  }
}

export const outlineOf = perSession(({ doc }) => new Outline(doc))
