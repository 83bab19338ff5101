import { IS_APPLE } from '../../src/editor/keys/keymap.ts'
import type { Command } from '../../src/editor/commands.ts'
import { isSource, type BlockShape } from '../../src/model/block.ts'
import { addEntry, ENTRIES } from './catalogue.ts'
import type { Editing } from './editing.ts'
import { lazy } from './lazy.ts'
import { footnoteAround, insertFootnote, referenceTo } from './operations/footnotes.ts'
import { imageIn } from './operations/images.ts'
import { cellOf, TABLE_ACTIONS, type Cell } from './operations/tables.ts'
import { turnInto } from '../../src/editor/actions/kinds.ts'
import { openLink } from '../../src/editor/links.ts'
import { markAround } from '../../src/editor/actions/marks.ts'

const HOLDS = { holdsTyping: true }

const grouped = (group: string, commands: Command[], inText = true): Command[] =>
  commands.map((command) => ({ group, inText, ...command }))

function viewCommands(editing: Editing): Command[] {
  const find = lazy(editing, () => import('./find-bar.ts'), HOLDS)
  const palette = lazy(editing, () => import('./palette.ts'), HOLDS)
  const shortcuts = lazy(editing, () => import('./shortcuts.ts'))
  const outline = lazy(editing, () => import('./outline.ts'))
  const openFind = (field: 'find' | 'replace') => () => find(({ showFind }, typed) => showFind(editing, field, typed))
  const step = (by: 1 | -1) => () => find(({ stepFind }) => stepFind(editing, by))
  return [
    ...grouped(
      'Edit',
      [
        { id: 'find', title: 'Find', keys: 'Mod-f', run: openFind('find') },
        { id: 'replace', title: 'Find and replace', keys: IS_APPLE ? 'Mod-Alt-f' : 'Mod-h', run: openFind('replace') },
        { id: 'find-next', title: 'Next match', keys: ['Mod-g', 'F3'], run: step(1) },
        { id: 'find-previous', title: 'Previous match', keys: ['Mod-Shift-g', 'Shift-F3'], run: step(-1) },
      ],
      false,
    ),
    ...grouped(
      'View',
      [
        {
          id: 'palette',
          title: 'All commands…',
          // Firefox keeps the first of these for itself.
          keys: ['Mod-Shift-p', 'F1'],
          run: () => palette(({ showPalette }, typed) => showPalette(editing, typed)),
        },
        {
          id: 'shortcuts',
          title: 'Keyboard shortcuts',
          keys: 'Mod-/',
          run: () => shortcuts(({ showShortcuts }) => showShortcuts(editing)),
        },
        {
          id: 'outline',
          title: 'Outline',
          keys: 'Mod-Shift-o',
          run: () => outline(({ toggleOutline }) => toggleOutline(editing)),
        },
      ],
      false,
    ),
  ]
}

function tableCommands({ surface, doc }: Editing): Command[] {
  const cell = (): Cell | undefined => cellOf(doc, surface.range().from)
  return TABLE_ACTIONS.map(({ id, title, enabled, checked, run }) => ({
    id,
    title,
    enabled: () => cell() !== undefined && enabled?.(doc, cell()!) !== false,
    checked: checked && (() => checked(doc, cell()!)),
    run: () => surface.run(() => run(doc, cell()!)),
  }))
}

/** The commands of the editing controls. Each loads its control when it is first run. */
export function editingCommands(editing: Editing): Command[] {
  const { session, surface, doc } = editing
  const links = lazy(editing, () => import('./link-editor.ts'), HOLDS)
  const images = lazy(editing, () => import('./image-panels.ts'), HOLDS)
  const code = lazy(editing, () => import('./code.ts'), HOLDS)
  const menus = lazy(editing, () => import('./menus.ts'))
  const controls = lazy(editing, () => import('./controls.ts'))

  const shape = (): BlockShape => doc.shape(surface.range().from.block)!
  const takesMarks = (): boolean => !isSource(shape()) && !['divider', 'pagebreak'].includes(shape().type)
  const hasImage = (): boolean => imageIn(doc, surface.range()) !== undefined
  const link = (): string | undefined => markAround(doc, surface.range().to, 'link')?.marks.link!.href
  const imageField = (field: 'alt' | 'title' | 'width', title: string): Command => ({
    id: `image-${field}`,
    title,
    enabled: hasImage,
    run: () => images(({ editImage }) => editImage(editing, field)),
  })
  const footnote = (): void => {
    const { to } = surface.range()
    const label = footnoteAround(doc, to.block)
    const reference = label === undefined ? undefined : referenceTo(doc, label)
    if (reference) surface.select(reference)
    else surface.run(() => insertFootnote(doc, to))
  }
  const known = new Set(session.commands.$all.get().map(({ id }) => id))

  return [
    ...viewCommands(editing),
    ...grouped('Format', [
      {
        id: 'link',
        title: 'Link…',
        keys: 'Mod-k',
        enabled: takesMarks,
        run: () => links(({ editLink }, typed) => editLink(editing, typed)),
      },
      {
        id: 'link-open',
        title: 'Open link',
        enabled: () => link() !== undefined,
        run: () => openLink(surface, link()!),
      },
      {
        id: 'toolbar',
        title: 'Go to the toolbar',
        keys: 'Alt-F10',
        run: () => controls(({ controlsOf }) => controlsOf(editing).focusToolbar()),
      },
    ]),
    ...grouped(
      'Turn into',
      ENTRIES.flatMap(({ kind, title }) =>
        kind && !known.has(`kind-${kind}`) ? { id: `kind-${kind}`, title, run: () => turnInto(surface, kind) } : [],
      ),
    ),
    ...grouped('Insert', [
      ...ENTRIES.filter(({ kind, inline }) => !kind && !inline).map((entry) => ({
        id: entry.id,
        title: entry.title,
        run: () => addEntry(editing, entry),
      })),
      { id: 'image', title: 'Image…', run: () => images(({ addImage }, typed) => addImage(editing, typed)) },
      { id: 'footnote', title: 'Footnote, or back from one', keys: 'Mod-Shift-f', enabled: takesMarks, run: footnote },
    ]),
    ...grouped('Blocks', [
      {
        id: 'block-menu',
        title: 'Block menu',
        keys: 'Alt-Enter',
        run: () => menus((all) => all.showBlockMenu(editing)),
      },
      {
        id: 'code-language',
        title: 'Code language…',
        enabled: () => shape().type === 'code',
        run: () => code(({ pickLanguage }, typed) => pickLanguage(editing, { typed })),
      },
      {
        id: 'code-copy',
        title: 'Copy code',
        enabled: () => isSource(shape()),
        run: () => code(({ copyCode }) => copyCode(editing, surface.range().from.block)),
      },
    ]),
    ...grouped('Image', [
      imageField('alt', 'Alt text…'),
      imageField('title', 'Caption…'),
      imageField('width', 'Width…'),
      {
        id: 'image-replace',
        title: 'Replace image…',
        enabled: hasImage,
        run: () => images(({ replaceImage }, typed) => replaceImage(editing, typed)),
      },
    ]),
    ...grouped('Table', tableCommands(editing)),
  ]
}
