import { isListItem, isSource, type Align, type BlockContent } from '../model/block.ts'
import { CELL, concatRuns, joinCells, plain, type Run } from '../model/inline.ts'
import { checkLimit } from '../model/limits.ts'
import { continuesList } from '../model/nesting.ts'
import type { Builder, Frame } from './builder.ts'
import type { Losses } from './losses.ts'

export interface Cell {
  runs: readonly Run[]
  align: Align
}

export const EMPTY_CELL: Cell = { runs: [], align: null }
export const MERGED_CELLS = 'Merged table cells were split, with their text in the first cell'

/** Blocks as the text of one cell: a line for each, with list markers written out. */
export function cellText(blocks: readonly BlockContent[], losses: Losses): Run[] {
  if (blocks.some(({ type, path }) => type !== 'paragraph' || path.length > 0)) {
    losses.add('A list, heading, table or other block inside a table cell became lines of text')
  }
  const numbers: number[] = []
  const lines = blocks.flatMap((block, index) => {
    const depth = block.path.length - 1
    const item = block.path[depth]
    let marker = ''
    if (item?.starts && isListItem(item)) {
      numbers[depth] = continuesList(blocks[index - 1], block, depth) ? (numbers[depth] ?? 1) + 1 : (item.start ?? 1)
      marker = item.kind === 'ordered' ? `${numbers[depth]}. ` : '• '
      if (item.checked !== undefined) marker = item.checked ? '☑ ' : '☐ '
    }
    const runs = block.runs.map(({ text, marks }): Run => {
      if (!isSource(block)) return { text: text.replaceAll(CELL, '\t'), marks }
      return { text, marks: { ...marks, [block.type === 'math' ? 'math' : 'code']: true } }
    })
    return [...plain((index > 0 ? '\n' : '') + marker), ...runs]
  })
  return concatRuns(lines)
}

/** Adds a table, padding short rows. A column is aligned if all of its cells below the header that hold text agree. */
export function addTable(builder: Builder, rows: readonly (readonly Cell[])[], frames: readonly Frame[]): void {
  checkLimit('tableRows', rows.length, 'rows in a table')
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0)
  checkLimit('tableColumns', width, 'columns in a table')
  if (width === 0) return
  const align = Array.from({ length: width }, (_, column) => {
    const cells = rows.map((row) => row[column] ?? EMPTY_CELL)
    const found = new Set(cells.filter((cell, row) => row > 0 && cell.runs.length > 0).map((cell) => cell.align))
    return found.size > 1 ? null : found.size === 1 ? [...found][0]! : cells[0]!.align
  })
  const table = `t${builder.blocks.length.toString(36)}`
  for (const row of rows) {
    builder.add(
      { type: 'row', table, align, runs: joinCells(align.map((_, column) => row[column]?.runs ?? [])) },
      frames,
    )
  }
}
