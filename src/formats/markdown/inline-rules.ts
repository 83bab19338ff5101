import type { StateInline } from 'markdown-it'
import { trimAddress, WEB_END, WEB_START } from './autolinks.ts'
import type { Scope } from './scope.ts'

const SYNTAX = new RegExp(String.raw`[\n!$&*<[\\\]_\x60~]|${WEB_START}`, 'gu')
const ADDRESS = new RegExp(String.raw`[^${WEB_END}!$&[\\\]\x60]*`, 'y')

/** Plain text up to the next possible syntax. In a bare address, `_`, `*` and `~` are plain text too. */
export function text(state: StateInline, silent: boolean): boolean {
  const { src, pos, posMax } = state
  SYNTAX.lastIndex = pos
  const syntax = SYNTAX.exec(src)
  let end = syntax?.index ?? posMax
  if (syntax && syntax[0].length > 1) {
    ADDRESS.lastIndex = end
    end += trimAddress(ADDRESS.exec(src)![0]).length
  }
  end = Math.min(end, posMax)
  if (end === pos) return false
  if (!silent) state.pending += src.slice(pos, end)
  state.pos = end
  return true
}

function matchAt(state: StateInline, pattern: RegExp): RegExpExecArray | undefined {
  pattern.lastIndex = state.pos
  const match = pattern.exec(state.src)
  return match && pattern.lastIndex <= state.posMax ? match : undefined
}

function take(state: StateInline, silent: boolean, type: string, source: string, content: string): true {
  if (!silent) state.push(type, '', 0).content = content
  state.pos += source.length
  return true
}

const FOOTNOTE = /\[\^([^\s[\]]+)\]/y

export function footnoteReference(state: StateInline, silent: boolean): boolean {
  // While a link's label is being measured, a reference must pass as brackets: any other token there ends the link.
  const match = !silent && state.src[state.pos] === '[' && matchAt(state, FOOTNOTE)
  if (!match) return false
  const { footnotes, isFragment } = state.env as Scope
  const label = footnotes?.get(match[1]!.toLowerCase()) ?? (isFragment ? match[1] : undefined)
  return label !== undefined && take(state, silent, 'footnote', match[0], label)
}

/** The plain form hugs its TeX and touches no letter or digit outside, so "$5 and $10" is text. */
const MATH = /\$`([^`]+)`\$|(?<![\w$])(?:\$\$([^$`]+)\$\$|\$(?![\s$])((?:[^$`\\]|\\[^`]){1,5000})(?<!\s)\$(?![\w$]))/y

export function mathInline(state: StateInline, silent: boolean): boolean {
  const match = state.src[state.pos] === '$' && matchAt(state, MATH)
  if (!match) return false
  const tex = match[1] ?? match[2] ?? match[3]!
  return take(state, silent, 'math', match[0], tex.replace(/\n[ \t]*/g, ' '))
}
