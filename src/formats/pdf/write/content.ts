import { multiply, scale, type Color, type Drawing, type Label, type Matrix } from '../figures/drawing.ts'
import type { Context } from '../layout/flow.ts'
import { singleLine } from '../layout/paragraph.ts'
import { EM } from '../text/fonts.ts'
import type { LineRun } from '../text/lines.ts'
import type { Word } from '../text/shaper.ts'
import type { Figure, Style } from '../text/style.ts'
import { shapeOperators } from './paths.ts'
import type { Resources } from './resources.ts'
import { placeRuns } from './runs.ts'
import { number, rgb, transform } from './syntax.ts'

/** From the unit square to itself, for each Exif orientation from 1. */
const ORIENTATIONS: readonly Matrix[] = [
  [1, 0, 0, 1, 0, 0],
  [-1, 0, 0, 1, 1, 0],
  [-1, 0, 0, -1, 1, 1],
  [1, 0, 0, -1, 0, 1],
  [0, -1, -1, 0, 1, 1],
  [0, -1, 1, 0, 0, 1],
  [0, 1, 1, 0, 0, 0],
  [0, 1, -1, 0, 1, 0],
]
/** In em. */
const EMOJI = { size: 1.2, depth: 0.24 }
const INVISIBLE_TEXT = '3 Tr '

/** Writes the operators that draw text and figures. Here y runs up from the foot of the page. */
export class Content {
  operators = ''
  /** Inside a text object, where its last line began, in hundredths of a point. */
  #pen: { x: number; y: number } | undefined
  #font = ''
  #color = ''

  constructor(
    private readonly resources: Resources,
    private readonly context: Context,
  ) {}

  /** Adds operators that cannot stand inside a text object. They must leave the colour and font as they are. */
  add(operators: string): void {
    this.operators += this.#pen ? `ET ${operators}` : operators
    this.#pen = undefined
  }

  addRun({ style, figure, words, level }: LineRun, x: number, baseline: number): void {
    if (figure) return this.#addFigure(figure, style, x, baseline)
    const { size, color } = style
    const { name, font } = this.resources.font(words[0]!.variant)
    const seen = level % 2 === 1 ? words.toReversed() : words
    let text = ''
    let hasEmoji = false
    for (const word of seen) {
      text += font.encode(word)
      hasEmoji ||= word.hasEmoji
    }
    if (!text) return
    const selected = `/${name} ${number(size, 1000)} Tf `
    const pen = { x: Math.round(x * 100), y: Math.round(baseline * 100) }
    let start = this.#pen ? '' : 'BT '
    if (selected !== this.#font) start += this.#font = selected
    if (color !== this.#color) start += `${rgb((this.#color = color))} rg `
    const [across, up] = [pen.x - (this.#pen?.x ?? 0), pen.y - (this.#pen?.y ?? 0)]
    this.operators += `${start}${across / 100} ${up / 100} Td(${text})Tj\n`
    this.#pen = pen
    if (hasEmoji) this.#addEmoji(seen, style.size, x, baseline)
  }

  #addImage(name: string, matrix: Matrix): void {
    this.add(`q ${transform(matrix)}/${name} Do Q\n`)
  }

  #addEmoji(words: readonly Word[], size: number, x: number, baseline: number): void {
    const side = EMOJI.size * size
    for (const { emoji, advance } of words.flatMap(({ glyphs }) => glyphs)) {
      const name = emoji && this.resources.emoji.get(emoji)
      if (name) this.#addImage(name, [side, 0, 0, side, x + 0.03 * side, baseline - EMOJI.depth * size])
      x += (advance * size) / EM
    }
  }

  #addFigure(
    { width, height, depth, picture, drawing, text }: Figure,
    style: Style,
    x: number,
    baseline: number,
  ): void {
    const bottom = baseline - depth
    if (picture) {
      const upright = ORIENTATIONS[(picture.orientation ?? 1) - 1] ?? ORIENTATIONS[0]!
      this.#addImage(this.resources.pictures.get(picture)!, multiply([width, 0, 0, height, x, bottom], upright))
    }
    if (drawing?.width) {
      const zoom = width / drawing.width
      this.#addDrawing(drawing, [zoom, 0, 0, -zoom, x, bottom + height], style.color)
    }
    if (text) this.#addLabel({ text, size: style.size, width, matrix: [1, 0, 0, -1, x, baseline] }, style.color, true)
  }

  #addDrawing({ parts }: Drawing, matrix: Matrix, color: Color): void {
    this.add(`q ${transform(matrix)}\n`)
    for (const part of parts) {
      if ('path' in part) this.add(shapeOperators(part, color, this.resources.file))
      else this.#addLabel(part, color, false)
    }
    this.add('Q\n')
  }

  /** Visible text is centred in the label's width, and shrunk to fit. Invisible text is stretched to cover it. */
  #addLabel({ text, matrix, size, width, bold, color }: Label, current: Color, isInvisible: boolean): void {
    const line = singleLine(this.context, text.trim(), { size, bold, color: color ?? current })
    if (line.width <= 0) return
    const zoom = isInvisible ? width / line.width : Math.min(width / line.width, 1.08)
    const inner = new Content(this.resources, this.context)
    placeRuns(line, (width / zoom - line.width) / 2, (run, x) => inner.addRun(run, x, 0))
    inner.add('Q\n')
    const placed = scale(matrix, zoom, isInvisible ? -1 : -zoom)
    this.add(`q ${transform(placed)} ${isInvisible ? INVISIBLE_TEXT : ''}${inner.operators}`)
  }
}
