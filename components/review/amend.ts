import { parseFragment, parseInline, parseRows } from '../../src/formats/markdown/parse.ts'
import { blockToMarkdown, inlineToMarkdown, toMarkdown } from '../../src/formats/markdown/serialize.ts'
import { isProse, isSource, paragraph, type BlockContent, type BlockShape } from '../../src/model/block.ts'
import { CELL, joinCells, plain, textOf } from '../../src/model/inline.ts'
import { Refusal } from '../../src/model/limits.ts'
import { continuing } from '../../src/model/nesting.ts'
import type { Change } from '../../src/model/review.ts'

/** A change's proposed text as the writer edits it, and the way back. `read` may throw a `Refusal`. */
export interface Amendable {
  text: string
  read(text: string): BlockContent[]
}

/** `place` is the shape of the block that the change stands in. */
export function amendable({ op, content }: Change, place: BlockShape): Amendable {
  const [first = paragraph()] = content
  if (content.length <= 1 && isSource(op === 'replace' ? place : first)) {
    return { text: textOf(first.runs), read: (text) => [{ ...first, runs: plain(text) }] }
  }
  if (content.length > 0 && content.every(({ type, table }) => type === 'row' && table === first.table)) {
    const columns = textOf(first.runs).split(CELL).length
    const read = (text: string): BlockContent[] => {
      const rows = parseRows(text, columns)
      if (!rows) throw new Refusal(`Write each row on one line, with at most ${columns} cells between | signs.`)
      return rows.map((cells, at) => ({
        ...first,
        path: at ? continuing(first.path) : first.path,
        runs: joinCells(cells),
      }))
    }
    return { text: content.map((row) => blockToMarkdown({ ...row, path: [] })).join('\n'), read }
  }
  const isRunningText = content.length <= 1 ? isProse(first) : op === 'replace' && content.every(isProse)
  if (!isRunningText) return { text: toMarkdown(content).trimEnd(), read: parseFragment }
  return {
    text: content.map(({ runs }) => inlineToMarkdown(runs)).join('\n\n'),
    read: (text) =>
      text.split('\n\n').map((part, at) => ({
        ...(content[at] ?? (at === 0 ? first : { ...paragraph(), path: continuing(first.path) })),
        runs: parseInline(part),
      })),
  }
}
