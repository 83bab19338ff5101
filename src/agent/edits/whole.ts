/** Replacing a whole block. */
import { isSource, shapeOf, type Block, type BlockContent, type Container } from '../../model/block.ts'
import { relabelled } from '../../model/definitions.ts'
import { plain, textOf } from '../../model/inline.ts'
import { sharedDepth } from '../../model/nesting.ts'
import { counted } from '../../model/words.ts'
import type { Capability } from '../capability.ts'
import { blockLine } from '../lines.ts'
import { refusal } from '../lookup.ts'
import { isAlike, quotesIn, rowsLike, unwrap, within } from './containers.ts'

const FENCE = /^(?:[\s>]|[-*+] |\d+[.)] |\[[ xX]\] |\[\^[^\]]+\]:|\[!\w+\])*(?:```|~~~|\$\$)/
const FRONT_MATTER = /^(---|\+\+\+)\n(.*?)\n?\1\s*$/s
const DASHES = /^(?=.*-)[\s>|:-]+$/
const NUMBERED = /^\d+[.)] [^\n]*$/

function rewrittenRow(can: Capability, row: Block, text: string): BlockContent[] {
  const columns = row.align?.length ?? 1
  const lines = text
    .trim()
    .split('\n')
    .filter((line, at) => at !== 1 || !DASHES.test(line))
  const [first, ...rest] =
    rowsLike(can, row, columns === 1 && !text.includes('|') ? `| ${text}` : lines.join('\n')) ?? []
  if (first) return [{ ...first, path: row.path }, ...rest]
  const remedy = `Write it as "| … | … |" with ${counted(columns, 'cell')}, or quote the words of one cell.`
  throw refusal(`Block ${row.id} is a table row. ${remedy}`, [blockLine(can, row.id)])
}

/** The container as it is, with what the Markdown for it states. */
function restated(own: Container, { kind, checked, callout, label }: Container): Container {
  return {
    ...own,
    kind,
    ...(checked !== undefined && { checked }),
    ...(callout && { callout }),
    ...(label && { label }),
  }
}

/** Parses the text and puts it into those of the block's containers that it does not spell itself. */
function parseInPlace(can: Capability, block: Block, text: string): BlockContent[] {
  const previous = can.read.shape(can.read.idAt(can.read.rankOf(block.id) - 1) ?? '')
  // A list item or footnote that the block only continues has no marker, so the Markdown starts inside it.
  const unmarked = block.path.slice(0, sharedDepth(previous, block)).findLastIndex(({ kind }) => kind !== 'quote') + 1
  const [first, ...rest] = can.markdown.parseFragment(unwrap(text, quotesIn(block.path.slice(0, unmarked))).body)
  if (!first) return []
  const spelled = block.path.findIndex((own, at) => at >= unmarked && isAlike(own, first.path[0]))
  const depth = first.path.length === 0 ? block.path.length : Math.max(spelled, unmarked)
  const [outer, own] = [block.path.slice(0, depth), block.path.slice(depth)]
  const path = first.path.map((given, at) => (isAlike(own[at], given) ? restated(own[at]!, given) : given))
  return [{ ...first, path: [...outer, ...path] }, ...within(outer, rest)]
}

/** Without a fence, the text is the source itself. */
function rewrittenSource(can: Capability, block: Block, text: string): BlockContent[] {
  const fenced = block.type !== 'raw' && FENCE.test(text)
  if (fenced || (block.type === 'raw' && block.path.length > 0)) return parseInPlace(can, block, text)
  if (block.type === 'math' && /^\$[^$]+\$$/.test(text.trim())) text = text.trim().slice(1, -1)
  const source = (block.type === 'raw' ? FRONT_MATTER.exec(text)?.[2] : undefined) ?? text.replace(/\n$/, '')
  return [{ ...shapeOf(block), runs: plain(source) }]
}

function reread(can: Capability, block: Block, text: string, complete: boolean): BlockContent[] {
  if (block.type === 'row') return rewrittenRow(can, block, text)
  if (isSource(block) && text.trim() && !(block.type === 'definition' && text.includes(']:')))
    return rewrittenSource(can, block, text)
  // "2. Methods" is the text of a heading, and no list.
  if (NUMBERED.test(text.trim()) && !complete && (block.type === 'heading' || NUMBERED.test(textOf(block.runs)))) {
    if (block.path.at(-1)?.kind !== 'ordered')
      return [{ ...shapeOf(block), runs: can.markdown.parseInline(text.trim()) }]
  }
  const [first, ...rest] = parseInPlace(can, block, text)
  if (!first) throw refusal('The text is empty. To remove a block, use op "delete".')
  const keepsHeading =
    !complete && block.type === 'heading' && first.type === 'paragraph' && first.path.length <= block.path.length
  return [keepsHeading ? { ...first, type: 'heading', level: block.level } : first, ...rest]
}

/**
 * What the block becomes. Markers that the text leaves out are kept, unless it is `complete`: the block's own Markdown
 * with some part replaced.
 */
export function rewritten(can: Capability, block: Block, text: string, complete = false): BlockContent[] {
  return reread(can, block, text, complete).map((next) => ({ ...next, runs: relabelled(next.runs, block.runs) }))
}
