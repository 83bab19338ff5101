import { css, html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { styleMap } from 'lit/directives/style-map.js'
import ShieldAlert from 'lucide/dist/esm/icons/shield-exclamation-point.mjs'
import { countWordsIn } from '../../src/app/selection-words.ts'
import type { Session } from '../../src/app/session.ts'
import { wordCountOf } from '../../src/app/word-count.ts'
import { isEmpty } from '../../src/model/range.ts'
import { counted } from '../../src/model/words.ts'
import { $persisted } from '../../src/storage/persistence.ts'
import { adoptStyles } from '../theme.ts'
import { icon } from '../ui/icon.ts'
import { Watch } from '../watch.ts'
import type { StetApp } from './stet-app.ts'
import { EVICTION } from './wording.ts'

const MOST_FACES = 4
const COUNT_AFTER_MS = 120

const styles = css`
  stet-facts {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
  }
  .stet-faces {
    display: flex;
    span {
      display: grid;
      place-items: center;
      box-sizing: border-box;
      width: 26px;
      height: 26px;
      margin-left: -4px;
      border: 2px solid var(--face, var(--stet-line-strong));
      border-radius: 50%;
      outline: 2px solid var(--stet-paper);
      background: var(--stet-raised);
      font-size: 11px;
      font-weight: 600;
    }
  }
  .stet-words {
    min-width: 76px;
    font-variant-numeric: tabular-nums;
    text-align: right;
    white-space: nowrap;
  }
`

/** Who else is here, the word count, and a warning while the browser may clear its storage. */
@customElement('stet-facts')
export class StetFacts extends LitElement {
  @property({ attribute: false }) app!: StetApp
  @property({ attribute: false }) session!: Session
  @state() private selected = 0
  #words = new Watch(this, () => wordCountOf(this.session).$words)
  #peers = new Watch(this, () => this.session.presence.$peers)
  #persisted = new Watch(this, () => $persisted)
  #counting?: AbortController
  #stop?: () => void

  override connectedCallback(): void {
    super.connectedCallback()
    adoptStyles(this, styles)
    this.#stop = this.session.$selection.subscribe(() => this.#countSelection())
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#stop?.()
    this.#counting?.abort()
  }

  #countSelection(): void {
    this.#counting?.abort()
    this.#counting = undefined
    const range = this.session.rangeOfSelection()
    if (isEmpty(range)) return void (this.selected = 0)
    const { signal } = (this.#counting = new AbortController())
    setTimeout(async () => {
      if (signal.aborted) return
      const count = await countWordsIn(this.session.doc, this.session.rangeOfSelection(), signal)
      if (!signal.aborted) this.selected = count
    }, COUNT_AFTER_MS)
  }

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  protected override render(): TemplateResult {
    const part = this.selected > 0 ? `${this.selected.toLocaleString('en')} of ` : ''
    return html`${this.#renderPeers()} ${this.#persisted.value === false ? this.#renderWarning() : nothing}
      <span class="stet-hint stet-words stet-large">${part}${counted(this.#words.value, 'word')}</span>`
  }

  #renderPeers(): unknown {
    const peers = this.#peers.value
    if (peers.length === 0) return nothing
    const label = `Also here: ${peers.map(({ name }) => name).join(', ')}`
    const shown = peers.length > MOST_FACES ? peers.slice(0, MOST_FACES - 1) : peers
    return html`<span class="stet-faces" role="img" aria-label=${label} title=${label}>
      ${shown.map(({ name, color }) => html`<span style=${styleMap({ '--face': color })}>${initialOf(name)}</span>`)}
      ${shown.length < peers.length ? html`<span>+${peers.length - shown.length}</span>` : nothing}
    </span>`
  }

  #renderWarning(): TemplateResult {
    const label = 'This browser may clear your documents'
    const explain = async ({ currentTarget }: Event): Promise<void> => {
      const { openPopover } = await import('../ui/popover.ts')
      const backUp = (): void => {
        popover.close()
        void this.app.run('backup')
      }
      const content = html`<p style="max-width: 280px; margin: 0 0 12px">${EVICTION}</p>
        <button class="stet-button" @click=${backUp}>Back up everything</button>`
      const popover = openPopover({ anchor: currentTarget as Element, label, content, placement: 'bottom' })
    }
    return html`<button
      class="stet-button stet-quiet stet-square stet-medium"
      title=${label}
      aria-label=${label}
      @click=${explain}
    >
      ${icon(ShieldAlert)}
    </button>`
  }
}

function initialOf(name: string): string {
  return [...name.trim()][0]?.toUpperCase() ?? '?'
}
