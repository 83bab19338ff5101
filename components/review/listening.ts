import { html, LitElement, type TemplateResult } from 'lit'
import { customElement, property } from 'lit/decorators.js'
import { agentsOf } from '../../src/app/agents.ts'
import type { Session } from '../../src/app/session.ts'
import { Watch } from '../watch.ts'

const PROMPT =
  'I have left requests for you, marked @agent, in my open Stet document. Read them with get_document_state and ' +
  'answer each with reply_comment or propose_edits. Then keep calling get_changes with waitMs, in case I add more.'

/** Says whether a request will reach an agent by itself, and otherwise offers a prompt that fetches one. */
@customElement('stet-listening')
export class StetListening extends LitElement {
  @property({ attribute: false }) session!: Session
  #listening = new Watch(this, () => agentsOf(this.session).$listening)
  #access = new Watch(this, () => this.session.$access)

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  override render(): TemplateResult {
    if (this.#access.value === 'off' || this.#access.value === 'read')
      return html`<p class="stet-hint">No agent can answer until you let agents comment or suggest.</p>`
    if (this.#listening.value) return html`<p class="stet-hint stet-heard">An agent is listening.</p>`
    return html`<p class="stet-hint">No agent is listening.</p>
      <button class="stet-button stet-small" @click=${this.#copy}>Copy a prompt</button>`
  }

  #copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(PROMPT)
      this.session.notify({ text: 'Copied. Paste it into the chat with your agent.' })
    } catch {
      this.session.notify({ text: `The browser would not copy. Tell your agent: ${PROMPT}`, kind: 'error' })
    }
  }
}
