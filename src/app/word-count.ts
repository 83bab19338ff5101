import { atom, type ReadableAtom } from 'nanostores'
import type { StetDocument } from '../document/document.ts'
import { countWords } from '../model/words.ts'
import { BlockCache } from './block-cache.ts'
import { perSession } from './session.ts'

/** The words in a document, leaving out raw blocks such as front matter. */
export class WordCount {
  #words = atom(0)
  /** Follows the text a moment after each edit. */
  readonly $words: ReadableAtom<number> = this.#words
  #total = 0
  #counts: BlockCache<number>

  constructor(doc: StetDocument) {
    this.#counts = new BlockCache(doc, {
      derive: (id) => (doc.shape(id)!.type === 'raw' ? undefined : countWords(doc.text(id))),
      replaced: (before = 0, after = 0) => (this.#total += after - before),
      settled: () => this.#words.set(this.#total),
    })
  }

  now(): number {
    this.#counts.now()
    return this.#total
  }

  close(): void {
    this.#counts.close()
  }
}

export const wordCountOf = perSession(({ doc }) => new WordCount(doc))
