import { ownType, type BlockId, type BlockShape } from '../../model/block.ts'
import { CELL } from '../../model/inline.ts'
import type { StetDocument } from '../document.ts'
import { CUT, type StoredShape } from '../layout.ts'
import { piecesFrom } from '../piece-order.ts'
import type { Piece } from '../strand.ts'
import type { Writer } from '../writer.ts'

const RESERVED = new RegExp(`[${CUT}${CELL}]`, 'g')

/** Text as it can be stored: no reserved characters, and no half of a surrogate pair. */
export const storable = (text: string): string => text.toWellFormed().replace(RESERVED, '\uFFFD')

export function storedShape(shape: BlockShape): StoredShape {
  return { ...ownType(shape), path: shape.path.length > 0 ? shape.path : undefined, table: shape.table }
}

export function piecesOf(doc: StetDocument, id: BlockId): Piece[] {
  const head = doc.index.head(id)
  if (!head) throw new RangeError(`There is no block ${id}.`)
  return piecesFrom(head)
}

export function dropLapsedJoin(writer: Writer, head: Piece | undefined): void {
  if (head?.join && head.place === 'head') writer.override(head, 'join', undefined)
}

/** Editing a block accepts it as it is shown, so what is left of a lost race is cleared first. */
export function claim(writer: Writer, pieces: readonly Piece[]): void {
  dropLapsedJoin(writer, pieces[0])
  for (const piece of pieces) if (piece.hidden) writer.override(piece, 'hidden', false)
}
