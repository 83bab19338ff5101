import { css, html, nothing, type TemplateResult } from 'lit'
import Check from 'lucide/dist/esm/icons/check.mjs'
import ChevronRight from 'lucide/dist/esm/icons/chevron-right.mjs'
import { icon, type Icon } from './icon.ts'
import { openPopover, type Popover, type PopoverSpec } from './popover.ts'

export interface MenuItem {
  label: string
  icon?: Icon
  /** Shown at the end of the row, such as its keys. */
  hint?: string
  /** Makes it a checkbox, or with `radio` one of a set. */
  checked?: boolean
  radio?: boolean
  disabled?: boolean
  danger?: boolean
  /** Runs after the menu has closed and the focus is back. */
  run?(): unknown
  /** A submenu. */
  items?: MenuEntry[]
}

/** `false` and `undefined` are left out, and so is a separator with nothing on one side. */
export type MenuEntry = MenuItem | 'separator' | false | undefined

export interface MenuSpec extends Pick<PopoverSpec, 'anchor' | 'owner' | 'label' | 'placement' | 'onClose'> {
  items: MenuEntry[]
}

/** The look of a menu's rows, also for lists that keep the focus elsewhere and mark a row `aria-selected`. */
export const menuStyles = css`
  .stet-menu {
    min-width: 200px;
    padding: 4px;
    hr {
      margin: 4px -4px;
      border: 0;
      border-top: 1px solid var(--stet-line);
    }
  }
  .stet-menu-item {
    display: flex;
    align-items: center;
    gap: 10px;
    box-sizing: border-box;
    width: 100%;
    min-height: 30px;
    padding: 4px 8px;
    border: 0;
    border-radius: var(--stet-radius);
    outline: none;
    background: none;
    color: inherit;
    font: inherit;
    text-align: start;
    cursor: pointer;
    .stet-icon {
      color: var(--stet-ink-soft);
    }
    .stet-menu-label {
      flex: 1;
      padding-inline-end: 14px;
    }
    &:is(:focus, [aria-selected='true'], [aria-expanded='true']) {
      background: var(--stet-hover);
      outline: 2px solid transparent;
    }
    &:focus-visible {
      background: var(--stet-accent-soft);
    }
    &.stet-danger,
    &.stet-danger .stet-icon {
      color: var(--stet-removed);
    }
    &:disabled {
      opacity: 0.5;
      cursor: default;
    }
    @media (pointer: coarse) {
      min-height: 40px;
    }
  }
`

/** Shows a menu. Arrow keys, Home, End and first letters move in it; Escape and Tab close it. */
export function openMenu(spec: MenuSpec): Popover {
  return showMenu(spec)
}

function showMenu({ items, ...spec }: MenuSpec, closeParents?: () => void): Popover {
  let submenu: { row: HTMLElement; popover: Popover } | undefined
  const closeAll = (): void => {
    menu.close()
    closeParents?.()
  }
  const choose = (item: MenuItem, row: HTMLElement): void => {
    if (!item.items) {
      closeAll()
      item.run?.()
    } else if (submenu?.row !== row) {
      const onClose = (): void => (submenu = undefined)
      const { label, items } = item
      submenu = { row, popover: showMenu({ anchor: row, label, items, placement: 'right-start', onClose }, closeAll) }
    }
  }
  const point = (row: HTMLElement): void => {
    if (!submenu) row.focus({ preventScroll: true })
  }
  const content = tidy(items).map((item) => (item === 'separator' ? html`<hr />` : renderItem(item, choose, point)))
  const onClose = (): void => {
    submenu?.popover.close()
    spec.onClose?.()
  }
  const menu = openPopover({ ...spec, content, onClose, role: 'menu', className: 'stet-menu', styles: menuStyles })

  menu.element.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const rows = [...menu.element.querySelectorAll<HTMLElement>('.stet-menu-item:enabled')]
    const row = event.target as HTMLElement
    const next = rowAfterKey(rows, rows.indexOf(row), event.key)
    if (next) next.focus()
    else if (event.key === 'ArrowRight' && row.ariaHasPopup) row.click()
    else if (event.key === 'ArrowLeft' && closeParents) menu.close()
    else if (event.key === 'Tab') closeAll()
    else return
    event.preventDefault()
    event.stopPropagation()
  })
  return menu
}

function rowAfterKey(rows: HTMLElement[], index: number, key: string): HTMLElement | undefined {
  if (key === 'ArrowDown') return rows[(index + 1) % rows.length]
  if (key === 'ArrowUp') return rows.at(Math.max(index, 0) - 1)
  if (key === 'Home') return rows[0]
  if (key === 'End') return rows.at(-1)
  if (!/^\S$/u.test(key)) return undefined
  const onward = [...rows.slice(index + 1), ...rows.slice(0, index + 1)]
  return onward.find((row) => row.textContent.trim().toLowerCase().startsWith(key.toLowerCase()))
}

function tidy(entries: MenuEntry[]): (MenuItem | 'separator')[] {
  const shown = entries.filter((entry) => !!entry)
  const isItem = (index: number): boolean => typeof shown[index] === 'object'
  const last = shown.findLastIndex((_, index) => isItem(index))
  return shown.filter((_, index) => isItem(index) || (isItem(index - 1) && index < last))
}

function renderItem(
  item: MenuItem,
  choose: (item: MenuItem, row: HTMLElement) => void,
  point: (row: HTMLElement) => void,
): TemplateResult {
  const role = item.checked === undefined ? 'menuitem' : item.radio ? 'menuitemradio' : 'menuitemcheckbox'
  return html`<button
    type="button"
    class="stet-menu-item ${item.danger ? 'stet-danger' : ''}"
    role=${role}
    tabindex="-1"
    aria-checked=${item.checked ?? nothing}
    aria-haspopup=${item.items ? 'menu' : nothing}
    ?disabled=${item.disabled}
    @click=${(event: Event) => choose(item, event.currentTarget as HTMLElement)}
    @pointermove=${(event: Event) => point(event.currentTarget as HTMLElement)}
  >
    ${item.icon && icon(item.icon)}
    <span class="stet-menu-label">${item.label}</span>
    ${item.hint && html`<span class="stet-hint" aria-hidden="true">${item.hint}</span>`}
    ${item.items ? icon(ChevronRight) : item.checked ? icon(Check) : nothing}
  </button>`
}
