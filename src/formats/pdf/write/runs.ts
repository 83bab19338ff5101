import type { Line } from '../text/lines.ts'
import type { Piece } from '../text/pieces.ts'
import type { Style } from '../text/style.ts'

/** Pieces next to each other that have one style and direction, left to right. A figure is a run of its own. */
export interface VisualRun {
  style: Style
  level: number
  pieces: Piece[]
  x: number
  width: number
}

/** Rule L2 of the bidirectional algorithm. */
function visualOrder(runs: readonly VisualRun[]): VisualRun[] {
  const order = [...runs]
  for (let level = Math.max(...runs.map((run) => run.level)); level > 0; level--) {
    for (let from = 0, to = 0; from < order.length; from = ++to) {
      while (to < order.length && order[to]!.level >= level) to++
      order.splice(from, to - from, ...order.slice(from, to).reverse())
    }
  }
  return order
}

/** The runs of a line that starts at `x`, in reading order, each at the place where it is seen. */
export function runsOf(line: Line, x: number): VisualRun[] {
  const runs: VisualRun[] = []
  let run: VisualRun | undefined
  let isMixed = false
  for (const piece of line.pieces) {
    const { style, level } = piece
    if (run?.style !== style || run.level !== level || piece.figure || run.pieces[0]!.figure) {
      runs.push((run = { style, level, pieces: [], x: 0, width: 0 }))
    }
    run.pieces.push(piece)
    run.width += piece.width
    isMixed ||= level > 0
  }
  for (const each of isMixed ? visualOrder(runs) : runs) {
    if (each.level % 2 === 1) each.pieces.reverse()
    each.x = x
    x += each.width
  }
  return runs
}
