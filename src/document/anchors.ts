/** Places and stretches of text that stay on their characters through every edit, undo and reload. They are JSON. */
import type { BlockId } from '../model/block.ts'
import { rangeIn, type Point, type Range } from '../model/range.ts'
import { cellIndex, partsBetween, type BlockText, type Part } from './block-text.ts'
import { charsBackFrom, stretchesOf } from './characters.ts'
import type { StetDocument } from './document.ts'
import { survivorsOf } from './heirs.ts'
import { overlaps, spanOf, STARTER_ID, type Char, type Span } from './layout.ts'
import { headOf, piecesFrom } from './piece-order.ts'
import type { Piece, Strand } from './strand.ts'
import type { Bequest } from './writer.ts'

/** The place just after a character or a block's cut. In a row, `cell` is the column. */
export type Spot = readonly [client: number, clock: number, cell?: string]

/** Exactly these characters. */
export type TextAnchor = readonly Span[]

/** A block's characters. Throws if there is no such block. */
export function textOfBlock(doc: StetDocument, id: BlockId): BlockText {
  const head = doc.index.head(id)
  if (!head) throw new RangeError(`There is no block ${id}.`)
  return doc.index.text(head)
}

/** What new text at an offset is written after. On a seam between pieces, the earlier piece wins. */
export function insertionAt(text: BlockText, offset: number): { piece: Piece; after?: Char; cell?: string } {
  const cell = text.cells.find(({ from, to }) => from <= offset && offset <= to)
  if (!cell) throw new RangeError(`Block ${text.head.id} has no offset ${offset}.`)
  const [before] = offset > cell.from ? partsBetween(text, offset - 1, offset) : []
  return {
    piece: before?.piece ?? text.head,
    after: before ?? (text.head.clock < 0 ? undefined : text.head),
    cell: cell.id,
  }
}

export function blocksIn(doc: StetDocument, { from, to }: Range): BlockId[] {
  return from.block === to.block ? [from.block] : doc.ids(doc.rankOf(from.block), doc.rankOf(to.block) + 1)
}

export function partsIn(doc: StetDocument, range: Range): Part[] {
  const { from, to } = range
  return blocksIn(doc, range).flatMap((id) =>
    partsBetween(textOfBlock(doc, id), id === from.block ? from.offset : 0, id === to.block ? to.offset : Infinity),
  )
}

export function spotAt(doc: StetDocument, { block, offset }: Point): Spot {
  const text = textOfBlock(doc, block)
  const { after = { client: 0, clock: -1 }, cell } = insertionAt(text, Math.min(offset, text.length))
  return cell === undefined ? [after.client, after.clock] : [after.client, after.clock, cell]
}

const holds = ({ client, clock, text }: Char & { text: string }, char: Char): boolean =>
  client === char.client && clock <= char.clock && char.clock < clock + text.length

/** Where a spot is. `gone` says that its block was deleted, and the point is then the nearest one that is left. */
export type Place = Point & { gone?: true }

function startOfPiece(doc: StetDocument, piece: Piece, cell: string | undefined): Place {
  if (piece.place === 'none') {
    const previous = doc.idAt(doc.index.rankOf(piece) - 1)
    return { ...(previous ? doc.endOf(previous) : doc.start), gone: true }
  }
  const text = doc.index.text(headOf(piece))
  const earlier = new Set(piecesFrom(text.head).filter(({ key }) => key < piece.key))
  const last = text.parts.findLast((part) => earlier.has(part.piece))
  return {
    block: text.head.id,
    offset: last ? last.offset + last.text.length : text.cells[cellIndex(text.cells, { cell })]!.from,
  }
}

/** Undefined while the spot's character has not arrived from another replica. */
export function locate(doc: StetDocument, [client, clock, cell]: Spot): Place | undefined {
  const starter = doc.index.piece(STARTER_ID)!
  if (clock < 0) return startOfPiece(doc, starter, cell)
  const stretch =
    survivorsOf(doc.ydoc, doc.index, [client, clock, 1])[0] ?? stretchesOf(doc.ydoc, [client, clock, 1])[0]
  const strand = stretch && doc.index.strandOf(stretch.strand)
  if (!strand) return undefined
  const texts = new Map<Piece, BlockText>()
  for (const char of charsBackFrom(doc.ydoc, { client: stretch.span[0], clock: stretch.span[1] })) {
    for (const piece of strand.pieces) {
      if (piece.client === char.client && piece.clock === char.clock) return startOfPiece(doc, piece, cell)
      if (!piece.segments.some((segment) => holds(segment, char))) continue
      if (!texts.has(piece)) texts.set(piece, doc.index.text(headOf(piece)))
      const { head, parts, cells } = texts.get(piece)!
      const part = parts.find((candidate) => holds(candidate, char))!
      const inCell = stretch.text !== undefined || cellIndex(cells, part.marks) === cellIndex(cells, { cell })
      if (inCell) return { block: head.id, offset: part.offset + char.clock - part.clock + 1 }
    }
  }
  return startOfPiece(doc, starter, cell)
}

export function anchorOn(doc: StetDocument, range: Range): TextAnchor {
  const spans: [number, number, number][] = []
  for (const part of partsIn(doc, range)) {
    const last = spans.at(-1)
    if (last?.[0] === part.client && last[1] + last[2] === part.clock) last[2] += part.text.length
    else spans.push([...spanOf(part)])
  }
  return spans
}

/**
 * Where an anchor's characters are now: for each block that has some, the range from the first to the last, in
 * document order. Empty when they are all deleted.
 */
export function rangesOf(doc: StetDocument, anchor: TextAnchor): Range[] {
  doc.index.settle()
  const spansByStrand = new Map<Strand, Span[]>()
  for (const { strand: text, span } of anchor.flatMap((own) => survivorsOf(doc.ydoc, doc.index, own))) {
    const strand = doc.index.strandOf(text)
    if (!strand) continue
    if (!spansByStrand.has(strand)) spansByStrand.set(strand, [])
    spansByStrand.get(strand)!.push(span)
  }
  const extents = new Map<Piece, [from: number, to: number]>()
  for (const [strand, spans] of spansByStrand) {
    for (const piece of strand.pieces) {
      if (!piece.segments.some((segment) => spans.some((span) => overlaps(segment, span)))) continue
      const { head, parts } = doc.index.text(headOf(piece))
      for (const part of parts) {
        for (const [, clock, length] of spans.filter((span) => overlaps(part, span))) {
          const from = part.offset + Math.max(clock - part.clock, 0)
          const to = part.offset + Math.min(clock + length - part.clock, part.text.length)
          const [first, last] = extents.get(head) ?? [from, to]
          extents.set(head, [Math.min(first, from), Math.max(last, to)])
        }
      }
    }
  }
  return [...extents]
    .sort(([a], [b]) => (a.key < b.key ? -1 : 1))
    .map(([head, [from, to]]) => rangeIn(head.id, from, to))
}

/** Whether every character of the anchor has reached this replica, living or not. */
export function hasArrived(doc: StetDocument, anchor: TextAnchor): boolean {
  return anchor.every(([client, clock, length]) => stretchesOf(doc.ydoc, [client, clock + length - 1, 1]).length > 0)
}

/** Makes `heirs` stand for the deleted characters of `lost`, one for one, as when cut text is pasted. */
export function inherit(doc: StetDocument, lost: TextAnchor, heirs: TextAnchor): void {
  const lengthOf = (spans: TextAnchor): number => spans.reduce((sum, span) => sum + span[2], 0)
  if (lengthOf(lost) !== lengthOf(heirs)) return
  const inheritances: Bequest[] = []
  let [index, used] = [0, 0]
  for (const { strand, span, text } of lost.flatMap((own) => stretchesOf(doc.ydoc, own))) {
    for (let done = 0; done < span[2];) {
      const [heir, clock, length] = heirs[index]!
      const count = Math.min(span[2] - done, length - used)
      const inheritance = [span[0], span[1] + done, count, heir, clock + used] as const
      if (text === undefined) inheritances.push({ strand: doc.index.strandOf(strand)!, inheritance })
      ;[done, used] = [done + count, used + count]
      if (used === length) [index, used] = [index + 1, 0]
    }
  }
  doc.change((writer) => writer.bequeath(inheritances))
}
