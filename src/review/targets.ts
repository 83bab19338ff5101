/** From places in the present document to stored targets, and back. */
import { anchorOn, blocksIn, hasArrived, locate, rangesOf, spotAt, type Spot } from '../document/anchors.ts'
import type { StetDocument } from '../document/document.ts'
import { paragraph, shapeOf, type BlockContent, type BlockId } from '../model/block.ts'
import { CELL, sliceRuns, textOf } from '../model/inline.ts'
import { Refusal } from '../model/limits.ts'
import { rangeIn, type Point, type Range } from '../model/range.ts'
import type { Target } from './stored.ts'

export function checkBlock(doc: StetDocument, id: BlockId): void {
  if (!doc.has(id)) throw new Refusal(`There is no block ${id}.`)
}

export const wholeOf = (doc: StetDocument, id: BlockId): Range => rangeIn(id, 0, doc.text(id).length)

export const endSpotOf = (doc: StetDocument, id: BlockId): Spot => spotAt(doc, doc.endOf(id))

export function targetOn(doc: StetDocument, on: BlockId | Range): Target {
  if (typeof on === 'string') return { ...targetOn(doc, wholeOf(doc, on)), block: on }
  const { from, to } = on
  for (const { block, offset } of [from, to]) {
    checkBlock(doc, block)
    if (!(offset >= 0 && offset <= doc.text(block).length)) throw new Refusal(`Block ${block} has no offset ${offset}.`)
  }
  if (doc.compare(from, to) > 0) throw new Refusal('The range ends before it starts.')
  return { text: anchorOn(doc, on), spot: spotAt(doc, from), ...(from.block !== to.block && { end: spotAt(doc, to) }) }
}

/** The part of a range that lies in each of its blocks. */
export function rangesIn(doc: StetDocument, range: Range): Range[] {
  const { from, to } = range
  return blocksIn(doc, range).map((id) =>
    rangeIn(id, id === from.block ? from.offset : 0, id === to.block ? to.offset : doc.text(id).length),
  )
}

/** A block with its shape, or the text of a range as a paragraph for each of its blocks. */
export function contentOf(doc: StetDocument, on: BlockId | Range): BlockContent[] {
  if (typeof on === 'string') return [{ ...shapeOf(doc.block(on)!), runs: doc.block(on)!.runs }]
  return rangesIn(doc, on).map(({ from, to }) =>
    paragraph(sliceRuns(doc.block(from.block)!.runs, from.offset, to.offset)),
  )
}

const textIn = (doc: StetDocument, { from, to }: Range): string => doc.text(from.block).slice(from.offset, to.offset)

/** What is left of a target. */
export interface Remains {
  ranges: Range[]
  point: Point
  /** Some of its characters have not reached this replica yet. */
  awaited: boolean
}

export function remainsOf(doc: StetDocument, { text, spot }: Target): Remains {
  const ranges = rangesOf(doc, text)
  const place = ranges[0]?.from ?? locate(doc, spot)
  const { block, offset } = place ?? doc.start
  return { ranges, point: { block, offset }, awaited: !place || !hasArrived(doc, text) }
}

/** The block that a whole-block target stands for, if it still has this text. Cut and paste give it a new id. */
export function intactBlock(
  doc: StetDocument,
  { block }: Target,
  { ranges }: Remains,
  text: string,
): BlockId | undefined {
  return [block, ranges[0]?.from.block].find((id) => id !== undefined && doc.has(id) && doc.text(id) === text)
}

/** Cell separators are not characters, so an anchor lacks those at its edges. */
function cellsAround(text: string): [before: number, after: number] {
  const cells = text.split(CELL)
  const [first, last] = [cells.findIndex(Boolean), cells.findLastIndex(Boolean)]
  return first < 0 ? [0, 0] : [first, cells.length - 1 - last]
}

/** The range that a target covers, if it still reads as `was`. */
export function intactRange(
  doc: StetDocument,
  { spot, end }: Target,
  { ranges }: Remains,
  was: readonly BlockContent[],
): Range | undefined {
  const texts = was.map(({ runs }) => textOf(runs))
  const [first, last] = [texts[0]!, texts.at(-1)!]
  const hasCharacters = (text: string): boolean => text.replaceAll(CELL, '') !== ''
  const shifted = (point: Point | undefined, by: number): Point | undefined =>
    point && { block: point.block, offset: point.offset + by }
  const living = (own: Spot): Point | undefined => {
    const place = locate(doc, own)
    return place?.gone ? undefined : place
  }

  const from = hasCharacters(first) ? shifted(ranges[0]?.from, -cellsAround(first)[0]) : living(spot)
  const to = hasCharacters(last)
    ? shifted(ranges.at(-1)?.to, cellsAround(last)[1])
    : end
      ? living(end)
      : shifted(from, last.length)
  if (!from || !to || from.offset < 0) return undefined
  if (texts.length === 1 ? from.block !== to.block : doc.rankOf(to.block) - doc.rankOf(from.block) !== texts.length - 1)
    return undefined
  // A range that starts with a paragraph break starts there still, whatever has been typed before the break.
  const range = { from: end && first === '' ? doc.endOf(from.block) : from, to }
  return rangesIn(doc, range).every((part, at) => textIn(doc, part) === texts[at]) ? range : undefined
}
