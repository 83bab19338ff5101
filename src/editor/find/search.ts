import type { BlockChanges } from '../../document/block-index.ts'
import type { StetDocument } from '../../document/document.ts'
import type { BlockId } from '../../model/block.ts'
import { rangeIn, type Point, type Range } from '../../model/range.ts'
import { matcherFor, type Match, type Matcher, type Query } from './matcher.ts'

/** The matches of one query in a whole document. Tell it of each change, and it reads only the changed blocks again. */
export class Search {
  #count = 0
  #matches = new Map<BlockId, readonly Match[]>()
  #matcher: Matcher

  constructor(
    private doc: StetDocument,
    query: Query,
  ) {
    this.#matcher = matcherFor(query)
    if (query.text) for (const id of doc.ids()) this.#read(id)
  }

  get count(): number {
    return this.#count
  }

  /** The blocks that have matches, in no order. */
  get matches(): ReadonlyMap<BlockId, readonly Match[]> {
    return this.#matches
  }

  /** The matches in any text, such as that of a block which is being drawn before `update` has been called. */
  matchesIn(text: string): Match[] {
    return this.#matcher(text)
  }

  update({ changed, removed }: Pick<BlockChanges, 'changed' | 'removed'>): void {
    for (const ids of [changed, removed]) for (const id of ids) this.#read(id)
  }

  /** The first match that starts at or after a point, going round the end of the document. */
  after({ block, offset }: Point): Range | undefined {
    const here = this.#matches.get(block)?.find(({ from }) => from >= offset)
    return here ? rangeIn(block, here.from, here.to) : this.#beyond(block, 1)
  }

  /** The last match that ends at or before a point, going round the start of the document. */
  before({ block, offset }: Point): Range | undefined {
    const here = this.#matches.get(block)?.findLast(({ to }) => to <= offset)
    return here ? rangeIn(block, here.from, here.to) : this.#beyond(block, -1)
  }

  /** The match that is exactly this range. */
  at({ from, to }: Range): Match | undefined {
    if (from.block !== to.block) return undefined
    return this.#matches.get(from.block)?.find((match) => match.from === from.offset && match.to === to.offset)
  }

  /** Which match this is, from 1. It looks at every block above. */
  numberOf({ from: { block, offset } }: Range): number {
    let number = this.#matches.get(block)!.findIndex(({ from }) => from === offset) + 1
    for (const id of this.doc.ids(0, this.doc.rankOf(block))) number += this.#matches.get(id)?.length ?? 0
    return number
  }

  #beyond(start: BlockId, step: 1 | -1): Range | undefined {
    if (this.#count === 0) return undefined
    const { doc } = this
    let id = start
    do id = step === 1 ? (doc.after(id) ?? doc.idAt(0)!) : (doc.before(id) ?? doc.idAt(doc.count - 1)!)
    while (!this.#matches.has(id) && id !== start)
    const match = this.#matches.get(id)?.at(step === 1 ? 0 : -1)
    return match && rangeIn(id, match.from, match.to)
  }

  #read(id: BlockId): void {
    const matches = this.#matcher(this.doc.text(id))
    this.#count += matches.length - (this.#matches.get(id)?.length ?? 0)
    if (matches.length > 0) this.#matches.set(id, matches)
    else this.#matches.delete(id)
  }
}
