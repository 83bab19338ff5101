/** Forms of text in which differences that a reader overlooks are gone. */
import { CELL } from '../model/inline.ts'

/** `starts[n]` and `ends[n]` say which characters of the original gave character `n`. */
export interface Folded {
  text: string
  starts: number[]
  ends: number[]
}

const LOOKALIKES: [RegExp, string][] = [
  [/[‘’‚‛′ʼ]/g, "'"],
  [/[“”„‟″]/g, '"'],
  [/[‐‑]/g, '-'],
  [/…/g, '...'],
  [/[\u00AD\u200B\u200E\u200F\u2060\uFEFF]/g, ''],
  [/\s+/g, ' '],
]
const PIECES = /\s+|[^]\p{M}*/gu
const SYNTAX = /[*_`~$\\[\]]/g
const CELL_EDGES = new RegExp(`[|${CELL}]`, 'g')
const IS_PLAIN = /^[!-~]*(?: [!-~]+)*$/

/** Straight quotation marks, single spaces and composed accents. */
export function typographic(text: string): string {
  if (text.length < 5000 && IS_PLAIN.test(text)) return text
  return LOOKALIKES.reduce((result, [pattern, plain]) => result.replace(pattern, plain), text.normalize())
}

/** As `typographic`, and without the characters of Markdown's inline syntax. */
export function withoutSyntax(text: string): string {
  return typographic(text.replace(SYNTAX, '').replace(CELL_EDGES, ' '))
}

/** What a search compares. */
export function searchable(text: string): string {
  return typographic(text.replace(CELL_EDGES, ' ')).toLowerCase().replaceAll('ς', 'σ')
}

/** Folds the text, and keeps the way back. */
function foldWith(fold: (text: string) => string, original: string): Folded {
  const [starts, ends, parts]: [number[], number[], string[]] = [[], [], []]
  const known = new Map<string, string>()
  for (const { 0: piece, index } of original.matchAll(PIECES)) {
    if (!known.has(piece)) known.set(piece, fold(piece))
    const folded = known.get(piece)!
    if (!folded || (folded === ' ' && parts.at(-1) === ' ')) continue
    parts.push(folded)
    for (let left = folded.length; left > 0; left--) {
      starts.push(index)
      ends.push(index + piece.length)
    }
  }
  return { text: parts.join(''), starts, ends }
}

export type Stretch = readonly [from: number, to: number]

/** Matching stops here, so that text which repeats itself costs little. */
const MOST_MATCHES = 10_000

/** Where the needle occurs, also where it overlaps itself. */
export function matchesOf(text: string, needle: string): Stretch[] {
  const matches: Stretch[] = []
  const most = Math.min(MOST_MATCHES, Math.ceil(2e7 / needle.length))
  for (
    let at = needle ? text.indexOf(needle) : -1;
    at >= 0 && matches.length < most;
    at = text.indexOf(needle, at + 1)
  ) {
    matches.push([at, at + needle.length])
  }
  return matches
}

/** Where the needle occurs once both are folded, as offsets into the text as it is. */
export function foldedMatchesOf(fold: (text: string) => string, text: string, needle: string): Stretch[] {
  const wanted = fold(needle)
  if (!wanted.trim() || !fold(text).includes(wanted)) return []
  const { text: folded, starts, ends } = foldWith(fold, text)
  return matchesOf(folded, wanted).map(([from, to]) => [starts[from]!, ends[to - 1]!])
}
