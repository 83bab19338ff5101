import type { BlockContent } from '../../model/block.ts'
import { cellsOf, type Run } from '../../model/inline.ts'
import { checkLimit } from '../../model/limits.ts'
import { normalise } from './lines.ts'
import { readBlocks } from './read-blocks.ts'
import { readInline } from './read-inline.ts'
import { fragmentScope, type Scope } from './scope.ts'
import { sourceOf, type MarkdownSource } from './source.ts'

export type { MarkdownSource }

/** Links by reference repeat their addresses. Past this multiple of the file's size they stay text. */
const MOST_EXPANSION = 20

function clean(text: string): string {
  checkLimit('fileBytes', text.length, 'characters')
  return normalise(text.startsWith('\uFEFF') ? text.slice(1) : text)
}

/** Reads a whole file. Give `source` to `toMarkdown` to get the file's own bytes back. Throws a `Refusal` past a limit. */
export function parseMarkdown(text: string): { blocks: BlockContent[]; source: MarkdownSource } {
  const scope: Scope = { referenceBudget: MOST_EXPANSION * Math.max(text.length, 100_000) }
  const reading = readBlocks(clean(text), scope, true)
  return { blocks: reading.blocks, source: sourceOf(text, reading, scope.references) }
}

/** Reads Markdown that goes into a document: it has no front matter, and may refer to that document's footnotes. */
export function parseFragment(text: string): BlockContent[] {
  return readBlocks(clean(text), fragmentScope()).blocks
}

/** Reads running text, in which `#` or `1.` means nothing. Spaces at either end are kept. */
export function parseInline(text: string): Run[] {
  checkLimit('blockCharacters', text.length, 'characters in one block')
  return readInline(normalise(text), fragmentScope())
}

const CELL_EDGE = /(?<!\\)\|/

/**
 * The cells of lines such as `| a | b |`, each row filled up to `columns`. Undefined when the text is anything else: a
 * table with its own header, or a row with too many cells.
 */
export function parseRows(text: string, columns: number): Run[][][] | undefined {
  const lines = clean(text)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
  const isRow = (line: string): boolean =>
    line.startsWith('|') && line.replace(/(?<!\\)\|$/, '').split(CELL_EDGE).length - 1 <= columns
  if (lines.length === 0 || !lines.every(isRow) || /^(\|\s*:?-{2,}:?\s*)+\|?$/.test(lines[1] ?? '')) return undefined
  const [, ...rows] = parseFragment([`${'| '.repeat(columns)}|`, `${'|-'.repeat(columns)}|`, ...lines].join('\n'))
  return rows.map(({ runs }) => cellsOf(runs))
}

const SIGNS = [
  /^ {0,3}(?:#{1,6} +\S|```|~~~|> \S|[-*+] \[[ xX]\] |\$\$$)/m,
  /^ {0,3}(?:[-*+]|\d{1,9}[.)]) +\S.*\r?\n(?:\r?\n)?[ \t]*(?:[-*+]|\d{1,9}[.)]) +\S/m,
  /\|[ \t]*\r?\n[ \t|:]*-{3,}[ \t:]*\|/,
  /(?<![\w\]])\[[^[\]\n]+\]\([^\s()[]+(?: "[^"\n]*")?\)/,
  /(?<![\w*~])(\*\*|~~)[^\s*~][^*~\n]*(?<!\s)\1|(?<![\w`])`[^`\n]+`(?![\w`])/,
]

/** Whether pasted text shows clear signs of Markdown. A stray `*` or `_`, or one line that starts with a dash, is none. */
export function looksLikeMarkdown(text: string): boolean {
  return SIGNS.some((sign) => sign.test(text))
}
