import type { Surface } from '../../src/editor/surface.ts'
import { samePoint } from '../../src/model/range.ts'
import type { CardLayout } from './card-layout.ts'
import { DRAFT, type Desk } from './desk.ts'

/** Makes the item at the caret, or the one that was pressed, the active one. Returns a function that stops it. */
export function followCaret(desk: Desk, surface: Surface, layout: CardLayout): () => void {
  /** From a press in the text until the next key. `id` is that of proposed text, which the caret cannot enter. */
  let press: { id?: string } | undefined

  const follow = (): void => {
    const { anchor, head } = surface.$selection.get()
    if (desk.$draft.get() && desk.isDraftBlank) desk.$draft.set(undefined)
    const id = press?.id ?? (samePoint(anchor, head) ? desk.itemAt(head)?.id : undefined)
    const stepping = id !== undefined && (press !== undefined || (layout.stepping && id === desk.$active.get()))
    if (stepping !== layout.stepping) layout.soon()
    layout.stepping = stepping
    desk.$active.set(id ?? (desk.$draft.get() && DRAFT))
  }

  const stop = new AbortController()
  const options = { capture: true, signal: stop.signal }
  const onPress = ({ target }: Event): void => {
    press = { id: (target as Element).closest<HTMLElement>('[data-review]')?.dataset.review }
  }
  surface.dom.addEventListener('mousedown', onPress, options)
  surface.dom.addEventListener('mouseup', follow, options)
  for (const type of ['keydown', 'blur']) surface.dom.addEventListener(type, () => (press = undefined), options)
  const stopListening = surface.$selection.listen(() => surface.hasFocus() && follow())
  return () => {
    stop.abort()
    stopListening()
  }
}
