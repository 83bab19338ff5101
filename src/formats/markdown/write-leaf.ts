import type { Align, BlockContent } from '../../model/block.ts'
import { definedBy } from '../../model/definitions.ts'
import { cellsOf, textOf, type Run } from '../../model/inline.ts'
import { entity, escapeLiteral, fenceFor, target } from './escape.ts'
import { isHtmlProse, writeHtmlProse } from './html-prose.ts'
import { PAGE_BREAK } from './read-blocks.ts'
import type { Context } from './style.ts'
import { writeInline } from './write-inline.ts'

/** What a block's own Markdown depends on, besides the block. */
export interface Position {
  isTopOfFile: boolean
  /** The block is the header of a table with this many columns. */
  headerColumns?: number
}

const DASHES = { left: ':--', center: ':-:', right: '--:' }

export function sourceText({ runs }: BlockContent): string {
  return textOf(runs).replace(/\r\n?/g, '\n')
}

export function isFrontMatter({ type, language }: Pick<BlockContent, 'type' | 'language'>): boolean {
  return type === 'raw' && (language === 'yaml' || language === 'toml')
}

function fenced(text: string, language: string, character: string): string {
  const fence = fenceFor(text, language.includes('`') ? '~' : character, 3)
  const info = escapeLiteral(language.trim()).replace(/^~/, ' ~')
  return `${fence}${info}\n${text ? `${text}\n` : ''}${fence}`
}

export function escapePipes(cell: string): string {
  return cell.replaceAll('|', '\\|')
}

function writeCell(runs: readonly Run[], context: Context): string {
  return escapePipes(writeInline(runs, 'line', context))
}

function rowOf(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`
}

/** The row of dashes under a table's header. */
export function delimiterRow(align: readonly Align[] = [], columns: number): string {
  return rowOf(Array.from({ length: columns }, (_, column) => (align[column] ? DASHES[align[column]] : '---')))
}

function writeRow({ runs, align }: BlockContent, { headerColumns }: Position, context: Context): string {
  const cells = cellsOf(runs).map((cell) => writeCell(cell, context))
  while (cells.length < (headerColumns ?? align?.length ?? 0)) cells.push('')
  return headerColumns ? `${rowOf(cells)}\n${delimiterRow(align, headerColumns)}` : rowOf(cells)
}

function writeHeading({ level = 1, runs, path }: BlockContent, context: Context): string {
  const text = writeInline(runs, 'line', context)
  if (context.style.underlines && level <= 2 && path.length === 0 && /^\p{L}[^|]*$/u.test(text)) {
    return `${text}\n${(level === 1 ? '=' : '-').repeat(Math.max(text.length, 3))}`
  }
  const marker = '#'.repeat(Math.min(Math.max(level, 1), 6))
  return text ? `${marker} ${text.replace(/(?<=^|[ \t])#+$/, '\\$&')}` : marker
}

function writeRaw(block: BlockContent, { isTopOfFile }: Position, { style }: Context): string {
  const text = sourceText(block)
  if (!isFrontMatter(block)) return text.trim()
  const fence = block.language === 'yaml' ? '---' : '+++'
  const fits = isTopOfFile && block.path.length === 0 && !text.split('\n').some((line) => line.trimEnd() === fence)
  const content = text.replace(/^\s*\n/, '')
  return fits ? `${fence}\n${content ? `${content}\n` : ''}${fence}` : fenced(text, block.language!, style.fence)
}

function writeDefinition(block: BlockContent): string {
  const { href, title } = definedBy(sourceText(block))
  return `[${block.label}]: ${target(href, title) || '<>'}`
}

/** After a blank line the text is Markdown again, and can hold what HTML cannot. */
function writeInHtml({ runs }: BlockContent, context: Context): string {
  return (
    writeHtmlProse(runs, context.style) ??
    `${runs[0]!.text.trim()}\n\n${writeInline(runs.slice(1), 'paragraph', context)}`
  )
}

/** A block's own Markdown, without its containers and with `\n` between lines. An unknown type is a paragraph. */
export function writeLeaf(block: BlockContent, position: Position, context: Context): string {
  const { style } = context
  switch (block.type) {
    case 'heading':
      return writeHeading(block, context)
    case 'code':
      return fenced(sourceText(block), block.language ?? '', style.fence)
    case 'math': {
      const tex = sourceText(block)
      if (!tex) return '$$\n$$'
      const fits =
        !tex.includes('$$') &&
        tex.split('\n').every((line, index) => line.trim() && (index > 0 || !/^[-|: \t]+$/.test(line)))
      return fits ? `$$\n${tex}\n$$` : fenced(tex, 'math', style.fence)
    }
    case 'row':
      return writeRow(block, position, context)
    case 'divider':
      // Dashes could open front matter or underline a paragraph, and after a bullet they could be one rule with it.
      if (block.path.some(({ kind }) => kind !== 'quote')) return '___'
      return position.isTopOfFile ? '***' : style.divider
    case 'pagebreak':
      return PAGE_BREAK
    case 'raw':
      return writeRaw(block, position, context)
    case 'definition':
      return writeDefinition(block)
    default: {
      if (isHtmlProse(block)) return writeInHtml(block, context)
      const text = writeInline(block.runs, 'paragraph', context)
      return position.isTopOfFile ? text.replace(/^\uFEFF/, entity) : text
    }
  }
}
