import type { StateBlock } from 'markdown-it'
import { CELL } from '../../model/inline.ts'
import { LIMITS, Refusal } from '../../model/limits.ts'
import { markdown } from './dialect.ts'
import type { Scope } from './scope.ts'

/** Each line costs memory, even a blank one that makes no block. */
const MOST_LINES = 10 * LIMITS.blocks

/** An image written into the file. It can be many times longer than any text. */
export const EMBEDDED_IMAGE = /data:image\/[\w.+-]+;base64,[A-Za-z\d+/=]+/g

/** Gives every line the end `\n`, and replaces the characters that a document cannot hold. */
export function normalise(text: string): string {
  return text.toWellFormed().replace(/\r\n?/g, '\n').replaceAll('\0', '\uFFFD').replaceAll(CELL, '\uFFFD')
}

/** The lines of running text without the quote marks and indentation of the containers around them. */
export function withoutPrefixes(lines: string): string {
  return lines.replace(/\n[ \t>]*/g, '\n')
}

/** markdown-it's table of the lines in normalised text. Refuses too many before building it. */
export function blockState(text: string, scope: Scope): StateBlock {
  let count = 0
  for (let at = 0; text.length > MOST_LINES && (at = text.indexOf('\n', at) + 1) > 0;) {
    if (++count > MOST_LINES) throw new Refusal(`Too many lines: the limit is ${MOST_LINES.toLocaleString('en')}.`)
  }
  return new markdown.block.State(text, markdown, scope, [])
}
