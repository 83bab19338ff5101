import { titleOf } from '../model/block.ts'
import { Refusal } from '../model/limits.ts'
import { listDocuments } from '../storage/library.ts'
import { putListing, type Listing } from './library-entry.ts'
import { staleSince, unlisted } from './listing-state.ts'
import { newDocumentId } from './route.ts'
import { Session } from './session.ts'

/**
 * Works on a document that need not be on screen; `open` is used if it is that document. Rejects if another cannot be
 * read or saved, so that an unread document never passes for an empty one.
 */
export async function withDocument<T>(
  id: string,
  open: Session | undefined,
  use: (session: Session) => Promise<T>,
): Promise<T> {
  if (id === open?.id) return use(open)
  const session = await Session.open(id)
  try {
    if (session.doc.lockedBecause) throw new Refusal(session.doc.lockedBecause)
    await session.log.saved()
    const result = await use(session)
    await session.log.saved()
    return result
  } finally {
    await session.close()
  }
}

/** Writes the listings that tabs closed too soon to write. */
export async function repairListings(open?: Session): Promise<void> {
  for (const { id, updatedAt, fingerprint } of (await listDocuments()) as Listing[]) {
    const $since = staleSince(id)
    if ((fingerprint && !$since.get()) || unlisted(id).get()) continue
    const repair = async (session: Session): Promise<void> => {
      if (session.doc.fingerprint !== fingerprint) await putListing(session, { updatedAt: $since.get() || updatedAt })
      $since.set(0)
    }
    // One that cannot be read keeps the listing that it has.
    await withDocument(id, open, repair).catch(() => {})
  }
}

/** Copies a document with its comments, suggestions and agent access, but not its history. Resolves to the new id. */
export function duplicateDocument(id: string, open?: Session): Promise<string> {
  return withDocument(id, open, async (source) => {
    const { applyArchive, gatherArchive } = await import('./archive.ts')
    const archive = await gatherArchive(source, { history: false })
    return withDocument(newDocumentId(), undefined, async (copy) => {
      copy.$access.set(source.$access.get())
      await applyArchive(copy, archive)
      await putListing(copy, { copyOf: titleOf(copy.doc.blocks()) })
      return copy.id
    })
  })
}
