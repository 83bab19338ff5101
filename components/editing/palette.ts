import { css } from 'lit'
import { outlineOf } from '../../src/app/outline.ts'
import type { Command } from '../../src/editor/commands.ts'
import { openDialog } from '../ui/dialog.ts'
import type { Editing } from './editing.ts'
import { filtered } from './filter.ts'
import { keysOf } from './key-names.ts'
import type { Option } from './options.ts'
import { pickerStyles, StetPicker } from './picker.ts'
import { goToHeading } from './places.ts'

const MOST_RECENT = 4
/** These open the palette, or menus whose rows it lists itself. */
const UNLISTED = ['palette', 'menu', 'toolbar']
/** What suits the caret comes first; groups that are not named follow. */
const GROUP_ORDER = ['Table', 'Image', 'Document', 'View', 'Review', 'Insert', 'Edit']

const styles = css`
  ${pickerStyles}
  .stet-palette.stet-dialog {
    --width: 560px;
    stet-picker {
      max-height: min(460px, 74dvh);
      > input {
        padding: 14px 16px;
        font-size: 16px;
      }
    }
    .stet-options {
      padding-inline: 8px;
    }
  }
`

let recent: string[] = []

const rankOf = ({ group = '' }: Command): number => GROUP_ORDER.indexOf(group) + 1 || Infinity

/** Lists the commands that can run now, and the headings to go to, by what is typed. */
export function showPalette(editing: Editing, typed: string): void {
  const { session, surface, page } = editing
  const commands = session.commands.$all
    .get()
    .filter(({ id, enabled }) => !UNLISTED.includes(id) && enabled?.() !== false)
  const optionFor = (command: Command, more: Partial<Option>): Option => ({
    title: command.title,
    hint: keysOf(command),
    checked: command.checked?.(),
    ...more,
    run() {
      recent = [...new Set([command.id, ...recent])].slice(0, MOST_RECENT)
      if (command.inText) surface.focus()
      session.commands.run(command.id)
    },
  })
  const everything = (): Option[] => [
    ...recent
      .flatMap((id) => commands.filter((own) => own.id === id))
      .map((own) => optionFor(own, { group: 'Recent' })),
    ...commands
      .toSorted((a, b) => rankOf(a) - rankOf(b) || (a.group ?? '').localeCompare(b.group ?? ''))
      .map((command) => optionFor(command, { group: command.group ?? 'Other' })),
  ]
  const matching = (query: string): Option[] | string => {
    const named = commands.map((command) => ({
      ...optionFor(command, { detail: command.group }),
      keywords: command.group,
    }))
    const headings = outlineOf(session)
      .now()
      .map(({ id, text }) => ({ title: text, group: 'Go to heading', run: () => goToHeading(editing, id) }))
    const found = [...filtered(named, query), ...filtered(headings, query, { anywhere: true })]
    return found.length > 0 ? found : 'No command or heading has that name.'
  }
  const content = StetPicker.for(
    {
      label: 'Command',
      placeholder: 'Run a command or go to a heading',
      value: typed,
      options: (query) => (query.trim() ? matching(query) : everything()),
    },
    () => dialog.close(),
  )
  const dialog = openDialog({ owner: page, title: 'Commands', bare: true, className: 'stet-palette', content, styles })
}
