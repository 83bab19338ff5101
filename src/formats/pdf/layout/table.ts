import type { Align } from '../../../model/block.ts'
import { cellsOf, textOf } from '../../../model/inline.ts'
import { isRightToLeft } from '../../direction.ts'
import type { PrintBlock } from '../job.ts'
import { breakLines, measure } from '../text/lines.ts'
import { piecesOf, type Piece } from '../text/pieces.ts'
import type { Tag } from '../text/style.ts'
import { KEEP, type Area, type Context, type Flow, type Strip, type TextItem } from './flow.ts'
import { spansOf } from './inline.ts'
import { leadingFor, setLine, type SetLine } from './paragraph.ts'
import { COLORS, LEADING } from './theme.ts'

/** Lengths are in em. */
const SIZE = { usual: 0.91, least: 0.68 }
const PADDING = { across: 0.7, down: 0.5 }
/** A longer word, such as an address, may be broken rather than widen its column. */
const LONGEST_WHOLE_WORD = { usual: 13, least: 7 }
/** A table that wants this share of the width takes all of it. */
const FILLS_WIDTH = 0.55
/** In points. A taller header is not repeated, and a taller row may be split by a page break. */
const SHORT_ROW = 100

interface Cell {
  pieces: Piece[]
  rtl: boolean
  leading: number
  tag: Tag
}

interface Column {
  index: number
  align: Align
  least: number
  most: number
}

interface Grid {
  size: number
  cells: Cell[][]
  columns: Column[]
}

const sum = (columns: readonly Column[], key: 'least' | 'most'): number =>
  columns.reduce((total, column) => total + column[key], 0)

function gridOf(context: Context, rows: readonly PrintBlock[], area: Area, size: number, wholeWord: number): Grid {
  const texts = rows.map(({ runs }) => cellsOf(runs))
  const length = texts.reduce((most, row) => Math.max(most, row.length), 0)
  const columns = Array.from({ length }, (_, index): Column => ({
    index,
    align: rows[0]!.align?.[index] ?? null,
    least: 0,
    most: 0,
  }))
  const padding = 2 * PADDING.across * size
  const cells = texts.map((row, rowIndex) =>
    columns.map((column): Cell => {
      const runs = row[column.index] ?? []
      const text = textOf(runs)
      const [rtl, tag] = [isRightToLeft(text) ?? area.rtl, { role: rowIndex === 0 ? 'TH' : 'TD' }]
      const spans = spansOf(context, runs, { size, color: area.color, bold: rowIndex === 0, tag })
      const pieces = piecesOf(spans, rtl)
      const { least, most } = measure(pieces)
      column.least = Math.max(column.least, Math.min(Math.max(least, size), wholeWord * size) + padding)
      column.most = Math.max(column.most, column.least, most + padding)
      // An empty cell still needs something to carry its tag.
      if (pieces.length === 0)
        pieces.push(
          ...piecesOf(spansOf(context, [{ text: '\u00A0', marks: {} }], { size, color: area.color, tag }), rtl),
        )
      return { pieces, rtl, leading: leadingFor(text, LEADING.cell), tag }
    }),
  )
  return { size, cells, columns }
}

/** A wide table first gets smaller type, and then has its long words broken. */
function fittedGrid(context: Context, rows: readonly PrintBlock[], area: Area): Grid {
  const excessOf = ({ columns }: Grid): number => sum(columns, 'least') / (area.right - area.left)
  const usual = gridOf(context, rows, area, area.size * SIZE.usual, LONGEST_WHOLE_WORD.usual)
  if (excessOf(usual) <= 1) return usual
  const again = { ...context, report: () => {} }
  const size = Math.max(usual.size / excessOf(usual) - 0.01, area.size * SIZE.least)
  const small = gridOf(again, rows, area, size, LONGEST_WHOLE_WORD.usual)
  return excessOf(small) <= 1 ? small : gridOf(again, rows, area, size, LONGEST_WHOLE_WORD.least)
}

/** Columns that cannot fit side by side are printed as several tables, one below the other. */
function bandsOf(columns: readonly Column[], width: number): Column[][] {
  const bands: Column[][] = [[]]
  for (const column of columns) {
    const band = bands.at(-1)!
    if (band.length > 0 && sum(band, 'least') + column.least > width) bands.push([column])
    else band.push(column)
  }
  return bands
}

/** Short columns get all that they want. Long ones share the rest, the longer getting more. */
function widthsOf(columns: readonly Column[], width: number): number[] {
  const [least, most] = [sum(columns, 'least'), sum(columns, 'most')]
  if (least >= width) return columns.map((column) => (column.least * width) / least)
  if (most <= width) return columns.map((column) => column.most * (most > width * FILLS_WIDTH ? width / most : 1.15))
  const at = (level: number): number[] =>
    columns.map((column) => Math.min(column.most, Math.max(column.least, level * Math.sqrt(column.most))))
  let [low, high] = [0, width]
  while (high - low > 0.001) {
    const middle = (low + high) / 2
    if (at(middle).reduce((total, each) => total + each) > width) high = middle
    else low = middle
  }
  return at(low)
}

/** Cuts a row into slices, each as tall as the tallest next line of any cell. */
function slicesOf(cells: readonly SetLine[][]): { height: number; items: TextItem[] }[] {
  const next = cells.map(() => 0)
  const slices = []
  while (cells.some((lines, column) => next[column]! < lines.length)) {
    const height = Math.max(...cells.map((lines, column) => lines[next[column]!]?.height ?? 0))
    const items: TextItem[] = []
    cells.forEach((lines, column) => {
      for (let top = 0, line; (line = lines[next[column]!]) && top + line.height <= height; top += line.height) {
        items.push({ line: line.line, x: line.x, y: top + line.y, column })
        next[column]!++
      }
    })
    slices.push({ height, items })
  }
  return slices
}

function addBand(flow: Flow, { size, cells }: Grid, columns: readonly Column[], area: Area): void {
  const widths = widthsOf(columns, area.right - area.left)
  const width = widths.reduce((total, each) => total + each)
  const x = area.rtl ? area.right - width : area.left
  let before = 0
  const boxes = widths.map((each) => {
    const left = area.rtl ? x + width - before - each : x + before
    before += each
    return { left: left + PADDING.across * size, right: left + each - PADDING.across * size }
  })
  const table = { role: 'Table', parent: area.tag }
  const padding = PADDING.down * size
  let header: Strip[] | undefined

  flow.space(area.gap + 4)
  cells.forEach((all, rowIndex) => {
    const row = { role: 'TR', parent: table }
    const lines = columns.map(({ index, align }, position) => {
      const [{ pieces, rtl, leading, tag }, box] = [all[index]!, boxes[position]!]
      tag.parent = row
      const setting = { ...box, size, leading, align: align ?? (rtl ? 'right' : 'left') }
      return breakLines(pieces, box.right - box.left).map((line) => setLine(line, setting))
    })
    const slices = slicesOf(lines)
    const isShort = slices.reduce((total, { height }) => total + height, 0) <= SHORT_ROW
    if (rowIndex === cells.length - 1 && rowIndex > 0) flow.keep(KEEP.ifShort)
    const strips = slices.map(({ height, items }, index) => {
      const [isFirst, isLast] = [index === 0, index === slices.length - 1]
      if (!isFirst && (isShort || index === 1 || isLast)) flow.keep(KEEP.always)
      if (isFirst) for (const item of items) item.y += padding
      const strip = flow.add(height + (isFirst ? padding : 0) + (isLast ? padding : 0), items)
      strip.rules = rowIndex === 0 ? [{ x, y: 0, width, height: strip.height + 0.3, color: COLORS.tint }] : []
      if (isLast)
        strip.rules.push({ x, y: strip.height - 0.5, width, height: 0.5, color: rowIndex ? COLORS.rule : COLORS.faint })
      return Object.assign(strip, { row, header })
    })
    if (rowIndex > 0) return
    if (isShort) header = strips
    if (cells.length > 1) flow.keep(KEEP.always)
  })
  flow.space(area.gap + 4)
}

/** Adds a table, in smaller type if it is wide. Its first row is the header, and is repeated on each page. */
export function addTable(flow: Flow, rows: readonly PrintBlock[], area: Area): void {
  const { context } = flow
  const width = area.right - area.left
  const grid = fittedGrid(context, rows, area)
  const bands = bandsOf(grid.columns, width)
  if (bands.length > 1) context.report('A table too wide for the page is printed in parts, one below the other')
  for (const band of bands) addBand(flow, grid, band, area)
}
