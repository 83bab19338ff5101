import type { Callout } from '../../../model/block.ts'
import type { TokenKind } from '../../render/highlight.ts'
import type { Color } from '../figures/drawing.ts'
import type { PdfSettings } from '../settings.ts'

// Lengths are in points.

export const POINTS_PER_PIXEL = 0.75
export const BODY_SIZE = 10.25
export const NOTE_SIZE = 8.25
export const MARGIN_TEXT_SIZE = 8

/** Distances between baselines, as multiples of the text's size. */
export const LEADING = { body: 1.52, tall: 1.72, heading: 1.25, code: 1.5, cell: 1.42 }

/** For each level: the size as a multiple of the body's, and the space above and below. */
export const HEADINGS = [
  { size: 2.15, above: 28, below: 11 },
  { size: 1.52, above: 23, below: 7 },
  { size: 1.22, above: 18, below: 5 },
  { size: 1.05, above: 15, below: 3.5 },
  { size: 0.95, above: 13, below: 3 },
  { size: 0.88, above: 13, below: 3 },
] as const

export const COLORS = {
  text: '#1d2129',
  muted: '#5d6572',
  faint: '#8b929d',
  rule: '#d9dde3',
  tint: '#f5f6f8',
  code: '#eef0f3',
  link: '#1f55b5',
  linkRule: '#a9bfe6',
  highlight: '#fdf0a8',
  inserted: '#17703a',
  deleted: '#b3261e',
} satisfies Record<string, Color>

export const TOKEN_COLORS: Record<TokenKind, Color> = {
  keyword: '#9a2f86',
  string: '#1c6b3c',
  number: '#a14c0a',
  comment: '#69717d',
  function: '#1f55b5',
  type: '#0d6a78',
  property: '#5a45b0',
  inserted: COLORS.inserted,
  deleted: COLORS.deleted,
}

export const CALLOUT_STYLES: Record<Callout, { title: string; color: Color; fill: Color }> = {
  note: { title: 'Note', color: '#1f55b5', fill: '#f1f5fc' },
  tip: { title: 'Tip', color: '#17703a', fill: '#f0f8f2' },
  important: { title: 'Important', color: '#6a3fb5', fill: '#f6f2fc' },
  warning: { title: 'Warning', color: '#8f5a00', fill: '#fdf7e9' },
  caution: { title: 'Caution', color: '#b3261e', fill: '#fdf2f1' },
}

/** The paper, and the edges of its text area measured from the top left. */
export interface Sheet {
  width: number
  height: number
  left: number
  right: number
  top: number
  bottom: number
}

const PAPERS = { a4: [595.28, 841.89], letter: [612, 792] } as const
const MARGINS = { narrow: [42, 54], normal: [70, 72], wide: [100, 90] } as const

export function sheetOf({ paper, landscape, margins }: PdfSettings): Sheet {
  const [short, long] = PAPERS[paper]
  const [width, height] = landscape ? [long, short] : [short, long]
  const [across, down] = MARGINS[margins]
  return { width, height, left: across, right: width - across, top: down, bottom: height - down }
}
