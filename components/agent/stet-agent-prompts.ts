import { css, html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import Download from 'lucide/dist/esm/icons/download.mjs'
import X from 'lucide/dist/esm/icons/x.mjs'
import type { ExportFormat } from '../../src/model/manuscript.ts'
import { agentsOf, type ExportRequest, type Pointer } from '../../src/app/agents.ts'
import type { Session } from '../../src/app/session.ts'
import { adoptStyles } from '../theme.ts'
import { icon } from '../ui/icon.ts'
import { ui } from '../ui/styles.ts'
import { Watch } from '../watch.ts'
import { agentName, badgeStyles } from './badge.ts'
import { pointAt } from './pointer.ts'

const POINTER_MS = 10_000

const FILES: Record<ExportFormat, string> = {
  pdf: 'a PDF',
  md: 'Markdown',
  html: 'a web page',
  docx: 'a Word file',
  stet: 'a Stet file, with its comments and history',
}

const pointedStyles = css`
  stet-editor .stet-pointed {
    border-radius: 3px;
    background: var(--stet-agent-soft);
    outline: 2px solid var(--stet-agent);
    box-shadow: 0 0 0 2px var(--stet-agent-soft);
    outline-offset: 2px;
  }
`

/** The cards by which an agent offers a download or points to a block. They never take focus. */
@customElement('stet-agent-prompts')
export class StetAgentPrompts extends LitElement {
  static override styles = [
    ui,
    badgeStyles,
    css`
      :host {
        position: fixed;
        inset: auto auto 16px 16px;
        z-index: 30;
        width: min(320px, 100vw - 32px);
      }
      .stet-panel {
        margin-top: 8px;
        padding: 12px;
      }
      p {
        margin: 0;
      }
      .row {
        display: flex;
        align-items: center;
        gap: 8px;
      }
      .row p,
      progress {
        flex: 1;
        min-width: 0;
      }
      p + .row {
        margin-top: 10px;
      }
      @media print {
        :host {
          display: none;
        }
      }
    `,
  ]

  @property({ attribute: false }) session!: Session
  /** The export under way. */
  @state() private running?: { request: ExportRequest; fraction?: number; cancel: AbortController }
  #requests = new Watch(this, () => agentsOf(this.session).$exportRequests)
  #pointer = new Watch(this, () => agentsOf(this.session).$pointer)
  #pointing?: { pointer: Pointer; stop(): void }

  override connectedCallback(): void {
    super.connectedCallback()
    adoptStyles(this, pointedStyles)
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#point(undefined)
  }

  protected override updated(): void {
    this.#point(this.isConnected ? this.#pointer.value : undefined)
  }

  #point(pointer: Pointer | undefined): void {
    if (pointer === this.#pointing?.pointer) return
    this.#pointing?.stop()
    this.#pointing = undefined
    if (!pointer) return
    // It stays until the writer has had the tab in front of them for a while.
    let timer: ReturnType<typeof setInterval> | undefined
    const unmark = pointAt(this.session, pointer, () => {
      timer = setInterval(() => document.hidden || this.#clearPointer(), POINTER_MS)
    })
    const stop = (): void => {
      clearInterval(timer)
      unmark()
    }
    this.#pointing = { pointer, stop }
  }

  #clearPointer(): void {
    agentsOf(this.session).$pointer.set(undefined)
  }

  #goBack(): void {
    this.session.surface?.reveal(this.session.$selection.get().head)
    this.#clearPointer()
  }

  #dismiss(request: ExportRequest): void {
    if (this.running?.request === request) this.running.cancel.abort()
    agentsOf(this.session).dismiss(request)
  }

  async #download(request: ExportRequest): Promise<void> {
    const { session } = this
    const cancel = new AbortController()
    this.running = { request, cancel }
    try {
      const { download, exportAs, fileNameOf } = await import('../../src/app/files.ts')
      const onProgress = (fraction: number): void => void (this.running = { request, cancel, fraction })
      const file = await exportAs(session, request.format, { onProgress, signal: cancel.signal })
      if (!cancel.signal.aborted) download(file, fileNameOf(session, request.format))
      this.#dismiss(request)
    } catch (error) {
      if (!cancel.signal.aborted)
        session.notify({ kind: 'error', text: `The export failed. ${(error as Error).message}` })
    } finally {
      this.running = undefined
    }
  }

  protected override render(): TemplateResult {
    const pointer = this.#pointer.value
    return html`<div aria-live="polite" @mousedown=${(event: Event) => event.preventDefault()}>
      ${pointer ? this.#renderPointer(pointer) : nothing}
      ${this.#requests.value.map((request) => this.#renderRequest(request))}
    </div>`
  }

  #renderPointer({ by }: Pointer): TemplateResult {
    return html`<div class="stet-panel row">
      <p>${agentName(by.name)} points to the marked block.</p>
      <button class="stet-button stet-small" title="Scroll back to your caret" @click=${this.#goBack}>Go back</button>
      <button class="stet-button stet-small stet-quiet stet-square" aria-label="Dismiss" @click=${this.#clearPointer}>
        ${icon(X)}
      </button>
    </div>`
  }

  #renderRequest(request: ExportRequest): TemplateResult {
    const { running } = this
    const isRunning = running?.request === request
    return html`<div class="stet-panel" role="group" aria-label="Offered file">
      <p>${agentName(request.by.name)} offers this document as ${FILES[request.format]}.</p>
      <div class="row">
        ${
          isRunning
            ? html`<progress aria-label="Exporting" value=${running.fraction ?? nothing}></progress>`
            : html`<button
                class="stet-button stet-primary"
                ?disabled=${!!running}
                @click=${() => this.#download(request)}
              >
                ${icon(Download)} Download .${request.format}
              </button>`
        }
        <button class="stet-button stet-quiet" @click=${() => this.#dismiss(request)}>
          ${isRunning ? 'Cancel' : 'Not now'}
        </button>
      </div>
    </div>`
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'stet-agent-prompts': StetAgentPrompts
  }
}
