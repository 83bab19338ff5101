import { atom } from 'nanostores'
import { isSource } from '../../src/model/block.ts'
import { CELL } from '../../src/model/inline.ts'
import { samePoint, type Point } from '../../src/model/range.ts'
import { addEntry, entriesAt, type Entry } from './catalogue.ts'
import { onEnd, type Editing } from './editing.ts'
import { filtered } from './filter.ts'

export interface SlashState {
  /** Where the slash stands. */
  at: Point
  query: string
  entries: readonly Entry[]
  /** The entry that Enter takes; -1 leaves Enter to the text. */
  active: number
}

const LONGEST_QUERY = 24
/** A slash that starts a word, and what has been typed since. A second slash makes it a path. */
const TYPED = new RegExp(`(?<=^|[\\s${CELL}])/((?:[^\\s/${CELL}][^\\n/${CELL}]{0,${LONGEST_QUERY}})?)$`)
/** After other words, this much of the name of something that goes into a line shows that it is meant. */
const LETTERS_OF_INTENT = 4

/** Follows a typed slash. It needs no drawing to work, so keys that outrun the menu's loading do the same. */
export class Slash {
  /** Undefined while there is nothing to show. */
  readonly $state = atom<SlashState | undefined>()
  #following = false

  constructor(private editing: Editing) {
    const { surface, doc, signal } = editing
    const { dom } = surface
    dom.addEventListener('beforeinput', ({ data }) => (this.#following ||= data === '/'), { signal, capture: true })
    for (const type of ['blur', 'pointerdown']) dom.addEventListener(type, () => this.close(), { signal })
    onEnd(
      editing,
      // Typing over a selection moves it twice, and only where it ends up counts.
      surface.$selection.listen(() => this.#following && queueMicrotask(() => this.#following && this.#read())),
      surface.onKey((event) => this.#following && this.#key(event)),
      () => this.close(),
    )
    // The slash may have been typed while this was loading.
    this.#following = surface.hasFocus() && doc.history.$can.get().undo
    if (this.#following) this.#read()
  }

  choose(entry: Entry): void {
    const { query } = this.$state.get()!
    this.close()
    addEntry(this.editing, entry, query.length + 1)
  }

  activate(active: number): void {
    this.$state.set({ ...this.$state.get()!, active })
  }

  close(): void {
    this.#following = false
    this.$state.set(undefined)
  }

  #read(): void {
    const { surface, doc } = this.editing
    const { anchor, head } = surface.$selection.get()
    if (surface.interceptor || !samePoint(anchor, head) || isSource(doc.shape(head.block)!)) return this.close()
    const before = doc.text(head.block).slice(0, head.offset)
    const query = TYPED.exec(before.slice(-LONGEST_QUERY - 3))?.[1]
    const { code, math, html } = surface.typingMarks
    const inOpenCode = before.split('`').length % 2 === 0
    if (query === undefined || query.length > LONGEST_QUERY || code || math || html || inOpenCode) return this.close()

    const at = { block: head.block, offset: head.offset - query.length - 1 }
    const entries = filtered(entriesAt(doc, at), query)
    const startsLine = at.offset === 0 || before[at.offset - 1] === CELL
    const isMeant = startsLine || (query.length >= LETTERS_OF_INTENT && entries[0]?.inline)
    this.$state.set(entries.length > 0 ? { at, query, entries, active: isMeant ? 0 : -1 } : undefined)
  }

  #key(event: KeyboardEvent): boolean {
    const { key } = event
    const state = this.$state.get()
    const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey || event.isComposing)
    if (state && isPlain) {
      const { entries, active } = state
      if (key === 'Escape') return (this.close(), true)
      if (key === 'ArrowDown') return (this.activate((active + 1) % entries.length), true)
      if (active >= 0 && key === 'ArrowUp') return (this.activate((active || entries.length) - 1), true)
      if (active >= 0 && (key === 'Enter' || key === 'Tab')) return (this.choose(entries[active]!), true)
    }
    if (/^(Arrow|Page|Home|End|Enter|Tab|Escape)/.test(key)) this.close()
    return false
  }
}
