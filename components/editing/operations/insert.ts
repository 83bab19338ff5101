/** Adds blocks at the caret. Each function returns where the caret goes; run it inside one `doc.change`. */
import { deleteBlocks } from '../../../src/document/commands/blocks.ts'
import { insertBlocks } from '../../../src/document/commands/insert-blocks.ts'
import { emptyRow } from '../../../src/document/commands/tables.ts'
import { insertText } from '../../../src/document/commands/text.ts'
import type { StetDocument } from '../../../src/document/document.ts'
import { itemDepth } from '../../../src/editor/actions/blocks.ts'
import { setKind, type Kind } from '../../../src/editor/actions/kinds.ts'
import { paragraphAfter } from '../../../src/editor/keys/structure.ts'
import { isProse, paragraph, type BlockContent, type BlockId } from '../../../src/model/block.ts'
import { ATOM, plain, type Image } from '../../../src/model/inline.ts'
import { continuing } from '../../../src/model/nesting.ts'
import type { Point, Selection } from '../../../src/model/range.ts'

const TABLE = { rows: 3, columns: 3 }

export const isBlank = (doc: StetDocument, id: BlockId): boolean => isProse(doc.shape(id)!) && !doc.text(id)

/** The block itself if it is blank, else a new paragraph after it. */
function blankAt(doc: StetDocument, id: BlockId): BlockId {
  return isBlank(doc, id) ? id : paragraphAfter(doc, id).block
}

/** At the start of running text the block itself changes; anywhere else a new one follows it. */
export function insertKind(doc: StetDocument, { block, offset }: Point, kind: Kind): Point {
  const id = offset === 0 && isProse(doc.shape(block)!) ? block : paragraphAfter(doc, block).block
  setKind(doc, [id], kind)
  return { block: id, offset: 0 }
}

/** Puts blocks in place of a blank one. A paragraph to write on follows if asked for, or if nothing else would. */
function place(doc: StetDocument, at: BlockId, blocks: readonly BlockContent[], writeOn: boolean): BlockId[] {
  const blank = blankAt(doc, at)
  const path = doc.shape(blank)!.path.slice(0, itemDepth(doc, blank))
  const content = writeOn || !doc.after(blank) ? [...blocks, paragraph()] : blocks
  const ids = insertBlocks(
    doc,
    blank,
    content.map((block, index) => ({ ...block, path: index === 0 ? path : continuing(path) })),
  )
  if (doc.has(blank)) deleteBlocks(doc, [blank])
  return ids
}

export function insertRule(doc: StetDocument, { block }: Point, type: 'divider' | 'pagebreak'): Point {
  return doc.endOf(place(doc, block, [{ ...paragraph(), type }], true).at(-1)!)
}

export function insertTable(doc: StetDocument, { block }: Point): Point {
  const rows = Array.from({ length: TABLE.rows }, () => emptyRow(TABLE.columns))
  return { block: place(doc, block, rows, false)[0]!, offset: 0 }
}

/** An image gets a block of its own, except in a table cell, and is selected. */
export function insertImage(doc: StetDocument, point: Point, image: Image): Selection {
  const runs = plain(ATOM, { image })
  const head =
    doc.shape(point.block)!.type === 'row'
      ? insertText(doc, point, runs)
      : doc.endOf(place(doc, point.block, [paragraph(runs)], false)[0]!)
  return { anchor: { ...head, offset: head.offset - 1 }, head }
}
