import { isListItem, type BlockContent, type BlockShape } from '../../model/block.ts'
import { cellsOf } from '../../model/inline.ts'
import { continuesList, continuesTable, sharedDepth } from '../../model/nesting.ts'
import { indent, openFrame, prefixOf, sharedFrames, writeHead, type Frame } from './frames.ts'
import { isHtmlProse } from './html-prose.ts'
import type { Origin } from './original.ts'
import { patchLeaf } from './patch-leaf.ts'
import { EMPTY_PARAGRAPH } from './read-blocks.ts'
import type { Context } from './style.ts'
import { writeLeaf, type Position } from './write-leaf.ts'

/** A block as it is written. */
export interface Piece {
  /** What separates it from the block before. */
  gap: string
  text: string
  /** Both are as they were in the file. */
  untouched: boolean
}

/** How far ahead a new list item looks for an item of the file to imitate. */
const LOOK_AHEAD = 50

/** Whether a line that follows this block directly would be read as part of it. */
function runsOn({ type, language }: BlockShape): boolean {
  return !['heading', 'code', 'math', 'divider', 'pagebreak'].includes(type) && language !== 'html'
}

/** Whether this is the source of an HTML block that only a blank line ends. */
function isOpenHtml(block: BlockContent, text: string): boolean {
  const { type } = block
  if (isHtmlProse(block)) return true
  if (type === 'raw') return !/(-->|<\/(pre|script|style)>)$/.test(text)
  return type === 'paragraph' && /(^|[ \t])<(img [^>]*|br)>$/.test(text)
}

/** Writes blocks one after another, keeping track of the containers that are open. */
class BlockWriter {
  readonly pieces: Piece[] = []
  private frames: Frame[] = []

  constructor(
    private blocks: readonly BlockContent[],
    private context: Context,
    private origins: readonly (Origin | undefined)[],
    private isTopOfFile: boolean,
  ) {}

  write(index: number): void {
    const { blocks, context, origins } = this
    const { lineEnd } = context.style
    const block = blocks[index]!
    const origin = origins[index]
    const before = this.frames
    const shared = sharedFrames(blocks[index - 1], block, before)
    const frames = (this.frames = this.framesOf(index, shared))
    const position = this.positionOf(index)
    const keptGap = this.keptGap(index, shared)
    const gap = index === 0 ? '' : (keptGap ?? this.newGap(index, shared, before))

    const keepsHead = origin !== undefined && !origin.borrowed && this.keepsHead(block, origin, shared)
    const body = origin && patchLeaf(block, origin, { ...position, keepsHead, prefix: prefixOf(frames) }, context)
    let text: string
    if (keepsHead && body !== undefined) text = origin.head + body
    else {
      const head = writeHead(block, frames, shared, lineEnd)
      const own = body || indent(writeLeaf(block, position, context), prefixOf(frames), lineEnd)
      text = own ? head + own : this.emptyBlock(index, shared, head, gap)
    }
    this.pieces.push({ gap, text, untouched: keepsHead && body === origin.body && keptGap !== undefined })
  }

  private framesOf(index: number, shared: number): Frame[] {
    const [previous, block, origin] = [this.blocks[index - 1], this.blocks[index]!, this.origins[index]]
    if (shared === this.frames.length && block.path.length <= shared) return this.frames
    const frames = this.frames.slice(0, shared)
    for (let depth = shared; depth < block.path.length && !continuesTable(previous, block); depth++) {
      const container = block.path[depth]!
      const isOwn =
        origin !== undefined &&
        !origin.borrowed &&
        origin.shared <= depth &&
        origin.frames[depth]?.kind === container.kind
      const continues = continuesList(previous, block, depth)
      const model = isOwn ? origin.frames[depth] : continues ? undefined : this.modelAhead(index, depth)
      const sibling = depth === shared ? this.frames[depth] : undefined
      frames.push(
        openFrame(container, { outer: prefixOf(frames), sibling, continues, model, isOwn }, this.context.style),
      )
    }
    return frames
  }

  /** The frame that the file has for a later item of the list that this block opens. */
  private modelAhead(index: number, depth: number): Frame | undefined {
    for (let next = index + 1; next < Math.min(index + LOOK_AHEAD, this.origins.length); next++) {
      const [previous, block] = [this.blocks[next - 1], this.blocks[next]!]
      if (sharedDepth(previous, block) > depth) continue
      if (!block.path[depth] || !continuesList(previous, block, depth)) break
      if (this.origins[next]) return this.origins[next]!.frames[depth]
    }
    return undefined
  }

  private positionOf(index: number): Position {
    const { blocks } = this
    const isTopOfFile = index === 0 && this.isTopOfFile
    const header = blocks[index]!
    if (header.type !== 'row' || continuesTable(blocks[index - 1], header)) return { isTopOfFile }
    let headerColumns = header.align?.length ?? 0
    for (let row = index; row === index || (blocks[row] && continuesTable(header, blocks[row]!)); row++) {
      headerColumns = Math.max(headerColumns, cellsOf(blocks[row]!.runs).length)
    }
    return { isTopOfFile, headerColumns }
  }

  private keepsHead({ path, type, runs }: BlockContent, origin: Origin, shared: number): boolean {
    const { frames } = this
    if (origin.shared !== shared || origin.frames.length !== frames.length || origin.shape.type !== type) return false
    if (!origin.body && runs.length > 0) return false
    return frames.every((frame, depth) => {
      const [old, was, is] = [origin.frames[depth]!, origin.shape.path[depth], path[depth]]
      if (frame.prefix !== old.prefix) return false
      return (
        depth < shared || (frame.marker === old.marker && was?.checked === is?.checked && was?.callout === is?.callout)
      )
    })
  }

  /** The file's own gap, when the same two blocks meet in the same way. */
  private keptGap(index: number, shared: number): string | undefined {
    const [before, origin] = [this.origins[index - 1], this.origins[index]]
    if (origin?.index !== (index === 0 ? 0 : before && before.index + 1) || !origin) return undefined
    const isAsBefore = (at: number): boolean => {
      const [block, shape] = [this.blocks[at], this.origins[at]?.shape]
      return block?.type === shape?.type && block?.path.length === shape?.path.length
    }
    const sameSeam =
      origin.shared === shared &&
      prefixOf(origin.frames, shared) === prefixOf(this.frames, shared) &&
      continuesTable(before?.shape, origin.shape) === continuesTable(this.blocks[index - 1], this.blocks[index]!)
    return sameSeam && isAsBefore(index - 1) && isAsBefore(index) ? origin.gap : undefined
  }

  private newGap(index: number, shared: number, before: readonly Frame[]): string {
    const { lineEnd } = this.context.style
    if (this.isTight(index, shared, before)) return lineEnd
    const wide = shared === 0 && this.origins[index]?.index && !this.origins[index].borrowed && this.origins[index].gap
    if (wide && /^\s*\n[ \t\r]*\n$/.test(wide)) return wide
    return lineEnd + prefixOf(this.frames, shared).trimEnd() + lineEnd
  }

  /** Whether the block goes on the very next line. */
  private isTight(index: number, shared: number, before: readonly Frame[]): boolean {
    const [previous, block] = [this.blocks[index - 1]!, this.blocks[index]!]
    const opened = block.path[shared]
    if (continuesTable(previous, block)) return true
    if (opened && continuesList(previous, block, shared)) return !this.frames[shared]!.loose
    if (previous.type === 'definition' && block.type === 'definition' && !opened && !before[shared]) return true
    const around = this.frames[shared - 1]
    if (!around || around.loose || !isListItem(block.path[shared - 1])) return false

    const closed = before[shared]
    if (!closed && isOpenHtml(previous, this.pieces[index - 1]!.text)) return false
    if (opened?.kind === 'quote') return closed?.kind !== 'quote'
    if (!runsOn(previous)) return block.type !== 'row' || !closed
    if (opened) return (opened.start ?? 1) === 1 || opened.kind !== 'ordered' || isListItem(previous.path[shared])
    return !runsOn(block) && block.type !== 'raw'
  }

  /** A container with nothing in it is its bare marker, except where that would be read as a rule or an underline. */
  private emptyBlock(index: number, shared: number, head: string, gap: string): string {
    const [previous, block, next] = [this.blocks[index - 1], this.blocks[index]!, this.blocks[index + 1]]
    const depth = block.path.length - 1
    const isAlone = shared <= depth && (!next || sharedDepth(block, next) <= depth)
    const mayInterrupt =
      shared > 0 &&
      gap === this.context.style.lineEnd &&
      isListItem(block.path[shared]) &&
      !continuesList(previous, block, shared)
    const isSafe = block.path[depth]?.checked !== undefined || (!mayInterrupt && depth - shared < 2)
    return isAlone && isSafe
      ? head.replace(block.path[depth]!.callout ? /[\s>]+$/ : /[ \t]+$/, '')
      : head + EMPTY_PARAGRAPH
  }
}

/** Writes each block, from the file's own text where it has an origin and as far as that still holds. */
export function writeBlocks(
  blocks: readonly BlockContent[],
  context: Context,
  origins: readonly (Origin | undefined)[] = [],
  isTopOfFile = true,
): Piece[] {
  const writer = new BlockWriter(blocks, context, origins, isTopOfFile)
  for (let index = 0; index < blocks.length; index++) writer.write(index)
  return writer.pieces
}

export function joinPieces(pieces: readonly Piece[]): string {
  return pieces.map(({ gap, text }, index) => (index > 0 ? gap + text : text)).join('')
}

/** Leaves out the empty paragraphs at the end, where the caret rests, except those that the file has itself. */
export function withoutFinalBlanks<B extends BlockContent>(
  blocks: readonly B[],
  isInFile: (index: number) => boolean = () => false,
): readonly B[] {
  const last = blocks.findLastIndex(
    ({ type, path, runs }, index) => type !== 'paragraph' || path.length > 0 || runs.length > 0 || isInFile(index),
  )
  return blocks.slice(0, last + 1)
}
