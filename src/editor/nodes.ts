/** Blocks as ProseMirror nodes, and points as positions. */
import { Mark, type Fragment, type Node, type ResolvedPos } from 'prosemirror-model'
import { isSource, type Block, type BlockId } from '../model/block.ts'
import { appendRun, ATOM, cellsOf, textOf, type Marks, type Run } from '../model/inline.ts'
import type { Point } from '../model/range.ts'
import { schema } from './schema.ts'

const viewMarks = new WeakMap<Marks, readonly Mark[]>()

/** The same marks for the same object, which ProseMirror then compares at a glance. */
export function toMarks(marks: Marks): readonly Mark[] {
  if (!viewMarks.has(marks)) {
    const known = Object.entries(marks).filter(([name]) => name in schema.marks)
    viewMarks.set(marks, Mark.setFrom(known.map(([name, value]) => schema.mark(name, { value }))))
  }
  return viewMarks.get(marks)!
}

export function fromMarks(marks: readonly Mark[]): Marks {
  return Object.fromEntries(marks.map(({ type, attrs }) => [type.name, attrs.value ?? true]))
}

function inlineNodes(runs: readonly Run[]): Node[] {
  return runs.flatMap(({ text, marks }) => {
    const own = toMarks(marks)
    if (text === ATOM && (marks.image || marks.footnote !== undefined)) {
      return schema.nodes[marks.image ? 'picture' : 'reference']!.create(marks, null, own)
    }
    if (!text.includes('\n')) return schema.text(text, own)
    const lines = text.split('\n').map((line) => (line ? [schema.text(line, own)] : []))
    return lines.flatMap((line, at) => (at > 0 ? [schema.nodes.break!.create(null, null, own), ...line] : line))
  })
}

export function runsOf(content: Fragment): Run[] {
  const runs: Run[] = []
  content.descendants(({ isInline, text, type, attrs, marks }) => {
    if (isInline) appendRun(runs, text ?? (type.name === 'break' ? '\n' : ATOM), { ...fromMarks(marks), ...attrs })
  })
  return runs
}

function build(block: Block): Node {
  const { id, type, level, runs, align } = block
  const { prose, source, row, cell } = schema.nodes
  if (isSource(block)) return source!.create({ id, tag: 'pre' }, runs.length > 0 ? schema.text(textOf(runs)) : null)
  if (type !== 'row') {
    const tag = type === 'heading' ? `h${Math.min(Math.max(Math.trunc(Number(level)) || 1, 1), 6)}` : 'p'
    return prose!.create({ id, tag }, inlineNodes(runs))
  }
  const cells = cellsOf(runs).map((content, at) => cell!.create({ align: align?.[at] }, inlineNodes(content)))
  return row!.create({ id, tag: 'div' }, cells)
}

const nodes = new WeakMap<Block, Node>()

/** The same node for the same block, which lets ProseMirror skip it. */
export function nodeOf(block: Block): Node {
  if (!nodes.has(block)) nodes.set(block, build(block))
  return nodes.get(block)!
}

/** The position before each drawn block. */
export function startsIn(doc: Node): Map<BlockId, number> {
  const starts = new Map<BlockId, number>()
  doc.forEach((node, start) => node.attrs.id && starts.set(node.attrs.id, start))
  return starts
}

/** The position of an offset, for a block's node that starts at `start`. */
export function positionIn(node: Node, start: number, offset: number): number {
  if (node.isTextblock) return start + 1 + Math.min(offset, node.content.size)
  let [position, left] = [start + 2, offset]
  for (const cell of node.children) {
    if (left <= cell.content.size || cell === node.lastChild) return position + Math.min(left, cell.content.size)
    ;[position, left] = [position + cell.nodeSize, left - cell.content.size - 1]
  }
  return position
}

/** Undefined for a position that is not in text. */
export function pointOf($pos: ResolvedPos): Point | undefined {
  if (!$pos.parent.isTextblock) return undefined
  const inRow = $pos.depth > 1
  return {
    block: $pos.node(1).attrs.id,
    offset: inRow ? $pos.pos - $pos.start(1) - 1 - $pos.index(1) : $pos.parentOffset,
  }
}
