import { consume } from '@lit/context'
import { css, html, LitElement, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { agentsOf } from '../../src/app/agents.ts'
import { sessionContext } from '../../src/app/context.ts'
import type { Session } from '../../src/app/session.ts'
import type { Access } from '../../src/model/access.ts'
import { Watch } from '../watch.ts'
import { renderConnect } from './connect.ts'
import './stet-agent-activity.ts'
import './stet-agent-console.ts'
import { panelStyles } from './styles.ts'

const TABS = ['Activity', 'Console', 'Connect'] as const
type Tab = (typeof TABS)[number]

const ALLOWED: Record<Access, string> = {
  off: 'Agents cannot see this document.',
  read: 'Agents may read. No tool can change your text.',
  comment: 'Agents may read and comment. No tool can change your text.',
  suggest: 'Agents may read, comment and suggest. No tool can change your text.',
}

/** What agents are doing, a console for their tools, and how to connect one. */
@customElement('stet-agent-panel')
export class StetAgentPanel extends LitElement {
  static override styles = [
    panelStyles,
    css`
      :host {
        padding: 4px 16px 16px;
      }
      .presence {
        font-weight: 500;
        &::before {
          content: '';
          display: inline-block;
          box-sizing: border-box;
          width: 9px;
          height: 9px;
          margin-inline-end: 7px;
          border: 1.5px solid var(--stet-line-strong);
          border-radius: 50%;
        }
        &.listening::before {
          border: none;
          background: var(--stet-added);
        }
      }
      [role='tablist'] {
        display: flex;
        gap: 18px;
        margin: 12px 0;
        border-bottom: 1px solid var(--stet-line);
      }
      [role='tab'] {
        margin-bottom: -1px;
        padding: 8px 0;
        border: none;
        border-bottom: 2px solid transparent;
        background: none;
        color: var(--stet-ink-soft);
        font: inherit;
        font-weight: 500;
        cursor: pointer;
        &[aria-selected='true'] {
          border-color: var(--stet-accent);
          color: var(--stet-ink);
        }
      }
      h3 {
        margin: 0;
        font: inherit;
        font-weight: 600;
        &:not(:first-child) {
          margin-top: 10px;
        }
      }
    `,
  ]

  @consume({ context: sessionContext, subscribe: true }) @property({ attribute: false }) session!: Session
  /** Until the writer picks one, the panel explains how to connect, and turns to the activity when there is some. */
  @state() private chosen?: Tab
  #access = new Watch(this, () => this.session.$access)
  #listening = new Watch(this, () => agentsOf(this.session).$listening)
  #webmcp = new Watch(this, () => agentsOf(this.session).$webmcp)
  #activity = new Watch(this, () => agentsOf(this.session).registry.$activity)

  get #tab(): Tab {
    return this.chosen ?? (this.#activity.value.length > 0 ? 'Activity' : 'Connect')
  }

  #onKey({ key }: KeyboardEvent): void {
    const at = TABS.indexOf(this.#tab)
    const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[key]
    if (next === undefined) return
    this.chosen = TABS.at(next)
    this.renderRoot.querySelector<HTMLElement>(`#${this.chosen}`)!.focus()
  }

  async #copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text)
      this.session.notify({ text: 'Copied.' })
    } catch {
      this.session.notify({ kind: 'error', text: 'The browser did not allow copying. Select the text and copy it.' })
    }
  }

  protected override shouldUpdate(): boolean {
    return this.session !== undefined
  }

  protected override render(): TemplateResult {
    const { session } = this
    const { registry } = agentsOf(session)
    const listening = this.#listening.value
    const views: Record<Tab, unknown> = {
      Activity: html`<stet-agent-activity .registry=${registry}></stet-agent-activity>`,
      Console: html`<stet-agent-console
        .registry=${registry}
        .currentBlock=${() => session.$selection.get().head.block}
      ></stet-agent-console>`,
      Connect: renderConnect(this.#webmcp.value, (text) => void this.#copy(text)),
    }
    return html`<p class="presence ${listening ? 'listening' : ''}" aria-live="polite">
        ${listening ? 'An agent is listening' : 'No agent is listening'}
      </p>
      <p class="stet-hint">${ALLOWED[this.#access.value]}</p>
      <div role="tablist" aria-label="Views" @keydown=${this.#onKey}>${TABS.map((tab) => this.#renderTab(tab))}</div>
      ${TABS.map((tab) => html`<div role="tabpanel" aria-labelledby=${tab} ?hidden=${tab !== this.#tab}>${views[tab]}</div>`)}`
  }

  #renderTab(tab: Tab): TemplateResult {
    const isShown = tab === this.#tab
    return html`<button
      id=${tab}
      role="tab"
      class="stet-focusable"
      aria-selected=${isShown}
      tabindex=${isShown ? 0 : -1}
      @click=${() => (this.chosen = tab)}
    >
      ${tab}
    </button>`
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'stet-agent-panel': StetAgentPanel
  }
}
