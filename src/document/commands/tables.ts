import type { Align, BlockContent, BlockId, Container } from '../../model/block.ts'
import { CELL, plain } from '../../model/inline.ts'
import { checkLimit } from '../../model/limits.ts'
import { continuing } from '../../model/nesting.ts'
import type { Point } from '../../model/range.ts'
import { textOfBlock } from '../anchors.ts'
import { partsBetween } from '../block-text.ts'
import type { Column } from '../columns.ts'
import type { StetDocument } from '../document.ts'
import { rootsOf } from '../layout.ts'
import { deleteBlocks } from './blocks.ts'
import { insertBlocks } from './insert-blocks.ts'

const columnsOf = (doc: StetDocument, row: BlockId): readonly Column[] => doc.index.columns.of(doc.shape(row)!.table)

function setColumn(doc: StetDocument, row: BlockId, column: string, field: keyof Column, value: unknown): void {
  const entry = `${doc.shape(row)!.table}/${column}/${field}`
  doc.change((writer) => writer.set(rootsOf(doc.ydoc).tables, entry, JSON.stringify(value)))
}

export function emptyRow(columns: number, path: readonly Container[] = [], table = 'new'): BlockContent {
  return { type: 'row', path, table, align: Array(columns).fill(null), runs: plain(CELL.repeat(columns - 1)) }
}

/** The rows of the table that this row is in. */
export function rowsOf(doc: StetDocument, row: BlockId): BlockId[] {
  const { table } = doc.shape(row)!
  const inTable = (id: BlockId | undefined): id is BlockId => id !== undefined && doc.shape(id)!.table === table
  let first = row
  for (let id = doc.before(row); inTable(id); id = doc.before(id)) first = id
  const rows: BlockId[] = []
  for (let id: BlockId | undefined = first; inTable(id); id = doc.after(id)) rows.push(id)
  return rows
}

/** The column, from 0, that a point in a row is in. */
export function columnAt(doc: StetDocument, { block, offset }: Point): number {
  return doc.text(block).slice(0, offset).split(CELL).length - 1
}

/** The offsets between which a cell's text lies. */
export function cellAt(doc: StetDocument, row: BlockId, column: number): { from: number; to: number } | undefined {
  return textOfBlock(doc, row).cells[column]
}

export function addRow(doc: StetDocument, row: BlockId, side: 'above' | 'below'): BlockId {
  const { path, table, align } = doc.shape(row)!
  const after = side === 'below' ? row : (doc.before(row) ?? null)
  return insertBlocks(doc, after, [emptyRow(align!.length, continuing(path), table)])[0]!
}

/** Adds an empty column, which becomes column number `at`. */
export function addColumn(doc: StetDocument, row: BlockId, at: number): void {
  const columns = columnsOf(doc, row)
  checkLimit('tableColumns', columns.length + 1, 'columns in a table')
  doc.change(({ keys }) => setColumn(doc, row, keys.name(), 'key', keys.place(columns[at - 1], columns[at])))
}

export function moveColumn(doc: StetDocument, row: BlockId, from: number, to: number): void {
  const columns = columnsOf(doc, row)
  if (from === to || !columns[to]) return
  const others = columns.toSpliced(from, 1)
  doc.change(({ keys }) => setColumn(doc, row, columns[from]!.id, 'key', keys.place(others[to - 1], others[to])))
}

export function alignColumn(doc: StetDocument, row: BlockId, at: number, align: Align): void {
  setColumn(doc, row, columnsOf(doc, row)[at]!.id, 'align', align)
}

/** Removing the only column removes the table. */
export function removeColumn(doc: StetDocument, row: BlockId, at: number): void {
  const [columns, rows] = [columnsOf(doc, row), rowsOf(doc, row)]
  if (columns.length === 1) return deleteBlocks(doc, rows)
  const parts = rows.flatMap((id) => {
    const text = textOfBlock(doc, id)
    return partsBetween(text, text.cells[at]!.from, text.cells[at]!.to)
  })
  doc.change((writer) => {
    setColumn(doc, row, columns[at]!.id, 'hidden', true)
    writer.remove(parts)
  })
}
