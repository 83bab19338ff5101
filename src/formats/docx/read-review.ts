import { isListItem, isProse, isSource, paragraph, shapeOf, type Block, type BlockContent } from '../../model/block.ts'
import { appendRun, NO_MARKS, sameValue, type Marks, type Run } from '../../model/inline.ts'
import type { ManuscriptChange } from '../../model/manuscript.ts'
import { samePoint, type Point, type Range } from '../../model/range.ts'
import { idAt } from '../builder.ts'
import type { Losses } from '../losses.ts'
import { blockEndOf, isText, withoutReview, type Stamp, type WordBlock, type WordMarks } from './marked.ts'

type Draft = BlockContent & { runs: Run[] }

/** The text as it was before the tracked changes, with the changes and the places of comments beside it. */
export interface Separated {
  blocks: Block[]
  changes: ManuscriptChange[]
  /** By the comment's id. */
  anchors: Map<string, Partial<Range>>
}

function marksFor(block: BlockContent, marks: WordMarks): Marks {
  return isSource(block) ? NO_MARKS : withoutReview(marks)
}

function hasOldText({ runs }: WordBlock): boolean {
  return runs.some((run) => isText(run) && !run.marks.inserted)
}

/** Writers space paragraphs with empty ones. */
function isSpacer({ type, path, runs }: WordBlock): boolean {
  return (
    type === 'paragraph' && !path.some(({ starts }) => starts) && runs.every((run) => !isText(run) || !run.text.trim())
  )
}

/** Typed into an empty paragraph, such as the last of a document, which would otherwise stay behind. */
function isNewThroughout(group: readonly WordBlock[]): boolean {
  const last = group.at(-1)!
  return (
    isProse(last) && last.path.length === 0 && !blockEndOf(last) && last.runs.some(isText) && !group.some(hasOldText)
  )
}

function canJoin(block: WordBlock, next: WordBlock | undefined): boolean {
  return next !== undefined && isProse(block) && isProse(next) && block.path[0]?.label === next.path[0]?.label
}

class Separator implements Separated {
  readonly blocks: Block[] = []
  readonly changes: ManuscriptChange[] = []
  readonly anchors = new Map<string, Partial<Range>>()
  /** The end of the text so far. */
  #point: Point = { block: idAt(0), offset: 0 }
  /** The last change, while neighbouring ones by the same author may still become part of it. */
  #open?: { range: Range; content: Draft[] }
  /** The end of the last block is deleted. */
  #join?: Stamp

  constructor(private readonly losses: Losses) {}

  get isJoining(): boolean {
    return this.#join !== undefined
  }

  /** Takes paragraphs that were one until their ends were inserted. */
  addGroup(group: readonly WordBlock[]): void {
    // Paragraphs that are new throughout are inserted whole, unless a deleted end ties them to old text.
    const found = this.#join ? 0 : group.findIndex(hasOldText)
    const first = found < 0 ? group.length - 1 : found
    const last = blockEndOf(group.at(-1)!)?.deleted
      ? group.length - 1
      : Math.max(group.findLastIndex(hasOldText), first)
    group.forEach((block, index) => {
      if (index < first) this.insert(block, blockEndOf(block)!.inserted!)
      else if (index > last) this.insert(block, blockEndOf(group[index - 1]!)!.inserted!)
      else if (index === first) this.#keep(group.slice(first, last + 1))
    })
  }

  insert(block: WordBlock, blockStamp: Stamp): void {
    const runs: Run[] = []
    for (const run of block.runs) {
      if (this.#isLive(run)) appendRun(runs, run.text, marksFor(block, run.marks))
    }
    if (isSpacer({ ...block, runs })) return
    const stamp = block.runs.find(({ marks }) => marks.inserted)?.marks.inserted ?? blockStamp
    const after = this.blocks.at(-1)?.id ?? null
    const content = { ...shapeOf(block), runs }
    const last = this.changes.at(-1)
    if (last?.edit.op === 'insert' && last.edit.after === after && sameValue(last.author, stamp.author)) {
      ;(last.edit.content as BlockContent[]).push(content)
    } else {
      this.changes.push({ ...stamp, edit: { op: 'insert', after, content: [content] } })
    }
    this.#open = this.#join = undefined
  }

  /** Whether the run is text of the old or the new version. Notes the place of a comment's anchor. */
  #isLive({ marks }: Run & { marks: WordMarks }): boolean {
    const { anchor, blockEnd, inserted, deleted } = marks
    if (anchor) this.anchors.set(anchor.id, { [anchor.edge]: this.#point, ...this.anchors.get(anchor.id) })
    if (anchor || blockEnd) return false
    if (inserted && deleted) this.losses.add('Text that was inserted and then deleted, both tracked, was left out')
    return !(inserted && deleted)
  }

  #keep(parts: readonly WordBlock[]): void {
    const [first, last] = [parts[0]!, parts.at(-1)!]
    const join = this.#join
    this.#join = undefined
    if (parts.length === 1 && isSpacer(first)) return first.runs.forEach((run) => this.#isLive(run))

    const id = idAt(this.blocks.length)
    const runs: Run[] = []
    const start = { block: id, offset: 0 }
    const previous = this.blocks.at(-1)
    const isJoined = join !== undefined && previous !== undefined && canJoin(previous, first)
    if (isJoined) this.#replace(join, start)
    this.#point = start
    this.blocks.push({ ...shapeOf(first), id, runs })

    const deletedEnd = blockEndOf(last)?.deleted
    const isGone = ({ runs }: WordBlock): boolean => runs.every((run) => !isText(run) || run.marks.deleted)
    const deletesBlock = deletedEnd && !isJoined && (first.type === 'row' || parts.every(isGone))
    const outerDepth = first.path.length - Number(isListItem(first.path.at(-1)))
    for (const [index, part] of parts.entries()) {
      if (index > 0) {
        // Only a bare paragraph runs into the text after it. Those between nest inside the containers of the split block.
        const shape = part === last ? paragraph() : { ...shapeOf(part), path: part.path.slice(outerDepth) }
        this.#replace(blockEndOf(parts[index - 1]!)!.inserted!, this.#point, true).push({ ...shape, runs: [] })
      }
      for (const run of part.runs) {
        if (!this.#isLive(run)) continue
        const { inserted, deleted, reformatted } = run.marks
        const end = { block: id, offset: this.#point.offset + (inserted ? 0 : run.text.length) }
        const stamp = inserted ?? deleted ?? (isSource(first) ? undefined : reformatted)
        if (stamp && !deletesBlock) {
          const content = this.#replace(stamp, end, !deleted)
          if (!deleted) appendRun(content.at(-1)!.runs, run.text, marksFor(first, run.marks))
        }
        const { image, footnote } = run.marks
        const before = reformatted && !image && !footnote ? reformatted.before : run.marks
        if (!inserted) appendRun(runs, run.text, marksFor(first, before))
        this.#point = end
      }
    }
    if (deletesBlock) this.changes.push({ ...deletedEnd, edit: { op: 'delete', block: id } })
    else this.#join = deletedEnd
  }

  /** Makes the text from the present point to `to` part of a change, and gives that change's content. */
  #replace({ author, at }: Stamp, to: Point, adds = false): Draft[] {
    if (this.#open && samePoint(this.#open.range.to, this.#point) && sameValue(this.changes.at(-1)!.author, author)) {
      this.#open.range.to = to
    } else {
      this.#open = { range: { from: this.#point, to }, content: [] }
      this.changes.push({ author, at, edit: { op: 'replace', ...this.#open } })
    }
    if (adds && this.#open.content.length === 0) this.#open.content.push({ ...paragraph(), runs: [] })
    return this.#open.content
  }
}

/** Takes Word's review marks out of the text. */
export function separateReview(marked: readonly WordBlock[], losses: Losses): Separated {
  const separator = new Separator(losses)
  let group: WordBlock[] = []
  marked.forEach((block, index) => {
    const inserted = blockEndOf(block)?.inserted
    if (inserted && canJoin(block, marked[index + 1])) return void group.push(block)
    if (inserted && (block.type === 'row' || !hasOldText(block))) {
      if (group.some(hasOldText)) return void separator.addGroup([...group.splice(0), block])
      for (const part of [...group, block]) separator.insert(part, inserted)
    } else if (isNewThroughout([...group, block]) && !separator.isJoining) {
      for (const part of [...group, block])
        separator.insert(part, (blockEndOf(part) ?? block.runs.find(isText)!.marks).inserted!)
    } else {
      separator.addGroup([...group, block])
    }
    group = []
  })
  return separator
}
