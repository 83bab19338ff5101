import { isListItem, shapeOf, type BlockId, type BlockShape, type Container } from '../../model/block.ts'
import { sameValue } from '../../model/inline.ts'
import { checkLimit } from '../../model/limits.ts'
import { continuing } from '../../model/nesting.ts'
import type { Point } from '../../model/range.ts'
import { insertionAt, textOfBlock } from '../anchors.ts'
import type { StetDocument } from '../document.ts'
import type { Keyed } from '../keys.ts'
import { claim, dropLapsedJoin, piecesOf, storedShape } from './editing.ts'
import { insertBlocks } from './insert-blocks.ts'
import { wholeCharacter } from './text.ts'

/** A field that is present and undefined is cleared. A row stays a row, and nothing becomes one. */
export type ShapePatch = Partial<Pick<BlockShape, 'type' | 'path' | 'level' | 'language' | 'label'>>

/** Changes the shape of several blocks; the patch may depend on the block. */
export function reshape(
  doc: StetDocument,
  ids: readonly BlockId[],
  patch: ShapePatch | ((shape: BlockShape, id: BlockId) => ShapePatch),
): void {
  const changes = ids.map((id) => {
    const pieces = piecesOf(doc, id)
    const { shape } = pieces[0]!
    const wanted = typeof patch === 'function' ? patch(doc.shape(id)!, id) : patch
    checkLimit('nesting', wanted.path?.length ?? 0, 'levels of nesting')
    const fields = Object.entries(wanted).filter(
      ([field, value]) =>
        !sameValue(shape[field as keyof ShapePatch], value) &&
        (field === 'path' || (shape.type !== 'row' && value !== 'row')),
    )
    return { pieces, fields }
  })
  doc.change((writer) => {
    for (const { pieces, fields } of changes) {
      if (fields.length > 0) claim(writer, pieces)
      for (const [field, value] of fields) writer.override(pieces[0]!, field, value ?? null)
    }
  })
}

export function deleteBlocks(doc: StetDocument, ids: readonly BlockId[]): void {
  const pieces = ids.flatMap((id) => piecesOf(doc, id))
  const parts = ids.flatMap((id) => textOfBlock(doc, id).parts)
  doc.change((writer) => {
    writer.remove(parts)
    for (const piece of pieces) {
      dropLapsedJoin(writer, piece)
      dropLapsedJoin(writer, piece.next)
      writer.override(piece, 'hidden', true)
    }
  })
}

/** Puts the blocks, in the order given, after `after` (null: at the top). No character is copied. */
export function moveBlocks(doc: StetDocument, ids: readonly BlockId[], after: BlockId | null): void {
  const blocks = ids.map((id) => piecesOf(doc, id))
  const last = after === null ? undefined : piecesOf(doc, after).at(-1)
  const right = last ? last.next : doc.index.headAt(0)
  const inPlace = ids.every((id, at) => (doc.before(id) ?? null) === (ids[at - 1] ?? after))
  if (inPlace || ids.includes(after!)) return
  doc.change((writer) => {
    let left: Keyed | undefined = last
    for (const pieces of blocks) {
      claim(writer, pieces)
      dropLapsedJoin(writer, pieces.at(-1)!.next)
      for (const piece of pieces) {
        if (piece !== pieces[0]) writer.override(piece, 'join', left!.key)
        left = { key: writer.keys.place(left, right) }
        writer.override(piece, 'key', left.key)
      }
    }
  })
}

/** The path of the block that Enter makes: the next item of a list, or more of the same container. */
export function nextPath(path: readonly Container[]): Container[] {
  const item = path.at(-1)
  if (!item?.starts || !isListItem(item)) return continuing(path)
  const next: Container = { kind: item.kind, starts: true, ...(item.loose && { loose: true }) }
  return [...continuing(path.slice(0, -1)), item.checked === undefined ? next : { ...next, checked: false }]
}

/** Divides a block that is not a row, and returns the ids of its two halves. The id stays with the text. */
export function splitBlock(doc: StetDocument, { block, offset }: Point): [left: BlockId, right: BlockId] {
  const text = textOfBlock(doc, block)
  const at = wholeCharacter(text, offset)
  const { piece, after } = insertionAt(text, at)
  const shape = shapeOf(doc.shape(block)!)
  if (shape.type === 'row') throw new RangeError('A table row cannot be split.')
  const path = nextPath(shape.path)
  const [pieces, right] = [piecesOf(doc, block), piece.next]
  return doc.change((writer) => {
    claim(writer, pieces)
    if (at === text.length) return [block, insertBlocks(doc, block, [{ type: 'paragraph', path, runs: [] }])[0]!]
    if (at > 0) {
      const cut = { key: writer.keys.split(piece, right), family: piece.family, shape: storedShape({ ...shape, path }) }
      return [block, writer.cut(piece.strand, after, cut)]
    }
    // A tick stays with its text.
    const checked = shape.path.at(-1)?.checked
    const tick = (own: readonly Container[], value: boolean): readonly Container[] =>
      checked ? own.with(-1, { ...own.at(-1)!, checked: value }) : own
    const [above] = insertBlocks(doc, doc.before(block) ?? null, [
      { type: 'paragraph', path: tick(shape.path, false), runs: [] },
    ])
    reshape(doc, [block], { path: tick(path, true) })
    return [above!, block]
  })
}

/** Makes the block continue the one before it, whose shape it takes. Neither may be a row. */
export function joinBlock(doc: StetDocument, id: BlockId): void {
  const pieces = piecesOf(doc, id)
  const head = pieces[0]!
  if (!head.previous) return
  const above = piecesOf(doc, doc.before(id)!)
  if (head.shape.type === 'row' || above[0]!.shape.type === 'row') throw new RangeError('A table row cannot be joined.')
  doc.change((writer) => {
    claim(writer, above)
    claim(writer, pieces)
    writer.override(head, 'join', head.previous!.family)
  })
}
