import { shapeOf, type BlockContent, type BlockId } from '../../model/block.ts'
import { diffRuns } from '../../model/diff.ts'
import { CELL, plain, sameValue, sliceRuns, textOf, type Run } from '../../model/inline.ts'
import type { Edit, Manuscript, ManuscriptChange } from '../../model/manuscript.ts'
import { isEmpty, type Range } from '../../model/range.ts'
import type { Annotation, PrintBlock, PrintMarks, PrintRun } from './job.ts'

/** What a block without text shows when it is marked. */
const STAND_INS: Record<string, string | undefined> = { divider: '(divider)', pagebreak: '(page break)' }
const PILCROW = '¶'
const VERBS = { replace: 'change', rewrite: 'change', insert: 'insertion', delete: 'deletion', move: 'move' }

interface Markup {
  stretches: { from: number; to: number; marks: PrintMarks }[]
  insertions: { at: number; runs: PrintRun[] }[]
}

function withMarks({ text, marks }: PrintRun, added: PrintMarks): PrintRun {
  const annotations = [...(marks.annotations ?? []), ...(added.annotations ?? [])]
  return { text, marks: { ...marks, ...added, annotations } }
}

/** The block with some text to carry a mark. */
function visible<B extends BlockContent>(block: B): B {
  if (block.runs.length > 0) return block
  const standIn = STAND_INS[block.type]
  return { ...block, type: standIn ? 'paragraph' : block.type, runs: plain(standIn ?? PILCROW) }
}

function applyMarkup(original: PrintBlock, { stretches, insertions }: Markup): PrintBlock {
  const block = stretches.length > 0 ? visible(original) : original
  const { length } = textOf(block.runs)
  const edges = [0, length, ...stretches.flatMap(({ from, to }) => [from, to]), ...insertions.map(({ at }) => at)]
  const cuts = [...new Set(edges.map((edge) => Math.min(edge, length)))].sort((a, b) => a - b)
  const runs = cuts.flatMap((from, index) => {
    const over = stretches.filter((stretch) => stretch.from <= from && from < stretch.to)
    const kept = sliceRuns(block.runs, from, cuts[index + 1] ?? from)
    return [
      ...insertions.filter(({ at }) => Math.min(at, length) === from).flatMap((insertion) => insertion.runs),
      ...kept.map((run) => over.reduce((marked: PrintRun, { marks }) => withMarks(marked, marks), run)),
    ]
  })
  return { ...block, runs }
}

class ReviewMarker {
  readonly annotations: Annotation[] = []
  readonly #indexes: Map<BlockId, number>
  readonly #markups = new Map<BlockId, Markup>()
  readonly #after = new Map<BlockId | null, PrintBlock[]>()
  #added = 0

  constructor(private readonly blocks: readonly PrintBlock[]) {
    this.#indexes = new Map(blocks.map(({ id }, index) => [id, index]))
  }

  result(): PrintBlock[] {
    const marked = this.blocks.flatMap((block) => {
      const markup = this.#markups.get(block.id)
      return [markup ? applyMarkup(block, markup) : block, ...(this.#after.get(block.id) ?? [])]
    })
    return [...(this.#after.get(null) ?? []), ...marked]
  }

  /** A thread on no words, as when they were deleted, marks its whole block. */
  addThread(range: Range, annotation: Annotation): void {
    const marks = { annotations: [this.annotations.push(annotation) - 1] }
    if (isEmpty(range)) this.#markBlock(range.from.block, marks)
    else this.#markRange(range, marks)
  }

  addChange({ author, at, reason, edit }: ManuscriptChange): void {
    const text = `Suggested ${VERBS[edit.op]}${reason ? `: ${reason}` : ''}`
    const annotations = [this.annotations.push({ kind: 'change', remarks: [{ author, at, text }] }) - 1]
    this.#addEdit(edit, { change: 'deleted', annotations }, { change: 'inserted', annotations })
  }

  #addEdit(edit: Edit, deleted: PrintMarks, inserted: PrintMarks): void {
    if (edit.op === 'insert') return this.#insertBlocks(edit.after, edit.content, inserted)
    if (edit.op === 'replace') {
      const { from, to } = edit.range
      this.#markRange(edit.range, deleted)
      if (from.block !== to.block) this.#insertText(from.block, Infinity, plain(PILCROW), deleted)
      const runs = edit.content.flatMap((block, index) => [...plain(index > 0 ? `${PILCROW}\n` : ''), ...block.runs])
      return this.#insertText(to.block, to.offset, runs, inserted)
    }
    const block = this.#block(edit.block)
    if (!block) return
    const [first, ...rest] = edit.op === 'rewrite' ? edit.content : []
    if (first && sameValue(shapeOf({ ...first, table: block.table }), shapeOf(block))) {
      for (const { from, to, newFrom, newTo } of diffRuns(block.runs, first.runs)) {
        if (from < to) this.#markup(block.id).stretches.push({ from, to, marks: deleted })
        this.#insertText(block.id, to, sliceRuns(first.runs, newFrom, newTo), inserted)
      }
      return this.#insertBlocks(block.id, rest, inserted)
    }
    this.#markBlock(block.id, deleted)
    if (edit.op === 'rewrite') this.#insertBlocks(block.id, edit.content, inserted)
    if (edit.op === 'move') this.#insertBlocks(edit.after, [block], inserted)
  }

  #block(id: BlockId | null): PrintBlock | undefined {
    return this.blocks[this.#indexes.get(id ?? '') ?? -1]
  }

  #markup(id: BlockId): Markup {
    if (!this.#markups.has(id)) this.#markups.set(id, { stretches: [], insertions: [] })
    return this.#markups.get(id)!
  }

  #markBlock(id: BlockId, marks: PrintMarks): void {
    this.#markup(id).stretches.push({ from: 0, to: Infinity, marks })
  }

  #markRange(range: Range, marks: PrintMarks): void {
    const [first, last] = [this.#indexes.get(range.from.block), this.#indexes.get(range.to.block)]
    if (first === undefined || last === undefined || isEmpty(range)) return
    for (let index = first; index <= last; index++) {
      const [from, to] = [index === first ? range.from.offset : 0, index === last ? range.to.offset : Infinity]
      this.#markup(this.blocks[index]!.id).stretches.push({ from, to, marks })
    }
  }

  #insertText(id: BlockId, at: number, content: readonly Run[], added: PrintMarks): void {
    const runs = content.map(({ text, marks }) => withMarks({ text: text.replaceAll(CELL, ' | '), marks }, added))
    this.#markup(id).insertions.push({ at, runs })
  }

  #insertBlocks(after: BlockId | null, content: readonly BlockContent[], marks: PrintMarks): void {
    if (!this.#after.has(after)) this.#after.set(after, [])
    let table = this.#block(after)?.table
    for (const block of content.map(visible)) {
      // Rows that come straight after a row join its table.
      if (block.type !== 'row') table = undefined
      const runs = block.runs.map((run) => withMarks(run, marks))
      this.#after.get(after)!.push({ ...block, id: `new ${this.#added++}`, table: table ?? block.table, runs })
    }
  }
}

/** Writes a manuscript's changes into its blocks as marked text, and marks the words that its threads are on. */
export function markReview({ blocks, threads = [], changes = [] }: Manuscript): {
  blocks: readonly PrintBlock[]
  annotations: Annotation[]
} {
  const marker = new ReviewMarker(blocks)
  for (const { range, resolved, remarks } of threads) {
    if (remarks.length > 0) marker.addThread(range, { kind: resolved ? 'resolved' : 'comment', remarks })
  }
  for (const change of changes) marker.addChange(change)
  return { blocks: marker.result(), annotations: marker.annotations }
}
