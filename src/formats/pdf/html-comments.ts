import { paragraph, type Block } from '../../model/block.ts'
import { plain, textOf } from '../../model/inline.ts'

const COMMENTS = /<!--[^]*?(?:-->|$)/g

/** The block as it is printed: itself if it has no HTML comment, and nothing if it has no more than that. */
export function withoutHtmlComments(block: Block): Block | undefined {
  const isHtml = block.type === 'raw' && block.language === 'html'
  if (!block.runs.some(({ text, marks }) => (isHtml || marks.html) && text.includes('<!--'))) return block
  if (!isHtml) {
    const runs = block.runs.flatMap(({ text, marks }) => plain(marks.html ? text.replace(COMMENTS, '') : text, marks))
    return { ...block, runs }
  }
  const rest = textOf(block.runs).replace(COMMENTS, '').trim()
  if (rest) return { ...block, runs: plain(rest) }
  // A list item or quote that began with the comment must still begin.
  return block.path.some(({ starts }) => starts) ? { ...paragraph(), id: block.id, path: block.path } : undefined
}
