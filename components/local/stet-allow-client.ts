import { css, html, LitElement, type TemplateResult } from 'lit'
import { customElement, property } from 'lit/decorators.js'
import type { Clients } from '../../src/app/local/clients.ts'
import { ui } from '../ui/styles.ts'
import { Watch } from '../watch.ts'

/** Asks the writer whether an MCP client may reach the documents in this browser. It never takes the focus. */
@customElement('stet-allow-client')
export class StetAllowClient extends LitElement {
  static override styles = [
    ui,
    css`
      :host {
        position: fixed;
        top: calc(var(--stet-top-inset) + 12px);
        right: 12px;
        z-index: 50;
        display: grid;
        gap: 8px;
        width: min(340px, 100vw - 24px);
      }
      .stet-panel {
        padding: 14px 16px;
        overflow-wrap: anywhere;
      }
      bdi {
        color: var(--stet-agent);
        font-weight: 600;
      }
      p {
        margin: 0 0 10px;
      }
      footer {
        display: flex;
        justify-content: flex-end;
        gap: 8px;
        margin-top: 12px;
      }
    `,
  ]

  @property({ attribute: false }) clients!: Clients
  #asking = new Watch(this, () => this.clients.$asking)

  protected override render(): TemplateResult[] {
    return this.#asking.value.map(
      (name) =>
        html`<div class="stet-panel" role="alert">
          <p><bdi>${name.slice(0, 80)}</bdi> asks to work on the documents in this browser.</p>
          <p class="stet-hint">It can do what each document’s access level permits. Only you change the text.</p>
          <footer>
            <button class="stet-button" @click=${() => this.clients.refuse(name)}>Not now</button>
            <button class="stet-button stet-primary" @click=${() => this.clients.allow(name)}>Allow</button>
          </footer>
        </div>`,
    )
  }
}
