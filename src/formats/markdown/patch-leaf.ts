import type { BlockContent } from '../../model/block.ts'
import { cellsOf, sameValue, textOf, type Run } from '../../model/inline.ts'
import { markdown } from './dialect.ts'
import { escapeLineStart, escapeLiteral } from './escape.ts'
import { blanked, indent, prefixOf } from './frames.ts'
import { mergeInto } from './merge.ts'
import type { Origin } from './original.ts'
import { normalise, withoutPrefixes } from './read-blocks.ts'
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

function patchParagraph({ runs }: BlockContent, origin: Origin, prefix: string, context: Context): string | undefined {
  if (runs.length === 0) return undefined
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

/** Keeps the fences of code, maths and front matter, or the indentation of code that has none. */
function patchSource(block: BlockContent, origin: Origin, placement: Placement, context: Context): string | undefined {
  const { lineEnd } = context.style
  const text = sourceText(block)
  const lines = origin.body.split(LINE_END)
  const margin =
    origin.frames.length > 0 && origin.shared < origin.frames.length ? placement.prefix : blanked(origin.head)
  const blank = lines.includes(margin) ? margin : placement.prefix.trimEnd()
  const within = (body: string): string => indent(body, margin, lineEnd, blank)
  if (block.type === 'raw' && !isFrontMatter(block))
    return text.trim() ? indent(text.trim(), placement.prefix, lineEnd) : undefined

  const fence = /^(?:`{3,}|~{3,}|\$\$(?=\s*$)|---|\+\+\+)/.exec(lines[0]!)?.[0]
  const isIndented = /\t| {4}/.test(origin.head.slice(placement.prefix.length))
  if (isIndented)
    return !block.language && /^\S/.test(text) && text.split('\n').at(-1)!.trim() ? within(text) : undefined
  if (!fence) return lines.length === 1 && text.trim() && !/\n|\$\$/.test(text) ? `$$${text}$$` : undefined
  const closing = lines.length > 1 ? lines.at(-1)! : ''
  const isClosed = closing.replace(/^[ \t>]*/, '').startsWith(fence) || isFrontMatter(block)
  if (!isClosed || text.split('\n').some((line) => line.trimStart().startsWith(fence))) return undefined
  const opening =
    (block.language ?? '') === (origin.shape.language ?? '') ? lines[0]! : fence + escapeLiteral(block.language ?? '')
  return within(text ? `${opening}\n${text}` : opening) + lineEnd + closing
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
  // The top of a file gives dashes another meaning.
  const dependsOnTop = isFrontMatter(block) || block.type === 'divider'
  if (!keepsHead || (dependsOnTop && isTopOfFile !== (origin.index === 0))) return undefined
  return unchanged ? body : patchSource(block, origin, placement, context)
}
