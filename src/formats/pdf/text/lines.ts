import { EM } from './fonts.ts'
import { splitWord, type Piece } from './pieces.ts'
import { fitted } from './style.ts'

/** The pieces of one line, in reading order. */
export interface Line {
  pieces: readonly Piece[]
  width: number
}

/** Absorbs rounding, so that text measured for a column fits that column. */
const TOLERANCE = 0.01

function trailOf({ word, style }: Piece): number {
  return word ? (word.trail * style.size) / EM : 0
}

/** Finishes a line, dropping the spaces at its end. */
export function lineOf(pieces: Piece[]): Line {
  while (pieces.length > 1 && pieces.at(-1)!.word?.text.trim() === '') pieces.pop()
  const last = pieces.at(-1)
  if (last?.word?.trail) {
    const word = last.style.typeface.atLineEnd(last.word, last.level % 2 === 1)
    pieces[pieces.length - 1] = { ...last, word, width: (word.width * last.style.size) / EM }
  }
  let width = 0
  for (const piece of pieces) width += piece.width
  return { pieces, width }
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

/**
 * Fills lines of at most `width`; those after the first are `indent` shorter. A word that fits no line is broken
 * between its characters, and such a figure is made smaller. There is always at least one line.
 */
export function breakLines(pieces: readonly Piece[], width: number, indent = 0): Line[] {
  const lines: Line[] = []
  let line: Piece[] = []
  let room = width
  const finish = (): void => {
    lines.push(lineOf(line))
    line = []
    room = width - indent
  }
  const fill = (source: readonly Piece[], mayLoosen: boolean): void => {
    for (let from = 0, to = 0; from < source.length; from = to) {
      let unit = 0
      do unit += source[to++]!.width
      while (to < source.length && source[to - 1]!.end === 'never')
      const last = source[to - 1]!
      const needed = unit - trailOf(last) - TOLERANCE
      if (mayLoosen && needed > room && needed > width - indent) {
        fill(
          source.slice(from, to).flatMap((piece) => loosened(piece, width - indent)),
          false,
        )
        continue
      }
      if (needed > Math.max(room, 0) && line.length > 0) finish()
      for (let index = from; index < to; index++) line.push(source[index]!)
      room -= unit
      if (last.end === 'must') finish()
    }
  }
  fill(pieces, true)
  if (line.length > 0 || lines.length === 0) finish()
  return lines
}
