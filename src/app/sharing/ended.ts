/**
 * Links that have been stopped. A relay remembers them on its disk. This browser remembers them too, to tell a relay
 * that was out of reach, and to tell it again if its disk has been wiped.
 */
import { roomOf } from '../../model/relay.ts'
import type { Keys } from '../../sync/relay/keys.ts'
import { revokeAt } from '../../sync/relay/socket.ts'
import { $ended, $relayStores, type EndedLink } from './stored.ts'

const MOST_REMEMBERED = 500
const RETRY_MS = { first: 1000, most: 60_000 }

let telling: Promise<void> | undefined
let retry: ReturnType<typeof setTimeout> | undefined

function mark(isPending: boolean, applies: (link: EndedLink) => boolean): void {
  $ended.set($ended.get().map((link) => (applies(link) ? { ...link, isPending } : link)))
}

export function endedLinkOf(keys: Keys): EndedLink | undefined {
  return $ended.get().find(({ token }) => token === keys.token.toBase64())
}

export function rememberEnded(keys: Keys, link: Omit<EndedLink, 'token'>): void {
  const token = keys.token.toBase64()
  const all = [...$ended.get().filter((other) => other.token !== token), { ...link, token }]
  $ended.set(all.filter(({ isPending }, index) => isPending || index >= all.length - MOST_REMEMBERED))
}

/** Tells relays of the stops that they have not confirmed, and goes on trying. Resolves after one attempt at each. */
export function tellRelays(wait = RETRY_MS.first): Promise<void> {
  const attempt = async (): Promise<void> => {
    const unreachable = new Set<string>()
    for (const { relay, token, isPending } of $ended.get()) {
      if (!isPending || unreachable.has(relay)) continue
      const bytes = Uint8Array.fromBase64(token)
      if (await revokeAt(relay, roomOf(bytes), bytes)) mark(false, (link) => link.token === token)
      else unreachable.add(relay)
    }
    clearTimeout(retry)
    if (unreachable.size > 0) retry = setTimeout(() => tellRelays(Math.min(wait * 1.5, RETRY_MS.most)), wait)
  }
  return (telling = (telling ?? Promise.resolve()).then(attempt))
}

/** A relay whose storage has a new identity has forgotten which links were stopped. */
export function noteStore(relay: string, store: string): void {
  if ($relayStores.get()[relay] === store) return
  $relayStores.set({ ...$relayStores.get(), [relay]: store })
  mark(true, (link) => link.relay === relay)
  void tellRelays()
}
