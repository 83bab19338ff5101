import type { Position, Surface } from '../editor/surface.ts'
import { onPage } from '../model/page.ts'
import { documentPreference } from '../storage/local.ts'
import { perSession, type Session } from './session.ts'

const isPosition = (value: unknown): boolean => {
  const { top, spots } = (value ?? {}) as Partial<Position>
  return typeof top === 'string' && Array.isArray(spots) && spots.length === 2 && spots.every(Array.isArray)
}

/** Where the document was left. */
export const positionOf = perSession(({ id }) =>
  documentPreference<Position | undefined>(id, 'position', undefined, isPosition),
)

/** Remembers where the document is left this time. `top` is the block that it opened at. */
export function keepPosition(session: Session, surface: Surface, top = session.doc.start.block): void {
  const $position = positionOf(session)
  const look = (): void => void (surface.dom.isConnected && (top = surface.viewport.topBlock))
  const remember = (): void => {
    look()
    if (session.doc.count > 1 || $position.get()) $position.set({ top, spots: surface.spots() })
  }
  session.onClose(onPage(['scrollend'], look))
  session.onClose(
    onPage(['pagehide', 'visibilitychange', 'blur'], ({ target }) => target instanceof Element || remember()),
  )
  session.onClose(remember)
}
