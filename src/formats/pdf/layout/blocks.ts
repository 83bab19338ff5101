import { isSource } from '../../../model/block.ts'
import { ATOM, plain, textOf } from '../../../model/inline.ts'
import type { PrintBlock } from '../job.ts'
import { fitted, type Figure } from '../text/style.ts'
import { KEEP, type Area, type Flow } from './flow.ts'
import { figureOf, formulaFigure, spansOf, tallestFigure } from './inline.ts'
import { addLines, setSpans, setText } from './paragraph.ts'
import { addSource } from './source.ts'
import { COLORS, HEADINGS, LEADING } from './theme.ts'

/** Makes Mermaid's 16-pixel labels about the size of the body text. */
const DIAGRAM_UNIT = 0.6
const CAPTION_SIZE = 0.86
const FIGURE_SPACE = 4

function addHeading(flow: Flow, { id, level = 1, runs }: PrintBlock, area: Area): void {
  const { size, above, below } = HEADINGS[level - 1] ?? HEADINGS[0]
  const color = level > 4 ? COLORS.muted : COLORS.text
  const look = { size: size * area.size, color, bold: true, tag: { role: `H${level}`, parent: area.tag } }
  const first = flow.strips.length
  const followsHeading = flow.strips.at(-1)?.place !== undefined
  flow.space(followsHeading ? above / 2 : above)
  addLines(flow, setText(flow.context, runs, area, look, { leading: LEADING.heading }), KEEP.always)
  flow.strips[first]!.place = id
  flow.space(below)
  flow.keep(KEEP.always)
}

/** An image alone in its paragraph is centred, with its caption below. */
function addImage(flow: Flow, { runs }: PrintBlock, area: Area, caption = ''): void {
  const { context } = flow
  const look = { size: area.size, color: area.color, tag: { role: 'Div', parent: area.tag } }
  flow.space(area.gap + FIGURE_SPACE)
  addLines(flow, setText(context, runs, area, look, { align: 'center' }))
  if (caption) {
    const small = { size: area.size * CAPTION_SIZE, color: COLORS.muted, tag: { role: 'Caption', parent: look.tag } }
    flow.space(FIGURE_SPACE)
    flow.keep(KEEP.always)
    addLines(flow, setText(context, plain(caption), area, small, { align: 'center' }), KEEP.always)
  }
  flow.space(area.gap + FIGURE_SPACE)
}

function addParagraph(flow: Flow, block: PrintBlock, area: Area): void {
  const { runs } = block
  const image = runs.length === 1 ? runs[0]!.marks.image : undefined
  if (image && (image.title || flow.context.figures.pictures.has(image.src)))
    return addImage(flow, block, area, image.title)
  const look = { size: area.size, color: area.color, tag: { role: 'P', parent: area.tag } }
  if (runs.length === 0) flow.addBlank(area.size * LEADING.body)
  else addLines(flow, setText(flow.context, runs, area, look))
  flow.space(area.gap)
  // A colon introduces what follows.
  if (/[:：]$/.test(runs.at(-1)?.text ?? '')) flow.keep(KEEP.ifShort)
}

/** Adds a formula or diagram, which screen readers read as its source. */
function addDrawn(flow: Flow, { runs }: PrintBlock, area: Area, figure: Figure, role: string): void {
  const look = { size: area.size, color: area.color, tag: { role, parent: area.tag, alt: textOf(runs) } }
  const annotations = [...new Set(runs.flatMap(({ marks }) => marks.annotations ?? []))]
  const { style } = spansOf(flow.context, [{ text: ' ', marks: { annotations } }], look)[0]!
  flow.space(area.gap + FIGURE_SPACE / 2)
  addLines(flow, setSpans([{ text: ATOM, style, figure }], false, { ...area, align: 'center', leading: LEADING.body }))
  flow.space(area.gap + FIGURE_SPACE / 2)
}

function addDivider(flow: Flow, area: Area): void {
  flow.space(area.gap * 2)
  flow.addBlank(1).rules = [{ x: area.left, y: 0, width: area.right - area.left, height: 0.6, color: COLORS.rule }]
  flow.space(area.gap * 2)
}

/** Adds any block but a table row. One of a type from a later version prints its text. */
export function addBlock(flow: Flow, block: PrintBlock, area: Area): void {
  const { context } = flow
  const isChanged = block.runs.some(({ marks }) => marks.change)
  const formula = block.type === 'math' && !isChanged && formulaFigure(context, textOf(block.runs), true, area.size)
  const diagram = context.figures.diagrams.get(block.id)
  if (formula) return addDrawn(flow, block, area, formula, 'Formula')
  if (diagram) {
    return addDrawn(
      flow,
      block,
      area,
      fitted(figureOf(diagram, DIAGRAM_UNIT), Infinity, tallestFigure(context)),
      'Figure',
    )
  }
  if (isSource(block)) return addSource(flow, block, area)
  if (block.type === 'heading') return addHeading(flow, block, area)
  if (block.type === 'divider') return addDivider(flow, area)
  if (block.type === 'pagebreak') {
    flow.add(0).endsPage = true
    return
  }
  if (block.type !== 'paragraph') context.report('A block from a later version of Stet is printed as plain text')
  addParagraph(flow, block, area)
}
