/** Markdown source that is not for readers, and so stays out of a PDF, a Word file or a page. */
import { paragraph, type Block } from '../model/block.ts'
import { plain, textOf } from '../model/inline.ts'
import type { Manuscript } from '../model/manuscript.ts'
import type { Losses } from './losses.ts'

const COMMENTS = /<!--[^]*?(?:-->|$)/g
const DEFINITION = /^\[[^\]]+\]: *\S+(?: +["'(].*)?$/

/** Whatever else has been typed into the block is text that readers should get. */
const onlyDefinesLinks = ({ runs }: Block): boolean =>
  textOf(runs)
    .split('\n')
    .every((line) => DEFINITION.test(line.trim()))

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

/**
 * The manuscript without link definitions, whose addresses the links already hold, and without HTML comments, which
 * are notes between writers. A review copy keeps both, since it may have changes to them.
 */
export function forReaders(manuscript: Manuscript, losses: Losses): Manuscript {
  if (manuscript.threads || manuscript.changes) return manuscript
  const blocks = manuscript.blocks.flatMap((block) => {
    const language = block.type === 'raw' && block.language
    if (language === 'markdown' && onlyDefinesLinks(block)) return emptied(block)
    if (!block.runs.some(({ text, marks }) => (language === 'html' || marks.html) && text.includes('<!--')))
      return block
    losses.add('HTML comments were left out')
    return withoutComments(block)
  })
  return { ...manuscript, blocks }
}
