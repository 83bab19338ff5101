import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import X from 'lucide/dist/esm/icons/x.mjs'
import { outlineOf } from '../../src/app/outline.ts'
import type { Heading } from '../../src/model/headings.ts'
import { adoptStyles } from '../theme.ts'
import { icon } from '../ui/icon.ts'
import { ui } from '../ui/styles.ts'
import { onEnd, type Editing } from './editing.ts'
import { newListId, optionId } from './options.ts'
import { $keepsOutline, ROOM_FOR_OUTLINE_PX } from './outline-preference.ts'
import { outlineStyles, ROW_PX } from './outline.styles.ts'
import { blockAt, goToHeading, visibleBand } from './places.ts'

/** A section is being read once its heading is this near the top. */
const READING_LINE_PX = 32
const SPARE_ROWS = 20

const hasRoom = ({ page }: Editing): boolean => page.offsetWidth >= ROOM_FOR_OUTLINE_PX

/** The headings, with the section on screen marked. Only the rows near its own scroll position are drawn. */
@customElement('stet-outline')
export class StetOutline extends LitElement {
  editing!: Editing
  @state() private headings: readonly Heading[] = []
  /** The section being read, and the row that the keyboard is on. */
  @state() private current = 0
  @state() private active = 0
  @state() private firstRow = 0
  #topLevel = 1
  #id = newListId()
  #stop?: AbortController
  #frame = 0
  /** Where the text stood after a jump. A heading near the end cannot reach the top, but is still the current one. */
  #jumpedTo?: number

  override connectedCallback(): void {
    super.connectedCallback()
    adoptStyles(this, ui, outlineStyles)
    Object.assign(this, { className: 'stet-panel', role: 'navigation', ariaLabel: 'Outline' })
    const { signal } = (this.#stop = new AbortController())
    const { session, page } = this.editing
    const outline = outlineOf(session)
    outline.now()
    signal.onabort = outline.$headings.subscribe((headings) => {
      this.headings = headings
      this.#topLevel = headings.reduce((least, { level }) => Math.min(least, level), Infinity)
      this.#followSoon()
    })
    for (const root of new Set([window, page.getRootNode()])) {
      const onScroll = ({ target }: Event): unknown => target === this.#list || this.#followSoon()
      root.addEventListener('scroll', onScroll, { capture: true, passive: true, signal })
    }
    page.addEventListener('pointerdown', (event) => event.composedPath().includes(this) || this.#leave(), { signal })
    this.addEventListener('keydown', this.#key, { signal })
    this.#follow()
    this.performUpdate()
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#stop!.abort()
    cancelAnimationFrame(this.#frame)
  }

  override focus(): void {
    ;(this.#list ?? this.querySelector('button'))!.focus({ preventScroll: true })
  }

  close(): void {
    if (hasRoom(this.editing)) $keepsOutline.set(false)
    if (this.matches(':focus-within')) this.editing.surface.focus()
    this.remove()
  }

  get #list(): HTMLElement | null {
    return this.querySelector('.stet-outline-list')
  }

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  protected override updated(changed: PropertyValues): void {
    const list = this.#list
    if (!list || !changed.has('active')) return
    const top = this.active * ROW_PX
    list.scrollTop = Math.max(Math.min(list.scrollTop, top - ROW_PX), top + 2 * ROW_PX - list.clientHeight)
  }

  protected override render(): TemplateResult {
    const { headings, active } = this
    const first = Math.max(this.firstRow - SPARE_ROWS, 0)
    const last = Math.min(this.firstRow + Math.ceil(screen.height / ROW_PX) + SPARE_ROWS, headings.length)
    const rows = new Set([...Array(Math.max(last - first, 0)).keys()].map((row) => first + row))
    if (headings[active]) rows.add(active)
    return html`<div>
        Outline
        <button class="stet-button stet-quiet stet-small stet-square" aria-label="Close outline" @click=${this.close}>
          ${icon(X, 14)}
        </button>
      </div>
      ${
        headings.length === 0
          ? html`<p class="stet-hint">Headings show here. Start a line with # and a space to make one.</p>`
          : html`<div
              class="stet-outline-list"
              role="listbox"
              tabindex="0"
              aria-label="Headings"
              aria-activedescendant=${headings[active] ? optionId(this.#id, active) : nothing}
              @scroll=${() => (this.firstRow = Math.floor(this.#list!.scrollTop / ROW_PX))}
            >
              <div style="height: ${headings.length * ROW_PX}px">${[...rows].map((row) => this.#renderRow(row))}</div>
            </div>`
      }`
  }

  #renderRow(row: number): TemplateResult {
    const { level, text } = this.headings[row]!
    return html`<div
      id=${optionId(this.#id, row)}
      role="option"
      dir="auto"
      title=${text}
      style="top: ${row * ROW_PX}px; --depth: ${level - this.#topLevel}"
      aria-posinset=${row + 1}
      aria-setsize=${this.headings.length}
      aria-selected=${row === this.active}
      aria-current=${row === this.current ? 'location' : nothing}
      @click=${() => this.#go(row)}
    >
      ${text.trim() || 'Empty heading'}
    </div>`
  }

  #key = (event: KeyboardEvent): void => {
    const { active } = this
    const last = this.headings.length - 1
    const moves = {
      ArrowDown: active + 1,
      ArrowUp: active - 1,
      PageDown: active + 10,
      PageUp: active - 10,
      Home: 0,
      End: last,
    }
    const row = moves[event.key as keyof typeof moves]
    if (event.key === 'Escape') {
      this.editing.surface.focus()
      this.#leave()
    } else if (event.target !== this.#list) return
    else if (event.key === 'Enter' || event.key === ' ') this.#go(active)
    else if (row !== undefined) this.active = Math.min(Math.max(row, 0), last)
    else return
    event.preventDefault()
  }

  #go(row: number): void {
    goToHeading(this.editing, this.headings[row]!.id)
    this.current = this.active = row
    this.#jumpedTo = this.editing.page.getBoundingClientRect().top
    this.#leave()
  }

  /** Where it lies over the text, it goes as soon as the writer turns back to that. */
  #leave(): void {
    if (!hasRoom(this.editing)) this.remove()
  }

  #followSoon(): void {
    cancelAnimationFrame(this.#frame)
    this.#frame = requestAnimationFrame(() => this.#follow())
  }

  #follow(): void {
    const { editing, headings } = this
    const { doc, page } = editing
    if (page.getBoundingClientRect().top === this.#jumpedTo) return
    const rank = doc.rankOf(blockAt(editing, visibleBand(editing).top + READING_LINE_PX))
    let [low, high] = [0, headings.length - 1]
    while (low < high) {
      const middle = (low + high + 1) >> 1
      if (doc.rankOf(headings[middle]!.id) <= rank) low = middle
      else high = middle - 1
    }
    this.current = this.active = low
  }
}

function show(editing: Editing): StetOutline {
  const outline = Object.assign(new StetOutline(), { editing })
  editing.page.prepend(outline)
  onEnd(editing, () => outline.remove())
  return outline
}

export function toggleOutline(editing: Editing): void {
  const shown = editing.page.querySelector<StetOutline>('stet-outline')
  if (shown) return shown.close()
  if (hasRoom(editing)) $keepsOutline.set(true)
  show(editing).focus()
}

/** Shows the outline that the writer left open, if it would cover nothing. */
export function restoreOutline(editing: Editing): void {
  if (hasRoom(editing) && !editing.page.querySelector('stet-outline')) show(editing)
}
