import * as hb from 'harfbuzzjs'
import { EM } from '../text/fonts.ts'
import { assembleFont } from '../text/sfnt.ts'
import type { Component, Glyph } from '../text/shaper.ts'

/** Outlines are kept at twice the precision of advances. */
const PRECISION = 2
/** The flag of a composite glyph's part whose arguments are x and y. */
const PLACED_BY_OFFSET = 2

interface Point {
  x: number
  y: number
  isOnCurve: boolean
}

type Box = [left: number, bottom: number, right: number, top: number]

interface Encoded {
  bytes: number[]
  box: Box
  points: number
  contours: number
}

let contours: Point[][] = []
let origin = { x: 0, y: 0 }

function addPoint(x: number, y: number, isOnCurve: boolean): void {
  contours
    .at(-1)!
    .push({ x: Math.round((origin.x + x) * PRECISION), y: Math.round((origin.y + y) * PRECISION), isOnCurve })
}

/** All the source fonts are TrueType, so their curves are quadratic. */
const pen = new hb.DrawFuncs()
pen.setMoveToFunc((x, y) => {
  contours.push([])
  addPoint(x, y, true)
})
pen.setLineToFunc((x, y) => addPoint(x, y, true))
pen.setQuadraticToFunc((controlX, controlY, x, y) => {
  addPoint(controlX, controlY, false)
  addPoint(x, y, true)
})

/** Whether TrueType would put the point there anyway: halfway between two control points, or closing the contour. */
function isImplied(point: Point, index: number, points: readonly Point[]): boolean {
  const [before, after] = [points[index - 1], points[index + 1]]
  if (!before || !point.isOnCurve) return false
  if (!after) return point.x === points[0]!.x && point.y === points[0]!.y
  const isHalfway = Math.abs(before.x + after.x - 2 * point.x) <= 1 && Math.abs(before.y + after.y - 2 * point.y) <= 1
  return isHalfway && !before.isOnCurve && !after.isOnCurve
}

function contoursOf(components: readonly Component[]): Point[][] {
  contours = []
  for (const component of components) {
    origin = component
    component.face.font.drawGlyph(component.id, pen)
  }
  return contours.map((points) => points.filter((point, index) => !isImplied(point, index, points)))
}

function bytesOf(words: readonly number[]): number[] {
  const bytes: number[] = []
  for (const word of words) bytes.push((word >> 8) & 255, word & 255)
  return bytes
}

const table = (words: readonly number[]): Uint8Array => new Uint8Array(bytesOf(words))

function encodeGlyph(outline: readonly Point[][]): Encoded {
  const points = outline.flat()
  if (points.length === 0) return { bytes: [], box: [0, 0, 0, 0], points: 0, contours: 0 }
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)]
  const box: Box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)]
  const flags = points.map(({ isOnCurve }) => Number(isOnCurve))
  const deltas: number[] = []
  for (const [values, isShort, isSameOrPositive] of [
    [xs, 2, 16],
    [ys, 4, 32],
  ] as const) {
    values.forEach((value, index) => {
      const delta = value - (values[index - 1] ?? 0)
      if (Math.abs(delta) > 255) return void deltas.push((delta >> 8) & 255, delta & 255)
      if (delta !== 0) deltas.push(Math.abs(delta))
      flags[index]! |= (delta === 0 ? 0 : isShort) | (delta >= 0 ? isSameOrPositive : 0)
    })
  }
  let end = -1
  const header = bytesOf([outline.length, ...box, ...outline.map(({ length }) => (end += length)), 0])
  const bytes = header.concat(flags, deltas)
  return { bytes: bytes.length % 2 ? bytes.concat(0) : bytes, box, points: points.length, contours: outline.length }
}

/** A glyph that looks like an earlier one, and differs in its kerning, only refers to it. */
function encodeGlyphs(glyphs: readonly Glyph[]): Encoded[] {
  const copies = new Map<string, Encoded>()
  return glyphs.map(({ outline, components }, index) => {
    const copy = copies.get(outline)
    if (copy) return copy
    const first = encodeGlyph(contoursOf(components))
    copies.set(
      outline,
      first.points ? { ...first, bytes: bytesOf([-1, ...first.box, PLACED_BY_OFFSET, index, 0]) } : first,
    )
    return first
  })
}

/** A TrueType font of just these glyphs, numbered in order, and the box around them all in thousandths of an em. */
export function buildFont(glyphs: readonly Glyph[]): { bytes: Uint8Array; box: number[] } {
  const encoded = encodeGlyphs(glyphs)
  const most = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0)
  const box = [-1, -1, 1, 1].map((sign, side) => sign * most(encoded.map((glyph) => sign * glyph.box[side]!)))
  const offsets = [0]
  for (const { bytes } of encoded) offsets.push(offsets.at(-1)! + bytes.length)
  const glyf = new Uint8Array(offsets.at(-1)! + 2)
  encoded.forEach(({ bytes }, index) => glyf.set(bytes, offsets[index]))

  const zeros = (count: number): number[] => new Array<number>(count).fill(0)
  const widest = most(glyphs.map(({ advance }) => advance * PRECISION))
  const sizes = [most(encoded.map(({ points }) => points)), most(encoded.map((glyph) => glyph.contours))]
  const [version, magic, longOffsets] = [[1, 0], [0x5f0f, 0x3cf5], 1]
  const bytes = assembleFont({
    // Text reaches glyphs by their numbers, so this character map is empty.
    cmap: table([0, 1, 3, 1, 0, 12, 4, 24, 0, 2, 2, 0, 0, 0xffff, 0, 0xffff, 1, 0]),
    glyf,
    head: table([
      ...version,
      ...version,
      0,
      0,
      ...magic,
      3,
      EM * PRECISION,
      ...zeros(8),
      ...box,
      0,
      8,
      2,
      longOffsets,
      0,
    ]),
    hhea: table([...version, box[3]!, box[1]!, 0, widest, box[0]!, 0, box[2]!, 1, ...zeros(7), glyphs.length]),
    hmtx: table(glyphs.flatMap(({ advance }, index) => [advance * PRECISION, encoded[index]!.box[0]])),
    loca: table(offsets.flatMap((offset) => [offset >>> 16, offset])),
    maxp: table([...version, glyphs.length, ...sizes, ...sizes, 2, ...zeros(6), 1, 1]),
    post: table([3, ...zeros(15)]),
  })
  return { bytes, box: box.map((edge) => edge / PRECISION) }
}
