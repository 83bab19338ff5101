import {
  Paragraph,
  ShadingType,
  Table,
  TableCell,
  TableRow,
  WidthType,
  XmlComponent,
  type IContext,
  type IXmlableObject,
} from 'docx'
import { cellsOf, textOf } from '../../model/inline.ts'
import { isRightToLeft } from '../direction.ts'
import { blockEndOf, type WordBlock } from './marked.ts'
import { inlineChildren, revisionOptions } from './write-runs.ts'
import { RULE, TEXT_WIDTH } from './write-styles.ts'
import type { Writing } from './writing.ts'

const [NARROWEST, WIDEST] = [8, 50]

/** The library searches the whole body for each table's width, which is quadratic. Ours state their widths. */
class SizedTable extends Table {
  override prepForXml(context: IContext): IXmlableObject | undefined {
    return XmlComponent.prototype.prepForXml.call(this, context)
  }
}

/** A table whose first row is a header that repeats on each page. Columns share the width by their longest text. */
export function writeTable(blocks: readonly WordBlock[], indent: number, writing: Writing): Table {
  const grid = blocks.map(({ runs }) => cellsOf(runs))
  const weights: number[] = []
  for (const cells of grid) {
    cells.forEach((cell, column) => {
      weights[column] = Math.min(Math.max(weights[column] ?? NARROWEST, textOf(cell).length + 2), WIDEST)
    })
  }
  const room = TEXT_WIDTH - indent
  const total = weights.reduce((sum, weight) => sum + weight)
  const columnWidths = weights.map((weight) => Math.floor((room * weight) / total))

  const rows = grid.map((cells, row) => {
    const children = columnWidths.map((width, column) => {
      const runs = cells[column] ?? []
      const paragraph = new Paragraph({
        style: row === 0 ? 'TableHeading' : 'TableContents',
        alignment: blocks[0]!.align?.[column] ?? undefined,
        bidirectional: isRightToLeft(textOf(runs)) || undefined,
        children: inlineChildren(runs, writing, width * 0.9),
      })
      return new TableCell({
        children: [paragraph],
        shading: row === 0 ? { type: ShadingType.CLEAR, fill: 'F3F4F6' } : undefined,
      })
    })
    return new TableRow({
      children,
      tableHeader: row === 0 || undefined,
      ...revisionOptions(blockEndOf(blocks[row]!), writing),
    })
  })
  return new SizedTable({
    rows,
    columnWidths,
    width: { size: room, type: WidthType.DXA },
    indent: { size: indent, type: WidthType.DXA },
    margins: { left: 100, right: 100 },
    borders: { top: RULE, bottom: RULE, left: RULE, right: RULE, insideHorizontal: RULE, insideVertical: RULE },
    visuallyRightToLeft: isRightToLeft(textOf(blocks[0]!.runs)) || undefined,
  })
}
