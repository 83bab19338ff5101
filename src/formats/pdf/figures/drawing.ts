export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number]

/** `#rrggbb` */
export type Color = string

/** Without a colour, that of the text around the drawing. */
export interface Paint {
  color?: Color
  opacity?: number
}

export interface Stroke extends Paint {
  width: number
  dash?: readonly number[]
}

export interface Outline {
  /** SVG path data. */
  path: string
  matrix: Matrix
}

export interface Shape extends Outline {
  fill?: Paint
  stroke?: Stroke
  evenOdd?: boolean
  clip?: Outline
}

/** One line of text. The origin of `matrix` is on its baseline, at the left of the `width` that it must fit in. */
export interface Label {
  text: string
  matrix: Matrix
  size: number
  width: number
  color?: Color
  bold?: boolean
}

/** Vector art as plain data. The origin is at the top left, and y runs down. */
export interface Drawing {
  width: number
  height: number
  /** How much of `height` lies below the baseline. */
  depth: number
  parts: readonly (Shape | Label)[]
}

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0]

/** The matrix that applies `inner`, then `outer`. */
export function multiply([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f]
}

export function translate(outer: Matrix, x: number, y: number): Matrix {
  return multiply(outer, [1, 0, 0, 1, x, y])
}

export function scale(outer: Matrix, x: number, y = x): Matrix {
  return multiply(outer, [x, 0, 0, y, 0, 0])
}

export function rectanglePath(x: number, y: number, width: number, height: number, rx = 0, ry = rx): string {
  const [a, b] = [Math.min(rx, width / 2), Math.min(ry, height / 2)]
  if (!a || !b) return `M${x} ${y}h${width}v${height}h${-width}z`
  const corner = (dx: number, dy: number): string => `a${a} ${b} 0 0 1 ${dx} ${dy}`
  const [across, down] = [width - 2 * a, height - 2 * b]
  const topRight = `M${x + a} ${y}h${across}${corner(a, b)}v${down}`
  return `${topRight}${corner(-a, b)}h${-across}${corner(-a, -b)}v${-down}${corner(a, -b)}z`
}

/** The path data of an SVG element, given a way to read its attributes. Empty for one that is no shape. */
export function pathOf(name: string, attribute: (name: string) => string | null | undefined): string {
  const number = (key: string): number => parseFloat(attribute(key) ?? '') || 0
  const [rx, ry] = [number('r') || number('rx') || number('ry'), number('r') || number('ry') || number('rx')]
  switch (name) {
    case 'path':
      return attribute('d') ?? ''
    case 'line':
      return `M${number('x1')} ${number('y1')}L${number('x2')} ${number('y2')}`
    case 'polyline':
    case 'polygon':
      return `M${attribute('points')}${name === 'polygon' ? 'z' : ''}`
    case 'rect':
      return number('width') ? rectanglePath(number('x'), number('y'), number('width'), number('height'), rx, ry) : ''
    case 'circle':
    case 'ellipse':
      return rectanglePath(number('cx') - rx, number('cy') - ry, 2 * rx, 2 * ry, rx, ry)
    default:
      return ''
  }
}
