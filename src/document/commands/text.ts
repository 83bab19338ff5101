import type { BlockId } from '../../model/block.ts'
import type { MarkPatch, Run } from '../../model/inline.ts'
import { checkLimit } from '../../model/limits.ts'
import type { Point, Range } from '../../model/range.ts'
import { insertionAt, partsIn, textOfBlock } from '../anchors.ts'
import { partsBetween, type BlockText } from '../block-text.ts'
import type { StetDocument } from '../document.ts'
import { piecesFrom } from '../piece-order.ts'
import { claim, storable } from './editing.ts'

/** Moves an offset off the middle of a surrogate pair, which Yjs would destroy. */
export function wholeCharacter(text: BlockText, offset: number): number {
  const [part] = partsBetween(text, offset - 1, offset + 1)
  return part && part.offset < offset && part.text.codePointAt(0)! > 0xffff ? offset + 1 : offset
}

/**
 * Replaces text within one block and returns the point after the new text. In a row, the cells stay: text is
 * deleted from each that the range covers, and the new text goes into the first.
 */
export function replaceText(doc: StetDocument, block: BlockId, from: number, to: number, runs: readonly Run[]): Point {
  const text = textOfBlock(doc, block)
  const [start, end] = [wholeCharacter(text, from), wholeCharacter(text, to)]
  const { piece, after, cell } = insertionAt(text, start)
  const stored = runs
    .filter((run) => run.text)
    .map(({ text, marks }) => ({ text: storable(text), marks: cell === undefined ? marks : { ...marks, cell } }))
  const added = stored.reduce((sum, run) => sum + run.text.length, 0)
  if (added > end - start) checkLimit('blockCharacters', text.length + added - (end - start), 'characters in one block')
  if (added === 0 && start === end) return { block, offset: start }
  doc.change((writer) => {
    claim(writer, piecesFrom(text.head))
    writer.remove(partsBetween(text, start, end))
    if (added > 0) writer.insert([{ strand: piece.strand, after, runs: stored }])
  })
  return { block, offset: start + added }
}

export function insertText(doc: StetDocument, { block, offset }: Point, runs: readonly Run[]): Point {
  return replaceText(doc, block, offset, offset, runs)
}

/** `{ bold: true }` sets a mark and `{ bold: null }` clears it. */
export function format(doc: StetDocument, range: Range, patch: MarkPatch): void {
  const parts = partsIn(doc, range)
  doc.change((writer) => writer.paint(parts, patch))
}
