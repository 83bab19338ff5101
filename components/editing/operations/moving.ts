/** What a drag handle picks up, where that may land, and what landing does. */
import { moveBlocks, reshape } from '../../../src/document/commands/blocks.ts'
import { rowsOf } from '../../../src/document/commands/tables.ts'
import type { StetDocument } from '../../../src/document/document.ts'
import { containerFrom, sharedAbove } from '../../../src/editor/actions/blocks.ts'
import type { BlockId } from '../../../src/model/block.ts'
import { continuing } from '../../../src/model/nesting.ts'
import { rowBeside } from './tables.ts'

/** A gap between blocks: after this one, or with null at the top. */
export type Gap = BlockId | null

/** Rows below a table's header, and nothing else. */
function areBodyRows(doc: StetDocument, ids: readonly BlockId[]): boolean {
  return rowBeside(doc, ids[0]!, 'above') !== undefined && ids.slice(0, -1).every((id) => rowBeside(doc, id, 'below'))
}

const outerDepth = (doc: StetDocument, ids: readonly BlockId[]): number =>
  ids.reduce((least, id) => Math.min(least, sharedAbove(doc, id)), Infinity)

/**
 * Adjacent blocks with all that belongs to them: the rest of a list item, quote or footnote that they open, and the
 * rest of a table, unless they are only rows of its body.
 */
export function wholeUnits(doc: StetDocument, ids: readonly BlockId[]): BlockId[] {
  if (areBodyRows(doc, ids)) return [...ids]
  const tableEnd = (id: BlockId, end: 0 | -1): BlockId =>
    doc.shape(id)!.type === 'row' ? rowsOf(doc, id).at(end)! : id
  const first = tableEnd(ids[0]!, 0)
  const last = containerFrom(doc, tableEnd(ids.at(-1)!, -1), outerDepth(doc, [first, ...ids])).at(-1)!
  return doc.ids(doc.rankOf(first), doc.rankOf(last) + 1)
}

/** Returns a function that gives the nearest gap that these blocks may go into, and how deeply nested they would be. */
export function landingFor(doc: StetDocument, ids: readonly BlockId[]): (gap: Gap) => { after: Gap; depth: number } {
  const [own, staysInTable, moved] = [outerDepth(doc, ids), areBodyRows(doc, ids), new Set<Gap>(ids)]
  let rows: BlockId[] = []
  const tableOf = (row: BlockId): BlockId[] => (rows.includes(row) ? rows : (rows = rowsOf(doc, row)))
  const allowed = (gap: Gap): Gap => {
    const rank = gap === null ? -1 : doc.rankOf(gap)
    if (staysInTable) {
      const table = tableOf(ids[0]!)
      return table[Math.min(Math.max(rank - doc.rankOf(table[0]!), 0), table.length - 1)]!
    }
    if (gap === null || !rowBeside(doc, gap, 'below')) return gap
    const table = tableOf(gap)
    return table.indexOf(gap) + 1 < table.length / 2 ? (doc.before(table[0]!) ?? null) : table.at(-1)!
  }
  return (gap) => {
    const [after, home] = [allowed(gap), doc.before(ids[0]!) ?? null]
    if (after === home || moved.has(after)) return { after: home, depth: own }
    if (after === null) return { after, depth: 0 }
    // They never cut a container in two, and stay nested beside blocks that are nested as deeply.
    const next = doc.after(after)
    const inside = next === undefined ? 0 : sharedAbove(doc, next)
    return { after, depth: Math.max(inside, sharedAbove(doc, after) >= own ? own : 0) }
  }
}

/** Moves blocks to the nearest gap that takes them, out of their old containers and into those around the gap. */
export function dropBlocks(doc: StetDocument, ids: readonly BlockId[], gap: Gap): void {
  const { after, depth } = landingFor(doc, ids)(gap)
  if (after === (doc.before(ids[0]!) ?? null)) return
  const own = outerDepth(doc, ids)
  const outer = after === null ? [] : continuing(doc.shape(after)!.path.slice(0, depth))
  doc.change(() => {
    moveBlocks(doc, ids, after)
    reshape(doc, ids, ({ path }) => ({ path: [...outer, ...path.slice(own)] }))
  })
}
