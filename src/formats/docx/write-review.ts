import {
  isProse,
  isSource,
  paragraph,
  shapeOf,
  sameContent,
  type Block,
  type BlockContent,
  type BlockId,
} from '../../model/block.ts'
import { diffRuns } from '../../model/diff.ts'
import { CELL, sliceRuns, textOf, type Run } from '../../model/inline.ts'
import type { Edit, Manuscript, ManuscriptThread } from '../../model/manuscript.ts'
import { rangeIn, type Range } from '../../model/range.ts'
import type { Losses } from '../losses.ts'
import { sign, type Stamp, type WordBlock, type WordMarks, type WordRun } from './marked.ts'

/** What goes in at one offset of a block: runs, and after them any further paragraphs. */
interface Addition {
  offset: number
  runs: WordRun[]
  further?: { stamp: Stamp; blocks: readonly BlockContent[] }
}

interface Plan {
  block: Block
  index: number
  additions: Addition[]
  /** The end of the block counts as one more character. */
  deletions: { from: number; to: number; stamp: Stamp }[]
  after: WordBlock[]
}

/** The text with its review inside it. An anchor's id is the index of its thread. */
export interface Interwoven {
  blocks: (WordBlock & { id?: BlockId })[]
  threads: Omit<ManuscriptThread, 'range'>[]
}

function stamped(runs: readonly Run[], review: WordMarks): WordRun[] {
  return runs.map(({ text, marks }) => ({ text, marks: { ...marks, ...review } }))
}

/** Only a bare paragraph joins the text beside it. Any other block stands by itself. */
function runsOn({ type, path }: BlockContent): boolean {
  return type === 'paragraph' && path.length === 0
}

function lengthOf({ runs }: BlockContent): number {
  return textOf(runs).length
}

class Weaver {
  readonly top: WordBlock[] = []
  readonly threads: Interwoven['threads'] = []
  readonly plans: Plan[]
  readonly #byId: Map<BlockId, Plan>

  constructor(blocks: readonly Block[]) {
    this.plans = blocks.map((block, index) => ({ block, index, additions: [], deletions: [], after: [] }))
    this.#byId = new Map(this.plans.map((plan) => [plan.block.id, plan]))
  }

  has(...ids: (BlockId | null)[]): boolean {
    return ids.every((id) => id === null || this.#byId.has(id))
  }

  #plan(id: BlockId): Plan {
    return this.#byId.get(id)!
  }

  #whole(id: BlockId): Range {
    return rangeIn(id, 0, lengthOf(this.#plan(id).block))
  }

  comment({ range, ...thread }: ManuscriptThread): void {
    const id = String(this.threads.push(thread) - 1)
    for (const edge of ['from', 'to'] as const) {
      const { block, offset } = range[edge]
      this.#plan(block).additions.push({ offset, runs: [sign({ anchor: { id, edge } })] })
    }
  }

  /** Returns the place of the change in the old text. */
  change(edit: Edit, stamp: Stamp): Range {
    if (edit.op === 'replace') {
      this.#replace(edit.range, edit.content, stamp)
      return edit.range
    }
    if (edit.op === 'insert') {
      this.#insert(edit.after, edit.content, stamp)
      const end = edit.after === null ? { block: this.plans[0]!.block.id, offset: 0 } : this.#whole(edit.after).to
      return { from: end, to: end }
    }
    const { block } = this.#plan(edit.block)
    const [first, ...further] = edit.op === 'rewrite' ? edit.content : []
    if (first && this.#reword(block, first, stamp)) {
      this.#insert(block.id, further, stamp)
    } else {
      this.#plan(block.id).deletions.push({ from: 0, to: Infinity, stamp })
      if (edit.op === 'rewrite') this.#insert(block.id, edit.content, stamp)
      if (edit.op === 'move') this.#insert(edit.after, [block], stamp)
    }
    return this.#whole(block.id)
  }

  /** Tracks only the words that differ, if the block keeps its shape and its cells. */
  #reword(block: Block, next: BlockContent, stamp: Stamp): boolean {
    if (!sameContent({ ...block, runs: [] }, { ...next, runs: [] })) return false
    const hunks = diffRuns(block.runs, next.runs)
    const [before, after] = [textOf(block.runs), textOf(next.runs)]
    if (
      hunks.some(({ from, to, newFrom, newTo }) =>
        (before.slice(from, to) + after.slice(newFrom, newTo)).includes(CELL),
      )
    ) {
      return false
    }
    for (const { from, to, newFrom, newTo } of hunks) {
      this.#replace(rangeIn(block.id, from, to), [{ ...next, runs: sliceRuns(next.runs, newFrom, newTo) }], stamp)
    }
    return true
  }

  #replace({ from, to }: Range, content: readonly BlockContent[], stamp: Stamp): void {
    const [first, last] = [this.#plan(from.block), this.#plan(to.block)]
    for (const plan of this.plans.slice(first.index, last.index + 1)) {
      plan.deletions.push({ from: plan === first ? from.offset : 0, to: plan === last ? to.offset : Infinity, stamp })
    }
    if (content.length === 0) return
    // A cell or a block of source cannot be split, so there a new paragraph is a new line.
    if (last.block.type === 'row' || isSource(last.block)) {
      const lines = content.flatMap(({ runs }, index) => (index > 0 ? [{ text: '\n', marks: {} }, ...runs] : runs))
      const runs = lines.map(({ text, marks }) => ({ text: text.replaceAll(CELL, '\t'), marks }))
      last.additions.push({ offset: to.offset, runs: stamped(runs, { inserted: stamp }) })
      return
    }
    let pieces = content
    if (content.length > 1 || !isProse(content[0]!)) {
      const tail = content.length > 1 && runsOn(content.at(-1)!) ? content.slice(-1) : []
      const whole = content.slice(0, content.length - tail.length)
      if (!runsOn(content[0]!) && from.offset === 0) {
        this.#insert(this.plans[first.index - 1]?.block.id ?? null, whole, stamp)
        pieces = tail
      } else {
        const needsTail = tail.length === 0 && to.offset < lengthOf(last.block)
        pieces = [...(runsOn(content[0]!) ? [] : [paragraph()]), ...content, ...(needsTail ? [paragraph()] : [])]
      }
    }
    const [head, ...blocks] = pieces
    if (head)
      last.additions.push({
        offset: to.offset,
        runs: stamped(head.runs, { inserted: stamp }),
        further: { stamp, blocks },
      })
  }

  #insert(after: BlockId | null, content: readonly BlockContent[], inserted: Stamp): void {
    const plan = after === null ? undefined : this.#plan(after)
    const table = plan?.block.table
    for (const block of content) {
      const joinsTable =
        block.type === 'row' && table !== undefined && block.align?.length === plan?.block.align?.length
      const runs = [...stamped(block.runs, { inserted }), sign({ inserted, blockEnd: true })]
      ;(plan?.after ?? this.top).push({ ...shapeOf(block), ...(joinsTable && { table }), runs })
    }
  }
}

function weave({ block, additions, deletions }: Plan): Interwoven['blocks'] {
  if (additions.length + deletions.length === 0) return [block]
  const length = lengthOf(block)
  const deletedAt = (offset: number): Stamp | undefined =>
    deletions.find(({ from, to }) => from <= offset && offset < to)?.stamp
  const additionsAt = new Map<number, Addition[]>()
  for (const addition of additions) {
    const offset = Math.min(addition.offset, length)
    additionsAt.set(offset, [...(additionsAt.get(offset) ?? []), addition])
  }
  const edges = deletions.flatMap(({ from, to }) => [from, to]).filter((offset) => offset < length)
  const cuts = [...new Set([0, length, ...edges, ...additionsAt.keys()])].sort((a, b) => a - b)

  let runs: WordRun[] = []
  const blocks: Interwoven['blocks'] = [{ ...block, runs }]
  cuts.forEach((cut, index) => {
    for (const addition of additionsAt.get(cut) ?? []) {
      runs.push(...addition.runs)
      for (const [count, next] of addition.further?.blocks.entries() ?? []) {
        const inserted = addition.further!.stamp
        runs.push(sign({ inserted, blockEnd: true }))
        runs = stamped(next.runs, { inserted })
        // Old text keeps its shape, so that rejecting the change gives it back as it was.
        const holdsOldText =
          (cut < length || (runsOn(next) && block.type === 'paragraph')) &&
          count === addition.further!.blocks.length - 1
        blocks.push({ ...shapeOf(holdsOldText ? block : next), runs })
      }
    }
    const deleted = deletedAt(cut)
    if (cut < length) runs.push(...stamped(sliceRuns(block.runs, cut, cuts[index + 1]), deleted ? { deleted } : {}))
    else if (deleted) runs.push(sign({ deleted, blockEnd: true }))
  })
  return blocks
}

function blocksNamedBy(edit: Edit): (BlockId | null)[] {
  if (edit.op === 'replace') return [edit.range.from.block, edit.range.to.block]
  return [...('block' in edit ? [edit.block] : []), ...('after' in edit ? [edit.after] : [])]
}

/** Puts changes and comment ranges into the text, as Word keeps them. The reason for a change becomes a comment. */
export function interweave({ blocks, threads = [], changes = [] }: Manuscript, losses: Losses): Interwoven {
  const weaver = new Weaver(blocks)
  for (const { edit, author, at, reason } of changes) {
    if (blocks.length === 0 || !weaver.has(...blocksNamedBy(edit))) {
      losses.add('A suggestion on text that is no longer there was left out')
      continue
    }
    const range = weaver.change(edit, { author, at })
    if (reason) weaver.comment({ range, resolved: false, remarks: [{ author, at, text: reason }] })
  }
  for (const thread of threads) {
    if (!weaver.has(thread.range.from.block, thread.range.to.block))
      losses.add('A comment on text that is no longer there was left out')
    else if (thread.remarks.length > 0) weaver.comment(thread)
  }
  return {
    blocks: [...weaver.top, ...weaver.plans.flatMap((plan) => [...weave(plan), ...plan.after])],
    threads: weaver.threads,
  }
}
