import { keydownHandler } from 'prosemirror-keymap'
import type { EditorView } from 'prosemirror-view'
import { isProse } from '../../model/block.ts'
import type { Point } from '../../model/range.ts'
import { toggleTask } from '../actions/blocks.ts'
import { indent, outdent } from '../actions/nesting.ts'
import type { Surface } from '../surface.ts'
import { indentSource } from './source.ts'
import { backspace, enter, forwardDelete, leaveEdge, lineBreak, paragraphAfter } from './structure.ts'
import { nextCell, verticalInTable } from './tables.ts'

export const IS_APPLE = /Mac|iP(hone|[oa]d)/.test(globalThis.navigator?.platform ?? '')

/** The keys of plain text editing. Those that have a name of their own are in `commands.ts`. */
export function keyHandler(surface: Surface): (view: EditorView, event: KeyboardEvent) => boolean {
  const { doc } = surface
  const go = (end: 'start' | 'end', extend: boolean) => (): boolean => {
    const head: Point = doc[end]
    surface.select(extend ? surface.$selection.get().anchor : head, head)
    return true
  }
  const [home, end] = IS_APPLE ? ['Mod-ArrowUp', 'Mod-ArrowDown'] : ['Mod-Home', 'Mod-End']
  const deleteKeys = (key: string, action: (surface: Surface) => boolean) =>
    Object.fromEntries(['', 'Shift-', 'Mod-', 'Alt-'].map((modifier) => [modifier + key, () => action(surface)]))
  const { 'Shift-Delete': _cut, ...forwardKeys } = deleteKeys('Delete', forwardDelete)

  const handle = keydownHandler({
    Enter: () => enter(surface),
    'Shift-Enter': () => lineBreak(surface),
    'Mod-Enter': () => {
      const { block } = surface.range().to
      const shape = doc.shape(block)!
      if (isProse(shape) && shape.path.at(-1)?.checked === undefined) return false
      return surface.run(() => (isProse(shape) ? void toggleTask(doc, block) : paragraphAfter(doc, block)))
    },
    ...deleteKeys('Backspace', backspace),
    ...forwardKeys,
    Tab: () => nextCell(surface, 1) || indentSource(surface, 1) || indent(surface),
    'Shift-Tab': () => nextCell(surface, -1) || indentSource(surface, -1) || outdent(surface),
    ArrowUp: () => verticalInTable(surface, 'up') || leaveEdge(surface, 'up'),
    ArrowDown: () => verticalInTable(surface, 'down') || leaveEdge(surface, 'down'),
    'Mod-a': () => (surface.select(doc.start, doc.end, { scroll: false }), true),
    [home]: go('start', false),
    [end]: go('end', false),
    [`Shift-${home}`]: go('start', true),
    [`Shift-${end}`]: go('end', true),
  })

  // Escape and then Tab always moves the focus on, so that the keyboard is never trapped.
  let escaped = false
  return (view, event) => {
    const leaves = escaped && event.key === 'Tab'
    if (event.key !== 'Shift') escaped = event.key === 'Escape'
    return !leaves && handle(view, event)
  }
}
