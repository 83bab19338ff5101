import { atom, type ReadableAtom, type WritableAtom } from 'nanostores'
import type { Mark } from 'prosemirror-model'
import type { EditorView } from 'prosemirror-view'
import type * as Y from 'yjs'
import { locate, spotAt, type Spot } from '../document/anchors.ts'
import { replaceRange } from '../document/commands/ranges.ts'
import type { ChangeOptions, DocumentChange, StetDocument } from '../document/document.ts'
import type { BlockContent, BlockId } from '../model/block.ts'
import { sameValue, type Marks } from '../model/inline.ts'
import { Refusal } from '../model/limits.ts'
import type { ImageFile } from '../model/manuscript.ts'
import type { Point, Range, Selection } from '../model/range.ts'
import { Clipboard } from './clipboard.ts'
import type { Decorator } from './decorations.ts'
import { Input } from './input.ts'
import { fromMarks, toMarks } from './nodes.ts'
import { Painter } from './painter.ts'
import { Viewport } from './viewport.ts'

export type { BlockDecoration } from './decorations.ts'

/** What the writer typed, deleted or pasted. `direction` says which key deleted a range that was not selected. */
export interface TypedEdit {
  range: Range
  content: BlockContent[]
  direction?: 'backward' | 'forward'
}

/** What the surface needs of whatever it is part of. */
export interface SurfaceHost {
  notify(text: string): void
  addImage(file: ImageFile): Promise<string>
  keepImage(src: string, file: ImageFile): void
}

type Spots = readonly [anchor: Spot, head: Spot]

/** Where a writer is: the first block on screen, and the selection. */
export interface Position {
  top: BlockId
  spots: Spots
}

/** The editable text of a document: its selection, and the way from the writer's input to commands. */
export class Surface {
  readonly $selection: WritableAtom<Selection>
  /** The drawn blocks; set when they are others than before. */
  readonly $drawn: ReadableAtom<readonly BlockId[]>
  readonly painter: Painter
  readonly viewport: Viewport
  readonly clipboard = new Clipboard(this)
  /** While set, typing, deleting and pasting go here instead of into the text. It returns where the caret goes. */
  interceptor?: (edit: TypedEdit) => Point | undefined
  #input: Input
  /** The selection as spots, from just before the document last changed. */
  #spots?: Spots
  #storedMarks: readonly Mark[] | null = null
  #running = false
  /** The document has changed, and the selection has not followed it yet. */
  #changing = false
  #reshaped = true
  #queued = false
  #stop = new AbortController()

  constructor(
    mount: HTMLElement,
    readonly doc: StetDocument,
    readonly host: SurfaceHost,
    position?: Position,
  ) {
    this.$selection = atom(this.#locate(position?.spots))
    this.#input = new Input(this)
    this.painter = new Painter(mount, doc, this.#input.props)
    this.viewport = new Viewport(doc, this.painter, this)
    this.$drawn = this.painter.$drawn
    doc.history.selection = { save: () => this.spots(), restore: (spots) => this.restore(spots as Spots) }

    const { signal } = this.#stop
    const stopListening = doc.$change.listen((change) => this.#changed(change))
    doc.ydoc.on('beforeTransaction', this.#beforeChange)
    doc.ydoc.on('afterAllTransactions', this.#afterChanges)
    signal.addEventListener('abort', () => {
      stopListening()
      doc.ydoc.off('beforeTransaction', this.#beforeChange)
      doc.ydoc.off('afterAllTransactions', this.#afterChanges)
    })
    this.viewport.follow(mount, signal)
    const top = position && doc.rankOf(position.top) > 0 ? position.top : undefined
    if (top) this.painter.window.include(top)
    this.draw()
    if (top) this.reveal(top, { top: true })
  }

  get view(): EditorView {
    return this.painter.view
  }

  get dom(): HTMLElement {
    return this.view.dom
  }

  /** Draws every block, for screen readers and for printing. */
  get drawAll(): boolean {
    return this.painter.window.drawAll
  }

  set drawAll(drawAll: boolean) {
    if (drawAll !== this.drawAll) this.#redrawWith({ drawAll })
  }

  /** Draws the rest of a short document. */
  finishOpening(): void {
    const { window } = this.painter
    if (window.isOpening && window.isPartial && window.isShort && !this.view.isDestroyed)
      this.#redrawWith({ isOpening: false })
    window.isOpening = false
  }

  /** Call it before replacing the text, to have the first screen painted before the rest is drawn. */
  reopen(): void {
    this.painter.window.isOpening = true
    requestAnimationFrame(() => setTimeout(() => this.finishOpening()))
  }

  /** The marks that the next typed letter gets. */
  get typingMarks(): Marks {
    const { $from, $to, empty } = this.view.state.selection
    return fromMarks(this.#storedMarks ?? (empty ? $from.marks() : ($from.marksAcross($to) ?? [])))
  }

  set typingMarks(marks: Marks) {
    this.#storedMarks = toMarks(marks)
    this.draw()
    this.$selection.set({ ...this.$selection.get() })
  }

  range(): Range {
    this.catchUp()
    const { anchor, head } = this.$selection.get()
    return this.doc.compare(anchor, head) <= 0 ? { from: anchor, to: head } : { from: head, to: anchor }
  }

  /** The selection, in a form that survives edits. */
  spots(): Spots {
    const { anchor, head } = this.$selection.get()
    const spot = spotAt(this.doc, head)
    return [sameValue(anchor, head) ? spot : spotAt(this.doc, anchor), spot]
  }

  select(anchor: Point, head = anchor, { scroll = true, focus = true } = {}): void {
    this.doc.history.seal()
    this.setSelection({ anchor, head })
    if (focus) this.focus()
    if (scroll) this.reveal(head)
  }

  /** Moves the selection without scrolling, taking focus or ending an undo step. */
  setSelection(selection: Selection): void {
    const changed = !sameValue(selection, this.$selection.get())
    if (changed) this.#storedMarks = null
    this.draw(selection)
    if (changed) this.$selection.set(selection)
  }

  /** Puts the selection back on spots that `spots()` gave. */
  restore(spots: Spots | undefined): void {
    if (!spots) return
    const { anchor, head } = this.#locate(spots)
    this.select(anchor, head, { focus: false })
  }

  focus(): void {
    this.view.focus()
  }

  hasFocus(): boolean {
    return this.view.hasFocus()
  }

  /** Scrolls a block or a point onto the screen, or with `top` to the top of it. The caret and focus stay. */
  reveal(target: BlockId | Point, { top: toTop = false } = {}): void {
    const point = typeof target === 'string' ? { block: target, offset: 0 } : target
    if (this.doc.has(point.block) && this.viewport.reveal(point, toTop)) this.fill()
  }

  elementOf(id: BlockId): HTMLElement | undefined {
    return this.painter.elementOf(id)
  }

  /** The decorator is asked about drawn blocks only: again when a block changes, or on `refresh`. */
  decorate(decorator: Decorator): { refresh(ids?: Iterable<BlockId>): void; remove(): void } {
    const { decorations } = this.painter
    const refresh = (ids?: Iterable<BlockId>): void => {
      const blocks = ids && [...ids].flatMap((id) => this.painter.drawnBlock(id) ?? [])
      if (blocks?.length === 0) return
      decorations.forget(decorator, blocks)
      this.#drawSoon()
    }
    refresh()
    return { refresh, remove: () => (decorations.remove(decorator), this.#drawSoon()) }
  }

  /** The handler sees keys before the editor does, and returns true for those that it has dealt with. */
  onKey(handler: (event: KeyboardEvent) => boolean): () => void {
    this.#input.keyHandlers.add(handler)
    return () => void this.#input.keyHandlers.delete(handler)
  }

  /**
   * Runs a command for the writer and scrolls to the caret. The command may return the new caret or selection;
   * otherwise the selection stays on its text. A refusal is shown, and false returned.
   */
  run(command: () => Point | Selection | undefined | void, options?: ChangeOptions & { scroll?: boolean }): boolean {
    return this.#attempt(() => {
      if (this.interceptor) throw new Refusal('That cannot be suggested. Switch Suggesting off to make this change.')
      return this.doc.change(command, options)
    }, options?.scroll)
  }

  /** Makes a typed edit, or hands it to the interceptor. */
  edit(edit: TypedEdit, options?: ChangeOptions): boolean {
    const { interceptor } = this
    if (interceptor) return this.#attempt(() => interceptor(edit))
    return this.run(() => replaceRange(this.doc, edit.range, edit.content), options)
  }

  /** Brings the screen in line with the document, unless that would end a composition. */
  draw(selection = this.$selection.get()): void {
    if (this.#running || this.#input.isHolding || this.view.isDestroyed) return
    this.#queued = false
    this.painter.draw(selection, this.#storedMarks, this.#reshaped)
    this.#reshaped = false
  }

  fill(): void {
    if (this.#input.isHolding || this.view.isDestroyed) return
    this.catchUp()
    this.viewport.fill()
  }

  /** `selectionchange` arrives late; without this, a redraw would put the caret back where it was before. */
  catchUp(): void {
    if (this.#running || this.#changing || this.#input.isReading) return
    if (this.hasFocus()) document.dispatchEvent(new Event('selectionchange'))
  }

  destroy(): void {
    this.#stop.abort()
    this.doc.history.selection = undefined
    this.view.destroy()
  }

  #redrawWith(settings: Parameters<Viewport['redrawWith']>[0]): void {
    this.catchUp()
    this.viewport.redrawWith(settings)
    this.fill()
  }

  #attempt(action: () => Point | Selection | undefined | void, scroll = true): boolean {
    this.catchUp()
    let result: ReturnType<typeof action>
    let done = true
    this.#running = true
    try {
      result = action()
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      this.host.notify(error.message)
      done = false
    } finally {
      this.#running = false
    }
    this.setSelection(!result! ? this.$selection.get() : 'head' in result ? result : { anchor: result, head: result })
    if (scroll) this.reveal(this.$selection.get().head)
    return done
  }

  #beforeChange = ({ local }: Y.Transaction): void => {
    if (this.#changing) return
    if (!local) this.catchUp()
    if (!this.#running) this.#input.beforeOthersChange()
    this.#spots = this.spots()
    this.#changing = true
  }

  #afterChanges = (): void => {
    this.#changing = false
  }

  #changed(change: DocumentChange): void {
    this.#reshaped ||= change.structural
    const selection = this.#locate(this.#spots)
    if (!this.#running) this.#input.othersChanged(change)
    this.draw(selection)
    this.#changing = false
    if (!sameValue(selection, this.$selection.get())) this.$selection.set(selection)
    if (change.structural) this.viewport.fillSoon()
  }

  #locate(spots: Spots | undefined): Selection {
    const [anchor, head] = [0, 1].map((end) => {
      const { block, offset } = (spots && locate(this.doc, spots[end]!)) ?? this.doc.start
      return { block, offset }
    })
    return { anchor: anchor!, head: head! }
  }

  #drawSoon(): void {
    if (this.#queued) return
    this.#queued = true
    queueMicrotask(() => {
      if (!this.#queued) return
      this.#queued = false
      this.catchUp()
      if (!this.view.composing) this.draw()
    })
  }
}
