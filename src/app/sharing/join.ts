import { Refusal } from '../../model/limits.ts'
import { documentsWith } from '../../storage/web-storage.ts'
import { Keys } from '../../sync/relay/keys.ts'
import { newDocumentId, type Route } from '../route.ts'
import type { Session } from '../session.ts'
import { endedLinkOf, rememberEnded, tellRelays } from './ended.ts'
import { readLink, whyNoSharing } from './link.ts'
import { SHARE } from './shared.ts'
import { revokedNotice, sharingOf } from './sharing.ts'
import { shareOf, type Share } from './stored.ts'

/** The page is drawn after this long even if the document is still on its way. */
const PATIENCE_MS = 4000

/** Resolves when the relay has answered, so that a guest does not see an empty page first. */
function firstAnswer(session: Session): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      stop()
      clearTimeout(timer)
      resolve()
    }
    const timer = setTimeout(finish, PATIENCE_MS)
    const stop = sharingOf(session).$status.listen((status) => status?.state !== 'connecting' && finish())
  })
}

/** A link never names a local document. It finds the copy that already has its secret, or else gets a new, random id. */
function copyFor(share: Share): string {
  const known = documentsWith(SHARE).find((id) => shareOf(id).get()?.secret === share.secret)
  const id = known ?? newDocumentId()
  if (!known) shareOf(id).set(share)
  return id
}

/** The route of a share link. Rejects with a `Refusal` if the link is not whole, or this page cannot open it. */
export async function routeOfLink(link: URL): Promise<Route> {
  const share = readLink(link)
  const why = whyNoSharing()
  if (why) throw new Refusal(why)
  const keys = await Keys.from(share.secret)
  const ended = endedLinkOf(keys)
  if (ended) {
    rememberEnded(keys, { ...ended, isPending: true })
    void tellRelays()
    return { id: ended.document, prepare: (session) => void session.notify(revokedNotice(session)) }
  }
  return {
    id: copyFor(share),
    async prepare(session, { isNew }) {
      sharingOf(session).join(share)
      if (isNew) await firstAnswer(session)
    },
  }
}
