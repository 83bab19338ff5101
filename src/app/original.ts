/** The Markdown file that a document was made from. It holds deleted words too, so it stays in this browser. */
import { Records } from '../document/records.ts'
import type { Original } from '../formats/markdown/serialize.ts'
import { getLocal, putLocal } from '../storage/local.ts'
import { perSession, type Session } from './session.ts'

/** Undo can go back past an import, so a few earlier originals are kept too. */
const SLOTS = 8

interface Pointer {
  name: string
  slot: number
}

const stateOf = perSession(({ doc }) => ({
  pointers: new Records<Pointer>(doc, 'meta'),
  latest: undefined as (Original & { name: string }) | undefined,
}))

/** Call it within the command that made the blocks, so that undoing that brings the earlier original back. */
export function keepOriginal(session: Session, original: Original | undefined): void {
  const state = stateOf(session)
  if (!original) return state.pointers.set('original', undefined)
  const slot = ((state.pointers.get('original')?.slot ?? -1) + 1) % SLOTS
  const name = session.doc.change(({ keys }) => keys.name())
  const kept = (state.latest = { ...original, name })
  state.pointers.set('original', { name, slot })
  session.log.track(() => putLocal(session.id, `original/${slot}`, kept))
}

/** Undefined if there is none, or it is in another browser. */
export async function originalOf(session: Session): Promise<Original | undefined> {
  const { pointers, latest } = stateOf(session)
  const pointer = pointers.get('original')
  if (!pointer || latest?.name === pointer.name) return pointer && latest
  const kept = await getLocal<typeof latest>(session.id, `original/${pointer.slot}`).catch(() => undefined)
  return kept?.name === pointer.name ? kept : undefined
}
