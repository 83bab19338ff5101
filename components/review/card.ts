import { html, LitElement, type TemplateResult } from 'lit'
import { property } from 'lit/decorators.js'
import { icon, type Icon } from '../ui/icon.ts'
import type { Desk, Item } from './desk.ts'

/** A press by Enter or Space, not by a pointer. */
export const byKeyboard = (event: MouseEvent): boolean => event.detail === 0

export function iconButton(
  label: string,
  shape: Icon,
  click: (event: MouseEvent) => void,
  key?: string,
): TemplateResult {
  return html`<button
    class="stet-button stet-quiet stet-small stet-square"
    aria-label=${label}
    title=${key ? `${label} (${key})` : label}
    @click=${click}
  >
    ${icon(shape, 15)}
  </button>`
}

/** The keys that work on a card, shown while the keyboard is on it. */
export function keyHints(keys: Record<string, string | false>): TemplateResult {
  const hints = Object.entries({ ...keys, J: 'next' }).filter(([, does]) => does)
  return html`<p class="stet-hint stet-keys">
    ${hints.map(([key, does], at) => html`${at > 0 ? ' · ' : ''}<kbd>${key}</kbd> ${does}`)}
  </p>`
}

/** What the cards in the margin share. They draw in the light DOM, where the margin's styles and layout reach them. */
export class Card extends LitElement {
  @property({ attribute: false }) desk!: Desk

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  override connectedCallback(): void {
    super.connectedCallback()
    this.classList.add('stet-card')
    this.role = 'group'
    this.tabIndex = -1
  }

  /** Whether the margin shows one card at a time. */
  protected get isAlone(): boolean {
    return this.closest('[data-narrow]') !== null
  }

  /**
   * Runs a command that takes this card away. From the keyboard, or with one card at a time, the next item is visited.
   * Otherwise nothing scrolls, and the focus stays where undo works.
   */
  protected finish(item: Item | undefined, goOn: boolean, command: () => void): void {
    if (item && (goOn || this.isAlone)) return this.desk.clear(item, command)
    command()
    if (matchMedia('(pointer: coarse)').matches)
      this.closest<HTMLElement>('stet-margin')?.focus({ preventScroll: true })
    else this.desk.session.surface?.focus()
  }
}

/** A key without a modifier, pressed outside any text box. */
export function isBareKey({ ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
  return !ctrlKey && !metaKey && !altKey && !(target instanceof HTMLTextAreaElement)
}
