/** The buttons that the floating toolbar and the touch bar share. */
import { css, html, nothing, type TemplateResult } from 'lit'
import ChevronDown from 'lucide/dist/esm/icons/chevron-down.mjs'
import Ellipsis from 'lucide/dist/esm/icons/ellipsis.mjs'
import { kindOf } from '../../src/editor/actions/kinds.ts'
import type { Toggle } from '../../src/editor/actions/marks.ts'
import type { Marks } from '../../src/model/inline.ts'
import { icon, type Icon } from '../ui/icon.ts'
import type { MenuEntry } from '../ui/menu.ts'
import { ENTRIES } from './catalogue.ts'
import type { Editing } from './editing.ts'
import { ICONS } from './icons.ts'
import { keysOf } from './key-names.ts'
import { commandItem, showMenu, turnIntoItems } from './menus.ts'

export interface Tool {
  label: string
  icon?: Icon
  /** Shown on the button; without it the label is only spoken and hinted. */
  text?: string
  keys?: string
  pressed?: boolean
  opens?: 'menu' | 'dialog'
  run(button: HTMLButtonElement): unknown
}

/** Groups of tools. Empty ones are left out, and a line is drawn between the others. */
export type Tools = (Tool | undefined | false)[][]

export const toolbarStyles = css`
  .stet-tools {
    display: flex;
    align-items: center;
    gap: 1px;
    .stet-button.stet-quiet {
      color: var(--stet-ink);
      font-weight: 400;
      &:not(.stet-square) {
        padding: 0 8px;
      }
      &:focus-visible {
        outline-offset: -2px;
      }
    }
    .stet-button.stet-quiet[aria-pressed='true'] {
      color: var(--stet-accent);
    }
    > hr {
      flex: none;
      height: 18px;
      margin: 0 3px;
      border: 0;
      border-left: 1px solid var(--stet-line);
    }
    .stet-tool-text {
      max-width: 260px;
      overflow: hidden;
      text-overflow: ellipsis;
    }
  }
`

export function commandTool({ session, surface }: Editing, id: string, more?: Partial<Tool>): Tool | undefined {
  const command = session.commands.$all.get().find((candidate) => candidate.id === id)
  if (!command || command.enabled?.() === false) return undefined
  const run = (button: HTMLElement): void => {
    // A switch leaves the keyboard in the toolbar; all else is about the text.
    if (!button.ariaPressed) surface.focus()
    session.commands.run(id)
  }
  return { label: command.title.replace('…', ''), icon: ICONS[id], keys: keysOf(command), run, ...more }
}

export function markTools(editing: Editing, marks: Marks, names: readonly Toggle[]): (Tool | undefined)[] {
  return names.map((name) => commandTool(editing, `mark-${name}`, { pressed: !!marks[name] }))
}

/** A menu of the marks that have no button. */
export function moreTool(editing: Editing, marks: Marks, names: readonly Toggle[]): Tool {
  const items = (): MenuEntry[] => [
    ...names.map((name) => commandItem(editing, `mark-${name}`, { checked: !!marks[name], radio: false })),
    'separator',
    commandItem(editing, 'footnote', { label: 'Footnote' }),
    commandItem(editing, 'clear-marks'),
  ]
  const label = 'More formatting'
  return { label, icon: Ellipsis, opens: 'menu', run: (button) => showMenu(editing, button, label, items()) }
}

export function turnIntoTool(editing: Editing, { named }: { named: boolean }): Tool | undefined {
  const kind = kindOf(editing.doc.shape(editing.surface.range().from.block)!)
  if (!kind) return undefined
  const { title } = ENTRIES.find((entry) => entry.kind === kind) ?? { title: 'Heading' }
  return {
    label: `Turn into (now ${title})`,
    ...(named ? { text: title } : { icon: ICONS[kind] }),
    opens: 'menu',
    run: (button) => showMenu(editing, button, 'Turn into', turnIntoItems(editing)),
  }
}

export function imageTools(editing: Editing): (Tool | undefined)[] {
  const named = (id: string, text: string): Tool | undefined => commandTool(editing, id, { text, icon: undefined })
  return [
    named('image-alt', 'Alt text'),
    named('image-title', 'Caption'),
    named('image-width', 'Width'),
    named('image-replace', 'Replace'),
  ]
}

function renderTool({ label, icon: shape, text, keys, pressed, opens, run }: Tool): TemplateResult {
  return html`<button
    type="button"
    class="stet-button stet-quiet ${text ? '' : 'stet-square'}"
    tabindex="-1"
    title=${keys ? `${label} (${keys})` : label}
    aria-label=${label}
    aria-pressed=${pressed ?? nothing}
    aria-haspopup=${opens ?? nothing}
    @click=${({ currentTarget }: Event) => run(currentTarget as HTMLButtonElement)}
  >
    ${shape && icon(shape)} ${text && html`<span class="stet-tool-text">${text}</span>`}
    ${text && opens ? icon(ChevronDown, 14) : nothing}
  </button>`
}

/** The arrow keys, Home and End move along the buttons; Escape and Tab go back to the text. */
export function renderTools({ surface }: Editing, groups: Tools): TemplateResult {
  const onKey = (event: KeyboardEvent): void => {
    const buttons = [...(event.currentTarget as Element).querySelectorAll('button')]
    const at = buttons.indexOf(event.target as HTMLButtonElement)
    const next = { ArrowRight: (at + 1) % buttons.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key]
    if (next !== undefined) buttons.at(next)!.focus()
    else if (event.key === 'Escape' || event.key === 'Tab') surface.focus()
    else return
    event.preventDefault()
  }
  const shown = groups.map((group) => group.filter((tool) => !!tool)).filter((group) => group.length > 0)
  return html`<div class="stet-tools" @keydown=${onKey}>
    ${shown.map((group, at) => html`${at > 0 ? html`<hr aria-orientation="vertical" />` : nothing}${group.map(renderTool)}`)}
  </div>`
}
