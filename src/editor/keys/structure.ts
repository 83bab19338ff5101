/** The keys that make and join blocks. Each returns false to leave the key to the browser. */
import { deleteBlocks, joinBlock, splitBlock } from '../../document/commands/blocks.ts'
import { insertBlocks } from '../../document/commands/insert-blocks.ts'
import { deleteRange } from '../../document/commands/ranges.ts'
import { rowsOf } from '../../document/commands/tables.ts'
import { replaceText } from '../../document/commands/text.ts'
import type { StetDocument } from '../../document/document.ts'
import { isProse, isSource, paragraph, type BlockId } from '../../model/block.ts'
import { CELL, plain } from '../../model/inline.ts'
import { continuing } from '../../model/nesting.ts'
import { isEmpty, type Point } from '../../model/range.ts'
import { insertAtCaret, itemDepth, sharedAbove } from '../actions/blocks.ts'
import { setKind } from '../actions/kinds.ts'
import { outdentBlock } from '../actions/nesting.ts'
import { applyEnterRules } from '../input-rules.ts'
import type { Surface } from '../surface.ts'
import { nextRow } from './tables.ts'

const startOf = (block: BlockId): Point => ({ block, offset: 0 })

/** Adds an empty paragraph after a block, or after the table that it is in. */
export function paragraphAfter(doc: StetDocument, id: BlockId): Point {
  const { type, path } = doc.shape(id)!
  const last = type === 'row' ? rowsOf(doc, id).at(-1)! : id
  return startOf(insertBlocks(doc, last, [{ ...paragraph(), path: continuing(path) }])[0]!)
}

export function lineBreak(surface: Surface): boolean {
  insertAtCaret(surface, [paragraph('\n')])
  return true
}

/** A new line keeps the indentation of the one before. A second empty line at the end leaves the block. */
function enterInSource(surface: Surface, { block, offset }: Point): void {
  const { doc } = surface
  const text = doc.text(block)
  const emptyLines = offset === text.length && !surface.interceptor && /\n[ \t]*\n[ \t]*$/.exec(text.slice(-200))
  if (emptyLines) {
    surface.run(() => (replaceText(doc, block, offset - emptyLines[0].length, offset, []), paragraphAfter(doc, block)))
    return
  }
  const line = text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset)
  insertAtCaret(surface, [paragraph(plain(`\n${/^[ \t]*/.exec(line)![0]}`))])
}

export function enter(surface: Surface): boolean {
  const { doc } = surface
  const range = surface.range()
  const { block } = range.from
  const shape = doc.shape(block)!
  if (shape.type === 'definition') {
    if (!surface.interceptor) surface.run(() => paragraphAfter(doc, block))
  } else if (isSource(shape)) enterInSource(surface, range.from)
  else if (shape.type === 'row' && block === range.to.block) nextRow(surface)
  else if (surface.interceptor) insertAtCaret(surface, [paragraph(), paragraph()])
  else if (!isEmpty(range) || !applyEnterRules(surface)) {
    surface.run(() => {
      const point = deleteRange(doc, range)
      const now = doc.shape(point.block)!
      if (!isProse(now)) return paragraphAfter(doc, point.block)
      if (isEmpty(range) && now.path.length > 0 && !doc.text(point.block)) return void outdentBlock(doc, point.block)
      return startOf(splitBlock(doc, point)[1])
    })
  }
  return true
}

const isEmptyParagraph = (doc: StetDocument, id: BlockId): boolean => isProse(doc.shape(id)!) && !doc.text(id)

/** Removes the boundary between two blocks, or whichever of them has nothing to lose, and returns the caret. */
function closeUp(doc: StetDocument, above: BlockId, below: BlockId, direction: 'backward' | 'forward'): Point {
  const [upper, lower] = [doc.shape(above)!, doc.shape(below)!]
  const end = doc.endOf(above)
  const isBare = (id: BlockId): boolean => doc.shape(id)!.type !== 'row' && !doc.text(id)
  if (isBare(below) && (direction === 'backward' || !isEmptyParagraph(doc, above))) {
    deleteBlocks(doc, [below])
    return end
  }
  if (isBare(above) && (upper.path.length === 0 || !isProse(upper) || !isProse(lower))) {
    deleteBlocks(doc, [above])
    return startOf(below)
  }
  if (isProse(upper) && isProse(lower)) joinBlock(doc, below)
  else if (direction === 'forward') return startOf(below)
  return end
}

/** Backspace at the start of a block undoes its form, one step at a time, before it joins it to the block above. */
function backspaceAtStart(doc: StetDocument, id: BlockId): Point | undefined {
  const shape = doc.shape(id)!
  const [above, text] = [doc.before(id), doc.text(id)]
  if (shape.type === 'row' ? !text.replaceAll(CELL, '') : !isProse(shape) && !isSource(shape) && !text) {
    deleteBlocks(doc, [id])
  } else if (isProse(shape) && (itemDepth(doc, id) !== undefined || sharedAbove(doc, id) < shape.path.length)) {
    outdentBlock(doc, id)
  } else if (isSource(shape) ? !text : shape.type === 'heading' && !(above && text && isEmptyParagraph(doc, above))) {
    setKind(doc, [id], 'paragraph')
  } else if (above) return closeUp(doc, above, id, 'backward')
  return undefined
}

function remove(surface: Surface, direction: 'backward' | 'forward'): boolean {
  const { doc } = surface
  const range = surface.range()
  const { block, offset } = range.from
  const [text, backward] = [doc.text(block), direction === 'backward']
  const neighbour = backward ? doc.before(block) : doc.after(block)
  if (!isEmpty(range)) surface.edit({ range, content: [] })
  else if (offset !== (backward ? 0 : text.length)) return text[backward ? offset - 1 : offset] === CELL
  else if (surface.interceptor) {
    const [above, below] = backward ? [neighbour, block] : [block, neighbour]
    const boundary = above && below ? { from: doc.endOf(above), to: startOf(below) } : range
    surface.edit({ range: boundary, content: [], direction })
  } else if (backward) surface.run(() => backspaceAtStart(doc, block))
  else if (neighbour) surface.run(() => closeUp(doc, block, neighbour, direction))
  return true
}

export const backspace = (surface: Surface): boolean => remove(surface, 'backward')
export const forwardDelete = (surface: Surface): boolean => remove(surface, 'forward')

/** The arrow keys can always leave a table, code block or divider at either end of the document. */
export function leaveEdge(surface: Surface, direction: 'up' | 'down'): boolean {
  const { doc, view } = surface
  const range = surface.range()
  const { block } = range.from
  const isEdge = (direction === 'up' ? doc.before(block) : doc.after(block)) === undefined
  if (!isEdge || !isEmpty(range) || isProse(doc.shape(block)!) || surface.interceptor) return false
  // Front matter is front matter only while it is first.
  if (!view.endOfTextblock(direction) || (direction === 'up' && doc.shape(block)!.type === 'raw')) return false
  return surface.run(() =>
    direction === 'up' ? startOf(insertBlocks(doc, null, [paragraph()])[0]!) : paragraphAfter(doc, block),
  )
}

/** So can a click below one that ends the document. */
export function clickBelow(surface: Surface, { clientY }: MouseEvent): boolean {
  const { doc } = surface
  const { block } = doc.end
  const isBelow = clientY > surface.elementOf(block)!.getBoundingClientRect().bottom
  return isBelow && !isProse(doc.shape(block)!) && !surface.interceptor && surface.run(() => paragraphAfter(doc, block))
}
