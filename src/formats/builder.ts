import { isListItem, NO_PATH, type Block, type BlockContent, type BlockId, type Container } from '../model/block.ts'
import { ATOM, CELL, textOf } from '../model/inline.ts'
import { checkLimit } from '../model/limits.ts'
import { continuing } from '../model/nesting.ts'

/** One quote, list item or footnote being read. Blocks that are added with the same frame share that container. */
export interface Frame {
  container: Omit<Container, 'starts' | 'newList' | 'start'>
  /** Items with the same value belong to one list. */
  list?: unknown
  /** The number that an ordered item shows. */
  number?: number
}

export type Unplaced = Omit<BlockContent, 'path'>

/** Takes out of foreign text the two characters that have a meaning of their own in a block. */
export function cleanText(text: string): string {
  return text.replaceAll(ATOM, '').replaceAll(CELL, ' ')
}

/** The id of an imported block. */
export function idAt(index: number): BlockId {
  return `b${index.toString(36)}`
}

export function withIds(blocks: readonly BlockContent[]): Block[] {
  return blocks.map((block, index) => ({ ...block, id: idAt(index) }))
}

/** Collects an importer's blocks: gives them ids and paths, and enforces the limits. */
export class Builder {
  readonly blocks: Block[] = []
  #frames: readonly Frame[] = []
  #outline: { level: number; frame: Frame }[] = []

  add(content: Unplaced, frames: readonly Frame[] = []): void {
    checkLimit('blocks', this.blocks.length + 1, 'blocks')
    checkLimit('nesting', frames.length, 'levels of nesting')
    checkLimit('blockCharacters', textOf(content.runs).length, 'characters in one block')
    const path = frames.length ? frames.map((_, depth) => this.#container(frames, depth)) : NO_PATH
    this.blocks.push({ ...content, id: idAt(this.blocks.length), path })
    this.#frames = frames
  }

  /** Whether the last block is inside `frame`. */
  isIn(frame: Frame): boolean {
    return this.#frames.includes(frame)
  }

  /** The frames for an item that states its level, as in Word, instead of being nested in its parent. */
  itemAt(level: number, frame: Frame): Frame[] {
    this.#outline = this.#outline.filter((open) => open.level < level && this.isIn(open.frame))
    this.#outline.push({ level, frame })
    return this.#outline.map((open) => open.frame)
  }

  /** The frames of the items from `itemAt` that the last block is inside, outermost first. */
  openItems(): Frame[] {
    return this.#outline.map((open) => open.frame).filter((frame) => this.isIn(frame))
  }

  /** Makes the next item from `itemAt` an outermost one. */
  closeItems(): void {
    this.#outline = []
  }

  #container(frames: readonly Frame[], depth: number): Container {
    const frame = frames[depth]!
    const before = this.#frames[depth]
    if (before === frame) return continuing([frame.container])[0]!

    const container: Container = { ...frame.container, starts: true }
    if (!isListItem(container)) return container
    const ordered = container.kind === 'ordered'
    const { number = 1 } = frame
    if (before?.container.kind === container.kind && this.#frames[depth - 1] === frames[depth - 1]) {
      const isSameList = before.list === frame.list
      const countsOn = number === (before.number ?? 1) + 1
      if (ordered ? countsOn && (isSameList || number > 1) : isSameList) return container
      container.newList = true
    }
    if (ordered && number !== 1) container.start = number
    return container
  }
}
