import type { BlockContent, BlockId } from '../../model/block.ts'
import { cellsOf, NO_MARKS, type Run } from '../../model/inline.ts'
import { checkLimit } from '../../model/limits.ts'
import { continuesTable } from '../../model/nesting.ts'
import type { Column } from '../columns.ts'
import type { StetDocument } from '../document.ts'
import { slotKey, type Keyed } from '../keys.ts'
import { BLOCKS_PER_STRAND, CUT, type SeedNote } from '../layout.ts'
import type { StoredRun, Writer } from '../writer.ts'
import { piecesOf, storable, storedShape } from './editing.ts'

function checkLimits(doc: StetDocument, blocks: readonly BlockContent[]): void {
  checkLimit('blocks', doc.count + blocks.length, 'blocks')
  for (const { path, runs, align } of blocks) {
    let length = 0
    for (const { text } of runs) length += text.length
    checkLimit('blockCharacters', length, 'characters in one block')
    checkLimit('nesting', path.length, 'levels of nesting')
    if (align) checkLimit('tableColumns', align.length, 'columns in a table')
  }
}

/** Cells beyond the last column go into it, after a space. */
function rowRuns(runs: readonly Run[], columns: readonly Column[]): StoredRun[] {
  return cellsOf(runs).flatMap((content, index) => {
    const cell = (columns[index] ?? columns.at(-1)!).id
    const spaced =
      index >= columns.length && content.length > 0 ? [{ text: ' ', marks: NO_MARKS }, ...content] : content
    return spaced.map(({ text, marks }) => ({ text, marks: { ...marks, cell } }))
  })
}

/** The table that each row goes into: a neighbour's if the row names it and lies next to it, else a new one. */
function tablesFor(
  writer: Writer,
  blocks: readonly BlockContent[],
  above?: string,
  below?: string,
): (string | undefined)[] {
  const tables: (string | undefined)[] = []
  const lastTableStart = blocks.findLastIndex((block, at) => !continuesTable(blocks[at - 1], block))
  blocks.forEach((block, at) => {
    const joins = (at === 0 && block.table === above) || (at === lastTableStart && block.table === below)
    if (block.type !== 'row') tables.push(undefined)
    else if (continuesTable(blocks[at - 1], block)) tables.push(tables.at(-1))
    else tables.push((joins && block.table) || writer.foundTable(block.align ?? cellsOf(block.runs).map(() => null)))
  })
  return tables
}

/** Inserts blocks after `after` (null: at the top) and returns their ids. */
export function insertBlocks(doc: StetDocument, after: BlockId | null, blocks: readonly BlockContent[]): BlockId[] {
  checkLimits(doc, blocks)
  const last = after === null ? undefined : piecesOf(doc, after).at(-1)
  const right = last ? last.next : doc.index.headAt(0)
  return doc.change((writer) => {
    const tables = tablesFor(writer, blocks, last?.shape.table, right?.shape.table)
    const ids: BlockId[] = []
    let left: Keyed | undefined = last
    while (ids.length < blocks.length) {
      const seed: SeedNote = { key: writer.keys.place(left, right), shapes: [], blocks: [] }
      const shapes = new Map<string, number>()
      const runs: StoredRun[] = []
      for (const block of blocks.slice(ids.length, ids.length + BLOCKS_PER_STRAND)) {
        const table = tables[ids.length + seed.blocks.length]
        const shape = { ...storedShape(block), table }
        const name = JSON.stringify(shape)
        if (!shapes.has(name)) shapes.set(name, seed.shapes.push(shape) - 1)
        seed.blocks.push(shapes.get(name)!)
        runs.push({ text: CUT, marks: NO_MARKS })
        for (const { text, marks } of table ? rowRuns(block.runs, doc.index.columns.of(table)) : block.runs) {
          runs.push({ text: storable(text), marks })
        }
      }
      ids.push(...writer.found(seed, runs))
      left = { key: slotKey(seed.key, seed.blocks.length - 1) }
    }
    return ids
  })
}
