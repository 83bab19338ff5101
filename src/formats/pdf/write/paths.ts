import svgpath from 'svgpath'
import type { Color, Outline, Shape } from '../figures/drawing.ts'
import type { PdfFile } from './file.ts'
import { number, numbers, rgb, transform } from './syntax.ts'

const MOST_REMEMBERED = 5000
/** A formula draws the same few glyphs over and over. */
const converted = new Map<string, string>()

/** SVG path data as PDF operators. */
export function pathOperators(data: string): string {
  let operators = converted.get(data)
  if (operators !== undefined) return operators
  operators = ''
  const add = (operator: string, ...values: number[]): void =>
    void (operators += `${numbers(values, 1000)} ${operator} `)
  svgpath(data)
    .abs()
    .unarc()
    .unshort()
    .iterate((segment, _, x, y) => {
      const [command, ...values] = segment
      const [a = 0, b = 0, c = 0, d = 0] = values
      if (command === 'M' || command === 'L' || command === 'C') add(command.toLowerCase(), ...values)
      else if (command === 'H') add('l', a, y)
      else if (command === 'V') add('l', x, a)
      else if (command === 'Q') add('c', (x + 2 * a) / 3, (y + 2 * b) / 3, (c + 2 * a) / 3, (d + 2 * b) / 3, c, d)
      else add('h')
    })
  if (converted.size > MOST_REMEMBERED) converted.clear()
  converted.set(data, operators)
  return operators
}

function clipTo({ path, matrix }: Outline): string {
  return `${pathOperators(
    svgpath(path)
      .matrix([...matrix])
      .toString(),
  )}W n `
}

/** Draws a shape, leaving the graphics state as it was. */
export function shapeOperators(shape: Shape, current: Color, file: PdfFile): string {
  const { fill, stroke, clip, evenOdd } = shape
  const path = pathOperators(shape.path)
  if (!path || (!fill && !stroke)) return ''
  let state = clip ? clipTo(clip) : ''
  const [fillOpacity, strokeOpacity] = [fill?.opacity ?? 1, stroke?.opacity ?? 1]
  if (fillOpacity < 1 || strokeOpacity < 1) state += `/${file.addOpacity(fillOpacity, strokeOpacity)} gs `
  if (fill) state += `${rgb(fill.color ?? current)} rg `
  if (stroke) state += `${rgb(stroke.color ?? current)} RG ${number(stroke.width)} w 1 j `
  if (stroke?.dash?.some((length) => length > 0)) state += `[${numbers(stroke.dash)}] 0 d `
  const paint = fill ? (stroke ? 'B' : 'f') + (evenOdd ? '*' : '') : 'S'
  return `q ${state}${transform(shape.matrix)} ${path}${paint} Q\n`
}
