import { deleteSelectedBlocks, duplicateBlocks, moveSelectedBlocks } from './actions/blocks.ts'
import { toggleKind, turnInto, type Kind } from './actions/kinds.ts'
import { clearMarks, toggleMark, type Toggle } from './actions/marks.ts'
import { IS_APPLE } from './keys/keymap.ts'
import type { Surface } from './surface.ts'

/** Something that the writer can do by name: from a key, the palette or a menu. */
export interface Command {
  id: string
  title: string
  /** As ProseMirror writes them, such as `Mod-Shift-k`. `Mod` is the platform's own modifier. */
  keys?: string | readonly string[]
  group?: string
  /** Its keys work only while the focus is in the text. */
  inText?: boolean
  enabled?(): boolean
  /** For a command that switches something on and off. */
  checked?(): boolean
  run(): unknown
}

/** On a Mac, Cmd+Shift and an arrow selects to the end of the document. */
const MOVE = IS_APPLE ? 'Mod-Alt' : 'Mod-Shift'

const MARKS: [Toggle, title: string, keys?: string][] = [
  ['bold', 'Bold', 'Mod-b'],
  ['italic', 'Italic', 'Mod-i'],
  ['underline', 'Underline', 'Mod-u'],
  ['strike', 'Strikethrough', 'Mod-Shift-x'],
  ['code', 'Inline code', 'Mod-e'],
  ['highlight', 'Highlight', 'Mod-Shift-h'],
  ['sup', 'Superscript', 'Mod-.'],
  ['sub', 'Subscript', 'Mod-,'],
  ['math', 'Inline maths', 'Mod-Shift-e'],
]

const KINDS: [Kind, title: string, keys?: string][] = [
  ['heading1', 'Heading 1', 'Mod-Alt-1'],
  ['heading2', 'Heading 2', 'Mod-Alt-2'],
  ['heading3', 'Heading 3', 'Mod-Alt-3'],
  ['heading4', 'Heading 4', 'Mod-Alt-4'],
  ['ordered', 'Numbered list', 'Mod-Shift-7'],
  ['bullet', 'Bulleted list', 'Mod-Shift-8'],
  ['todo', 'To-do list', 'Mod-Shift-9'],
  ['quote', 'Quote', 'Mod-Shift-.'],
  ['code', 'Code block', 'Mod-Alt-c'],
]

export function editorCommands(surface: Surface): Command[] {
  const { history } = surface.doc
  const inText = (group: string, id: string, title: string, keys: Command['keys'], run: () => unknown): Command => ({
    id,
    title,
    keys,
    group,
    run,
    inText: true,
  })
  return [
    { id: 'undo', title: 'Undo', keys: 'Mod-z', group: 'Edit', run: () => history.undo() },
    { id: 'redo', title: 'Redo', keys: ['Mod-Shift-z', 'Mod-y'], group: 'Edit', run: () => history.redo() },
    ...MARKS.map(([name, title, keys]) =>
      inText('Format', `mark-${name}`, title, keys, () => toggleMark(surface, name)),
    ),
    inText('Format', 'clear-marks', 'Clear formatting', 'Mod-\\', () => clearMarks(surface)),
    inText('Turn into', 'kind-paragraph', 'Text', 'Mod-Alt-0', () => turnInto(surface, 'paragraph')),
    ...KINDS.map(([kind, title, keys]) =>
      inText('Turn into', `kind-${kind}`, title, keys, () => toggleKind(surface, kind)),
    ),
    inText('Blocks', 'move-up', 'Move block up', `${MOVE}-ArrowUp`, () => moveSelectedBlocks(surface, 'up')),
    inText('Blocks', 'move-down', 'Move block down', `${MOVE}-ArrowDown`, () => moveSelectedBlocks(surface, 'down')),
    inText('Blocks', 'duplicate', 'Duplicate block', 'Mod-d', () => duplicateBlocks(surface)),
    inText('Blocks', 'delete-block', 'Delete block', undefined, () => deleteSelectedBlocks(surface)),
  ]
}
