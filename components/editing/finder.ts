import { atom } from 'nanostores'
import type { Query } from '../../src/editor/find/matcher.ts'
import { replaceMatches } from '../../src/editor/find/replace.ts'
import { Search } from '../../src/editor/find/search.ts'
import type { BlockDecoration, Surface } from '../../src/editor/surface.ts'
import type { Block } from '../../src/model/block.ts'
import { textOf } from '../../src/model/inline.ts'
import { samePoint, type Point, type Range } from '../../src/model/range.ts'

export interface Tally {
  count: number
  /** Which match is selected, from 1. Known after a step to it, until the text changes. */
  number?: number
}

/** Of one block's matches, only this many around the selection are highlighted, so that typing in it stays quick. */
const MOST_HIGHLIGHTS = 200

/** A search that is under way: it highlights its matches, selects them in turn and replaces them. */
export class Finder {
  readonly $tally = atom<Tally>({ count: 0 })
  #search: Search
  #current?: Range
  #highlights: ReturnType<Surface['decorate']>
  #stops: (() => void)[]

  constructor(private surface: Surface) {
    const { doc } = surface
    this.#search = new Search(doc, { text: '' })
    this.#highlights = surface.decorate((block) => this.#highlight(block))
    this.#stops = [
      this.#highlights.remove,
      doc.$change.listen((change) => {
        this.#search.update(change!)
        this.#setCurrent(undefined)
      }),
      surface.$selection.listen(
        ({ head }) => this.#current && !samePoint(head, this.#current.to) && this.#setCurrent(undefined),
      ),
    ]
  }

  /** Searches afresh, and unless told otherwise goes to the first match from the selection on. */
  search(query: Query, { go = true } = {}): void {
    this.#search = new Search(this.surface.doc, query)
    this.#highlights.refresh()
    const range = this.surface.range()
    if (go) this.#goTo(this.#search.after(range.from))
    else this.#setCurrent(this.#search.at(range) && range)
  }

  step(by: 1 | -1): void {
    const { from, to } = this.surface.range()
    this.#goTo(by === 1 ? this.#search.after(to) : this.#search.before(from))
  }

  /** Replaces the selected match and goes to the next. If none is selected, it only goes to one. */
  replace(replacement: string): void {
    const { surface } = this
    const range = surface.range()
    const match = this.#search.at(range)
    if (!match) return this.#goTo(this.#search.after(range.from))
    const end: Point = { ...range.from, offset: match.from + replacement.length }
    if (surface.run(() => (replaceMatches(surface.doc, [[end.block, [match]]], replacement), end))) this.step(1)
  }

  /** Returns how many matches were replaced. */
  replaceAll(replacement: string): number {
    const { surface } = this
    const { count, matches } = this.#search
    return count > 0 && surface.run(() => replaceMatches(surface.doc, matches, replacement), { scroll: false })
      ? count
      : 0
  }

  close(): void {
    for (const stop of this.#stops) stop()
  }

  #goTo(match: Range | undefined): void {
    if (match) this.surface.select(match.from, match.to, { focus: false })
    this.#setCurrent(match)
  }

  #setCurrent(match: Range | undefined): void {
    const blocks = [this.#current, match].flatMap((range) => range?.from.block ?? [])
    this.#current = match
    this.#highlights.refresh(blocks)
    const [before, count, number] = [this.$tally.get(), this.#search.count, match && this.#search.numberOf(match)]
    if (count !== before.count || number !== before.number) this.$tally.set({ count, number })
  }

  #highlight({ id, runs }: Block): BlockDecoration[] {
    const matches = this.#search.matchesIn(textOf(runs))
    const { head } = this.surface.$selection.get()
    const nearest = head.block === id ? matches.findLastIndex(({ from }) => from <= head.offset) : 0
    const first = Math.max(Math.min(nearest - MOST_HIGHLIGHTS / 2, matches.length - MOST_HIGHLIGHTS), 0)
    return matches.slice(first, first + MOST_HIGHLIGHTS).map(({ from, to }) => {
      const isCurrent = this.#current !== undefined && samePoint(this.#current.from, { block: id, offset: from })
      return { kind: 'inline', from, to, attrs: { class: isCurrent ? 'stet-match stet-match-current' : 'stet-match' } }
    })
  }
}
