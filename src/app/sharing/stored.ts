/** What this browser remembers of sharing. None of it goes into an export, a backup or a duplicate. */
import type { WritableAtom } from 'nanostores'
import { documentPreference, preference } from '../../storage/local.ts'
import { SHARE } from './shared.ts'

export interface Share {
  secret: string
  /** An `http:` or `https:` address, without a slash at its end. */
  relay: string
  /** This browser came by the link, and did not make it. */
  isGuest?: boolean
}

/** A link that has been stopped. Its token can revoke it again, and cannot read anything. */
export interface EndedLink {
  relay: string
  /** In base64. */
  token: string
  /** This browser's copy. */
  document: string
  /** The relay has yet to confirm it. */
  isPending: boolean
}

function isShare(value: unknown): boolean {
  const { secret, relay } = (value ?? {}) as Partial<Share>
  return value === null || (typeof secret === 'string' && typeof relay === 'string')
}

export function shareOf(id: string): WritableAtom<Share | null> {
  return documentPreference<Share | null>(id, SHARE, null, isShare)
}

export const $ended = preference<readonly EndedLink[]>('ended-links', [], Array.isArray)

/** The relay that the writer has named. */
export const $namedRelay = preference('relay', '')

/** For each relay, the identity that its storage had at the last connection. */
export const $relayStores = preference<Record<string, string>>('relay-stores', {}, (value) => value instanceof Object)
