import { isListItem, isProse, isSource, NO_PATH, ownType, paragraph } from '../../model/block.ts'
import type { BlockContent, BlockId, Container } from '../../model/block.ts'
import { CELL, concatRuns, plain, readableText, sliceRuns, textOf, type Run } from '../../model/inline.ts'
import { continuing } from '../../model/nesting.ts'
import { samePoint, type Point, type Range } from '../../model/range.ts'
import { blocksIn } from '../anchors.ts'
import type { StetDocument } from '../document.ts'
import { deleteBlocks, joinBlock, reshape, splitBlock } from './blocks.ts'
import { insertBlocks } from './insert-blocks.ts'
import { insertText, replaceText } from './text.ts'

/** The blocks that a range touches, with the first and last cut to it. Rows keep all their cells. */
export function sliceOf(doc: StetDocument, range: Range): BlockContent[] {
  const { from, to } = range
  return blocksIn(doc, range).map((id) => {
    const { id: _, ...block } = doc.index.block(doc.index.head(id)!, false)
    if (id !== from.block && id !== to.block) return block
    const [start, end] = [id === from.block ? from.offset : 0, id === to.block ? to.offset : Infinity]
    const separators = (text: string): Run[] => plain(CELL.repeat(text.split(CELL).length - 1))
    const text = textOf(block.runs)
    const runs = concatRuns(
      separators(text.slice(0, start)),
      sliceRuns(block.runs, start, end),
      separators(text.slice(end)),
    )
    return { ...block, runs }
  })
}

const holdsText = (doc: StetDocument, id: BlockId): boolean => isProse(doc.shape(id)!) || isSource(doc.shape(id)!)

/** Deletes a range, joining what is left of its first and last block where they can be, and returns the caret. */
export function deleteRange(doc: StetDocument, range: Range): Point {
  const { from, to } = range
  if (from.block === to.block) return replaceText(doc, from.block, from.offset, to.offset, [])
  const ids = blocksIn(doc, range)
  const everything = samePoint(from, doc.start) && samePoint(to, doc.end)
  const lastIsCovered = samePoint(to, doc.endOf(to.block))
  const [firstIsText, lastIsText] = [holdsText(doc, from.block), holdsText(doc, to.block)]
  const dropFirst = from.offset === 0 && (!firstIsText || (!lastIsCovered && lastIsText))
  const [before, after] = [doc.before(from.block), doc.after(to.block)]
  return doc.change(() => {
    if (!dropFirst) replaceText(doc, from.block, from.offset, doc.text(from.block).length, [])
    if (!lastIsCovered) replaceText(doc, to.block, 0, to.offset, [])
    deleteBlocks(doc, ids.slice(dropFirst ? 0 : 1, lastIsCovered ? undefined : -1))
    if (!dropFirst) {
      if (everything) reshape(doc, [from.block], { ...ownType(paragraph()), path: NO_PATH })
      else if (!lastIsCovered && firstIsText && lastIsText) joinBlock(doc, to.block)
      return from
    }
    if (!lastIsCovered) return { block: to.block, offset: 0 }
    return {
      block: (before ?? after) ? insertBlocks(doc, before ?? null, [paragraph()])[0]! : doc.start.block,
      offset: 0,
    }
  })
}

/** Puts content inside the containers of `path`. Items pasted into a list become its own items. */
function nestedIn(path: readonly Container[], content: readonly BlockContent[], opens: boolean): BlockContent[] {
  return content.map((block, at) => {
    const outer = isListItem(path.at(-1)) && isListItem(block.path[0]) ? path.slice(0, -1) : path
    return outer.length === 0
      ? block
      : { ...block, path: [...(opens && at === 0 ? outer : continuing(outer)), ...block.path] }
  })
}

const runsOn = (block: BlockContent): boolean => block.type === 'paragraph' && block.path.length === 0

function insertInProse(doc: StetDocument, point: Point, content: readonly BlockContent[]): Point {
  const { block, offset } = point
  const [first, length] = [content[0]!, doc.text(block).length]
  if (content.length === 1 && (runsOn(first) || (isProse(first) && length > 0)))
    return insertText(doc, point, first.runs)
  const head = runsOn(first) ? first : undefined
  const tail = content.length > 1 && runsOn(content.at(-1)!) ? content.at(-1) : undefined
  const [hasLeft, hasRight] = [offset > 0 || head !== undefined, offset < length || tail !== undefined]
  const middle = nestedIn(doc.shape(block)!.path, content.slice(head ? 1 : 0, tail ? -1 : undefined), !hasLeft)
  const end = head ? insertText(doc, point, head.runs) : point
  const [left, right] = hasLeft && hasRight ? splitBlock(doc, end) : [block, block]
  const ids = insertBlocks(doc, hasLeft ? left : (doc.before(block) ?? null), middle)
  if (!hasLeft && !hasRight && doc.has(block)) deleteBlocks(doc, [block])
  if (!tail) return doc.endOf(ids.at(-1)!)
  // The block that an empty document shows gives way to any other.
  if (!doc.has(right)) return doc.endOf(insertBlocks(doc, ids.at(-1)!, [tail])[0]!)
  return insertText(doc, { block: right, offset: 0 }, tail.runs)
}

/** Inserts blocks at a point, running the first and last into the text there, and returns the point after them. */
export function insertContent(doc: StetDocument, point: Point, content: readonly BlockContent[]): Point {
  if (content.length === 0) return point
  const shape = doc.shape(point.block)!
  const { type, path, table } = shape
  const after = (blocks: readonly BlockContent[]): Point => doc.endOf(insertBlocks(doc, point.block, blocks).at(-1)!)
  return doc.change(() => {
    if (isProse(shape)) return insertInProse(doc, point, content)
    if (isSource(shape)) return insertText(doc, point, plain(content.map(({ runs }) => readableText(runs)).join('\n')))
    if (type !== 'row') return after(nestedIn(continuing(path), content, false))
    if (content.every((block) => block.type === 'row')) {
      return after(content.map((row) => ({ ...row, table, path: continuing(path) })))
    }
    const lines = content.flatMap(({ runs }, at) => (at > 0 ? [plain('\n'), runs] : [runs])).flat()
    return insertText(
      doc,
      point,
      lines.map(({ text, marks }) => ({ text: text.replaceAll(CELL, ' '), marks })),
    )
  })
}

export function replaceRange(doc: StetDocument, range: Range, content: readonly BlockContent[]): Point {
  return doc.change(() => insertContent(doc, deleteRange(doc, range), content))
}

/** Replaces every block, and returns the new ids. */
export function replaceAll(doc: StetDocument, blocks: readonly BlockContent[]): BlockId[] {
  return doc.change(() => {
    deleteBlocks(doc, doc.ids())
    return insertBlocks(doc, null, blocks)
  })
}
