import { ATOM, plain, textOf } from '../../../model/inline.ts'
import type { Group, Nested } from '../../../model/nesting.ts'
import { isRightToLeft } from '../../direction.ts'
import { IDENTITY, rectanglePath, type Drawing } from '../figures/drawing.ts'
import type { PrintBlock } from '../job.ts'
import { lineOf, type Line } from '../text/lines.ts'
import { piecesOf } from '../text/pieces.ts'
import { addBlock } from './blocks.ts'
import { Flow, inset, KEEP, type Area, type Context } from './flow.ts'
import { figureOf, footnotePlace, spansOf, type Look } from './inline.ts'
import { addLines, setText, singleLine } from './paragraph.ts'
import { addTable } from './table.ts'
import { CALLOUT_STYLES, COLORS, NOTE_SIZE } from './theme.ts'

type Node = Nested<PrintBlock>
type List = Extract<Node, { node: 'list' }>

const BULLETS = ['•', '◦', '–']
/** In em. */
const LIST = { indent: 1.75, markerGap: 0.55, tightGap: 0.28 }
const BAR_WIDTH = 2

function checkbox(checked: boolean): Drawing {
  const box = { path: rectanglePath(0.04, 0.04, 0.84, 0.84, 0.2), matrix: IDENTITY }
  const tick = { path: 'M.25 .48l.15 .15l.28 -.33', matrix: IDENTITY, stroke: { color: '#ffffff', width: 0.11 } }
  const parts = checked
    ? [{ ...box, fill: { color: COLORS.link } }, tick]
    : [{ ...box, stroke: { color: COLORS.faint, width: 0.08 } }]
  return { width: 0.92, height: 0.92, depth: 0.1, parts }
}

const CHECKBOXES = { done: checkbox(true), open: checkbox(false) }

/** A container takes the direction of its first text. */
function directed(area: Area, node: Node): Area {
  while (node.node === 'list' || node.node === 'group') node = node.node === 'list' ? node.items[0]! : node.children[0]!
  const { runs } = node.node === 'table' ? node.rows[0]! : node.block
  return { ...area, rtl: isRightToLeft(textOf(runs)) ?? area.rtl }
}

/** Adds the nodes with a marker in the margin beside their first line. */
function addMarked(flow: Flow, marker: Line, nodes: readonly Node[], area: Area, outer: Area): void {
  const first = flow.strips.length
  addNodes(flow, nodes, area)
  const strip =
    flow.strips.slice(first, first + 4).find(({ items }) => items.length > 0) ??
    flow.strips[first] ??
    flow.add(area.size)
  const gap = area.size * LIST.markerGap
  const x = area.rtl
    ? Math.min(area.right + gap, outer.right - marker.width)
    : Math.max(area.left - gap - marker.width, outer.left)
  strip.items.unshift({ line: marker, x, y: Math.min(strip.items[0]?.y ?? area.size * 1.1, area.size * 2) })
}

function markerOf(context: Context, list: List, index: number, area: Area, look: Look): Line {
  const { checked } = list.items[index]!.container
  const text = list.ordered ? `${list.start + index}.` : BULLETS[area.listDepth % BULLETS.length]!
  const spans = spansOf(context, plain(checked === undefined ? text : `${text} `), look)
  if (checked !== undefined) {
    const figure = figureOf(checked ? CHECKBOXES.done : CHECKBOXES.open, look.size, checked ? '[x]' : '[ ]')
    spans.splice(list.ordered ? 1 : 0, 1, { text: ATOM, style: spans[0]!.style, figure })
  }
  return lineOf(piecesOf(spans, area.rtl))
}

function addList(flow: Flow, list: List, outer: Area): void {
  const tag = { role: 'L', parent: outer.tag }
  const gap = list.loose ? outer.size * 0.6 : outer.size * LIST.tightGap
  const items = list.items.map((item, index) => {
    const area = { ...directed(outer, item), gap, tag: { role: 'LI', parent: tag } }
    const look = { size: area.size, color: COLORS.muted, tag: { role: 'Lbl', parent: area.tag } }
    return { item, area, marker: markerOf(flow.context, list, index, area, look) }
  })
  const widest = items.reduce((most, { marker }) => Math.max(most, marker.width), 0)
  const indent = Math.max(outer.size * LIST.indent, widest + outer.size * LIST.markerGap)
  for (const [index, { item, area, marker }] of items.entries()) {
    if (index > 0 && (index === 1 || index === items.length - 1)) flow.keep(KEEP.ifShort)
    const body = { ...inset(area, indent), listDepth: area.listDepth + 1, tag: { role: 'LBody', parent: area.tag } }
    addMarked(flow, marker, item.children, body, area)
  }
  flow.space(outer.gap)
}

function addQuote(flow: Flow, quote: Group<PrintBlock>, outer: Area): void {
  const { callout } = quote.container
  const style = callout && CALLOUT_STYLES[callout]
  const area = { ...directed(outer, quote), tag: { role: style ? 'Div' : 'BlockQuote', parent: outer.tag } }
  const { left, right } = area
  const bar = { x: area.rtl ? right - BAR_WIDTH : left, width: BAR_WIDTH, color: style?.color ?? COLORS.rule }
  const inner = style ? inset(area, 13, 11) : { ...inset(area, 14), color: COLORS.muted }
  flow.space(outer.gap + 2)
  flow.framed({ left, right, bar, fill: style?.fill }, style ? 8 : 1, () => {
    if (style) {
      const look = { size: area.size * 0.92, color: style.color, bold: true, tag: { role: 'P', parent: area.tag } }
      addLines(flow, setText(flow.context, plain(style.title), inner, look, { align: area.rtl ? 'right' : 'left' }))
      flow.space(1.5)
      flow.keep(KEEP.always)
    }
    addNodes(flow, quote.children, inner)
  })
  flow.space(outer.gap + 2)
}

/** Sets a footnote aside, for the foot of the page that refers to it. */
function addFootnote(context: Context, footnote: Group<PrintBlock>, outer: Area): void {
  const label = (footnote.container.label ?? '').toLowerCase()
  const { left, right } = context.sheet
  let root = outer.tag
  while (root.parent) root = root.parent
  const tag = { role: 'Note', parent: root }
  const area = {
    ...directed(outer, footnote),
    left,
    right,
    size: NOTE_SIZE,
    color: COLORS.text,
    gap: 3,
    listDepth: 0,
    tag,
  }
  const look = { size: NOTE_SIZE, color: COLORS.muted, tag: { role: 'Lbl', parent: tag } }
  const marker = singleLine(context, String(context.footnoteNumbers.get(label) ?? ''), look)
  const flow = new Flow(context)
  flow.space(area.gap)
  addMarked(flow, marker, footnote.children, inset(area, Math.max(15, marker.width + 5)), area)
  flow.strips[0]!.place ??= footnotePlace(label)
  context.footnotes.set(label, [...(context.footnotes.get(label) ?? []), ...flow.strips])
}

export function addNodes(flow: Flow, nodes: readonly Node[], area: Area): void {
  for (const node of nodes) {
    if (node.node === 'block') addBlock(flow, node.block, area)
    else if (node.node === 'table') addTable(flow, node.rows, directed(area, node))
    else if (node.node === 'list') addList(flow, node, area)
    else if (node.container.kind === 'footnote') addFootnote(flow.context, node, area)
    else addQuote(flow, node, area)
  }
}
