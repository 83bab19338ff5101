import { blocksToHtml } from '../formats/html/write.ts'
import { toMarkdown } from '../formats/markdown/serialize.ts'
import { isSource, type BlockContent } from '../model/block.ts'
import { textOf } from '../model/inline.ts'

/** Code alone, and a line without formatting, are copied exactly as they read; anything else as Markdown. */
function plainText(content: readonly BlockContent[]): string {
  const [only] = content as [BlockContent]
  const isBare =
    only.type === 'paragraph' &&
    only.path.length === 0 &&
    only.runs.every(({ marks }) => Object.keys(marks).length === 0)
  return content.length === 1 && (isBare || isSource(only)) ? textOf(only.runs) : toMarkdown(content).trimEnd()
}

export function flavoursOf(content: readonly BlockContent[]): { 'text/plain': string; 'text/html': string } {
  const blocks = content.map((block, index) => ({ ...block, id: `b${index}` }))
  return { 'text/plain': plainText(content), 'text/html': blocksToHtml(blocks) }
}
