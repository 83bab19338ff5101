import type { Line, LineRun } from '../text/lines.ts'

/** Rule L2 of the bidirectional algorithm. */
function visualOrder(runs: readonly LineRun[]): LineRun[] {
  const order = [...runs]
  for (let level = Math.max(...runs.map((run) => run.level)); level > 0; level--) {
    for (let from = 0, to = 0; from < order.length; from = ++to) {
      while (to < order.length && order[to]!.level >= level) to++
      order.splice(from, to - from, ...order.slice(from, to).reverse())
    }
  }
  return order
}

/** Visits the runs of a line that starts at `x` in reading order, each with the place where it is seen. */
export function placeRuns({ runs }: Line, x: number, visit: (run: LineRun, x: number) => void): void {
  const places = runs.some(({ level }) => level > 0) ? new Map<LineRun, number>() : undefined
  for (const run of places ? visualOrder(runs) : runs) {
    if (places) places.set(run, x)
    else visit(run, x)
    x += run.width
  }
  if (places) for (const run of runs) visit(run, places.get(run)!)
}
