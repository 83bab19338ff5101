import { css, html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import Refresh from 'lucide/dist/esm/icons/refresh-cw.mjs'
import Trash from 'lucide/dist/esm/icons/trash.mjs'
import Warning from 'lucide/dist/esm/icons/triangle-exclamation-point.mjs'
import { $updateReady } from '../../src/app/offline.ts'
import type { Session } from '../../src/app/session.ts'
import { getDocument, onLibraryChange, restoreDocument } from '../../src/storage/library.ts'
import { adoptStyles } from '../theme.ts'
import { icon, type Icon } from '../ui/icon.ts'
import { Watch } from '../watch.ts'
import type { StetApp } from './stet-app.ts'
import { $tasks, runTask, type Task } from './tasks.ts'

const styles = css`
  stet-alerts {
    display: block;
  }
  .stet-floating {
    position: absolute;
    top: calc(100% + 8px);
    right: 10px;
    display: grid;
    justify-items: end;
    gap: 8px;
    max-width: calc(100% - 20px);
    pointer-events: none;
  }
  .stet-alert {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 8px 14px;
    padding: 7px 8px 7px 14px;
    pointer-events: auto;
    p,
    span {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      gap: 8px;
      margin: 0;
    }
    p {
      flex-wrap: nowrap;
      overflow-wrap: anywhere;
    }
  }
  .stet-strip {
    border-bottom: 1px solid var(--stet-line);
    background: var(--stet-warning-soft);
    .stet-icon {
      color: var(--stet-warning);
    }
  }
  /* Work that ends at once shows nothing. */
  .stet-task {
    animation: stet-late 300ms step-end;
    progress {
      width: 120px;
    }
  }
  @keyframes stet-late {
    from {
      visibility: hidden;
    }
  }
`

/** What shows below the header: storage faults, the trash, a new version of Stet, and work in progress. */
@customElement('stet-alerts')
export class StetAlerts extends LitElement {
  @property({ attribute: false }) app!: StetApp
  @property({ attribute: false }) session!: Session
  @state() private isTrashed = false
  @state() private dismissed?: string
  #problem = new Watch(this, () => this.session.log.$problem)
  #update = new Watch(this, () => $updateReady)
  #tasks = new Watch(this, () => $tasks)
  #stop?: () => void
  #resizes = new ResizeObserver(() => {
    const { style } = this.app
    if (this.offsetHeight === 0) style.removeProperty('--stet-top-inset')
    else style.setProperty('--stet-top-inset', `${this.parentElement!.offsetHeight}px`)
  })

  override connectedCallback(): void {
    super.connectedCallback()
    adoptStyles(this, styles)
    this.#resizes.observe(this)
    const check = async (): Promise<void> => {
      this.isTrashed = Boolean((await getDocument(this.session.id))?.trashedAt)
    }
    this.#stop = onLibraryChange(({ id, kind }) => id === this.session.id && kind !== 'put' && void check())
    void check()
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#stop?.()
    this.#resizes.disconnect()
    this.app.style.removeProperty('--stet-top-inset')
  }

  /** Not before every edit is on disk. */
  #reload = (): Promise<void> =>
    runTask(this.app, { label: 'Saving before the reload' }, async () => {
      if (!this.session.log.readOnly) await this.session.log.saved()
      location.reload()
    })

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  protected override render(): TemplateResult {
    const restore = (): unknown => runTask(this.app, { label: 'Restoring' }, () => restoreDocument(this.session.id))
    const later = (): void => $updateReady.set(false)
    const update = message(Refresh, 'A new version of Stet is ready.', { Reload: this.#reload, Later: later })
    return html`${this.#renderProblem()}
      ${this.isTrashed ? strip(Trash, 'This document is in the trash.', { Restore: restore }) : nothing}
      <div class="stet-floating">
        ${this.#update.value ? html`<div class="stet-panel stet-alert">${update}</div>` : nothing}
        ${this.#tasks.value.map(renderTask)}
      </div>`
  }

  #renderProblem(): unknown {
    const problem = this.#problem.value
    if (!problem || problem === this.dismissed) return nothing
    const { log } = this.session
    const actions = {
      'Download a copy': () => this.app.run('export-stet'),
      'Download Markdown': () => this.app.run('export-md'),
      ...(log.readOnly && { Reload: this.#reload }),
      ...(!log.readOnly && log.$status.get() !== 'failed' && { Dismiss: () => (this.dismissed = problem) }),
    }
    return strip(Warning, problem, actions)
  }
}

type Actions = Record<string, () => unknown>

function message(shape: Icon, text: string, actions: Actions): TemplateResult {
  const buttons = Object.entries(actions).map(
    ([label, run]) => html`<button class="stet-button stet-small" @click=${run}>${label}</button>`,
  )
  return html`<p>${icon(shape)}${text}</p>
    <span>${buttons}</span>`
}

/** What lasts takes its own room, so that it never covers the text. */
function strip(shape: Icon, text: string, actions: Actions): TemplateResult {
  return html`<div class="stet-alert stet-strip" role="alert">${message(shape, text, actions)}</div>`
}

function renderTask({ label, fraction, cancel }: Task): TemplateResult {
  return html`<div class="stet-panel stet-alert stet-task">
    <p>${label}…</p>
    <progress aria-label=${label} value=${fraction ?? nothing}></progress>
    ${cancel && html`<button class="stet-button stet-small" @click=${cancel}>Cancel</button>`}
  </div>`
}
