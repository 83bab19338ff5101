import { deleteBlocks } from '../../document/commands/blocks.ts'
import { insertBlocks } from '../../document/commands/insert-blocks.ts'
import { addRow, cellAt, columnAt } from '../../document/commands/tables.ts'
import type { StetDocument } from '../../document/document.ts'
import { paragraph, type BlockId } from '../../model/block.ts'
import { CELL } from '../../model/inline.ts'
import { continuing } from '../../model/nesting.ts'
import type { Surface } from '../surface.ts'

function neighbourRow(doc: StetDocument, row: BlockId, step: 1 | -1): BlockId | undefined {
  const id = step === 1 ? doc.after(row) : doc.before(row)
  return id && doc.shape(id)!.table === doc.shape(row)!.table ? id : undefined
}

/** Tab and Shift+Tab select the next cell's text. Tab in the last cell adds a row. */
export function nextCell(surface: Surface, step: 1 | -1): boolean {
  const { doc } = surface
  const { from } = surface.range()
  const columns = doc.shape(from.block)!.align?.length
  if (!columns) return false
  const column = columnAt(doc, from) + step
  const block = column < 0 || column === columns ? neighbourRow(doc, from.block, step) : from.block
  if (block) {
    const cell = cellAt(doc, block, (column + columns) % columns)!
    surface.select({ block, offset: cell.from }, { block, offset: cell.to })
  } else if (step === 1) surface.run(() => ({ block: addRow(doc, from.block, 'below'), offset: 0 }))
  return block !== undefined || step === 1
}

/** Enter goes to the cell below, adding a row at the end. On an empty last row it leaves the table. */
export function nextRow(surface: Surface): void {
  const { doc } = surface
  const { from } = surface.range()
  const column = columnAt(doc, from)
  const inColumn = (block: BlockId) => ({ block, offset: cellAt(doc, block, column)!.to })
  const below = neighbourRow(doc, from.block, 1)
  if (below) return surface.select(inColumn(below))
  surface.run(() => {
    const isEmptyRow = !doc.text(from.block).replaceAll(CELL, '') && neighbourRow(doc, from.block, -1)
    if (!isEmptyRow) return inColumn(addRow(doc, from.block, 'below'))
    const [block] = insertBlocks(doc, from.block, [{ ...paragraph(), path: continuing(doc.shape(from.block)!.path) }])
    deleteBlocks(doc, [from.block])
    return { block: block!, offset: 0 }
  })
}

/** Up and down stay in the column, where the browser would go through the cells in turn. */
export function verticalInTable(surface: Surface, direction: 'up' | 'down'): boolean {
  const { doc, view } = surface
  const { head } = surface.$selection.get()
  const id = direction === 'up' ? doc.before(head.block) : doc.after(head.block)
  if (doc.shape(head.block)!.type !== 'row' || !id || !view.endOfTextblock(direction)) return false
  const cell = doc.shape(id)!.type === 'row' ? cellAt(doc, id, columnAt(doc, head)) : undefined
  surface.select({ block: id, offset: cell?.to ?? (direction === 'up' ? doc.text(id).length : 0) })
  return true
}
