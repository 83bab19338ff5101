/** Inserting and moving blocks without breaking the list, quote or table that they come to. */
import { isListItem, type BlockContent, type BlockId, type BlockShape, type Container } from '../../model/block.ts'
import type { Edit } from '../../model/manuscript.ts'
import { continuesTable, continuing, sharedDepth } from '../../model/nesting.ts'
import { counted } from '../../model/words.ts'
import type { Capability } from '../capability.ts'
import { bareId, blockNamed, refusal } from '../lookup.ts'
import { quotesIn, rowsLike, unwrap, within } from './containers.ts'

const INDENTS = { quote: 0, bullet: 2, ordered: 3, footnote: 4 }

/** The block that `afterBlockId` names; null is the top, which lies below any front matter. */
export function anchorNamed(can: Capability, given: string | undefined): BlockId | null {
  const { read } = can
  if (given !== undefined && !['start', 'end'].includes(bareId(given))) {
    const { id } = blockNamed(can, given)
    return id
  }
  const first = read.block(read.idAt(0)!)!
  if (read.count() === 1 && first.type === 'paragraph' && first.runs.length === 0) return null
  if (given === undefined || bareId(given) === 'end') return read.idAt(read.count() - 1)!
  return first.type === 'raw' && ['yaml', 'toml'].includes(first.language!) ? first.id : null
}

/** The last block from `id` on for which each step `continues`. */
function lastOf(can: Capability, id: BlockId, continues: (previous: BlockShape, next: BlockShape) => boolean): BlockId {
  for (let rank = can.read.rankOf(id) + 1; ; rank++) {
    const next = can.read.idAt(rank)
    if (next === undefined || !continues(can.read.shape(id)!, can.read.shape(next)!)) return id
    id = next
  }
}

/** How many of the anchor's containers the next block is in too. */
function depthGoingOn(can: Capability, anchor: BlockId): number {
  const next = can.read.shape(can.read.idAt(can.read.rankOf(anchor) + 1) ?? '')
  return next ? sharedDepth(can.read.shape(anchor), next) : 0
}

/** How many containers of the path the text is written inside, going by its quote markers and indentation. */
function depthWritten(path: readonly Container[], quotes: number, indent: number): number {
  const depth = path.findIndex(({ kind }) => (kind === 'quote' ? --quotes : (indent -= INDENTS[kind]) + 1) < 0)
  return depth < 0 ? path.length : depth
}

/** The depth for a new list item. Without indentation it is the anchor's sibling, unless it reads as an outer item. */
function depthOfItem(path: readonly Container[], item: Container, written: number, goingOn: number): number {
  const innermost = path.findLastIndex(isListItem)
  if (written > innermost) return Math.max(written, innermost < 0 ? goingOn : 0)
  const least = Math.max(written, Math.min(goingOn, innermost))
  const alike = path.findIndex(({ kind }, depth) => depth >= least && kind === item.kind)
  return alike < 0 ? least : alike
}

function placeBlocks(can: Capability, anchor: BlockId, text: string): { after: BlockId; content: BlockContent[] } {
  const { path } = can.read.shape(anchor)!
  const opensCallout = /^[\s>]*\[!\w+\]/.test(text)
  const quotes = opensCallout ? 0 : Math.min(quotesIn(path), /^[\s>]*/.exec(text)![0].split('>').length - 1)
  const { body, indent } = path.length > 0 ? unwrap(text, quotes) : { body: text, indent: 0 }
  const [first, ...rest] = can.markdown.parseFragment(body)
  if (!first) return { after: anchor, content: [] }
  const [item, written, goingOn] = [first.path[0], depthWritten(path, quotes, indent), depthGoingOn(can, anchor)]
  const depth =
    item && isListItem(item)
      ? depthOfItem(path, item, written, goingOn)
      : Math.max(written, first.type === 'heading' || opensCallout ? 0 : goingOn)
  const sibling = path[depth]
  if (item && isListItem(item) && sibling?.kind === item.kind) {
    const { newList, start, loose, ...joining } = item
    first.path = [{ ...joining, ...(sibling.loose && { loose: true }) }, ...first.path.slice(1)]
  }
  const after = lastOf(can, anchor, (previous, next) => sharedDepth(previous, next) > depth)
  return { after, content: within(continuing(path.slice(0, depth)), [first, ...rest]) }
}

export function insertion(can: Capability, anchor: BlockId | null, text: string): Edit {
  const shape = anchor === null ? undefined : can.read.shape(anchor)
  if (shape?.type === 'row') {
    const rows = rowsLike(can, shape, text)
    if (rows) return { op: 'insert', after: anchor, content: rows }
    if (/^\s*\|/.test(text) && can.markdown.parseFragment(text)[0]?.type !== 'row') {
      throw refusal(
        `A row of this table has ${counted(shape.align?.length ?? 1, 'cell')}. Write each as "| … | … |" on a line of its own.`,
      )
    }
  }
  const { after, content } =
    anchor === null
      ? { after: null, content: can.markdown.parseFragment(text) }
      : placeBlocks(can, lastOf(can, anchor, continuesTable), text)
  if (content.length === 0) throw refusal('The text is empty. Give the Markdown to insert.')
  return { op: 'insert', after, content }
}

export function movement(can: Capability, block: BlockId, anchor: BlockId | null): Edit {
  const [shape, target] = [can.read.shape(block)!, can.read.shape(anchor ?? '')]
  if (shape.type === 'row' && !continuesTable(target, shape)) {
    throw refusal('A table row moves only within its table. Give one of its rows as afterBlockId.')
  }
  const after = anchor === null || shape.type === 'row' ? anchor : lastOf(can, anchor, continuesTable)
  if (after === block || after === (can.read.idAt(can.read.rankOf(block) - 1) ?? null)) {
    throw refusal(`Block ${block} is already there. Give another afterBlockId.`)
  }
  return { op: 'move', block, after }
}
