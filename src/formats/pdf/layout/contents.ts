import type { Heading } from '../../../model/headings.ts'
import { plain } from '../../../model/inline.ts'
import { inset, KEEP, type Area, type Flow } from './flow.ts'
import { addLines, setText, singleLine } from './paragraph.ts'
import { COLORS } from './theme.ts'

const LEVELS = 3
const INDENT = 14
const NUMBER_WIDTH = 34
/** A list with more entries than this gets pages of its own. */
const SHORT_LIST = 12

/** Adds a table of contents. Returns a function that writes in the page numbers, once they are known. */
export function addContents(
  flow: Flow,
  headings: readonly Heading[],
  area: Area,
): (pageOf: (place: string) => number) => void {
  const { context } = flow
  const top = headings.reduce((least, { level }) => Math.min(least, level), Infinity)
  const list = { role: 'TOC', parent: area.tag }
  const listed = headings.filter(({ level, text }) => level < top + LEVELS && text.trim())
  const entries = listed.map(({ id, level, text }) => {
    const tag = { role: 'Link', parent: { role: 'TOCI', parent: list } }
    const look = { size: area.size * 0.96, color: level === top ? COLORS.text : COLORS.muted, tag }
    const lines = setText(context, plain(text), inset(area, (level - top) * INDENT, NUMBER_WIDTH), look, {
      align: area.rtl ? 'right' : 'left',
    })
    const link = { place: id, description: text }
    for (const { line } of lines) for (const { style } of line.runs) style.link = link
    flow.space(level === top ? 6 : 1.5)
    addLines(flow, lines, KEEP.always)
    return { id, look, link, last: lines.at(-1)!, strip: flow.strips.at(-1)! }
  })
  if (entries.length > SHORT_LIST) flow.add(0).endsPage = true
  else if (entries.length > 0) flow.space(24)

  return (pageOf) => {
    for (const { id, look, link, last, strip } of entries) {
      const line = singleLine(context, String(pageOf(id)), look)
      line.runs[0]!.style.link = link
      const x = area.rtl ? area.left : area.right - line.width
      const [from, to] = area.rtl ? [x + line.width, last.x] : [last.x + last.line.width, x]
      strip.items.push({ line, x, y: last.y })
      strip.rules = [{ x: from + 6, y: last.y - 0.4, width: to - from - 12, height: 0.4, color: COLORS.rule }]
    }
  }
}
