import type { Block, BlockContent, BlockId, BlockShape } from '../../model/block.ts'
import { readFrames, sharedFrames, type Frame } from './frames.ts'
import { contentHash } from './hash.ts'
import type { MarkdownSource } from './source.ts'
import { DEFAULT_STYLE, inlineStyleOf, type Style } from './style.ts'

/** An imported file, and the id that the document gave to each of its blocks. */
export interface Original {
  source: MarkdownSource
  ids: readonly BlockId[]
}

/** A block as the file has it: `gap`, `head` and `body` in turn make up the file. */
export interface FileBlock {
  index: number
  shape: BlockShape
  frames: readonly Frame[]
  /** How many of the frames were open already. */
  shared: number
  gap: string
  /** Indentation and the markers of containers. */
  head: string
  /** Its own text, with the containers' prefixes on the lines after the first. */
  body: string
}

/** Where a block of the document comes from. */
export interface Origin extends FileBlock {
  /** Its text and own attributes are what the file says. */
  unchanged: boolean
  /** The block is new, and may have been split off this one. */
  borrowed?: boolean
  /** The text of the next paragraph, which is gone and may have been joined to this one. */
  joined?: string
}

export function fileBlocks({ text, ranges, shapes, shapeIndexes }: MarkdownSource): FileBlock[] {
  const blocks: FileBlock[] = []
  for (let index = 0; index < shapeIndexes.length; index++) {
    const previous = blocks[index - 1]
    const shape = shapes[shapeIndexes[index]!]!
    const before = previous?.frames ?? []
    const shared = sharedFrames(previous?.shape, shape, before)
    const [from, start, end] = [ranges[index * 3], ranges[index * 3 + 1], ranges[index * 3 + 2]]
    const head = text.slice(from, start)
    const frames =
      shared === before.length && shape.path.length <= shared ? before : readFrames(shape.path, head, before, shared)
    const gap = text.slice(ranges[index * 3 - 1] ?? 0, from)
    blocks.push({ index, shape, frames, shared, gap, head, body: text.slice(start, end) })
  }
  return blocks
}

/** Finds each block in the file: by its id, or else as a block that was cut and pasted, or split off the one before. */
export function originsOf(
  blocks: readonly (Block | BlockContent)[],
  file: readonly FileBlock[],
  { source, ids }: Original,
): (Origin | undefined)[] {
  let byId: Map<BlockId, number> | undefined
  const indexes = blocks.map((block, at) => {
    if (!('id' in block)) return undefined
    if (ids[at] === block.id) return at
    if (!byId) ids.forEach((id, index) => (byId ??= new Map()).set(id, index))
    return byId?.get(block.id)
  })
  const isUsed = new Uint8Array(file.length)
  for (const index of indexes) if (index !== undefined) isUsed[index] = 1
  const unused = new Map<number, number[]>()
  for (let index = file.length - 1; index >= 0; index--) {
    const hash = source.hashes[index]!
    if (!isUsed[index])
      unused
        .set(hash, unused.get(hash) ?? [])
        .get(hash)!
        .push(index)
  }

  let previous: Origin | undefined
  return blocks.map((block, at) => {
    const hash = contentHash(block)
    const own = file[indexes[at] ?? unused.get(hash)?.pop() ?? -1]
    if (!own) {
      const mayBeSplit =
        previous && !previous.unchanged && previous.shape.type === 'paragraph' && block.type === 'paragraph'
      return (previous = mayBeSplit ? { ...previous!, borrowed: true } : undefined)
    }
    const { index, shape, frames, shared, gap, head, body } = own
    previous = { index, shape, frames, shared, gap, head, body, unchanged: source.hashes[index] === hash }
    if (!isUsed[index + 1] && file[index + 1]?.shape.type === 'paragraph') previous.joined = file[index + 1]!.body
    return previous
  })
}

/** How many blocks are looked at to learn a file's conventions. */
const SAMPLE = 2000

/** The conventions that the file follows most. */
export function styleOf(text: string, file: readonly FileBlock[]): Style {
  const sample = file.slice(0, SAMPLE)
  const commonest = (pick: (block: FileBlock) => string | false | undefined): string | undefined => {
    const counts = new Map<string, number>()
    for (const value of sample.map(pick)) if (value) counts.set(value, (counts.get(value) ?? 0) + 1)
    return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0]
  }
  const sign = (kind: Frame['kind']): string | undefined =>
    commonest(({ frames, shared }) => frames[shared]?.kind === kind && frames[shared].marker.trimEnd().at(-1))
  const prose = sample.flatMap(({ shape, body }) => (shape.type === 'paragraph' ? [body] : [])).join('\n\0')
  const headings = commonest(
    ({ shape, body }) => (shape.level ?? 3) <= 2 && (body[0] === '#' ? 'marked' : 'underlined'),
  )
  return {
    ...inlineStyleOf(prose, DEFAULT_STYLE),
    lineEnd: commonest(({ gap }) => /\r\n?|\n/.exec(gap)?.[0]) ?? /\r\n?|\n/.exec(text)?.[0] ?? DEFAULT_STYLE.lineEnd,
    bullet: sign('bullet') ?? DEFAULT_STYLE.bullet,
    delimiter: sign('ordered') ?? DEFAULT_STYLE.delimiter,
    fence:
      commonest(({ shape, body }) => shape.type === 'code' && /^([`~])\1\1/.exec(body)?.[1]) ?? DEFAULT_STYLE.fence,
    divider: commonest(({ shape, body }) => shape.type === 'divider' && body) ?? DEFAULT_STYLE.divider,
    underlines: headings === 'underlined',
  }
}
