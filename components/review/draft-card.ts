import { html, nothing, type TemplateResult } from 'lit'
import { customElement } from 'lit/decorators.js'
import { mentionsAgent } from '../../src/model/review.ts'
import { Watch } from '../watch.ts'
import { Card } from './card.ts'
import { DRAFT } from './desk.ts'
import './listening.ts'
import { textBox } from './text-box.ts'
import { authorLabel } from './words.ts'

/** A comment that is being written. */
@customElement('stet-draft-card')
export class StetDraftCard extends Card {
  #draft = new Watch(this, () => this.desk.$draft)

  override render(): TemplateResult {
    const { desk } = this
    const value = desk.unsent.get(DRAFT) ?? ''
    const isBlank = desk.isDraftBlank
    const input = (text: string): void => {
      desk.unsent.set(DRAFT, text)
      this.requestUpdate()
    }
    const submit = (): void => void (desk.isDraftBlank || desk.sendComment(value))
    const escape = (): void => (isBlank ? desk.dropComment() : desk.session.surface?.focus())
    this.ariaLabel = this.#draft.value?.block ? 'New comment on a block' : 'New comment'
    return html`<div class="stet-card-head">${authorLabel(desk.me)}</div>
      ${textBox({ label: 'Comment', placeholder: 'Comment, or ask @agent', value, input, submit, escape })}
      ${mentionsAgent(value) ? html`<stet-listening .session=${desk.session}></stet-listening>` : nothing}
      <div class="stet-card-actions">
        <button class="stet-button stet-small stet-primary" ?disabled=${isBlank} @click=${submit}>Add comment</button>
        <button class="stet-button stet-small stet-quiet" @click=${() => desk.dropComment()}>
          ${isBlank ? 'Cancel' : 'Discard'}
        </button>
      </div>`
  }
}
