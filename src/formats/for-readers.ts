/** Markdown source that is not for readers, and so stays out of a PDF, a Word file or a page. */
import { paragraph, type Block } from '../model/block.ts'
import { definedBy } from '../model/definitions.ts'
import { concatRuns, plain, textOf, type Run } from '../model/inline.ts'
import type { Manuscript } from '../model/manuscript.ts'
import type { Losses } from './losses.ts'

const COMMENTS = /<!--[^]*?(?:-->|$)/g
const LAYOUT =
  /<\/?(?:p|div|h[1-6]|aside|center|section|details|summary|fig\w+|blockquote|table|t[rdh]|[uod]l|li|d[td])\b/i
const TAG = /<(?!img\b)(?:"[^"]*"|'[^']*'|[^"'<>])*>/gi

/** Words that have been typed into a definition are text that readers should get. */
const isAddress = ({ runs }: Block): boolean => !/\s/.test(definedBy(textOf(runs)).href)

/** A list item or quote that began with the block must still begin. */
const emptied = ({ id, path }: Block): Block[] =>
  path.some(({ starts }) => starts) ? [{ ...paragraph(), id, path }] : []

function withoutComments(block: Block): Block[] {
  if (block.type === 'raw') {
    const rest = textOf(block.runs).replace(COMMENTS, '').trim()
    return rest ? [{ ...block, runs: plain(rest) }] : emptied(block)
  }
  const runs = block.runs.flatMap(({ text, marks }) => plain(marks.html ? text.replace(COMMENTS, '') : text, marks))
  return [{ ...block, runs }]
}

/** The words of an HTML block, without the tags that lay them out. An image's tag stays, since nothing else shows it. */
function withoutTags(block: Block): Block {
  const shown = ({ text, marks }: Run): Run => {
    if (!marks.html) return { text, marks }
    const rest = text.replace(TAG, (tag) => (LAYOUT.test(tag) ? ' ' : '')).replace(/\s+/g, ' ')
    return { text: rest, marks: rest.trim() ? marks : {} }
  }
  const runs = block.runs.map(shown)
  const isEdge = (at: number): boolean => at === 0 || at === runs.length - 1
  return { ...block, runs: concatRuns(runs.filter(({ text }, at) => text.trim() || !isEdge(at))) }
}

/**
 * The manuscript without link definitions, whose addresses the links already hold, HTML comments, which are notes
 * between writers, and the tags around an HTML block's words. A review copy keeps them, since it may have changes to them.
 */
export function forReaders(manuscript: Manuscript, losses: Losses): Manuscript {
  if (manuscript.threads || manuscript.changes) return manuscript
  const blocks = manuscript.blocks.flatMap((block) => {
    const language = block.type === 'raw' && block.language
    if (block.type === 'definition' && isAddress(block)) return emptied(block)
    if (!block.runs.some(({ text, marks }) => (language === 'html' || marks.html) && text.includes('<!--')))
      return block
    losses.add('HTML comments were left out')
    return withoutComments(block)
  })
  const isLaidOut = ({ type, runs: [first] }: Block): boolean =>
    type === 'paragraph' && first?.marks.html === true && first.text.search(LAYOUT) === 0
  if (blocks.some(isLaidOut)) losses.add('HTML tags around text were left out')
  return { ...manuscript, blocks: blocks.map((block) => (isLaidOut(block) ? withoutTags(block) : block)) }
}
