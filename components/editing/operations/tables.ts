import { deleteBlocks, moveBlocks } from '../../../src/document/commands/blocks.ts'
import * as table from '../../../src/document/commands/tables.ts'
import type { StetDocument } from '../../../src/document/document.ts'
import type { Align, BlockId } from '../../../src/model/block.ts'
import type { Point } from '../../../src/model/range.ts'

export interface Cell {
  row: BlockId
  column: number
}

/** Something to do to the table around a cell. */
export interface TableAction {
  id: string
  title: string
  enabled?(doc: StetDocument, cell: Cell): boolean
  checked?(doc: StetDocument, cell: Cell): boolean
  /** Returns the caret, unless it stays on its text. */
  run(doc: StetDocument, cell: Cell): Point | undefined | void
}

export function cellOf(doc: StetDocument, point: Point): Cell | undefined {
  return doc.shape(point.block)!.type === 'row' ? { row: point.block, column: table.columnAt(doc, point) } : undefined
}

export function endOfCell(doc: StetDocument, { row, column }: Cell): Point {
  return { block: row, offset: table.cellAt(doc, row, column)!.to }
}

/** The row above or below, in the same table. */
export function rowBeside(doc: StetDocument, row: BlockId, side: 'above' | 'below'): BlockId | undefined {
  const id = side === 'above' ? doc.before(row) : doc.after(row)
  return id && doc.shape(id)!.type === 'row' && doc.shape(id)!.table === doc.shape(row)!.table ? id : undefined
}

const alignsOf = (doc: StetDocument, row: BlockId): readonly Align[] => doc.shape(row)!.align!

const addRow = (side: 'above' | 'below'): TableAction => ({
  id: `row-add-${side}`,
  title: `Add row ${side}`,
  run: (doc, { row, column }) => endOfCell(doc, { row: table.addRow(doc, row, side), column }),
})

const moveRow = (direction: 'up' | 'down', side: 'above' | 'below'): TableAction => ({
  id: `row-move-${direction}`,
  title: `Move row ${direction}`,
  enabled: (doc, { row }) => rowBeside(doc, row, side) !== undefined,
  run(doc, { row }) {
    const other = rowBeside(doc, row, side)!
    moveBlocks(doc, [row], side === 'above' ? (doc.before(other) ?? null) : other)
  },
})

const addColumn = (side: 'left' | 'right', step: number): TableAction => ({
  id: `column-add-${side}`,
  title: `Add column ${side}`,
  run(doc, { row, column }) {
    table.addColumn(doc, row, column + step)
    return endOfCell(doc, { row, column: column + step })
  },
})

const moveColumn = (side: 'left' | 'right', step: number): TableAction => ({
  id: `column-move-${side}`,
  title: `Move column ${side}`,
  enabled: (doc, { row, column }) => column + step in alignsOf(doc, row),
  run: (doc, { row, column }) => table.moveColumn(doc, row, column, column + step),
})

const align = (to: NonNullable<Align>, name: string = to): TableAction => ({
  id: `column-align-${to}`,
  title: `Align column ${name}`,
  checked: (doc, { row, column }) => (alignsOf(doc, row)[column] ?? 'left') === to,
  run: (doc, { row, column }) => table.alignColumn(doc, row, column, to),
})

const deleteRow: TableAction = {
  id: 'row-delete',
  title: 'Delete row',
  run(doc, { row, column }) {
    const next = rowBeside(doc, row, 'below') ?? rowBeside(doc, row, 'above')
    deleteBlocks(doc, [row])
    return next === undefined ? undefined : endOfCell(doc, { row: next, column })
  },
}

const deleteColumn: TableAction = {
  id: 'column-delete',
  title: 'Delete column',
  run(doc, { row, column }) {
    table.removeColumn(doc, row, column)
    return doc.has(row) ? endOfCell(doc, { row, column: Math.min(column, alignsOf(doc, row).length - 1) }) : undefined
  },
}

export const TABLE_ACTIONS: readonly TableAction[] = [
  addRow('above'),
  addRow('below'),
  moveRow('up', 'above'),
  moveRow('down', 'below'),
  deleteRow,
  addColumn('left', 0),
  addColumn('right', 1),
  moveColumn('left', -1),
  moveColumn('right', 1),
  align('left'),
  align('center', 'centre'),
  align('right'),
  deleteColumn,
  { id: 'table-delete', title: 'Delete table', run: (doc, { row }) => deleteBlocks(doc, table.rowsOf(doc, row)) },
]
