import { EM } from './fonts.ts'
import { splitWord, type Piece } from './pieces.ts'
import type { Word } from './shaper.ts'
import { fitted, type Figure, type Style } from './style.ts'

/** Words next to each other that have one style and direction, in reading order; or a figure. */
export interface LineRun {
  style: Style
  level: number
  words: Word[]
  figure: Figure | undefined
  width: number
}

/** The runs of one line, in reading order. */
export interface Line {
  runs: readonly LineRun[]
  width: number
}

/** Absorbs rounding, so that text measured for a column fits that column. */
const TOLERANCE = 0.01

function trailOf({ word, style }: Piece): number {
  return word ? (word.trail * style.size) / EM : 0
}

/** Makes a line of some of the pieces, without the spaces at its end. */
export function lineOf(pieces: readonly Piece[], from = 0, to = pieces.length): Line {
  while (to - from > 1 && pieces[to - 1]!.word?.text.trim() === '') to--
  const runs: LineRun[] = []
  let run: LineRun | undefined
  for (let index = from; index < to; index++) {
    const { style, level, figure, word } = pieces[index]!
    if (run?.style !== style || run.level !== level || figure || run.figure) {
      runs.push((run = { style, level, words: [], figure, width: figure?.width ?? 0 }))
    }
    if (!word) continue
    const shown = index === to - 1 ? style.typeface.atLineEnd(word, level % 2 === 1) : word
    run.words.push(shown)
    run.width += (shown.width * style.size) / EM
  }
  let width = 0
  for (const each of runs) width += each.width
  return { runs, width }
}

/** The widths of the longest stretch that cannot be broken, and of the longest line when none is. */
export function measure(pieces: readonly Piece[]): { least: number; most: number } {
  let [least, most, unit, line] = [0, 0, 0, 0]
  for (const piece of pieces) {
    unit += piece.width
    line += piece.width
    least = Math.max(least, unit - trailOf(piece))
    most = Math.max(most, line - trailOf(piece))
    if (piece.end !== 'never') unit = 0
    if (piece.end === 'must') line = 0
  }
  return { least, most }
}

/** The piece in parts that may each end a line. */
function loosened(piece: Piece, width: number): Piece[] {
  const end = piece.end === 'must' ? 'must' : 'may'
  if (piece.word) return splitWord(piece.word.text, piece.style, piece.level, end)
  const figure = fitted(piece.figure!, width)
  return [{ ...piece, figure, width: figure.width, end }]
}

/** The pieces, with each stretch that is wider than `width` and cannot be broken made so that it can. */
function withinWidth(pieces: readonly Piece[], width: number): readonly Piece[] {
  let result: Piece[] | undefined
  for (let from = 0, to = 0, unit = 0; to < pieces.length;) {
    const piece = pieces[to++]!
    unit += piece.width
    if (piece.end === 'never' && to < pieces.length) continue
    const isTooWide = unit > width && unit - trailOf(piece) - TOLERANCE > width
    if (isTooWide) result ??= pieces.slice(0, from)
    if (result) for (const each of pieces.slice(from, to)) result.push(...(isTooWide ? loosened(each, width) : [each]))
    from = to
    unit = 0
  }
  return result ?? pieces
}

/**
 * Fills lines of at most `width`; those after the first are `indent` shorter. A word that fits no line is broken
 * between its characters, and such a figure is made smaller. There is always at least one line.
 */
export function breakLines(paragraph: readonly Piece[], width: number, indent = 0): Line[] {
  const pieces = withinWidth(paragraph, width - indent)
  const lines: Line[] = []
  /** Where the line began, and where it may last have ended. */
  let start = 0
  let lastBreak = 0
  let room = width
  let unit = 0
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index]!
    unit += piece.width
    if (piece.end === 'never' && index < pieces.length - 1) continue
    if (lastBreak > start && unit - trailOf(piece) - TOLERANCE > Math.max(room, 0)) {
      lines.push(lineOf(pieces, start, lastBreak))
      start = lastBreak
      room = width - indent
    }
    room -= unit
    unit = 0
    lastBreak = index + 1
    if (piece.end === 'must') {
      lines.push(lineOf(pieces, start, lastBreak))
      start = lastBreak
      room = width - indent
    }
  }
  if (start < pieces.length || lines.length === 0) lines.push(lineOf(pieces, start))
  return lines
}
