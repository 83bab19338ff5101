/** What the list needs to know of a document that a closing tab can still write down: `localStorage` alone. */
import type { WritableAtom } from 'nanostores'
import type { DocumentChange } from '../document/document.ts'
import { onPage } from '../model/page.ts'
import { documentPreference } from '../storage/local.ts'
import type { Session } from './session.ts'

/** When the document was left with changes that its listing lacks; 0 if it was not. */
export const staleSince = (id: string): WritableAtom<number> => documentPreference(id, 'listing-stale', 0)

/** The document lives elsewhere, as a file does. */
export const unlisted = (id: string): WritableAtom<boolean> => documentPreference(id, 'unlisted', false)

/** The last change that each open document's listing has seen. */
export const listedChanges = new WeakMap<Session, DocumentChange | undefined>()

/** Leaves a note if the document closes before its listing is written, so that the list can make up for it. */
export function noteStaleListing(session: Session): void {
  const note = (): void => {
    if (session.doc.$change.get() !== listedChanges.get(session)) staleSince(session.id).set(Date.now())
  }
  session.onClose(onPage(['pagehide'], note))
  session.onClose(note)
}
