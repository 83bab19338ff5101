import { isSource, type Block, type BlockShape } from '../model/block.ts'
import { appendRun, CELL, NO_MARKS, plain, textOf, type Marks, type Run } from '../model/inline.ts'
import type { Column } from './columns.ts'
import type { MarkedSegment } from './ink.ts'
import type { StoredMarks } from './layout.ts'
import { piecesFrom } from './piece-order.ts'
import { partitionPoint } from './ranked-list.ts'
import type { Piece } from './strand.ts'

/** Characters of a block that have consecutive ids and equal marks. */
export interface Part extends MarkedSegment {
  piece: Piece
  /** Where the part starts in the block's text. */
  offset: number
}

/** A block's text, character by character. A block that is not a row has one cell. */
export interface BlockText {
  head: Piece
  parts: Part[]
  cells: { id?: string; from: number; to: number }[]
  length: number
}

/** Text whose column was removed meanwhile shows in the last one. */
export function cellIndex(columns: readonly { id?: string }[], marks: StoredMarks): number {
  const index = columns.findIndex(({ id }) => id === marks.cell)
  return index < 0 ? columns.length - 1 : index
}

/** `columns` are given for a row, whose characters are sorted into cells by their `cell` mark. */
export function readText(head: Piece, columns: readonly Column[] | undefined): BlockText {
  const groups: Part[][] = columns ? columns.map(() => []) : [[]]
  for (const piece of piecesFrom(head)) {
    for (const segment of piece.segments) {
      for (const { client, clock, text, marks } of piece.strand.notes.ink.mark(segment)) {
        groups[columns ? cellIndex(columns, marks) : 0]!.push({ client, clock, text, marks, piece, offset: 0 })
      }
    }
  }
  let offset = 0
  const cells = groups.map((group, index) => {
    const from = offset
    for (const part of group) [part.offset, offset] = [offset, offset + part.text.length]
    return { id: columns?.[index]!.id, from, to: offset++ }
  })
  return { head, parts: columns ? groups.flat() : groups[0]!, cells, length: offset - 1 }
}

/** The characters between two offsets. */
export function partsBetween({ parts }: BlockText, from: number, to: number): Part[] {
  const found: Part[] = []
  const first = partitionPoint(parts.length, (at) => parts[at]!.offset + parts[at]!.text.length <= from)
  for (let at = first; (parts[at]?.offset ?? to) < to; at++) {
    const part = parts[at]!
    const [start, end] = [Math.max(from - part.offset, 0), Math.min(to - part.offset, part.text.length)]
    if (start >= end) continue
    found.push({ ...part, clock: part.clock + start, text: part.text.slice(start, end), offset: part.offset + start })
  }
  return found
}

/** A divider that was typed into meanwhile is a paragraph again, so that its text shows. */
export function readShape(head: Piece, columns: readonly Column[] | undefined): BlockShape {
  const { shape } = head
  if (columns) return { ...shape, align: columns.map(({ align }) => align) }
  const textless = shape.type === 'divider' || shape.type === 'pagebreak'
  return textless && piecesFrom(head).some(({ segments }) => segments.length > 0)
    ? { ...shape, type: 'paragraph' }
    : shape
}

function shownMarks(stored: StoredMarks): Marks {
  if (!stored.by && stored.cell === undefined) return stored
  const { by, cell, ...marks } = stored
  return marks
}

export function readBlock(shape: BlockShape, { head, parts, length }: BlockText): Block {
  const runs: Run[] = []
  let at = 0
  for (const { text, marks, offset } of parts) {
    if (offset > at) appendRun(runs, CELL.repeat(offset - at), NO_MARKS)
    appendRun(runs, text, shownMarks(marks))
    at = offset + text.length
  }
  if (length > at) appendRun(runs, CELL.repeat(length - at), NO_MARKS)
  return { ...shape, id: head.id, runs: isSource(shape) ? plain(textOf(runs)) : runs }
}
