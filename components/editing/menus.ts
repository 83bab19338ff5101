import Columns from 'lucide/dist/esm/icons/columns-3.mjs'
import Repeat from 'lucide/dist/esm/icons/repeat-2.mjs'
import {
  containerFrom,
  deleteSelectedBlocks,
  duplicateBlocks,
  moveSelectedBlocks,
  selectedBlocks,
  sharedAbove,
} from '../../src/editor/actions/blocks.ts'
import { kindOf, turnInto } from '../../src/editor/actions/kinds.ts'
import { paragraphAfter } from '../../src/editor/keys/structure.ts'
import { reshape } from '../../src/document/commands/blocks.ts'
import { CALLOUTS, type BlockId, type Callout } from '../../src/model/block.ts'
import type { Anchor } from '../ui/float.ts'
import { openMenu, type MenuEntry, type MenuItem, type MenuSpec } from '../ui/menu.ts'
import { addEntry, ENTRIES, entriesAt, type Entry } from './catalogue.ts'
import type { Editing } from './editing.ts'
import { filtered } from './filter.ts'
import { holdBlocks } from './highlight.ts'
import { ICONS } from './icons.ts'
import { keysOf } from './key-names.ts'
import { imageIn } from './operations/images.ts'
import { isBlank } from './operations/insert.ts'
import { wholeUnits } from './operations/moving.ts'
import { TABLE_ACTIONS } from './operations/tables.ts'
import { openPicker } from './picker.ts'
import { selectionRect } from './places.ts'
import { optionFor } from './slash-menu.ts'

const IMAGE_COMMANDS = ['image-alt', 'image-title', 'image-width', 'image-replace']

/** A row that runs a command on the selection; none if there is no such command. */
export function commandItem({ session, surface }: Editing, id: string, more?: Partial<MenuItem>): MenuEntry {
  const command = session.commands.$all.get().find((candidate) => candidate.id === id)
  if (!command) return undefined
  const disabled = command.enabled?.() === false
  const checked = disabled ? undefined : command.checked?.()
  return {
    label: command.title,
    icon: ICONS[id],
    hint: keysOf(command),
    danger: id.includes('delete'),
    radio: true,
    disabled,
    checked,
    run: () => (surface.focus(), session.commands.run(id)),
    ...more,
  }
}

export function showMenu(
  editing: Editing,
  anchor: Anchor,
  label: string,
  items: MenuEntry[],
  more?: Partial<MenuSpec>,
): void {
  openMenu({ anchor, owner: editing.page, label, items, ...more })
}

export function turnIntoItems({ session, surface, doc }: Editing): MenuEntry[] {
  const current = kindOf(doc.shape(surface.range().from.block)!)
  const itemsIn = (group: string): MenuItem[] =>
    ENTRIES.filter((entry) => entry.kind && entry.group === group).map(({ id, kind, title }) => ({
      label: title,
      icon: ICONS[id],
      hint: keysOf(session.commands.$all.get().find((command) => command.id === `kind-${kind}`)),
      radio: true,
      checked: kind === current,
      run: () => (surface.focus(), turnInto(surface, kind!)),
    }))
  return [
    ...itemsIn('Text'),
    'separator',
    ...itemsIn('Insert'),
    { label: 'Callout', icon: ICONS.note, items: itemsIn('Callouts') },
    { label: 'Smaller heading', icon: ICONS.heading4, items: itemsIn('Smaller headings') },
  ]
}

/** The table's actions whose ids start with `prefix`, with a line between those of different sorts. */
export function tableItems(editing: Editing, prefix: 'row' | 'column'): MenuEntry[] {
  const ids = TABLE_ACTIONS.map(({ id }) => id).filter((id) => id.startsWith(prefix))
  const sortOf = (id: string | undefined): string | undefined => id?.split('-')[1]
  return ids.flatMap((id, at) => [sortOf(id) !== sortOf(ids[at - 1]) && 'separator', commandItem(editing, id)])
}

/** What can be done to the selected blocks. It opens at the caret unless it is given a button. */
export function showBlockMenu(editing: Editing, button?: Element): void {
  const { surface, doc } = editing
  const selected = selectedBlocks(surface)
  const units = wholeUnits(doc, selected)
  const living = (): BlockId[] => units.filter((id) => doc.has(id))
  const shape = doc.shape(selected[0]!)!
  const item = (id: string, more?: Partial<MenuItem>): MenuEntry => commandItem(editing, id, more)
  const onUnits = (action: typeof duplicateBlocks) => (): unknown =>
    living().length > 0 && (surface.focus(), action(surface, living()))
  const move = (direction: 'up' | 'down', neighbour: BlockId | undefined): MenuEntry =>
    item(`move-${direction}`, {
      label: `Move ${direction}`,
      disabled: !neighbour,
      run: onUnits((_, ids = []) => {
        if (ids.length > selected.length) surface.select({ block: ids[0]!, offset: 0 }, doc.endOf(ids.at(-1)!))
        return moveSelectedBlocks(surface, direction)
      }),
    })
  const image = imageIn(doc, surface.range()) ? IMAGE_COMMANDS.map((id) => item(id)) : []
  const review = [item('comment'), item('ask-agent')]
  const isRow = selected.length === 1 && shape.type === 'row'
  const items: MenuEntry[] = isRow
    ? [
        ...tableItems(editing, 'row').slice(0, -2),
        'separator',
        { label: 'Column', icon: Columns, items: tableItems(editing, 'column') },
        item('duplicate', { label: units.length > 1 ? 'Duplicate header row' : 'Duplicate row' }),
        ...review,
        'separator',
        item('row-delete'),
        item('table-delete'),
      ]
    : [
        selected.some((id) => kindOf(doc.shape(id)!)) && {
          label: 'Turn into',
          icon: Repeat,
          items: turnIntoItems(editing),
        },
        shape.type === 'code' && item('code-language'),
        shape.type === 'code' && item('code-copy'),
        ...image,
        'separator',
        item('duplicate', { label: 'Duplicate', run: onUnits(duplicateBlocks) }),
        move('up', doc.before(units[0]!)),
        move('down', doc.after(units.at(-1)!)),
        'separator',
        ...review,
        'separator',
        item('delete-block', { label: 'Delete', run: onUnits(deleteSelectedBlocks) }),
      ]
  const isOpen = button?.ariaExpanded === 'true'
  const onClose = isOpen ? undefined : holdBlocks(editing, isRow ? selected : units)
  const placement = button?.closest('stet-block-tools') ? 'left-start' : 'bottom-start'
  showMenu(editing, button ?? (() => selectionRect(editing)), isRow ? 'Row' : 'Block', items, { onClose, placement })
}

/** Changes the kind of the callout that `block` opens. */
export function showCalloutMenu(editing: Editing, button: Element, block: BlockId): void {
  const { surface, doc } = editing
  const { path } = doc.shape(block)!
  const depth = path.findIndex(({ callout }, at) => callout && at >= sharedAbove(doc, block))
  const set = (callout: Callout | undefined) => (): unknown =>
    doc.shape(block)?.path[depth]?.callout &&
    surface.run(
      () =>
        reshape(doc, containerFrom(doc, block, depth), (own) => ({
          path: own.path.with(depth, { ...own.path[depth]!, callout }),
        })),
      { scroll: false },
    )
  const kinds = CALLOUTS.map((id) => ({
    label: ENTRIES.find((entry) => entry.id === id)!.title,
    icon: ICONS[id],
    radio: true,
    checked: id === path[depth]!.callout,
    run: set(id),
  }))
  showMenu(editing, button, 'Callout', [
    ...kinds,
    'separator',
    { label: 'Plain quote', icon: ICONS.quote, run: set(undefined) },
  ])
}

/**
 * Offers what the slash menu does. With `below`, the choice goes into a new block after that one; nothing is added
 * until something is chosen.
 */
export function showInsertMenu(editing: Editing, button: Element, below?: BlockId): void {
  const { surface, doc, page } = editing
  const isInline = ({ inline, id }: Entry): boolean => !!inline && id !== 'image'
  const entries = below ? ENTRIES.filter((entry) => !isInline(entry)) : entriesAt(doc, surface.range().to)
  const add = (entry: Entry): void => {
    if (below && doc.has(below)) surface.select(doc.endOf(below), undefined, { scroll: false })
    const { block } = surface.range().to
    const needsBlock = entry.kind && !isBlank(doc, block)
    addEntry(editing, needsBlock ? { ...entry, insert: () => entry.insert!(doc, paragraphAfter(doc, block)) } : entry)
  }
  const options = (query: string): ReturnType<typeof optionFor>[] | string => {
    const found = filtered(entries, query).map((entry) => optionFor(entry, query, () => add(entry)))
    return found.length > 0 ? found : 'No block has that name.'
  }
  openPicker(
    { anchor: button, owner: page, label: 'Add a block' },
    { label: 'Block', placeholder: 'Add a block', options },
  )
}
