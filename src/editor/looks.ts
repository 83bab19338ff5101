import type { StetDocument } from '../document/document.ts'
import { isListItem, type BlockId, type BlockShape } from '../model/block.ts'
import { CELL } from '../model/inline.ts'
import { continuesList, continuesTable, sharedDepth } from '../model/nesting.ts'

/** What drawing a block needs to know of its neighbours. */
export interface Look {
  /** The containers from this depth on start at the block. */
  opensFrom: number
  /** The containers from this depth on end at the block. */
  closesFrom: number
  /** For each container that is a numbered item and starts here. */
  numbers: (number | undefined)[]
  /** The block starts a list, or ends one, that is in no other. */
  list?: { first: boolean; last: boolean }
  row?: { first: boolean; last: boolean; widths: readonly number[] }
}

const SAMPLED_ROWS = 24
const PLAIN: Look = { opensFrom: 0, closesFrom: 0, numbers: [] }

const isSameList = (a: BlockShape | undefined, b: BlockShape | undefined): boolean =>
  b !== undefined && isListItem(b.path[0]) && (sharedDepth(a, b) > 0 || continuesList(a, b, 0))

/** Works looks out for one document. */
export class Looks {
  /** Widths are kept for as long as a table's columns stay, so that typing never makes it jump. */
  #widths = new Map<string, number[]>()

  constructor(private doc: StetDocument) {}

  of(ids: readonly BlockId[]): Map<BlockId, Look> {
    const { doc } = this
    // The document's last block is always drawn. Far from the screen, its number is not worth counting a list for.
    const unseen = ids.length > 1 && doc.before(ids.at(-1)!) !== ids.at(-2) ? ids.at(-1) : undefined
    const shapeOf = (id: BlockId | undefined) => (id === undefined ? undefined : doc.shape(id))
    return new Map(
      ids.map((id) => {
        const shape = doc.shape(id)!
        if (shape.path.length === 0 && shape.type !== 'row') return [id, PLAIN]
        const [previous, next] = [shapeOf(doc.before(id)), shapeOf(doc.after(id))]
        const opensFrom = sharedDepth(previous, shape)
        const numbers = shape.path.map(({ kind }, depth) =>
          kind === 'ordered' && depth >= opensFrom && id !== unseen ? doc.numbering.of(id, depth) : undefined,
        )
        const look: Look = { opensFrom, closesFrom: next ? sharedDepth(shape, next) : 0, numbers }
        if (isListItem(shape.path[0]))
          look.list = { first: !isSameList(previous, shape), last: !isSameList(shape, next) }
        if (shape.type !== 'row') return [id, look]
        const [first, last] = [!continuesTable(previous, shape), !next || !continuesTable(shape, next)]
        return [id, { ...look, row: { first, last, widths: this.#widthsOf(id) } }]
      }),
    )
  }

  #widthsOf(row: BlockId): number[] {
    const { doc } = this
    const { table } = doc.shape(row)!
    const columns = doc.index.columns.of(table)
    const name = `${table}/${columns.map(({ id }) => id).join()}`
    if (!this.#widths.has(name)) {
      const rank = doc.rankOf(row)
      const rows = doc.ids(rank, rank + SAMPLED_ROWS).filter((id) => doc.shape(id)!.table === table)
      const lengths = rows.map((id) =>
        doc
          .text(id)
          .split(CELL)
          .map(({ length }) => length),
      )
      const widest = columns.map((_, at) => Math.max(...lengths.map((cells) => cells[at]!)) || 12)
      this.#widths.set(
        name,
        widest.map((length) => Math.round(Math.min(length + 4, 80) ** 0.75)),
      )
    }
    return this.#widths.get(name)!
  }
}
