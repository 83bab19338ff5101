import { css, html, nothing, type TemplateResult } from 'lit'
import Check from 'lucide/dist/esm/icons/check.mjs'
import { icon, type Icon } from '../ui/icon.ts'
import { menuStyles } from '../ui/menu.ts'
import { keepFocus } from './editing.ts'

/** A row of a list that is steered from a text field. */
export interface Option {
  title: string
  icon?: Icon
  /** A heading over this row and those that follow with the same one. */
  group?: string
  /** Soft text after the title. */
  detail?: string
  /** Soft text at the end of the row. */
  hint?: string
  checked?: boolean
  run(): unknown
}

export const optionStyles = css`
  ${menuStyles}
  .stet-options {
    min-height: 0;
    padding: 4px;
    overflow: hidden auto;
    overscroll-behavior: contain;
    outline: none;
    scroll-padding-block: 32px 4px;
    scrollbar-width: thin;
    &[hidden] {
      display: none;
    }
    .stet-menu-item {
      min-height: 32px;
      white-space: nowrap;
      @media (pointer: coarse) {
        min-height: 40px;
      }
    }
    .stet-menu-label {
      overflow: hidden;
      text-overflow: ellipsis;
      .stet-hint {
        margin-inline-start: 8px;
      }
    }
    [aria-selected='true'].stet-menu-item {
      background: var(--stet-accent-soft);
    }
  }
  .stet-options-group {
    padding: 8px 8px 3px;
    font-weight: 500;
  }
`

let lists = 0

/** An id for a list, from which those of its rows are made. */
export const newListId = (): string => `stet-options-${lists++}`
export const optionId = (list: string, index: number): string => `${list}-${index}`

export interface OptionList {
  id: string
  label: string
  options: readonly Option[]
  active: number
  activate(index: number): void
}

export function renderOptions({ id, label, options, active, activate }: OptionList): TemplateResult {
  const renderRow = (option: Option, index: number): TemplateResult =>
    html`${
        option.group !== options[index - 1]?.group && option.group
          ? html`<div class="stet-hint stet-options-group" aria-hidden="true">${option.group}</div>`
          : nothing
      }
      <div
        id=${optionId(id, index)}
        class="stet-menu-item"
        role="option"
        aria-selected=${index === active}
        @click=${() => option.run()}
        @mousemove=${({ movementX, movementY }: MouseEvent) => (movementX || movementY) && activate(index)}
      >
        ${option.icon && icon(option.icon)}
        <span class="stet-menu-label"
          ><bdi>${option.title}</bdi> ${option.detail && html`<span class="stet-hint">${option.detail}</span>`}</span
        >
        ${option.checked ? icon(Check) : nothing}
        ${option.hint && html`<span class="stet-hint" aria-hidden="true">${option.hint}</span>`}
      </div>`
  return html`<div
    id=${id}
    class="stet-options"
    role="listbox"
    tabindex="0"
    aria-label=${label}
    ?hidden=${options.length === 0}
    @mousedown=${keepFocus}
  >
    ${options.map(renderRow)}
  </div>`
}

/** Scrolls the list, and never the page, to its active row. */
export function revealActive(parent: Element): void {
  const list = parent.querySelector('.stet-options')!
  const row = list.querySelector('[aria-selected="true"]')?.getBoundingClientRect()
  if (!row) return
  const { top, bottom } = list.getBoundingClientRect()
  const isFirst = list.querySelector('[role="option"]')!.ariaSelected === 'true'
  list.scrollTop += isFirst ? -list.scrollTop : Math.min(row.top - top - 4, 0) || Math.max(row.bottom - bottom + 4, 0)
}
