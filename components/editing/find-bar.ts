import { html, LitElement, type TemplateResult } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import { live } from 'lit/directives/live.js'
import CaseSensitive from 'lucide/dist/esm/icons/case-sensitive.mjs'
import ChevronDown from 'lucide/dist/esm/icons/chevron-down.mjs'
import ChevronUp from 'lucide/dist/esm/icons/chevron-up.mjs'
import WholeWord from 'lucide/dist/esm/icons/whole-word.mjs'
import X from 'lucide/dist/esm/icons/x.mjs'
import type { Query } from '../../src/editor/find/matcher.ts'
import { topInset } from '../../src/editor/scrolling.ts'
import { adoptStyles } from '../theme.ts'
import { icon, type Icon } from '../ui/icon.ts'
import { ui } from '../ui/styles.ts'
import { Watch } from '../watch.ts'
import { keepFocus, onEnd, type Editing } from './editing.ts'
import { findStyles } from './find-bar.styles.ts'
import { Finder } from './finder.ts'

/** A longer selection is not taken for something to look for. */
const LONGEST_SELECTION = 100

const formatted = (count: number): string => count.toLocaleString('en')

/** Find and replace, in a strip above the text. It keeps its words and switches while it is closed. */
@customElement('stet-find-bar')
export class StetFindBar extends LitElement {
  editing!: Editing
  @state() private query: Query = { text: '' }
  @state() private replacement = ''
  /** Shown in place of the count until that changes. */
  @state() private replaced?: { count: number; tally: unknown }
  #finder!: Finder
  #tally = new Watch(this, () => this.#finder.$tally)
  #sizes = new ResizeObserver(() => this.#makeRoom())

  override connectedCallback(): void {
    this.#finder = new Finder(this.editing.surface)
    super.connectedCallback()
    adoptStyles(this, ui, findStyles)
    Object.assign(this, { role: 'search', ariaLabel: 'In this document', onkeydown: this.#key })
    this.performUpdate()
    this.#makeRoom()
    this.#sizes.observe(this)
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#finder.close()
    this.#sizes.disconnect()
    this.editing.page.style.removeProperty('--stet-top-inset')
  }

  /** Opens the bar on what was typed, else on the selected words, else on the last search. */
  show(field: 'find' | 'replace', typed: string): void {
    const { surface, doc, page } = this.editing
    const { from, to } = surface.range()
    const isShort = from.block === to.block && to.offset - from.offset <= LONGEST_SELECTION
    const selected = isShort && surface.hasFocus() ? doc.text(from.block).slice(from.offset, to.offset) : ''
    if (!this.isConnected) page.prepend(this)
    this.#search({ text: typed || (/[\p{Cc}\uFFFC]/u.test(selected) ? '' : selected) || this.query.text }, typed !== '')
    this.performUpdate()
    const [find, replace] = this.querySelectorAll('input')
    // From the text, Ctrl+H starts at what to look for; from there, it moves on.
    const input = field === 'replace' && find!.matches(':focus') ? replace! : find!
    input.focus({ preventScroll: true })
    if (!typed) input.select()
  }

  step(by: 1 | -1): void {
    if (!this.isConnected) this.show('find', '')
    this.#finder.step(by)
  }

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  protected override render(): TemplateResult {
    const { query } = this
    const none = this.#tally.value.count === 0
    const replace = (): void => this.#finder.replace(this.replacement)
    return html`<div>
        <span class="stet-find-field">
          ${this.#field(
            'Find',
            query.text,
            (text) => this.#search({ text }),
            ({ shiftKey }) => this.step(shiftKey ? -1 : 1),
          )}
          <span
            >${this.#toggle('matchCase', 'Match case', CaseSensitive)}${this.#toggle('wholeWord', 'Whole word', WholeWord)}</span
          >
        </span>
        <span class="stet-hint stet-find-count" aria-live="polite" ?data-none=${none && !this.#justReplaced}
          >${this.#summary()}</span
        >
        ${this.#button('Previous match', ChevronUp, () => this.step(-1), none)}
        ${this.#button('Next match', ChevronDown, () => this.step(1), none)}
      </div>
      <div>
        ${this.#field('Replace with', this.replacement, (text) => (this.replacement = text), replace)}
        <button class="stet-button" @click=${replace}>Replace</button>
        <button class="stet-button" @click=${this.#replaceAll}>Replace all</button>
        ${this.#button('Close search', X, () => this.#close())}
      </div>`
  }

  get #justReplaced(): boolean {
    return this.replaced?.tally === this.#tally.value
  }

  #summary(): string {
    const { count, number } = this.#tally.value
    if (this.#justReplaced) return `${formatted(this.replaced!.count)} replaced`
    if (count === 0) return this.query.text && 'No matches'
    return number
      ? `${formatted(number)} of ${formatted(count)}`
      : `${formatted(count)} ${count > 1 ? 'matches' : 'match'}`
  }

  #field(
    label: string,
    value: string,
    input: (text: string) => unknown,
    enter: (event: KeyboardEvent) => void,
  ): TemplateResult {
    return html`<input
      class="stet-field"
      dir="auto"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      aria-label=${label}
      placeholder=${label}
      .value=${live(value)}
      @input=${({ target }: InputEvent) => input((target as HTMLInputElement).value)}
      @keydown=${(event: KeyboardEvent) => event.key === 'Enter' && !event.isComposing && (event.preventDefault(), enter(event))}
    />`
  }

  #toggle(name: 'matchCase' | 'wholeWord', label: string, shape: Icon): TemplateResult {
    return html`<button
      class="stet-button stet-quiet stet-small stet-square"
      title=${label}
      aria-label=${label}
      aria-pressed=${!!this.query[name]}
      @mousedown=${keepFocus}
      @click=${() => this.#search({ [name]: !this.query[name] })}
    >
      ${icon(shape)}
    </button>`
  }

  #button(label: string, shape: Icon, run: () => void, disabled = false): TemplateResult {
    return html`<button
      class="stet-button stet-quiet stet-square"
      title=${label}
      aria-label=${label}
      ?disabled=${disabled}
      @click=${run}
    >
      ${icon(shape)}
    </button>`
  }

  #search(change: Partial<Query>, go = true): void {
    this.query = { ...this.query, ...change }
    this.replaced = undefined
    this.#finder.search(this.query, { go })
  }

  #replaceAll(): void {
    const count = this.#finder.replaceAll(this.replacement)
    if (count > 0) this.replaced = { count, tally: this.#finder.$tally.get() }
  }

  #key = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || event.isComposing) return
    event.preventDefault()
    this.#close()
  }

  #close(): void {
    this.remove()
    this.editing.surface.focus()
  }

  /** The bar counts as part of the header, so that the caret and whatever sticks to the top stay clear of it. */
  #makeRoom(): void {
    const { page } = this.editing
    const inset = topInset(page.parentElement!)
    this.style.top = `${inset}px`
    page.style.setProperty('--stet-top-inset', `${inset + this.offsetHeight}px`)
  }
}

const bars = new WeakMap<Editing, StetFindBar>()

function barOf(editing: Editing): StetFindBar {
  if (!bars.has(editing)) {
    const bar = Object.assign(new StetFindBar(), { editing })
    bars.set(editing, bar)
    const closeOnEscape = ({ key }: KeyboardEvent): boolean =>
      key === 'Escape' && bar.isConnected && (bar.remove(), true)
    onEnd(editing, editing.surface.onKey(closeOnEscape), () => bar.remove())
  }
  return bars.get(editing)!
}

export function showFind(editing: Editing, field: 'find' | 'replace', typed: string): void {
  barOf(editing).show(field, typed)
}

export function stepFind(editing: Editing, by: 1 | -1): void {
  barOf(editing).step(by)
}
