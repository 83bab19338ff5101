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
    position: absolute;
    inset: calc(100% + 8px) 8px auto;
    display: grid;
    justify-items: center;
    gap: 8px;
    pointer-events: none;
  }
  .stet-alert {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 8px;
    max-width: 860px;
    padding: 7px 8px 7px 14px;
    pointer-events: auto;
    p {
      display: flex;
      flex: 1 1 auto;
      align-items: center;
      gap: 10px;
      margin: 0 6px 0 0;
      overflow-wrap: anywhere;
    }
    &[role='alert'] {
      border-color: var(--stet-warning);
      background: var(--stet-warning-soft);
    }
    &[role='alert'] .stet-icon {
      color: var(--stet-warning);
    }
  }
  /* Work that ends at once shows nothing. */
  .stet-task {
    animation: stet-late 300ms step-end;
    progress {
      width: 120px;
      margin-right: 6px;
    }
  }
  @keyframes stet-late {
    from {
      visibility: hidden;
    }
  }
`

/** What floats below the header: storage faults, the trash, a new version of Stet, and work in progress. */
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

  override connectedCallback(): void {
    super.connectedCallback()
    adoptStyles(this, styles)
    const check = async (): Promise<void> => {
      this.isTrashed = Boolean((await getDocument(this.session.id))?.trashedAt)
    }
    this.#stop = onLibraryChange(({ id, kind }) => id === this.session.id && kind !== 'put' && void check())
    void check()
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#stop?.()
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
    return html`${this.#renderProblem()}
    ${this.isTrashed ? alert(Trash, 'This document is in the trash.', { Restore: restore }) : nothing}
    ${this.#update.value ? alert(Refresh, 'A new version of Stet is ready.', { Reload: this.#reload, Later: later }) : nothing}
    ${this.#tasks.value.map(renderTask)}`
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
    return alert(Warning, problem, actions, 'alert')
  }
}

function alert(shape: Icon, text: string, actions: Record<string, () => unknown>, role?: 'alert'): TemplateResult {
  return html`<div class="stet-panel stet-alert" role=${role ?? nothing}>
    <p>${icon(shape)}${text}</p>
    ${Object.entries(actions).map(
      ([label, run]) => html`<button class="stet-button stet-small" @click=${run}>${label}</button>`,
    )}
  </div>`
}

function renderTask({ label, fraction, cancel }: Task): TemplateResult {
  return html`<div class="stet-panel stet-alert stet-task">
    <p>${label}…</p>
    <progress aria-label=${label} value=${fraction ?? nothing}></progress>
    ${cancel && html`<button class="stet-button stet-small" @click=${cancel}>Cancel</button>`}
  </div>`
}
