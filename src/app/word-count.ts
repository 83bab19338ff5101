import { atom, type ReadableAtom } from 'nanostores'
import type { StetDocument } from '../document/document.ts'
import { hasWords, type BlockId } from '../model/block.ts'
import { sliceRuns, textOf } from '../model/inline.ts'
import { countWords } from '../model/words.ts'
import { BlockCache } from './block-cache.ts'
import { perSession } from './session.ts'

/** The words in a block or a part of it. Front matter, link definitions and HTML tags have none. */
export function wordsIn(doc: StetDocument, id: BlockId, from = 0, to?: number): number {
  const shape = doc.shape(id)
  if (!shape || !hasWords(shape)) return 0
  const text = doc.text(id).slice(from, to)
  if (!text.includes('<')) return countWords(text)
  const runs = sliceRuns(doc.block(id)!.runs, from, to)
  return countWords(textOf(runs.map((run) => (run.marks.html ? { ...run, text: ' ' } : run))))
}

/** The words in a document. */
export class WordCount {
  #words = atom(0)
  /** Follows the text a moment after each edit. */
  readonly $words: ReadableAtom<number> = this.#words
  #total = 0
  #counts: BlockCache<number>

  constructor(doc: StetDocument) {
    this.#counts = new BlockCache(doc, {
      derive: (id) => wordsIn(doc, id),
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
