import Bot from 'lucide/dist/esm/icons/bot.mjs'
import Command from 'lucide/dist/esm/icons/command.mjs'
import Copy from 'lucide/dist/esm/icons/copy.mjs'
import Download from 'lucide/dist/esm/icons/download.mjs'
import FilePlus from 'lucide/dist/esm/icons/file-plus.mjs'
import FolderOpen from 'lucide/dist/esm/icons/folder-open.mjs'
import History from 'lucide/dist/esm/icons/rotate-ccw-clock.mjs'
import Keyboard from 'lucide/dist/esm/icons/keyboard.mjs'
import Messages from 'lucide/dist/esm/icons/messages-square.mjs'
import Printer from 'lucide/dist/esm/icons/printer.mjs'
import Search from 'lucide/dist/esm/icons/search.mjs'
import Settings from 'lucide/dist/esm/icons/settings-2.mjs'
import Share from 'lucide/dist/esm/icons/share-2.mjs'
import Contents from 'lucide/dist/esm/icons/table-of-contents.mjs'
import Trash from 'lucide/dist/esm/icons/trash.mjs'
import { reviewViewOf } from '../../src/app/review.ts'
import type { Session } from '../../src/app/session.ts'
import { wordCountOf } from '../../src/app/word-count.ts'
import { ACCESS_LEVELS } from '../../src/model/access.ts'
import { counted } from '../../src/model/words.ts'
import { keysOf } from '../editing/key-names.ts'
import type { Icon } from '../ui/icon.ts'
import { openMenu, type MenuEntry, type MenuItem } from '../ui/menu.ts'
import { accessName } from './header.ts'
import type { StetApp } from './stet-app.ts'

export function showMainMenu(app: StetApp, session: Session): void {
  const anchor = app.querySelector<HTMLElement>('[data-command="menu"]')!
  const commands = new Map(session.commands.$all.get().map((command) => [command.id, command]))
  const has = (id: string): boolean => commands.has(id)
  const item = (id: string, label: string, icon?: Icon): MenuItem => ({
    label,
    icon,
    hint: keysOf(commands.get(id)),
    run: () => app.run(id),
  })
  const view = reviewViewOf(session)
  // What the header has no room for is here instead.
  const lacks = (selector: string): boolean => !app.querySelector(`stet-header ${selector}`)!.checkVisibility()
  const access = ACCESS_LEVELS.map((level) => ({
    label: accessName(level),
    radio: true,
    checked: level === session.$access.get(),
    run: () => session.$access.set(level),
  }))

  const items: MenuEntry[] = [
    item('new', 'New document', FilePlus),
    item('open-file', 'Open a file…', FolderOpen),
    has('duplicate-document') && item('duplicate-document', 'Duplicate', Copy),
    item('history', 'Version history…', History),
    'separator',
    lacks('[data-command="find"]') && item('find', 'Find and replace', Search),
    lacks('[data-command="outline"]') && item('outline', 'Outline', Contents),
    lacks('select') && { label: 'Agent access', icon: Bot, hint: accessName(session.$access.get()), items: access },
    {
      label: 'Review',
      icon: Messages,
      items: [
        { ...item('suggesting', 'Suggesting'), checked: view.$suggesting.get() },
        { ...item('authorship', 'Who wrote this'), checked: view.$authorship.get() },
        item('timeline', 'Timeline of suggestions…'),
      ],
    },
    'separator',
    has('share') && item('share', 'Share…', Share),
    {
      label: 'Export',
      icon: Download,
      items: [
        item('export-pdf', 'PDF'),
        item('pdf-options', 'PDF with options…'),
        item('export-md', 'Markdown'),
        item('export-docx', 'Word'),
        item('export-html', 'HTML'),
        'separator',
        item('review-copy-docx', 'Review copy for Word'),
        item('review-copy-pdf', 'Review copy as PDF'),
        'separator',
        item('export-stet', 'Stet file, with history'),
        item('backup', 'Back up everything'),
      ],
    },
    item('print', 'Print…', Printer),
    'separator',
    item('palette', 'All commands…', Command),
    item('shortcuts', 'Keyboard shortcuts', Keyboard),
    item('settings', 'Settings…', Settings),
    'separator',
    has('trash') && { ...item('trash', 'Move to trash', Trash), danger: true },
    'separator',
    lacks('.stet-words') && { label: counted(wordCountOf(session).now(), 'word'), disabled: true },
  ]
  openMenu({ anchor, label: 'Menu', items, placement: 'bottom-end' })
}
