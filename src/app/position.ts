import type { Spot } from '../document/anchors.ts'
import type { Surface } from '../editor/surface.ts'
import type { BlockId } from '../model/block.ts'
import { onPage } from '../model/page.ts'
import { documentPreference } from '../storage/local.ts'
import type { Session } from './session.ts'

interface Position {
  top: BlockId
  spots: [Spot, Spot]
}

const isPosition = (value: unknown): boolean => {
  const { top, spots } = (value ?? {}) as Partial<Position>
  return typeof top === 'string' && Array.isArray(spots) && spots.length === 2 && spots.every(Array.isArray)
}

/** Goes to where the document was left, unless `fromTop`, and remembers where it is left this time. */
export function keepPosition(session: Session, surface: Surface, fromTop: boolean): void {
  const $position = documentPreference<Position | undefined>(session.id, 'position', undefined, isPosition)
  const left = fromTop ? undefined : $position.get()
  if (left) surface.restore(left.spots, { scroll: false })
  if (left && session.doc.rankOf(left.top) > 0) surface.reveal(left.top, { top: true })

  let top = left?.top ?? session.doc.start.block
  const look = (): void => void (surface.dom.isConnected && (top = surface.viewport.topBlock))
  const remember = (): void => {
    look()
    if (session.doc.count > 1 || $position.get()) $position.set({ top, spots: [...surface.spots()] })
  }
  session.onClose(onPage(['scrollend'], look))
  session.onClose(
    onPage(['pagehide', 'visibilitychange', 'blur'], ({ target }) => target instanceof Element || remember()),
  )
  session.onClose(remember)
}
