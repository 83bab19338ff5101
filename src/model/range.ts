import type { BlockId } from './block.ts'

/** A place in a block's text. */
export interface Point {
  block: BlockId
  offset: number
}

/** A stretch of the document; `from` never lies after `to`. */
export interface Range {
  from: Point
  to: Point
}

export function samePoint(a: Point, b: Point): boolean {
  return a.block === b.block && a.offset === b.offset
}

export function isEmpty({ from, to }: Range): boolean {
  return samePoint(from, to)
}

/** A range within one block. */
export function rangeIn(block: BlockId, from: number, to = from): Range {
  return { from: { block, offset: from }, to: { block, offset: to } }
}

/** A selection runs from where it began to where the caret is. */
export interface Selection {
  anchor: Point
  head: Point
}
