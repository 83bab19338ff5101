import type { LiteElement } from '@mathjax/src/js/adaptors/lite/Element.js'
import { renderMath } from '../../render/math.ts'
import { IDENTITY, multiply, pathOf, rectanglePath, scale, translate } from './drawing.ts'
import type { Color, Drawing, Label, Matrix, Outline, Paint, Shape } from './drawing.ts'

/** MathJax turns other colours into hex, and leaves these names to the browser. */
const COLORS: Record<string, Color | undefined> = {
  red: '#ff0000',
  green: '#008000',
  blue: '#0000ff',
  cyan: '#00ffff',
  magenta: '#ff00ff',
  yellow: '#ffff00',
  orange: '#ffa500',
  purple: '#800080',
  brown: '#a52a2a',
  teal: '#008080',
  gray: '#808080',
  grey: '#808080',
  white: '#ffffff',
}
/** What MathJax, without a browser, allows for a character that its font lacks. */
const UNKNOWN_WIDTH = { wide: 1, other: 0.6 }

interface Inherited {
  matrix: Matrix
  clip?: Outline
  fill?: string
  stroke?: string
  'stroke-width'?: string
}

const numbersIn = (text = ''): number[] =>
  text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(parseFloat)

function paintOf(value = 'none'): Paint | undefined {
  return value === 'none' ? undefined : { color: /^#[\da-f]{6}$/i.test(value) ? value : COLORS[value] }
}

function transformed(matrix: Matrix, transform = ''): Matrix {
  for (const [, name, list] of transform.matchAll(/(\w+)\(([^)]*)\)/g)) {
    const values = numbersIn(list)
    const [first = 0, second] = values
    const [cos, sin] = [Math.cos((first * Math.PI) / 180), Math.sin((first * Math.PI) / 180)]
    if (name === 'translate') matrix = translate(matrix, first, second ?? 0)
    if (name === 'scale') matrix = scale(matrix, first, second)
    if (name === 'rotate') matrix = multiply(matrix, [cos, sin, -sin, cos, 0, 0])
    if (name === 'matrix') matrix = multiply(matrix, values as unknown as Matrix)
  }
  return matrix
}

function labelOf(element: LiteElement, { matrix, fill }: Inherited): Label {
  const text = element.children.map((child) => ('value' in child ? child.value : '')).join('')
  const size = parseFloat(element.attributes['font-size'] ?? '1000')
  const widths = [...text].map((character) => UNKNOWN_WIDTH[character >= '\u2E80' ? 'wide' : 'other'])
  return { text, matrix, size, width: size * widths.reduce((sum, width) => sum + width, 0), ...paintOf(fill) }
}

function collect(element: LiteElement, outer: Inherited, parts: (Shape | Label)[]): void {
  const attributes: Record<string, string | undefined> = element.attributes
  const own: Inherited = { ...outer, ...attributes, matrix: transformed(outer.matrix, attributes.transform) }
  if (element.kind === 'text') return void parts.push(labelOf(element, own))
  if (element.kind === 'svg' && attributes.viewBox) {
    const [x = 0, y = 0] = [attributes.x, attributes.y].map((value) => parseFloat(value ?? '0'))
    const [left = 0, top = 0, width = 0, height = 0] = numbersIn(attributes.viewBox)
    // An inner `svg` cuts a stretched glyph to length.
    if (element.parent?.kind === 'g') own.clip = { path: rectanglePath(x, y, width, height), matrix: own.matrix }
    own.matrix = translate(own.matrix, x - left, y - top)
  }
  const path = pathOf(element.kind, (name) => attributes[name]?.toString())
  if (path) {
    const [paint, width] = [paintOf(own.stroke), Number(own['stroke-width'])]
    const stroke = paint && width > 0 ? { ...paint, width, dash: numbersIn(attributes['stroke-dasharray']) } : undefined
    parts.push({ path, matrix: own.matrix, clip: own.clip, fill: paintOf(own.fill), stroke })
  }
  for (const child of element.children) if ('children' in child) collect(child, own, parts)
}

/** A formula as a drawing whose unit is the em. Throws what is wrong with the TeX. */
export function drawFormula(tex: string, display: boolean): Drawing {
  const math = renderMath(tex, display)
  if (math.error !== undefined) throw new Error(math.error)
  const parts: (Shape | Label)[] = []
  collect(math.element, { matrix: scale(IDENTITY, 1 / 1000) }, parts)
  return { width: math.width, height: math.height, depth: math.depth, parts }
}
