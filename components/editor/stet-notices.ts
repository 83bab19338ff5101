import { consume } from '@lit/context'
import { css, html, LitElement, type TemplateResult } from 'lit'
import { customElement } from 'lit/decorators.js'
import { repeat } from 'lit/directives/repeat.js'
import X from 'lucide/dist/esm/icons/x.mjs'
import { sessionContext } from '../../src/app/context.ts'
import type { Notice, Session } from '../../src/app/session.ts'
import { icon } from '../ui/icon.ts'
import { ui } from '../ui/styles.ts'
import { Watch } from '../watch.ts'

const SHOWN_MS = 7000

/** Short messages for the writer, at the foot of the screen. */
@customElement('stet-notices')
export class StetNotices extends LitElement {
  static override styles = [
    ui,
    css`
      :host {
        position: fixed;
        inset: auto 12px 24px;
        z-index: 60;
        font: var(--stet-ui-size) / 1.45 var(--stet-font-ui);
        pointer-events: none;
      }
      [aria-live] {
        display: grid;
        justify-items: center;
        gap: 8px;
      }
      .notice {
        display: flex;
        align-items: center;
        gap: 10px;
        max-width: min(560px, 100%);
        box-sizing: border-box;
        padding: 6px 6px 6px 14px;
        border: 1px solid var(--stet-line);
        border-radius: var(--stet-radius-large);
        background: var(--stet-raised);
        box-shadow: var(--stet-shadow);
        color: var(--stet-ink);
        overflow-wrap: anywhere;
        pointer-events: auto;
      }
      .error {
        border-color: var(--stet-warning);
      }
      button {
        flex: none;
      }
      @media print {
        :host {
          display: none;
        }
      }
    `,
  ]

  @consume({ context: sessionContext }) session!: Session
  #notices = new Watch(this, () => this.session.$notices)
  #timed = new WeakSet<Notice>()

  protected override updated(): void {
    for (const notice of this.#notices.value) {
      if (notice.kind === 'error' || this.#timed.has(notice)) continue
      this.#timed.add(notice)
      setTimeout(() => this.session.dismiss(notice), SHOWN_MS)
    }
  }

  protected override render(): TemplateResult {
    return html`<div aria-live="polite">
      ${repeat(
        this.#notices.value,
        (n) => n,
        (n) => this.#renderNotice(n),
      )}
    </div>`
  }

  #renderNotice(notice: Notice): TemplateResult {
    const { text, action, kind } = notice
    const dismiss = (): void => this.session.dismiss(notice)
    return html`<div class="notice ${kind}">
      <span>${text}</span>
      ${action && html`<button class="stet-button stet-small" @click=${() => (dismiss(), action.run())}>${action.label}</button>`}
      <button class="stet-button stet-quiet stet-square" aria-label="Dismiss" @click=${dismiss}>${icon(X)}</button>
    </div>`
  }
}
