import { css, html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property } from 'lit/decorators.js'
import type { Session } from '../../src/app/session.ts'
import { sharingOf } from '../../src/app/sharing/sharing.ts'
import { adoptStyles } from '../theme.ts'
import { Watch } from '../watch.ts'
import { isTrouble, labelOf, sentenceOf } from './wording.ts'

const styles = css`
  .stet-sync {
    display: block;
    width: 78px;
    height: 20px;
    margin-left: 6px;
    color: var(--stet-ink-soft);
    font: var(--stet-small-size) / 20px var(--stet-font-ui);
    text-align: center;
    white-space: nowrap;
    contain: strict;
    &.stet-trouble {
      color: var(--stet-warning);
      font-weight: 600;
    }
  }
`

/** Says whether the relay has what this browser has. Showing it is what connects a shared document. */
@customElement('stet-sync-status')
export class StetSyncStatus extends LitElement {
  @property({ attribute: false }) session!: Session
  #status = new Watch(this, () => sharingOf(this.session).$status)

  override connectedCallback(): void {
    super.connectedCallback()
    adoptStyles(this, styles)
  }

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  protected override render(): TemplateResult | typeof nothing {
    const status = this.#status.value
    if (!status) return nothing
    const trouble = isTrouble(status)
    return html`<span class="stet-sync ${trouble ? 'stet-trouble' : ''}" title=${sentenceOf(status)}
        >${labelOf(status)}</span
      >
      <span class="stet-unseen" aria-live="polite">${status.state === 'offline' ? sentenceOf(status) : nothing}</span>`
  }
}
