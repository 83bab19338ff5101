import { shapeOf, type BlockShape } from '../../model/block.ts'
import { contentHash } from './hash.ts'
import type { Reading } from './read-blocks.ts'
import type { References } from './scope.ts'

/** An imported file, with what export needs to patch it. Plain data, fit for structured cloning. */
export interface MarkdownSource {
  text: string
  /** Three offsets into `text` for each block: its first line, its own text after any markers, and its end. */
  ranges: Uint32Array
  /** The `contentHash` of each block. */
  hashes: Float64Array
  /** The distinct shapes, and for each block the index of its own. */
  shapes: BlockShape[]
  shapeIndexes: Uint32Array
  references: References
}

/** For each line, how many characters normalising took out before it: a byte order mark, and the CR of each CRLF. */
function shifts(text: string): (line: number) => number {
  const bom = text.startsWith('\uFEFF') ? 1 : 0
  if (!text.includes('\r\n')) return () => bom
  const removed = [bom]
  for (const [lineEnd] of text.matchAll(/\r\n?|\n/g)) removed.push(removed.at(-1)! + lineEnd.length - 1)
  return (line) => removed[line]!
}

export function sourceOf(text: string, reading: Reading, references: References = {}): MarkdownSource {
  const { blocks, places, lineStarts, lineEnds } = reading
  const ranges = new Uint32Array(blocks.length * 3)
  const hashes = new Float64Array(blocks.length)
  const shapeIndexes = new Uint32Array(blocks.length)
  const shapes: BlockShape[] = []
  const known = new Map<string, number>()
  const shift = shifts(text)
  blocks.forEach((block, index) => {
    const { first, bodyLine, body, last } = places[index]!
    ranges[index * 3] = lineStarts[first]! + shift(first)
    ranges[index * 3 + 1] = body + shift(bodyLine)
    ranges[index * 3 + 2] = lineEnds[last]! + shift(last)
    hashes[index] = contentHash(block)
    const { type, path, level, language, label, table } = block
    const key = `${type} ${level} ${table} ${path.length > 0 && JSON.stringify(path)} ${language ?? label ?? ''}`
    if (!known.has(key)) known.set(key, shapes.push(shapeOf(block)) - 1)
    shapeIndexes[index] = known.get(key)!
  })
  return { text, ranges, hashes, shapes, shapeIndexes, references }
}
