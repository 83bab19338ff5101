import { html, nothing, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { guard } from 'lit/directives/guard.js'
import Pencil from 'lucide/dist/esm/icons/pencil.mjs'
import { readableText } from '../../src/model/inline.ts'
import type { Change } from '../../src/model/review.ts'
import { counted } from '../../src/model/words.ts'
import { contentOf } from '../../src/review/targets.ts'
import type { Amendable } from './amend.ts'
import { byKeyboard, Card, iconButton, isBareKey, keyHints } from './card.ts'
import { excerptOf } from './excerpt.ts'
import { focusTextBox, textBox } from './text-box.ts'
import { authorLabel, nameOf } from './words.ts'

/** One proposed change, with its reason and the buttons that decide it. */
@customElement('stet-change-card')
export class StetChangeCard extends Card {
  @property({ attribute: false }) item!: Change
  /** How many other pending changes want the same words. */
  @property({ type: Number }) alternatives = 0
  @state() private amending?: Amendable & { draft: string }

  constructor() {
    super()
    this.addEventListener('keydown', (event) => this.#onKey(event))
  }

  accept(goOn: boolean): void {
    const { item, desk } = this
    if (item.state !== 'pending') desk.session.notify({ text: 'This change is outdated, so it can only be rejected.' })
    else if (this.#save()) this.finish(item, goOn, () => desk.accept([item.id]))
  }

  reject(goOn: boolean): void {
    const { item, desk, isAlone } = this
    if (this.#save()) this.finish(item, goOn, () => desk.reject([item.id], isAlone))
  }

  override render(): TemplateResult {
    const { item, alternatives } = this
    const { author, reason, state, was, content, amended } = item
    this.ariaLabel = `${state === 'outdated' ? 'Outdated change' : 'Change'} by ${nameOf(author)}`
    this.dataset.state = state
    return html`<div class="stet-card-head">${authorLabel(author)}${this.#buttons()}</div>
      ${this.amending ? this.#amendment(this.amending) : guard([was, content], () => excerptOf(item))}
      ${item.edit?.op === 'move' ? this.#destination(item.edit.after) : nothing}
      ${reason ? html`<p class="stet-reason" dir="auto">${reason}</p>` : nothing}
      ${amended ? html`<p class="stet-hint">The proposed text was amended.</p>` : nothing}
      ${state === 'outdated' ? this.#whatHappened() : nothing}
      ${
        alternatives > 0
          ? html`<p class="stet-caution">One of ${counted(alternatives + 1, 'alternative')} for these words</p>`
          : nothing
      }
      ${keyHints({ A: state === 'pending' && 'accept', R: 'reject', E: this.#canAmend && 'amend' })}`
  }

  #buttons(): TemplateResult {
    const amend = html`<span class="stet-aside">${iconButton('Amend', Pencil, this.#amend, 'E')}</span>`
    const accept = html`<button
      class="stet-button stet-small stet-accept"
      aria-keyshortcuts="A"
      @click=${(event: MouseEvent) => this.accept(byKeyboard(event))}
    >
      Accept
    </button>`
    return html`${this.#canAmend && !this.amending ? amend : nothing}${this.item.state === 'pending' ? accept : nothing}
      <button
        class="stet-button stet-small"
        aria-keyshortcuts="R"
        @click=${(event: MouseEvent) => this.reject(byKeyboard(event))}
      >
        Reject
      </button>`
  }

  #destination(after: string | null): TemplateResult {
    const block = after === null ? undefined : this.desk.doc.block(after)
    const place = block ? html`To after “<bdi>${readableText(block.runs).slice(0, 200)}</bdi>”` : 'To the top'
    return html`<p class="stet-hint stet-one-line">${place}</p>`
  }

  #whatHappened(): TemplateResult {
    const now = this.item.ranges.flatMap((range) => contentOf(this.desk.doc, range))
    const text = now.map(({ runs }) => readableText(runs).slice(0, 500)).join(' ¶ ')
    return html`<div class="stet-caution">
      <strong>Outdated.</strong>
      ${text ? html`The text now reads <q dir="auto">${text}</q>` : 'Its text has been deleted.'}
    </div>`
  }

  #amendment(amending: Amendable & { draft: string }): TemplateResult {
    const close = (): void => {
      this.amending = undefined
      this.focus({ preventScroll: true })
    }
    const save = (): void => void (this.#save() && close())
    const input = (draft: string): void => void (this.amending = { ...amending, draft })
    return html`${textBox({ label: 'Proposed text', value: amending.draft, input, submit: save, escape: save })}
      <div class="stet-card-actions">
        <button class="stet-button stet-small stet-primary" @click=${save}>Done</button>
        <button class="stet-button stet-small stet-quiet" @click=${close}>Discard my edit</button>
      </div>`
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    // The card goes when its block scrolls away; it also leaves for a moment when the cards are sorted.
    queueMicrotask(() => this.isConnected || this.#save())
  }

  get #canAmend(): boolean {
    const { state, op } = this.item
    return state === 'pending' && op !== 'delete' && op !== 'move'
  }

  #amend = async (): Promise<void> => {
    const { amendable } = await import('./amend.ts')
    const change = this.desk.review.suggestions.change(this.item.id)
    if (!change?.point) return
    const form = amendable(change, this.desk.doc.shape(change.point.block)!)
    this.amending = { ...form, draft: form.text }
    await this.updateComplete
    focusTextBox(this)
  }

  /** Stores an amendment that is being typed. Returns false if it was refused. */
  #save(): boolean {
    const { amending, desk } = this
    if (!amending || amending.draft === amending.text) return true
    return desk.attempt(() => {
      desk.review.suggestions.amend(this.item.id, amending.read(amending.draft), desk.me)
      this.amending = undefined
    })
  }

  #onKey(event: KeyboardEvent): void {
    if (!isBareKey(event) || event.repeat) return
    if (event.key === 'a') this.accept(true)
    else if (event.key === 'r') this.reject(true)
    else if (event.key === 'e' && this.#canAmend) void this.#amend()
    else return
    event.preventDefault()
  }
}
