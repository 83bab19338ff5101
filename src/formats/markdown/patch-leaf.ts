import type { BlockContent } from '../../model/block.ts'
import { cellsOf, sameValue, textOf, type Run } from '../../model/inline.ts'
import { markdown } from './dialect.ts'
import { escapeLineStart, escapeLiteral } from './escape.ts'
import { blanked, indent, prefixOf } from './frames.ts'
import { isHtmlProse, readHtmlProse, writeHtmlProse } from './html-prose.ts'
import { mergeInto } from './merge.ts'
import type { Origin } from './original.ts'
import { normalise, withoutPrefixes } from './lines.ts'
import { readInline } from './read-inline.ts'
import { readsSame, withoutLoneSpaces } from './settle.ts'
import type { Setting } from './spell-inline.ts'
import { inlineStyleOf, type Context } from './style.ts'
import { writeInline } from './write-inline.ts'
import { delimiterRow, escapePipes, isFrontMatter, sourceText, type Position } from './write-leaf.ts'

export interface Placement extends Position {
  /** The block's containers are written exactly as in the file. */
  keepsHead: boolean
  prefix: string
}

const LINE_END = /\r\n?|\n/
/** How much text a paragraph must share with its neighbour to count as split off it, or joined to it. */
const SHARED_TEXT = 12

function read(source: string, context: Context): Run[] {
  return readInline(markdown.utils.asciiTrim(withoutPrefixes(normalise(source))), context.scope())
}

/** Changes inline Markdown to read as `runs`, touching as little of it as can be. */
function patchInline(source: string, runs: readonly Run[], setting: Setting, prefix: string, context: Context): string {
  const old = read(source, context)
  if (readsSame(old, runs)) return source
  const local = { ...context, style: inlineStyleOf(source, context.style) }
  const spell = (text: readonly Run[]): string => indent(writeInline(text, setting, local), prefix, local.style.lineEnd)
  const after = spell(runs)
  const wanted = withoutLoneSpaces(runs)
  // The second try keeps only the file's line ends and what it spells as we do.
  for (const before of [spell(old), source]) {
    const merged = mergeInto(source, before, after)
    const candidate = escapeNewLines(merged, source)
    if (readsSame(read(candidate, context), wanted)) return candidate
  }
  return after
}

/** An edit can bring a `-` or a `1.` to the start of a wrapped line, where it would open a block. */
function escapeNewLines(merged: string, source: string): string {
  const known = new Set(source.split(LINE_END))
  return merged.replace(/(?<=[\r\n])([ \t>]*)([^\r\n]*)/g, (line, prefix: string, text: string) =>
    known.has(line) ? line : prefix + escapeLineStart(text, 1),
  )
}

function patchHtml(source: string, runs: readonly Run[], prefix: string, { style }: Context): string | undefined {
  const readHtml = (text: string): Run[] => readHtmlProse(withoutPrefixes(normalise(text)).trim()) ?? []
  const [before, after] = [readHtml(source), runs].map((text) => writeHtmlProse(text, style))
  if (!before || !after) return undefined
  const merged = mergeInto(source, indent(before, prefix, style.lineEnd), indent(after, prefix, style.lineEnd))
  const read = readHtml(merged)
  return read.length > 0 && readsSame(read, readHtml(after)) ? merged : undefined
}

function patchParagraph(block: BlockContent, origin: Origin, prefix: string, context: Context): string | undefined {
  const { runs } = block
  if (runs.length === 0) return undefined
  if (isHtmlProse(block)) return patchHtml(reindent(origin.body, origin, prefix), runs, prefix, context)
  const { lineEnd } = context.style
  const text = textOf(runs).trim()
  const sharesEndWith = (body: string): boolean => textOf(read(body, context)).includes(text.slice(-SHARED_TEXT))
  let source = origin.body
  if (origin.borrowed && (text.length < SHARED_TEXT || !sharesEndWith(source))) return undefined
  if (origin.joined && sharesEndWith(origin.joined) && !sharesEndWith(source))
    source += lineEnd + prefix + origin.joined
  return patchInline(reindent(source, origin, prefix), runs, 'paragraph', prefix, context)
}

function reindent(prose: string, origin: Origin, prefix: string): string {
  return prefix === prefixOf(origin.frames) ? prose : prose.replace(/(\r\n?|\n)[ \t>]*/g, `$1${prefix}`)
}

function patchHeading(block: BlockContent, origin: Origin, prefix: string, context: Context): string | undefined {
  const { level = 1, runs } = block
  const body = reindent(origin.body, origin, prefix)
  if (runs.length === 0) return undefined
  if (!LINE_END.test(body)) {
    const [opening = ''] = /^#+[ \t]+/.exec(body) ?? []
    if (!opening) return undefined
    const [closing = ''] = /(?<![ \t])[ \t]+(?:#+[ \t]*)?$/.exec(body.slice(opening.length)) ?? []
    const text = patchInline(body.slice(opening.length, body.length - closing.length), runs, 'line', prefix, context)
    const marked = (part: string): string =>
      level === origin.shape.level ? part : part.replace(/#+/, '#'.repeat(level))
    return marked(opening) + text + marked(closing)
  }
  if (level > 2) return undefined
  const at = body.search(/(?:\r\n?|\n)[^\r\n]*$/)
  const text = patchInline(body.slice(0, at), runs, 'paragraph', prefix, context)
  return text + body.slice(at).replace(/[-=]/g, level === 1 ? '=' : '-')
}

/** Keeps a cell as wide as it was, where the table is laid out in columns and the new text fits. */
function patchCell(cell: string, runs: readonly Run[], context: Context): string {
  const old = cell.trim()
  const source = old.replaceAll('\\|', '|')
  const patched = patchInline(source, runs, 'line', '', context)
  if (patched === source) return cell
  const start = old ? cell.indexOf(old) : Math.min(cell.length, 1)
  const padding = cell.slice(start + old.length)
  const text = cell.slice(0, start) + escapePipes(patched)
  if (padding.length > 1) return `${text} `.padEnd(cell.length)
  return text + (padding || (text.endsWith('\\') || (!old && cell) ? ' ' : ''))
}

function patchRow(block: BlockContent, origin: Origin, placement: Placement, context: Context): string | undefined {
  const { headerColumns, prefix } = placement
  const cells = cellsOf(block.runs)
  if (cells.length !== origin.shape.align?.length || (headerColumns ?? cells.length) !== cells.length) return undefined
  const [line = ''] = origin.body.split(LINE_END)
  const parts = line.split(/(?<!\\)\|/)
  const first = line.startsWith('|') ? 1 : 0
  const count = parts.length - first - (parts.at(-1)!.trim() ? 0 : 1)
  if (cells.slice(count).some((cell) => cell.length > 0)) return undefined
  cells.slice(0, count).forEach((cell, column) => {
    parts[first + column] = patchCell(parts[first + column]!, cell, context)
  })
  if (!headerColumns) return parts.join('|')
  const dashes = reindent(origin.body.slice(line.length), origin, prefix)
  const isAsBefore = dashes && sameValue(block.align, origin.shape.align)
  return (
    parts.join('|') + (isAsBefore ? dashes : context.style.lineEnd + prefix + delimiterRow(block.align, headerColumns))
  )
}

/** Writes lines after `margin`, and blank ones as the block's blank lines were. */
function withMargin(text: string, margin: string, { body }: Origin, { style }: Context): string {
  return indent(text, margin, style.lineEnd, body.split(LINE_END).includes(margin) ? margin : undefined)
}

/** Code without fences stays so while it can. `extra` is the indentation of its first line, within its containers. */
function patchIndented(
  block: BlockContent,
  origin: Origin,
  prefix: string,
  extra: string,
  context: Context,
): string | undefined {
  const text = sourceText(block)
  const step = /^(?: {0,3}\t| {4})/.exec(extra)![0]
  const own = extra.slice(step.length)
  const fits = !block.language && /^[ \t]*/.exec(text)![0] === own && !/^\s*\n|^\s*$|\n[ \t]*$/.test(text)
  return fits ? withMargin(text.slice(own.length), prefix + step, origin, context) : undefined
}

/** Keeps the lines that open and close code, maths and front matter. */
function patchFenced(block: BlockContent, origin: Origin, margin: string, context: Context): string | undefined {
  const text = sourceText(block)
  const [first = '', ...rest] = origin.body.split(LINE_END)
  const fence = /^(?:`{3,}|~{3,}|\$\$(?=\s*$)|---|\+\+\+)/.exec(first)?.[0]
  if (!fence) return rest.length === 0 && text.trim() && !/\n|\$\$/.test(text) ? `$$${text}$$` : undefined
  const closing = rest.at(-1) ?? ''
  if (!isFrontMatter(block) && !closing.replace(/^[ \t>]*/, '').startsWith(fence)) return undefined
  const { language = '' } = block
  const opening = language === (origin.shape.language ?? '') ? first : fence + escapeLiteral(language)
  return withMargin(text ? `${opening}\n${text}` : opening, margin, origin, context) + context.style.lineEnd + closing
}

function patchSource(block: BlockContent, origin: Origin, prefix: string, context: Context): string | undefined {
  if (block.type === 'raw' && !isFrontMatter(block))
    return withMargin(sourceText(block).trim(), prefix, origin, context)
  const headLine = origin.head.split(LINE_END).at(-1)!
  const margin = headLine.includes('[^') ? prefix : blanked(headLine)
  const extra = margin.slice(prefix.length)
  return /^ {0,3}\t|^ {4}/.test(extra) && block.type === 'code' && !/^(```|~~~)/.test(origin.body)
    ? patchIndented(block, origin, prefix, extra, context)
    : patchFenced(block, origin, margin, context)
}

/**
 * The block's own Markdown, made from what the file has for it, with the containers' prefix on its further lines.
 * Undefined when the file's text is of no use.
 */
export function patchLeaf(
  block: BlockContent,
  origin: Origin,
  placement: Placement,
  context: Context,
): string | undefined {
  const { shape, body, unchanged } = origin
  const { keepsHead, prefix, isTopOfFile, headerColumns } = placement
  if (block.type === 'paragraph' && shape.type === 'paragraph') {
    return unchanged ? reindent(body, origin, prefix) : patchParagraph(block, origin, prefix, context)
  }
  if (block.type !== shape.type) return undefined
  if (block.type === 'heading') return unchanged && keepsHead ? body : patchHeading(block, origin, prefix, context)
  if (block.type === 'row') {
    const sameRole = headerColumns === (LINE_END.test(body) ? shape.align?.length : undefined)
    return unchanged && keepsHead && sameRole ? body : patchRow(block, origin, placement, context)
  }
  if (block.type === 'definition') return unchanged ? reindent(body, origin, prefix) : undefined
  // The top of a file gives dashes another meaning.
  const dependsOnTop = isFrontMatter(block) || block.type === 'divider'
  if (!keepsHead || (dependsOnTop && isTopOfFile !== (origin.index === 0))) return undefined
  return unchanged ? body : patchSource(block, origin, prefix, context)
}
