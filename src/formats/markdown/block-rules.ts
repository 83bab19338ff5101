import type { StateBlock } from 'markdown-it'
import { CALLOUTS } from '../../model/block.ts'
import { checkLimit, LIMITS, Refusal } from '../../model/limits.ts'
import { defineFootnote, type Scope } from './scope.ts'

/** What `watch` notes during one parse. */
interface Progress {
  /** For each line on which a block begins, the offset of its first character after the containers' markers. */
  starts: Uint32Array
  /** The last line on which a block began, and how many such lines there have been. */
  line: number
  count: number
}

/** A token's level grows by two for a list item and by one for other containers. */
const DEEPEST_LEVEL = 2 * LIMITS.nesting
const TOKENS_PER_CELL = 3
const FOOTNOTE_INDENT = 4

function startOf(state: StateBlock, line: number): number {
  return state.bMarks[line]! + state.tShift[line]!
}

function lineText(state: StateBlock, line: number): string {
  return state.src.slice(startOf(state, line), state.eMarks[line])
}

function beginsWith(state: StateBlock, line: number, opening: string): boolean {
  return state.sCount[line]! - state.blkIndent < 4 && state.src.startsWith(opening, startOf(state, line))
}

/** Readies a parse for `watch`, and returns where that will note the blocks' beginnings. */
export function startWatching(state: StateBlock): Uint32Array {
  const progress: Progress = { starts: new Uint32Array(state.lineMax + 1), line: -1, count: 0 }
  Object.assign(state.env, { progress, tableCellBudget: Math.max(state.src.length, 100_000) })
  return progress.starts
}

/**
 * Matches nothing. It runs before each block, item and row, to note where they begin and to refuse input past a limit
 * before the rest is read.
 */
export function watch(state: StateBlock, line: number, _end: number, silent: boolean): boolean {
  const progress = state.env.progress as Progress
  const inTable = state.parentType === 'table'
  if (silent && !inTable && state.parentType !== 'list') return false
  progress.starts[line] = startOf(state, line)
  if (state.level > DEEPEST_LEVEL + 2) {
    throw new Refusal(`Too many levels of nesting on line ${line + 1}: the limit is ${LIMITS.nesting}.`)
  }
  if (inTable) {
    if (!state.isEmpty(line)) checkLimit('tableRows', line - progress.line, 'rows in a table')
    if (line === progress.line + 2) {
      const header = state.tokens.findLastIndex(({ type }) => type === 'tr_open')
      checkLimit('tableColumns', (state.tokens.length - header - 3) / TOKENS_PER_CELL, 'columns in a table')
    }
  } else if (line !== progress.line) {
    progress.line = line
    checkLimit('blocks', ++progress.count, 'blocks')
  }
  return false
}

const CALLOUT = new RegExp(String.raw`^\[!(${CALLOUTS.join('|')})\][ \t]*$`, 'i')

/** `[!NOTE]` alone on the first line of a quote. The kind goes in the `info` of the quote's token. */
export function callout(state: StateBlock, line: number, end: number): boolean {
  const quote = state.tokens.at(-1)
  if (quote?.type !== 'blockquote_open' || quote.map![0] !== line || !beginsWith(state, line, '[!')) return false
  const kind = CALLOUT.exec(lineText(state, line))?.[1]
  if (!kind) return false
  quote.info = kind.toLowerCase()
  state.line = line + 1
  // On GitHub the marker begins a paragraph, so a next line without `>` still belongs to the quote.
  if (state.line < end && state.sCount[state.line]! < 0) state.sCount[state.line] = 0
  return true
}

/** `[^label]:` and the blocks after it, which continue four columns in. */
export function footnoteDefinition(state: StateBlock, line: number, end: number, silent: boolean): boolean {
  const match = beginsWith(state, line, '[^') && /^\[\^([^\s[\]]+)\]:[ \t]*/.exec(lineText(state, line))
  if (!match) return false
  if (silent) return true
  defineFootnote(state.env as Scope, match[1]!)
  Object.assign(state.push('footnote_open', '', 1), { info: match[1], map: [line, line + 1] })
  const [shift, count] = [state.tShift[line]!, state.sCount[line]!]
  state.blkIndent += FOOTNOTE_INDENT
  state.tShift[line] = shift + match[0].length
  state.sCount[line] = state.blkIndent
  // The block rules cut a line by counting from its beginning, so the label has to lie before that.
  const begin = state.bMarks[line]!
  const hidden = Math.max(state.tShift[line] - state.blkIndent, 0)
  state.bMarks[line] = begin + hidden
  state.tShift[line] -= hidden
  state.md.block.tokenize(state, line, end)
  state.blkIndent -= FOOTNOTE_INDENT
  state.bMarks[line] = begin
  state.tShift[line] = shift
  state.sCount[line] = count
  state.push('footnote_close', '', -1)
  return true
}

/** TeX from a `$$` that begins a line to a `$$` that ends one, with no blank line between. */
export function mathBlock(state: StateBlock, line: number, end: number, silent: boolean): boolean {
  if (!beginsWith(state, line, '$$')) return false
  // When this is asked whether it ends a paragraph, the line may lie outside that paragraph's list item.
  const margin = Math.min(state.blkIndent, state.sCount[line]!)
  let last = line
  let rest = lineText(state, line).slice(2)
  while (!rest.includes('$$')) {
    if (++last >= end || state.isEmpty(last) || state.sCount[last]! < margin) return false
    rest = lineText(state, last)
  }
  if (rest.slice(rest.indexOf('$$') + 2).trim()) return false
  if (silent) return true
  const source = state.getLines(line, last + 1, state.sCount[line]!, false)
  const tex = source.slice(source.indexOf('$$') + 2, source.lastIndexOf('$$'))
  const token = state.push('math_block', '', 0)
  token.content = line === last ? tex.trim() : tex.replace(/^[ \t]*\n|\n[ \t]*$/g, '')
  token.map = [line, last + 1]
  state.line = last + 1
  return true
}
