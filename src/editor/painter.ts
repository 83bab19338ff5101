import { atom } from 'nanostores'
import type { Mark, Node } from 'prosemirror-model'
import {
  EditorState,
  NodeSelection,
  TextSelection,
  type Selection as ViewSelection,
  type Transaction,
} from 'prosemirror-state'
import { EditorView, type DirectEditorProps } from 'prosemirror-view'
import type { StetDocument } from '../document/document.ts'
import type { Block, BlockId } from '../model/block.ts'
import { sameValue } from '../model/inline.ts'
import type { Point, Selection } from '../model/range.ts'
import { Decorations } from './decorations.ts'
import { Looks, type Look } from './looks.ts'
import { nodeViews, type BlockElement } from './node-views.ts'
import { nodeOf, pointOf, positionIn, startsIn } from './nodes.ts'
import { schema } from './schema.ts'
import { BlockWindow, type Slot } from './window.ts'

/** ProseMirror looks only this far ahead for an element that it can keep. */
const LOOKAHEAD = 3

const gapNode = (height: number): Node => schema.nodes.gap!.create({ height })

/**
 * Makes the document's nodes these, in one step that leaves out what is the same at either end, and returns those that
 * it put in. ProseMirror finds the elements that it can keep by the identity of their nodes, so equal nodes stay the same.
 */
function replaceNodes(tr: Transaction, nodes: readonly Node[]): Node[] {
  const old = tr.doc.children
  const most = Math.min(old.length, nodes.length)
  let [before, after, from, to] = [0, 0, 0, tr.doc.content.size]
  while (before < most && old[before]!.eq(nodes[before]!)) from += old[before++]!.nodeSize
  while (before + after < most && old.at(-1 - after)!.eq(nodes.at(-1 - after)!)) to -= old.at(-++after)!.nodeSize
  const keyOf = ({ attrs }: Node): unknown => attrs.id ?? attrs.height
  const leaving = new Map(old.slice(before, old.length - after).map((node) => [keyOf(node), node]))
  const entering = nodes.slice(before, nodes.length - after).map((node) => {
    const same = leaving.get(keyOf(node))
    return same?.eq(node) ? same : node
  })
  tr.replaceWith(from, to, entering)
  return entering
}

function viewSelection(doc: Node, starts: Map<BlockId, number>, { anchor, head }: Selection): ViewSelection {
  const [from, to] = [anchor, head].map(({ block, offset }) => {
    const start = starts.get(block)!
    return positionIn(doc.nodeAt(start)!, start, offset)
  }) as [number, number]
  const isPicture = to === from + 1 && doc.nodeAt(from)?.type === schema.nodes.picture
  return isPicture ? NodeSelection.create(doc, from) : TextSelection.create(doc, from, to)
}

/** Keeps a ProseMirror view equal to the window on the document. It never writes to the document. */
export class Painter {
  readonly view: EditorView
  readonly window: BlockWindow
  readonly decorations = new Decorations()
  readonly $drawn = atom<readonly BlockId[]>([])
  /** As last drawn. */
  slots: readonly Slot[] = []
  #looks: Looks
  #currentLooks = new Map<BlockId, Look>()
  #blocks = new Map<BlockId, Block>()
  #elements = new Map<BlockId, BlockElement>()
  #starts = new Map<BlockId, number>()
  #current?: BlockElement

  constructor(
    mount: HTMLElement,
    private doc: StetDocument,
    props: Omit<DirectEditorProps, 'state'>,
  ) {
    this.window = new BlockWindow(doc)
    this.#looks = new Looks(doc)
    const created = (element: BlockElement): void => {
      element.look = this.#currentLooks.get(element.blockId)
      this.#elements.set(element.blockId, element)
    }
    const state = EditorState.create({ doc: schema.node('doc', null, gapNode(0)) })
    this.view = new EditorView(mount, {
      ...props,
      state,
      nodeViews: nodeViews(created),
      decorations: () => this.decorations.set,
    })
  }

  elementOf(id: BlockId): HTMLElement | undefined {
    return this.#elements.get(id)
  }

  /** The block as it is drawn. */
  drawnBlock(id: BlockId): Block | undefined {
    return this.#blocks.get(id)
  }

  positionOf({ block, offset }: Point): number | undefined {
    const start = this.#starts.get(block)
    return start === undefined ? undefined : positionIn(this.view.state.doc.nodeAt(start)!, start, offset)
  }

  /** Undefined when the block is not drawn. */
  rectAt(point: Point): { left: number; right: number; top: number; bottom: number } | undefined {
    const position = this.positionOf(point)
    return position === undefined ? undefined : this.view.coordsAtPos(position)
  }

  pointAt(left: number, top: number): Point | undefined {
    const found = this.view.posAtCoords({ left, top })
    return found ? pointOf(this.view.state.doc.resolve(found.pos)) : undefined
  }

  /** Where a widget or an image stands in the text. */
  pointOfElement(element: Element): Point | undefined {
    return pointOf(this.view.state.doc.resolve(this.view.posAtDOM(element, 0)))
  }

  /** `reshaped` says that blocks may have changed order or shape. */
  draw(selection: Selection, marks: readonly Mark[] | null, reshaped: boolean): void {
    const { view, doc } = this
    const slots = this.window.slots([selection.anchor.block, selection.head.block])
    const ids = slots.filter((slot) => typeof slot === 'string')
    const drawn = this.$drawn.get()
    const moved = ids.length !== drawn.length || ids.some((id, at) => id !== drawn[at])
    if (moved) this.#blocks = new Map()
    for (const id of ids) this.#blocks.set(id, doc.block(id)!)
    if (moved || reshaped) this.#updateLooks(ids)
    if (moved) this.#dropLongRuns()

    const nodes = slots.map((slot) =>
      typeof slot === 'string' ? nodeOf(this.#blocks.get(slot)!) : gapNode(slot.height),
    )
    const { tr } = view.state
    if (moved || nodes.length !== tr.doc.childCount) {
      for (const { attrs } of replaceNodes(tr, nodes)) this.decorations.unplace(this.#blocks.get(attrs.id))
    } else {
      view.state.doc.forEach((old, start, at) => {
        if (old === nodes[at] || old.eq(nodes[at]!)) return
        const from = tr.mapping.map(start)
        tr.replaceWith(from, from + old.nodeSize, nodes[at]!)
      })
    }
    this.decorations.map(tr)
    this.slots = slots
    this.#starts = startsIn(tr.doc)
    tr.setSelection(viewSelection(tr.doc, this.#starts, selection)).setStoredMarks(marks)
    this.decorations.update(tr.doc, this.#blocks)
    view.updateState(view.state.apply(tr))
    this.#markCurrent(selection.head.block)
    if (moved) this.$drawn.set(ids)
  }

  /** Shows a step that did not come from the document, as while an input method is composing. */
  hold(tr: Transaction): void {
    this.decorations.map(tr)
    this.decorations.clear()
    this.#starts = startsIn(tr.doc)
    this.view.updateState(this.view.state.apply(tr))
  }

  #updateLooks(ids: readonly BlockId[]): void {
    this.#currentLooks = this.#looks.of(ids)
    for (const [id, element] of this.#elements) {
      const look = this.#currentLooks.get(id)
      if (!look) this.#elements.delete(id)
      else if (!sameValue(look, element.look)) element.look = look
    }
  }

  /**
   * Takes each long run of blocks that are leaving out by itself. Otherwise ProseMirror would make all the elements
   * after it anew, and with them would go the caret, spelling marks and the browser's scroll anchor.
   */
  #dropLongRuns(): void {
    const { view } = this
    const runs: { from: number; to: number; count: number; height: number }[] = []
    let kept = false
    view.state.doc.forEach((node, from) => {
      if (this.#blocks.has(node.attrs.id)) return void (kept = true)
      if (runs.at(-1)?.to !== from) runs.push({ from, to: from, count: 0, height: 0 })
      const run = runs.at(-1)!
      Object.assign(run, {
        to: from + node.nodeSize,
        count: run.count + 1,
        height: run.height + (node.attrs.height ?? 0),
      })
    })
    for (const { from, to, count, height } of kept ? runs.reverse() : []) {
      // The odd fraction keeps it from being taken for another gap.
      if (count > LOOKAHEAD) this.hold(view.state.tr.replaceWith(from, to, gapNode(height + 0.1)))
    }
  }

  #markCurrent(id: BlockId): void {
    const element = this.#elements.get(id)
    if (element === this.#current) return
    this.#current?.removeAttribute('data-current')
    this.#current = element
    element?.setAttribute('data-current', '')
  }
}
