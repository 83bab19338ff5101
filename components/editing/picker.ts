import { css, html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { live } from 'lit/directives/live.js'
import { openPopover, type Popover, type PopoverSpec } from '../ui/popover.ts'
import { newListId, optionId, optionStyles, renderOptions, revealActive, type Option } from './options.ts'

export interface PickerSpec {
  /** The field's accessible name. */
  label: string
  placeholder: string
  /** What the field starts with. */
  value?: string
  /** The value is selected, so that typing replaces it. */
  selected?: boolean
  /** The rows for what has been typed, or a sentence that says why there are none. */
  options(query: string): readonly Option[] | string
  /** Until something is typed or pointed at, Enter takes only a row that is checked. */
  waits?: boolean
  footer?: unknown
}

/** More rows than this are found by typing, not by scrolling. */
const MOST_ROWS = 150

export const pickerStyles = css`
  ${optionStyles}
  .stet-picker-popover {
    width: 340px;
    padding: 0;
    overflow: hidden;
    stet-picker {
      max-height: min(380px, var(--stet-room, 380px) - 2px);
    }
  }
  stet-picker {
    display: flex;
    flex-direction: column;
    > input {
      flex: none;
      box-sizing: border-box;
      width: 100%;
      padding: 11px 12px;
      border: 0;
      outline: none;
      background: none;
      color: inherit;
      font: inherit;
      &::placeholder {
        color: var(--stet-ink-soft);
        opacity: 1;
      }
      @media (pointer: coarse) {
        font-size: 16px;
      }
    }
    > :is(.stet-options, .stet-picker-note:not(:empty), .stet-picker-foot) {
      border-top: 1px solid var(--stet-line);
    }
  }
  .stet-picker-note:not(:empty) {
    padding: 10px 12px;
  }
  .stet-picker-foot {
    display: flex;
    justify-content: space-between;
    padding: 4px;
  }
`

/** A text field above the rows that match it. The arrow keys move through them, and Enter takes one. */
@customElement('stet-picker')
export class StetPicker extends LitElement {
  @property({ attribute: false }) spec!: PickerSpec
  /** Called before a row runs, to close whatever holds the picker. */
  @property({ attribute: false }) done!: () => void
  @state() private query = ''
  @state() private active = 0
  #options: readonly Option[] = []
  #note = ''
  #id = newListId()

  /** Draws at once, so that its field can take the focus before the next key. */
  static for(spec: PickerSpec, done: () => void): StetPicker {
    return Object.assign(new StetPicker(), { spec, done })
  }

  override connectedCallback(): void {
    super.connectedCallback()
    this.#search(this.spec.value ?? '')
    this.performUpdate()
    if (this.spec.selected) this.querySelector('input')!.select()
    // Whatever holds it is shown just after this.
    queueMicrotask(() => revealActive(this))
  }

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  protected override updated(): void {
    revealActive(this)
  }

  protected override render(): TemplateResult {
    const { label, placeholder, footer } = this.spec
    const [id, options, { active }] = [this.#id, this.#options, this]
    return html`<input
        autofocus
        role="combobox"
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
        aria-autocomplete="list"
        aria-label=${label}
        aria-controls=${id}
        aria-expanded=${options.length > 0}
        aria-activedescendant=${options[active] ? optionId(id, active) : nothing}
        placeholder=${placeholder}
        .value=${live(this.query)}
        @input=${({ target }: InputEvent) => this.#search((target as HTMLInputElement).value)}
        @keydown=${this.#key}
      />
      ${renderOptions({ id, label: 'Choices', options, active, activate: (index) => (this.active = index) })}
      <p class="stet-hint stet-picker-note" aria-live="polite">${this.#note || nothing}</p>
      ${footer ? html`<div class="stet-picker-foot">${footer}</div>` : nothing}`
  }

  #search(query: string): void {
    const found = this.spec.options(query)
    const options = typeof found === 'string' ? [] : found
    const more = options.length - MOST_ROWS
    this.#note = typeof found === 'string' ? found : more > 0 ? `Type to search ${more.toLocaleString('en')} more.` : ''
    this.#options = options.slice(0, MOST_ROWS).map((option) => ({ ...option, run: () => (this.done(), option.run()) }))
    this.query = query
    this.active = !query && this.spec.waits ? this.#options.findIndex(({ checked }) => checked) : 0
  }

  #key(event: KeyboardEvent): void {
    const { length } = this.#options
    if (event.isComposing) return
    if (event.key === 'ArrowDown') this.active = (this.active + 1) % length || 0
    else if (event.key === 'ArrowUp') this.active = (this.active > 0 ? this.active : length) - 1
    else if (event.key === 'Enter') this.#options[this.active]?.run()
    else return
    event.preventDefault()
  }
}

/** Shows a picker beside an anchor. */
export function openPicker(
  where: Pick<PopoverSpec, 'anchor' | 'owner' | 'label' | 'placement' | 'onClose'>,
  spec: PickerSpec,
): Popover {
  const content = StetPicker.for(spec, () => popover.close())
  const popover = openPopover({ ...where, content, className: 'stet-picker-popover', styles: pickerStyles })
  return popover
}
