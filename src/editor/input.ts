import type { ResolvedPos } from 'prosemirror-model'
import { Selection as ViewSelection, type Transaction } from 'prosemirror-state'
import { ReplaceStep } from 'prosemirror-transform'
import type { DirectEditorProps } from 'prosemirror-view'
import { replaceRange } from '../document/commands/ranges.ts'
import type { DocumentChange } from '../document/document.ts'
import { paragraph } from '../model/block.ts'
import { plain } from '../model/inline.ts'
import { isEmpty, type Point, type Range, type Selection } from '../model/range.ts'
import { toggleMark } from './actions/marks.ts'
import { ComposingBlock } from './composition.ts'
import { applyInputRules } from './input-rules.ts'
import { keyHandler } from './keys/keymap.ts'
import { backspace, clickBelow, enter, forwardDelete, lineBreak } from './keys/structure.ts'
import { pointOf, runsOf } from './nodes.ts'
import { followLink } from './links.ts'
import type { Surface } from './surface.ts'

const TYPING = { burst: 'typing' }
const DELETING = { burst: 'deleting' }

const nearestPoint = ($pos: ResolvedPos, direction: 1 | -1): Point =>
  pointOf($pos) ??
  pointOf(
    ViewSelection.findFrom($pos, direction, true)?.$head ?? ViewSelection.findFrom($pos, -direction, true)!.$head,
  )!

/** What browsers ask for without a key that we see: from menus, touch keyboards and gestures. */
const INPUT_TYPES: Record<string, (surface: Surface) => unknown> = {
  historyUndo: ({ doc }) => doc.history.undo() || true,
  historyRedo: ({ doc }) => doc.history.redo() || true,
  insertParagraph: enter,
  insertLineBreak: lineBreak,
  deleteContentBackward: backspace,
  deleteContentForward: forwardDelete,
  formatBold: (surface) => toggleMark(surface, 'bold'),
  formatItalic: (surface) => toggleMark(surface, 'italic'),
  formatUnderline: (surface) => toggleMark(surface, 'underline'),
}

/** Turns what ProseMirror reads from the browser into commands. The screen is then drawn from the document. */
export class Input {
  readonly keyHandlers = new Set<(event: KeyboardEvent) => boolean>()
  /** The screen must not be redrawn until the composition ends. */
  isHolding = false
  /** ProseMirror is in the middle of reading the browser's change, and must not be asked to read again. */
  isReading = false
  #composing?: ComposingBlock
  /** What a composition in Suggesting mode replaces. It reaches the interceptor when it ends. */
  #suggestingOver?: Range

  constructor(private surface: Surface) {}

  get props(): Omit<DirectEditorProps, 'state'> {
    const { surface } = this
    const handleKey = keyHandler(surface)
    return {
      attributes: { role: 'textbox', 'aria-multiline': 'true', 'aria-label': 'Document', spellcheck: 'true' },
      dispatchTransaction: (tr) => this.#reading(() => this.#dispatch(tr)),
      handleScrollToSelection: () => true,
      handleKeyDown: (view, event) => {
        // Keys can outrun scroll events, and a caret that meets a gap jumps over all of it. So draw ahead first.
        if (/^(Arrow|Page)/.test(event.key)) surface.fill()
        return [...this.keyHandlers].some((handler) => handler(event)) || handleKey(view, event)
      },
      handleTextInput: (view, from, to, text) =>
        !view.composing && this.#reading(() => this.#type(this.#rangeAt(from, to), text)),
      handleClick: (_view, _position, event) => followLink(surface, event) || clickBelow(surface, event),
      handleDOMEvents: {
        ...surface.clipboard.events,
        beforeinput: (_, event) => this.#beforeInput(event),
        compositionstart: () => this.#startComposing(),
        compositionend: (_, { data }) => void setTimeout(() => this.#endComposing(data)),
      },
    }
  }

  beforeOthersChange(): void {
    const { view, doc, $selection } = this.surface
    if (view.composing) this.#composing ??= new ComposingBlock(doc, $selection.get().head.block)
  }

  othersChanged({ changed, removed }: DocumentChange): void {
    const id = this.#composing?.id
    this.isHolding ||= id !== undefined && (changed.has(id) || removed.has(id))
  }

  #reading<T>(action: () => T): T {
    const was = this.isReading
    this.isReading = true
    try {
      return action()
    } finally {
      this.isReading = was
    }
  }

  #rangeAt(from: number, to: number, doc = this.surface.view.state.doc): Range {
    const start = nearestPoint(doc.resolve(from), from === to ? -1 : 1)
    const end = from === to ? start : nearestPoint(doc.resolve(to), -1)
    return this.isHolding || this.surface.doc.compare(start, end) <= 0
      ? { from: start, to: end }
      : { from: end, to: start }
  }

  #type(range: Range, text: string): boolean {
    const { surface } = this
    if (this.isHolding) return false
    const lines = surface.view.state.selection.$from.parent.type.spec.code ? [text] : text.split(/\r\n?|\n/)
    const content = lines.map((line) => paragraph(plain(line, surface.typingMarks)))
    if (surface.edit({ range, content }, TYPING) && !surface.interceptor) applyInputRules(surface, text)
    return true
  }

  /** The browser may edit inside one block. Whatever would cross blocks or cells is done on the document instead. */
  #beforeInput(event: InputEvent): boolean {
    const { surface } = this
    if (event.isComposing || surface.view.composing) return false
    const range = surface.range()
    const { $from, $to } = surface.view.state.selection
    const { inputType, data } = event
    let handled = Boolean(INPUT_TYPES[inputType]?.(surface)) || inputType.startsWith('format')
    if (!handled && inputType === 'insertText' && data && (!$from.sameParent($to) || /[\r\n]/.test(data))) {
      handled = this.#type(range, data)
    } else if (!handled && inputType.startsWith('delete') && !$from.sameParent($to)) {
      handled = surface.edit({ range, content: [] }) || true
    }
    if (handled) event.preventDefault()
    return handled
  }

  #startComposing(): boolean {
    const { surface } = this
    const range = surface.range()
    const { $from, $to } = surface.view.state.selection
    if (!isEmpty(range) && !$from.sameParent($to)) surface.edit({ range, content: [] }, TYPING)
    if (surface.interceptor) [this.#suggestingOver, this.isHolding] = [surface.range(), true]
    return false
  }

  #endComposing(text: string): void {
    const { surface } = this
    const range = this.#suggestingOver
    if (surface.view.isDestroyed || (surface.view.composing && !range)) return
    ;[this.#composing, this.#suggestingOver, this.isHolding] = [undefined, undefined, false]
    if (range && text) this.#type(range, text)
    surface.draw()
  }

  #selectionOf({ selection }: Transaction): Selection {
    const forward = selection.anchor <= selection.head
    const [anchor, head] = [
      nearestPoint(selection.$anchor, forward ? 1 : -1),
      nearestPoint(selection.$head, forward ? -1 : 1),
    ]
    const now = (point: Point): Point =>
      this.#composing?.id === point.block ? this.#composing.pointAt(point.offset) : point
    return { anchor: now(anchor), head: now(head) }
  }

  #dispatch(tr: Transaction): void {
    const { surface } = this
    const { view, doc, painter } = surface
    // Within a composition ProseMirror's own state must follow the browser exactly.
    if (view.composing || this.isHolding) painter.hold(tr)
    if (this.#suggestingOver) return
    if (tr.docChanged) return this.#translate(tr)
    const selection = this.#selectionOf(tr)
    if (!doc.has(selection.anchor.block) || !doc.has(selection.head.block)) return
    const { anchor, head } = surface.$selection.get()
    if (!view.composing && doc.compare(anchor, selection.anchor) | doc.compare(head, selection.head)) doc.history.seal()
    surface.setSelection(selection)
    if (tr.scrolledIntoView) surface.reveal(selection.head)
  }

  /** ProseMirror's own changes are what the browser did inside a block: a deletion, a correction, a composition. */
  #translate(tr: Transaction): void {
    const { surface } = this
    const step = tr.steps.find((candidate) => candidate instanceof ReplaceStep)
    if (!step) return surface.draw()
    const { from, to, slice } = step
    const range = this.#rangeAt(from, to, tr.before)
    const blocks = slice.content.firstChild?.isBlock
      ? slice.content.content.map((node) => node.content)
      : [slice.content]
    const content = slice.size > 0 ? blocks.map((inline) => paragraph(runsOf(inline))) : []
    const composing = this.#composing
    if (composing?.id === range.from.block && range.from.block === range.to.block) {
      surface.run(() => {
        composing.replace(range.from.offset, range.to.offset, runsOf(slice.content))
        return this.#selectionOf(tr)
      }, TYPING)
    } else if (surface.view.composing) {
      surface.run(() => (replaceRange(surface.doc, range, content), this.#selectionOf(tr)), TYPING)
    } else {
      const { selection } = surface.view.state
      const direction =
        content.length > 0 || !selection.empty ? undefined : from < selection.head ? 'backward' : 'forward'
      surface.edit({ range, content, direction }, content.length > 0 ? TYPING : DELETING)
    }
  }
}
