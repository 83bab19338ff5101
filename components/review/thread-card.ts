import { html, nothing, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import Check from 'lucide/dist/esm/icons/check.mjs'
import Ellipsis from 'lucide/dist/esm/icons/ellipsis.mjs'
import Reply from 'lucide/dist/esm/icons/reply.mjs'
import RotateCcw from 'lucide/dist/esm/icons/rotate-ccw.mjs'
import { sameValue } from '../../src/model/inline.ts'
import type { Thread, ThreadRemark } from '../../src/model/review.ts'
import { openMenu } from '../ui/menu.ts'
import { byKeyboard, Card, iconButton, isBareKey, keyHints } from './card.ts'
import './listening.ts'
import { focusTextBox, textBox } from './text-box.ts'
import { authorLabel, nameOf, timeLabel } from './words.ts'

/** A comment with its replies. */
@customElement('stet-thread-card')
export class StetThreadCard extends Card {
  @property({ attribute: false }) item!: Thread
  @property({ type: Boolean }) active = false
  @state() private editing?: { remark: string; text: string }

  constructor() {
    super()
    this.addEventListener('keydown', (event) => {
      if (!isBareKey(event) || event.target !== this || event.repeat) return
      if (event.key === 'Enter') void this.#startReply()
      else if (event.key === 'x') this.#toggleResolved(true)
      else return
      event.preventDefault()
    })
  }

  override render(): TemplateResult {
    const { desk, item } = this
    const { id, remarks, resolved, quote, ranges, asksAgent } = item
    const lost = ranges.length === 0
    this.ariaLabel = `${resolved ? 'Resolved comment' : 'Comment'} by ${nameOf(remarks[0]!.author)}`
    return html`${
      quote && (lost || resolved || this.isAlone)
        ? html`<blockquote class="stet-quote" dir="auto">${quote}</blockquote>`
        : nothing
    }
    ${lost ? html`<p class="stet-hint">The text that this was about has been deleted.</p>` : nothing}
    ${remarks.map((remark, at) => this.#remark(remark, at === 0))}
    ${resolved ? html`<p class="stet-hint">Resolved by ${nameOf(resolved.author)}</p>` : nothing}
    ${asksAgent ? html`<stet-listening .session=${desk.session}></stet-listening>` : nothing}
    ${this.active || desk.unsent.get(id) ? this.#replyBox() : nothing}
    ${keyHints({ Enter: 'reply', X: resolved ? 'reopen' : 'resolve' })}`
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    // The card goes when its block scrolls away; it also leaves for a moment when the cards are sorted.
    queueMicrotask(() => this.isConnected || this.#saveEdit())
  }

  #remark(remark: ThreadRemark, isFirst: boolean): TemplateResult {
    const { resolved } = this.item
    const toggle = (event: MouseEvent): void => this.#toggleResolved(byKeyboard(event))
    return html`<div class="stet-remark">
      <div class="stet-card-head">
        ${authorLabel(remark.author)}${timeLabel(remark.at)}
        <span class="stet-aside">
          ${isFirst && !this.active ? iconButton('Reply', Reply, () => this.#startReply()) : nothing}
          ${iconButton('More', Ellipsis, (event) => this.#openMenu(event, remark, isFirst))}
        </span>
        ${isFirst ? iconButton(resolved ? 'Reopen' : 'Resolve', resolved ? RotateCcw : Check, toggle) : nothing}
      </div>
      ${
        this.editing?.remark === remark.id
          ? this.#editBox(this.editing)
          : html`<p class="stet-remark-text" dir="auto">${remark.text}</p>`
      }
      ${remark.edited ? html`<p class="stet-hint">Edited</p>` : nothing}
    </div>`
  }

  #editBox({ remark, text }: { remark: string; text: string }): TemplateResult {
    const close = (): void => {
      this.editing = undefined
      this.focus({ preventScroll: true })
    }
    const save = (): void => void (this.#saveEdit() && close())
    const input = (typed: string): void => void (this.editing = { remark, text: typed })
    return html`${textBox({ label: 'Edit comment', value: text, input, submit: save, escape: save })}
      <div class="stet-card-actions">
        <button class="stet-button stet-small stet-primary" @click=${save}>Done</button>
        <button class="stet-button stet-small stet-quiet" @click=${close}>Discard my edit</button>
      </div>`
  }

  #replyBox(): TemplateResult {
    const { desk } = this
    const { id } = this.item
    const value = desk.unsent.get(id) ?? ''
    const input = (text: string): void => {
      desk.unsent.set(id, text)
      this.requestUpdate()
    }
    const submit = (): void => {
      if (!value.trim() || !desk.attempt(() => desk.review.comments.reply(id, desk.me, value))) return
      input('')
      focusTextBox(this)
    }
    const send = html`<div class="stet-card-actions">
      <button class="stet-button stet-small stet-primary" @click=${submit}>Send</button>
    </div>`
    return html`${textBox({ label: 'Reply', value, input, submit, escape: () => this.focus({ preventScroll: true }) })}
    ${value.trim() ? send : nothing}`
  }

  async #startReply(): Promise<void> {
    this.desk.$active.set(this.item.id)
    this.active = true
    await this.updateComplete
    focusTextBox(this)
  }

  #saveEdit(): boolean {
    const { editing, desk } = this
    return !editing || desk.attempt(() => desk.review.comments.edit(this.item.id, editing.remark, editing.text))
  }

  #toggleResolved(goOn: boolean): void {
    const { desk, item } = this
    const { comments } = desk.review
    this.finish(item, goOn, () =>
      desk.attempt(() => (item.resolved ? comments.reopen(item.id) : comments.resolve(item.id, desk.me))),
    )
  }

  #openMenu({ currentTarget }: MouseEvent, remark: ThreadRemark, isFirst: boolean): void {
    const { desk, item } = this
    const edit = async (): Promise<void> => {
      this.editing = { remark: remark.id, text: remark.text }
      await this.updateComplete
      focusTextBox(this)
    }
    const remove = (): void => {
      desk.attempt(() => {
        const run = desk.review.comments.remove(item.id, isFirst ? undefined : remark.id)
        desk.session.notify({ text: isFirst ? 'Comment deleted.' : 'Reply deleted.', action: { label: 'Undo', run } })
      })
    }
    const what = !isFirst ? 'reply' : item.remarks.length > 1 ? 'comment and replies' : 'comment'
    openMenu({
      anchor: currentTarget as Element,
      label: 'Comment actions',
      placement: 'bottom-end',
      items: [
        sameValue(remark.author, desk.me) && { label: 'Edit', run: edit },
        { label: `Delete ${what}`, danger: true, run: () => this.finish(undefined, false, remove) },
      ],
    })
  }
}
