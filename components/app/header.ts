import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import Bot from 'lucide/dist/esm/icons/bot.mjs'
import ChevronDown from 'lucide/dist/esm/icons/chevron-down.mjs'
import Ellipsis from 'lucide/dist/esm/icons/ellipsis.mjs'
import Library from 'lucide/dist/esm/icons/library-big.mjs'
import PencilLine from 'lucide/dist/esm/icons/pencil-line.mjs'
import Search from 'lucide/dist/esm/icons/search.mjs'
import Contents from 'lucide/dist/esm/icons/table-of-contents.mjs'
import type { Session } from '../../src/app/session.ts'
import { ACCESS_LEVELS, type Access } from '../../src/model/access.ts'
import { titleOf } from '../../src/model/block.ts'
import { icon, type Icon } from '../ui/icon.ts'
import { showSaveStatus } from './save-status.ts'
import type { StetApp } from './stet-app.ts'

const TITLE_AFTER_MS = 250

export const accessName = (access: Access): string => access[0]!.toUpperCase() + access.slice(1)

/** A click on a button leaves the focus in the text, so that typing goes on after it. */
function keepCaret(event: Event): void {
  if ((event.target as Element).closest('button')) event.preventDefault()
}

/** Starts the PDF worker while the writer reaches for the button. If that fails, the export itself says why. */
function warmPdf(): void {
  const starting = import('../../src/formats/pdf/browser.ts').then(({ warmPdfWorker }) => warmPdfWorker())
  Promise.all([starting, import('../../src/app/files.ts')]).catch(() => {})
}

/** The bar above the document. Its buttons run commands, so it is whole before their code has loaded. */
@customElement('stet-header')
export class StetHeader extends LitElement {
  @property({ attribute: false }) app!: StetApp
  @property({ attribute: false }) session?: Session
  /** The ids of the commands whose buttons show as switched on. */
  @state() private pressed: ReadonlySet<string> = new Set()
  @state() private parts: Partial<Record<'facts' | 'below', unknown[]>> = {}
  @state() private documentTitle = ''
  #stops: (() => void)[] = []

  /** Adds a template for as long as the document is open: among the facts before the save status, or below the bar. */
  add(place: 'facts' | 'below', content: unknown): void {
    this.parts = { ...this.parts, [place]: [...(this.parts[place] ?? []), content] }
  }

  press(command: string, isPressed: boolean): void {
    this.pressed = new Set([...this.pressed, command].filter((id) => id !== command || isPressed))
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#stop()
  }

  #stop(): void {
    for (const stop of this.#stops.splice(0)) stop()
  }

  #follow(session: Session): void {
    let timer: ReturnType<typeof setTimeout> | undefined
    const readTitle = (): void => {
      timer = undefined
      this.documentTitle = titleOf(session.doc.blocks()) || 'Untitled'
      document.title = `${this.documentTitle} – Stet`
    }
    readTitle()
    this.#stops.push(
      session.doc.$change.listen(() => (timer ??= setTimeout(readTitle, TITLE_AFTER_MS))),
      session.$access.listen(() => this.requestUpdate()),
      () => clearTimeout(timer),
    )
  }

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has('session')) return
    this.#stop()
    if (this.session) this.#follow(this.session)
    else Object.assign(this, { documentTitle: '', parts: {}, pressed: new Set() })
  }

  protected override updated(changed: PropertyValues): void {
    const { session } = this
    if (!session) return
    this.querySelector('select')!.value = session.$access.get()
    if (changed.has('session')) this.#stops.push(showSaveStatus(this.querySelector('.stet-save')!, session.log))
  }

  protected override render(): TemplateResult {
    return html`<header>
      <div class="stet-bar" @mousedown=${keepCaret}>
        ${this.#button('documents', 'Documents', Library)}
        ${this.#button('outline', 'Outline', Contents, 'stet-medium')}
        <h1 class="stet-unseen">Stet</h1>
        <span class="stet-title" dir="auto">${this.documentTitle}</span>
        ${this.parts.facts}
        <span class="stet-save" role="status" aria-live="off"></span>
        <span class="stet-group stet-large">
          ${this.#button('find', 'Search the text', Search)}
          ${this.#button('suggesting', 'Suggesting', PencilLine, '', true)}
        </span>
        <span class="stet-group">
          <label class="stet-access stet-medium">
            <span class="stet-wide" aria-hidden="true">Agent access</span>
            <select class="stet-button" aria-label="Agent access" ?disabled=${!this.session} @change=${this.#setAccess}>
              ${ACCESS_LEVELS.map(
                (level) => html`<option value=${level} ?selected=${level === 'suggest'}>${accessName(level)}</option>`,
              )}
            </select>
            ${icon(ChevronDown, 14)}
          </label>
          ${this.#button('agent', 'Agent panel', Bot, '', true)}
        </span>
        <span class="stet-group stet-split stet-medium" @pointerenter=${warmPdf} @focusin=${warmPdf}>
          <button class="stet-button" @click=${() => this.app.run('export-pdf')}>Export PDF</button>
          ${this.#button('pdf-options', 'PDF options', ChevronDown)}
        </span>
        ${this.#button('menu', 'Menu', Ellipsis)}
      </div>
      ${this.parts.below}
    </header>`
  }

  #button(command: string, label: string, shape: Icon, className = '', isToggle = false): TemplateResult {
    return html`<button
      class="stet-button stet-quiet stet-square ${className}"
      data-command=${command}
      title=${label}
      aria-label=${label}
      aria-haspopup=${command === 'menu' ? 'menu' : nothing}
      aria-pressed=${isToggle ? this.pressed.has(command) : nothing}
      @click=${() => this.app.run(command)}
    >
      ${icon(shape, 18)}${command === 'documents' ? html`<span class="stet-wide">${label}</span>` : nothing}
    </button>`
  }

  #setAccess(event: Event): void {
    this.session!.$access.set((event.target as HTMLSelectElement).value as Access)
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'stet-header': StetHeader
  }
}
