import type { Node } from 'prosemirror-model'
import type { Transaction } from 'prosemirror-state'
import { Decoration, DecorationSet } from 'prosemirror-view'
import type { Block, BlockId } from '../model/block.ts'
import { isOnControl } from './node-views.ts'
import { positionIn } from './nodes.ts'

/** An element that is not part of the text. It is made again only when its `key` changes. */
interface Widget {
  key: string
  render(): HTMLElement
}

export type BlockDecoration =
  | { kind: 'inline'; from: number; to: number; attrs: Record<string, string> }
  | { kind: 'block'; attrs: Record<string, string> }
  /** With `side: -1` the caret at that offset stands after the widget. */
  | ({ kind: 'widget'; offset: number; side?: -1 | 1 } & Widget)
  | ({ kind: 'before' | 'after' } & Widget)

export type Decorator = (block: Block) => readonly BlockDecoration[]

function place(decoration: BlockDecoration, node: Node, start: number): Decoration {
  const at = (offset: number): number => positionIn(node, start, offset)
  const owner = { block: node.attrs.id }
  if (decoration.kind === 'inline')
    return Decoration.inline(at(decoration.from), at(decoration.to), decoration.attrs, owner)
  if (decoration.kind === 'block') return Decoration.node(start, start + node.nodeSize, decoration.attrs, owner)
  const spec = { ...owner, key: decoration.key, stopEvent: isOnControl, ignoreSelection: true }
  const render = (): HTMLElement => decoration.render()
  if (decoration.kind === 'widget')
    return Decoration.widget(at(decoration.offset), render, { ...spec, side: decoration.side ?? 1 })
  const before = decoration.kind === 'before'
  return Decoration.widget(before ? start : start + node.nodeSize, render, { ...spec, side: before ? 1 : -1 })
}

/** Asks each decorator about each drawn block, once until the block changes or is refreshed. */
export class Decorations {
  set = DecorationSet.empty
  #answers = new Map<Decorator, WeakMap<Block, readonly BlockDecoration[]>>()
  /** The blocks whose decorations are in `set`. */
  #placed = new WeakSet<Block>()

  /** Adds the decorator if it is new. */
  forget(decorator: Decorator, blocks?: readonly Block[]): void {
    for (const block of blocks ?? []) {
      this.#answers.get(decorator)?.delete(block)
      this.#placed.delete(block)
    }
    if (blocks) return
    this.#answers.set(decorator, new WeakMap())
    this.clear()
  }

  remove(decorator: Decorator): void {
    this.#answers.delete(decorator)
    this.clear()
  }

  unplace(block: Block | undefined): void {
    if (block) this.#placed.delete(block)
  }

  /** Has everything placed anew by the next `update`. */
  clear(): void {
    this.#placed = new WeakSet()
  }

  map({ mapping, doc }: Transaction): void {
    this.set = this.set.map(mapping, doc)
  }

  /** Places the decorations of the blocks that are new or have changed. The others stay as they were mapped. */
  update(doc: Node, blocks: ReadonlyMap<BlockId, Block>): void {
    const added: Decoration[] = []
    const stale: Decoration[] = []
    const isFresh = !doc.children.some(({ attrs }) => this.#placed.has(blocks.get(attrs.id)!))
    doc.forEach((node, start) => {
      const block = blocks.get(node.attrs.id)
      if (!block || this.#placed.has(block)) return
      this.#placed.add(block)
      if (!isFresh) stale.push(...this.set.find(start, start + node.nodeSize, (spec) => spec.block === block.id))
      for (const [decorator, answers] of this.#answers) {
        if (!answers.has(block)) answers.set(block, decorator(block))
        for (const decoration of answers.get(block)!) added.push(place(decoration, node, start))
      }
    })
    this.set = isFresh ? DecorationSet.create(doc, added) : this.set.remove(stale).add(doc, added)
  }
}
