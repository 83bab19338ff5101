import type { Align } from '../../../model/block.ts'
import { plain, textOf } from '../../../model/inline.ts'
import { isRightToLeft } from '../../direction.ts'
import type { PrintRun } from '../job.ts'
import { breakLines, lineOf, type Line } from '../text/lines.ts'
import { piecesOf } from '../text/pieces.ts'
import { TALL_SCRIPTS } from '../text/scripts.ts'
import type { Span } from '../text/style.ts'
import { KEEP, type Area, type Context, type Flow, type TextItem } from './flow.ts'
import { spansOf, type Look } from './inline.ts'
import { LEADING } from './theme.ts'

/** A line with the height that it takes. The y of its item is measured from its own top. */
export interface SetLine extends TextItem {
  height: number
}

export interface Setting {
  left: number
  right: number
  align: NonNullable<Align>
  size: number
  /** As a multiple of `size`. */
  leading: number
}

/** Half the height of a capital, which is centred in the line. */
const HALF_CAP = 0.36
const AROUND_FIGURE = 1.5

export function setLine(line: Line, { left, right, align, size, leading }: Setting): SetLine {
  let above = size * (leading / 2 + HALF_CAP)
  let below = size * leading - above
  for (const { figure } of line.runs) {
    if (!figure) continue
    above = Math.max(above, figure.height - figure.depth + AROUND_FIGURE)
    below = Math.max(below, figure.depth + AROUND_FIGURE)
  }
  const spare = right - left - line.width
  return {
    line,
    x: left + (align === 'left' ? 0 : align === 'right' ? spare : spare / 2),
    y: above,
    height: above + below,
  }
}

export function leadingFor(text: string, usual: number): number {
  return TALL_SCRIPTS.test(text) ? usual + LEADING.tall - LEADING.body : usual
}

/** Plain text on one line, cut short with an ellipsis if it is wider than `width`. */
export function singleLine(context: Context, text: string, look: Look, width = Infinity): Line {
  const rtl = isRightToLeft(text) ?? false
  const pieces = piecesOf(spansOf(context, plain(text.replace(/\s+/g, ' ')), look), rtl)
  const whole = lineOf(pieces)
  if (whole.width <= width) return whole
  const kept = breakLines(pieces, width - 2 * look.size)[0]!.runs.flatMap(({ words }) => words.map((word) => word.text))
  return singleLine(context, `${kept.join('')}…`, look)
}

/** Adds lines so that neither the first nor the last is left alone on a page. */
export function addLines(flow: Flow, lines: readonly SetLine[], keep: number = KEEP.no): void {
  lines.forEach((line, index) => {
    if (index > 0) flow.keep(index === 1 || index === lines.length - 1 ? KEEP.always : keep)
    flow.add(line.height, [line])
  })
}

export function setSpans(spans: readonly Span[], rtl: boolean, setting: Setting): SetLine[] {
  return breakLines(piecesOf(spans, rtl), setting.right - setting.left).map((line) => setLine(line, setting))
}

/** Sets running text in an area, in its own direction. */
export function setText(
  context: Context,
  runs: readonly PrintRun[],
  area: Area,
  look: Look,
  { leading = LEADING.body, align }: Partial<Setting> = {},
): SetLine[] {
  const text = textOf(runs)
  const rtl = isRightToLeft(text) ?? area.rtl
  return setSpans(spansOf(context, runs, look), rtl, {
    left: area.left,
    right: area.right,
    align: align ?? (rtl ? 'right' : 'left'),
    size: look.size,
    leading: leadingFor(text, leading),
  })
}
