import { textOf } from '../../../model/inline.ts'
import type { Token } from '../../render/highlight.ts'
import type { PrintBlock, PrintRun } from '../job.ts'
import { breakLines } from '../text/lines.ts'
import { piecesOf } from '../text/pieces.ts'
import { inset, KEEP, type Area, type Flow } from './flow.ts'
import { spansOf } from './inline.ts'
import { addLines, setLine, type Setting } from './paragraph.ts'
import { COLORS, LEADING } from './theme.ts'

const SIZE = 0.83
const TAB_STOP = 4
/** The width of a character, in em. */
const CHARACTER = 0.6
const PADDING = { across: 10, down: 8 }
/** A block with no more lines than this stays on one page. */
const SHORT_BLOCK = 8

/** The source line by line, with its tokens as marks and its tabs as spaces. */
function sourceLines(runs: readonly PrintRun[], tokens: readonly Token[]): PrintRun[][] {
  const lines: PrintRun[][] = [[]]
  let [at, next, column] = [0, 0, 0]
  for (const { text, marks } of runs) {
    for (let from = 0, length; from < text.length; from += length, at += length) {
      while (tokens[next] && tokens[next]!.to <= at) next++
      const token = tokens[next]
      const isInside = token !== undefined && token.from <= at
      length = Math.min(text.length - from, ((isInside ? token.to : token?.from) ?? Infinity) - at)
      for (const part of text.slice(from, from + length).split(/(\n|\t)/)) {
        const shown = part === '\t' ? ' '.repeat(TAB_STOP - (column % TAB_STOP)) : part
        column = part === '\n' ? 0 : column + shown.length
        if (part === '\n') lines.push([])
        else if (shown) lines.at(-1)!.push({ text: shown, marks: isInside ? { ...marks, token: token.kind } : marks })
      }
    }
  }
  return lines
}

/** Adds code, or other source text, on a tint. A line that wraps continues further in than it began. */
export function addSource(flow: Flow, { id, type, runs }: PrintBlock, area: Area): void {
  const { context } = flow
  const { left, right } = inset(area, PADDING.across, PADDING.across)
  const size = area.size * SIZE
  const color = type === 'raw' ? COLORS.muted : COLORS.text
  const look = { size, color, mono: true, tag: { role: 'Code', parent: { role: 'P', parent: area.tag } } }
  const setting: Setting = { left, right, align: 'left', size, leading: LEADING.code }
  const lines = sourceLines(runs, context.figures.tokens.get(id) ?? []).flatMap((line) => {
    const indent = Math.min((textOf(line).search(/[^ ]|$/) + 2) * CHARACTER * size, (right - left) / 3)
    const wrapped = breakLines(piecesOf(spansOf(context, line, look), false), right - left, indent)
    return wrapped.map((part, index) => setLine(part, index === 0 ? setting : { ...setting, left: left + indent }))
  })
  const gap = area.gap + 2
  flow.space(gap)
  flow.framed({ left: area.left, right: area.right, fill: COLORS.tint, radius: 4 }, PADDING.down, () =>
    addLines(flow, lines, lines.length <= SHORT_BLOCK ? KEEP.ifShort : KEEP.no),
  )
  flow.space(gap)
}
