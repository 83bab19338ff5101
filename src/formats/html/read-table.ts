import type { Align } from '../../model/block.ts'
import { checkLimit } from '../../model/limits.ts'
import { addTable, cellText, EMPTY_CELL, MERGED_CELLS, type Cell } from '../tables.ts'
import { attributeOf, childrenOf, findTags, numberOf, type Element } from './dom.ts'
import { Flow, type Context } from './flow.ts'
import type { Reading, Rule } from './reading.ts'

function alignOf(cell: Element, { sheet }: Reading): Align {
  for (const element of [...findTags(cell, 'p').slice(0, 1), cell]) {
    const styled = sheet.styleOf(element)['text-align']
    const stated = attributeOf(element, 'align')?.toLowerCase()
    // Browsers add `text-align: left` to whatever they copy, so only the attribute means it.
    if (styled === 'center' || styled === 'right') return styled
    if (stated === 'center' || stated === 'right' || stated === 'left') return stated
  }
  return null
}

function readCell(cell: Element, context: Context, reading: Reading): Cell {
  const outer = { flow: reading.flow, places: reading.places }
  Object.assign(reading, { flow: new Flow(), places: new Map() })
  reading.read(cell, { ...context, frames: [], list: undefined, level: undefined })
  const { blocks } = reading.flow.settle()
  Object.assign(reading, outer)
  return { runs: cellText(blocks, reading.losses), align: alignOf(cell, reading) }
}

/** Mail and old pages use tables to lay out a page; a spreadsheet uses one for a single copied cell. */
function isLayout(table: Element, rows: Element[][]): boolean {
  if (attributeOf(table, 'role') === 'presentation') return true
  const cells = rows.flat()
  if (cells.some(({ tagName }) => tagName === 'th')) return false
  return cells.length === 1 || (rows.every((row) => row.length === 1) && findTags(table, 'table').length > 0)
}

export const readTable: Rule = (table, context, reading) => {
  if (table.tagName !== 'table') return false
  const rows = childrenOf(table)
    .filter(({ tagName }) => /^t(head|body|foot)$/.test(tagName))
    .flatMap(childrenOf)
    .filter(({ tagName }) => tagName === 'tr')
    .map((row) => childrenOf(row).filter(({ tagName }) => tagName === 'td' || tagName === 'th'))
  if (isLayout(table, rows)) return false
  checkLimit('tableRows', rows.length, 'rows in a table')
  for (const child of childrenOf(table)) if (child.tagName === 'caption') reading.read(child, context)

  /** For each column, the first row that no cell from above reaches into. */
  const freeFrom: number[] = []
  const grid = rows.map((cells, index) => {
    const row: Cell[] = []
    for (const cell of cells) {
      while ((freeFrom[row.length] ?? 0) > index) row.push(EMPTY_CELL)
      const [across, down] = [numberOf(cell, 'colspan') || 1, numberOf(cell, 'rowspan') || 1]
      if (across > 1 || down > 1) reading.losses.add(MERGED_CELLS)
      // Pages write a huge colspan to mean "the whole row".
      const columns = cells.length === 1 && row.length === 0 && down === 1 ? 1 : across
      checkLimit('tableColumns', row.length + columns, 'columns in a table')
      for (let part = 0; part < columns; part++) {
        freeFrom[row.length] = index + down
        row.push(part === 0 ? readCell(cell, context, reading) : EMPTY_CELL)
      }
    }
    return row
  })
  addTable(
    reading.flow.settle(),
    grid.filter((row) => row.length > 0),
    context.frames,
  )
  return true
}
