import { isSafeLink } from '../../../model/address.ts'
import { ATOM, textOf, type Image, type Link } from '../../../model/inline.ts'
import type { Color, Drawing } from '../figures/drawing.ts'
import { formulaKey, type PrintMarks, type PrintRun } from '../job.ts'
import { hanFormsOf, variantOf, type HanForms } from '../text/scripts.ts'
import { fitted, type Figure, type Span, type Style, type Tag, type Target } from '../text/style.ts'
import type { Context } from './flow.ts'
import { COLORS, POINTS_PER_PIXEL, TOKEN_COLORS } from './theme.ts'

/** The look of text before its marks are applied. */
export interface Look {
  size: number
  color: Color
  tag?: Tag
  bold?: boolean
  mono?: boolean
}

/** As multiples of the size of the text around them. */
const SIZES = { code: 0.9, script: 0.7, formula: 1.14 }
/** A figure leaves this much of a page free, for a heading and a caption. */
const ROOM_BESIDE_FIGURE = 110
const PROSE_TAB = '    '

export const footnotePlace = (label: string): string => `footnote ${label}`

/** The most height that a figure may take. */
export function tallestFigure({ sheet }: Context): number {
  return sheet.bottom - sheet.top - ROOM_BESIDE_FIGURE
}

/** A drawing at `unit` points to each of its own units. */
export function figureOf(drawing: Drawing, unit: number, text?: string): Figure {
  return { drawing, width: drawing.width * unit, height: drawing.height * unit, depth: drawing.depth * unit, text }
}

/** A formula at the size that suits text of `size`, if it could be drawn. */
export function formulaFigure(context: Context, tex: string, display: boolean, size: number): Figure | undefined {
  const drawing = context.figures.formulas.get(formulaKey(tex, display))
  return drawing && fitted(figureOf(drawing, size * SIZES.formula, tex), Infinity, tallestFigure(context))
}

function imageFigure(context: Context, image: Image, size: number): Figure | undefined {
  const picture = context.figures.pictures.get(image.src)
  if (!picture) return undefined
  const width = (image.width && image.width > 0 ? image.width : picture.width) * POINTS_PER_PIXEL
  const height = (width * picture.height) / picture.width
  return fitted({ picture, width, height, depth: Math.min(size, height) * 0.2 }, Infinity, tallestFigure(context))
}

function targetOf(context: Context, { href, title }: Link, text: string): Target | undefined {
  const description = title ?? text
  if (href.startsWith('#')) {
    const place = context.findPlace(href)
    if (place === undefined) context.report('A link to a heading that does not exist is printed as plain text')
    return place === undefined ? undefined : { place, description }
  }
  if (isSafeLink(href)) return href ? { url: href, description } : undefined
  context.report('A link that is not to the web, mail or a telephone is printed as plain text')
  return undefined
}

function styleOf(context: Context, marks: PrintMarks, look: Look, han: HanForms): Style {
  const isCode = marks.code || marks.html || marks.math
  const variant = variantOf(look.bold || marks.bold, marks.italic, look.mono || isCode)
  const style: Style = {
    typeface: context.shaper.typeface(variant, han),
    size: look.size,
    color: look.color,
    tag: look.tag,
  }
  if (isCode) style.size *= SIZES.code
  if (marks.code) style.background = COLORS.code
  if (marks.html) style.color = COLORS.muted
  if (marks.token) style.color = TOKEN_COLORS[marks.token]
  if (marks.highlight) style.background = COLORS.highlight
  if (marks.sub || marks.sup || marks.footnote !== undefined) {
    style.rise = look.size * (marks.sub ? -0.16 : 0.36)
    style.size *= SIZES.script
  }
  if (marks.change) style.color = COLORS[marks.change]
  if (marks.underline || marks.change === 'inserted') style.underline = style.color
  if (marks.strike || marks.change === 'deleted') style.strike = true
  if (marks.annotations) style.annotations = marks.annotations
  return style
}

/** The span for one run, whose style already has its link. */
function spanOf(context: Context, { text, marks }: PrintRun, style: Style, look: Look): Span {
  const asFigure = (figure: Figure, role: string, alt: string): Span => {
    const tag = style.tag && { role, parent: style.tag, alt }
    return { text: ATOM, figure, style: { ...style, tag } }
  }
  if (marks.image) {
    const figure = imageFigure(context, marks.image, look.size)
    if (figure) return asFigure(figure, 'Figure', marks.image.alt || (marks.image.title ?? 'Image'))
    return { text: `[${marks.image.alt || 'Image'}]`, style: style.link ? style : { ...style, color: COLORS.muted } }
  }
  if (marks.footnote !== undefined) {
    const footnote = marks.footnote.toLowerCase()
    const number = context.footnoteNumbers.get(footnote)
    if (!number) return { text: `[^${marks.footnote}]`, style }
    const link = { place: footnotePlace(footnote), description: `Footnote ${number}` }
    const tag = look.tag && { role: 'Link', parent: look.tag }
    return {
      text: String(number),
      style: { ...style, color: marks.change ? style.color : COLORS.link, footnote, link, tag },
    }
  }
  const formula = marks.math && formulaFigure(context, text, false, look.size)
  return formula ? asFigure(formula, 'Formula', text) : { text: text.replaceAll('\t', PROSE_TAB), style }
}

/** Turns marked text into styled spans. */
export function spansOf(context: Context, runs: readonly PrintRun[], look: Look): Span[] {
  const han = hanFormsOf(textOf(runs), context.language)
  const spans: Span[] = []
  let open: { href: string; link?: Target; tag?: Tag } | undefined
  for (const run of runs) {
    const { link, change, underline, image } = run.marks
    const style = styleOf(context, run.marks, look, han)
    if (link && open?.href !== link.href) {
      const tag = look.tag && { role: 'Link', parent: look.tag }
      open = { href: link.href, link: targetOf(context, link, image?.alt ?? run.text), tag }
    }
    if (!link) open = undefined
    if (open?.link) {
      Object.assign(style, { link: open.link, tag: open.tag })
      if (!change) Object.assign(style, { color: COLORS.link, underline: underline ? COLORS.link : COLORS.linkRule })
    }
    const span = spanOf(context, run, style, look)
    // Two references in a row must not read as one number.
    if (span.style.footnote !== undefined && spans.at(-1)?.style.footnote !== undefined) {
      spans.push({ text: ',', style: { ...span.style, link: undefined, tag: look.tag } })
    }
    spans.push(span)
  }
  return spans
}
