import type { Node } from 'prosemirror-model'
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
  if (decoration.kind === 'inline') return Decoration.inline(at(decoration.from), at(decoration.to), decoration.attrs)
  if (decoration.kind === 'block') return Decoration.node(start, start + node.nodeSize, decoration.attrs)
  const spec = { key: decoration.key, stopEvent: isOnControl, ignoreSelection: true }
  const render = (): HTMLElement => decoration.render()
  if (decoration.kind === 'widget')
    return Decoration.widget(at(decoration.offset), render, { ...spec, side: decoration.side ?? 1 })
  const before = decoration.kind === 'before'
  return Decoration.widget(before ? start : start + node.nodeSize, render, { ...spec, side: before ? 1 : -1 })
}

/** Asks each decorator about each drawn block, once until the block changes or is refreshed. */
export class Decorations {
  #answers = new Map<Decorator, WeakMap<Block, readonly BlockDecoration[]>>()

  /** Adds the decorator if it is new. */
  forget(decorator: Decorator, blocks?: readonly Block[]): void {
    if (blocks) for (const block of blocks) this.#answers.get(decorator)?.delete(block)
    else this.#answers.set(decorator, new WeakMap())
  }

  remove(decorator: Decorator): void {
    this.#answers.delete(decorator)
  }

  setFor(doc: Node, blockOf: (id: BlockId) => Block | undefined): DecorationSet {
    const placed: Decoration[] = []
    doc.forEach((node, start) => {
      const block = node.attrs.id && blockOf(node.attrs.id)
      if (!block) return
      for (const [decorator, answers] of this.#answers) {
        if (!answers.has(block)) answers.set(block, decorator(block))
        for (const decoration of answers.get(block)!) placed.push(place(decoration, node, start))
      }
    })
    return DecorationSet.create(doc, placed)
  }
}
