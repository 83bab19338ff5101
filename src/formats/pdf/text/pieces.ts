import bidiFactory, { type Bidi } from 'bidi-js'
import { BREAK, breaksIn } from './breaks.ts'
import { EM } from './fonts.ts'
import { GRAPHEMES } from './scripts.ts'
import type { Joining, Word } from './shaper.ts'
import type { Figure, Span, Style } from './style.ts'

/** A word, or the part of one that has one style and direction, or a figure. */
export interface Piece {
  style: Style
  word: Word | undefined
  figure: Figure | undefined
  /** In points, with any spaces after it. */
  width: number
  /** Its bidi level: odd runs right to left. */
  level: number
  /** Whether a line may or must end after it. */
  end: 'never' | 'may' | 'must'
}

/** Text without any of these runs all one way, and is spared the bidirectional algorithm. */
const MAY_REVERSE = /[\u0590-\u08FF\u200F\u202B\u202E\u2067\uFB1D-\uFDFF\uFE70-\uFEFC]/
const NEWLINE = /[\n\v\f\r\u0085\u2028\u2029]/
const JOINING_LETTER = /[\u0620-\u065F\u066E-\u06D3]/
/** These letters join only to the one before them. */
const ENDS_JOINING = /[\u0621-\u0625\u0627\u0629\u062F-\u0632\u0648\u0671-\u0673\u0688-\u0699\u06C0\u06C3-\u06CB]/
/** Longer text without a break opportunity is shaped a character at a time, since it cannot fit a line. */
const LONGEST_WORD = 400

let bidi: Bidi | undefined

function joiningAt(text: string, from: number, to: number): Joining | undefined {
  const joins = (at: number): boolean =>
    JOINING_LETTER.test(text[at] ?? '') && JOINING_LETTER.test(text[at - 1] ?? '') && !ENDS_JOINING.test(text[at - 1]!)
  const [before, after] = [joins(from), joins(to)]
  return before || after ? { before, after } : undefined
}

function wordPiece(word: Word, style: Style, level: number, end: Piece['end']): Piece {
  return { style, word, figure: undefined, width: (word.width * style.size) / EM, level, end }
}

/** Text as pieces of one character each, any of which may end a line. */
export function splitWord(text: string, style: Style, level: number, end: Piece['end']): Piece[] {
  const graphemes = text.match(GRAPHEMES) ?? ['']
  let at = 0
  return graphemes.map((grapheme, index) => {
    const joining = level % 2 === 1 ? joiningAt(text, at, at + grapheme.length) : undefined
    at += grapheme.length
    const isLast = index === graphemes.length - 1
    const next = isLast ? end : graphemes[index + 1] === ' ' ? 'never' : 'may'
    return wordPiece(style.typeface.shape(grapheme, level % 2 === 1, joining), style, level, next)
  })
}

/** Shapes a paragraph, cutting it wherever a line may end or the style or direction changes. */
export function piecesOf(spans: readonly Span[], rtl: boolean): Piece[] {
  let text = ''
  for (const span of spans) text += span.text
  const isMixed = rtl || MAY_REVERSE.test(text)
  const levels = isMixed ? (bidi ??= bidiFactory()).getEmbeddingLevels(text, rtl ? 'rtl' : 'ltr').levels : undefined
  const breaks = breaksIn(text)
  const pieces: Piece[] = []
  let from = 0
  for (const { text: own, style, figure } of spans) {
    const [spanEnd, previous] = [from + own.length, pieces.at(-1)]
    if (style.footnote !== undefined && previous?.end === 'may') previous.end = 'never'
    while (from < spanEnd) {
      const level = levels?.[from] ?? 0
      let to = from + 1
      while (to < spanEnd && !breaks[to] && (!levels || levels[to] === level || isTrailingHalf(text, to))) to++
      const end = breaks[to] === BREAK.must ? 'must' : breaks[to] ? 'may' : 'never'
      let last = to
      if (end === 'must' || to === text.length) while (last > from && NEWLINE.test(text[last - 1]!)) last--
      if (figure) {
        pieces.push({ style, word: undefined, figure, width: figure.width, level, end })
      } else if (last - from > LONGEST_WORD) {
        for (const piece of splitWord(text.slice(from, last), style, level, end)) pieces.push(piece)
      } else {
        const { typeface } = style
        const word =
          level % 2 === 1
            ? typeface.shape(text.slice(from, last), true, joiningAt(text, from, to))
            : typeface.shapeIn(text, from, last)
        pieces.push(wordPiece(word, style, level, end))
      }
      from = to
    }
  }
  return pieces
}

function isTrailingHalf(text: string, at: number): boolean {
  return (text.charCodeAt(at) & 0xfc00) === 0xdc00
}
