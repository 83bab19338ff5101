import { html, nothing, type TemplateResult } from 'lit'
import { customElement, property } from 'lit/decorators.js'
import { isOpen, type Suggestion } from '../../src/model/review.ts'
import { counted } from '../../src/model/words.ts'
import { byKeyboard, Card } from './card.ts'
import type { Desk } from './desk.ts'
import { textBox } from './text-box.ts'
import { authorLabel, nameOf, timeLabel } from './words.ts'

/** The note is stored with every key, so it needs no Send. */
export function noteBox(desk: Desk, { id, note }: Suggestion, label: string, done?: () => void): TemplateResult {
  const input = (text: string): void => void desk.attempt(() => desk.review.suggestions.note(id, desk.me, text))
  return textBox({ label, value: note?.text ?? '', input, submit: done, escape: done })
}

/** Stands above a suggestion's changes: its rationale, the buttons that decide all of them, and the note back. */
@customElement('stet-suggestion-card')
export class StetSuggestionCard extends Card {
  @property({ attribute: false }) suggestion!: Suggestion

  override render(): TemplateResult {
    const { desk, suggestion } = this
    const { id, author, at, rationale, changes } = suggestion
    const open = changes.filter(isOpen)
    const decide = (event: MouseEvent, command: () => void): void => this.finish(open[0], byKeyboard(event), command)
    const back = (): void => (desk.active ? desk.visit(desk.active) : desk.session.surface?.focus())
    this.ariaLabel = `Suggestion by ${nameOf(author)}`
    return html`<div class="stet-card-head">
        ${authorLabel(author)}
        <span class="stet-hint">
          ${open.length < changes.length ? `${open.length} of ${changes.length} left` : counted(changes.length, 'change')}
        </span>
        ${timeLabel(at)}
      </div>
      ${rationale ? html`<p class="stet-remark-text" dir="auto">${rationale}</p>` : nothing}
      ${author.source === 'agent' ? noteBox(desk, suggestion, 'Note to agent', back) : nothing}
      <div class="stet-card-actions">
        <button
          class="stet-button stet-small"
          @click=${(event: MouseEvent) => decide(event, () => desk.accept(desk.openChangesOf(id)))}
        >
          Accept all
        </button>
        <button
          class="stet-button stet-small"
          @click=${(event: MouseEvent) => decide(event, () => desk.reject(desk.openChangesOf(id), true))}
        >
          Reject all
        </button>
      </div>`
  }
}
