import type { Color, Drawing } from '../figures/drawing.ts'
import type { Picture } from '../job.ts'
import type { Typeface } from './shaper.ts'

/** An element of the structure that screen readers follow. */
export interface Tag {
  role: string
  parent?: Tag
  alt?: string
}

/** Leads to an address, or to a named place in the document. */
export interface Target {
  url?: string
  place?: string
  description: string
}

/** How a stretch of text is drawn. Lengths are in points. */
export interface Style {
  typeface: Typeface
  size: number
  color: Color
  /** How far the baseline is raised. */
  rise?: number
  /** Text without a tag is furniture, which screen readers skip. */
  tag?: Tag
  underline?: Color
  strike?: boolean
  background?: Color
  link?: Target
  /** The label of the footnote that the text refers to. */
  footnote?: string
  annotations?: readonly number[]
}

/** A picture or drawing that stands in a line. */
export interface Figure {
  width: number
  height: number
  /** How much of `height` lies below the baseline. */
  depth: number
  picture?: Picture
  drawing?: Drawing
  /** What copying it gives. */
  text?: string
}

/** Text in one style. The text of a figure is `ATOM`. */
export interface Span {
  text: string
  style: Style
  figure?: Figure
}

/** The figure, made smaller if it must be to fit. */
export function fitted(figure: Figure, width: number, height = Infinity): Figure {
  const zoom = Math.min(width / figure.width, height / figure.height)
  if (zoom >= 1) return figure
  return { ...figure, width: figure.width * zoom, height: figure.height * zoom, depth: figure.depth * zoom }
}
