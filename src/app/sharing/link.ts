import { Refusal } from '../../model/limits.ts'
import { RELAY_META, RELAY_PATH } from '../../model/relay.ts'
import { isSecret } from '../../sync/relay/keys.ts'
import { SHARE } from './shared.ts'
import { $namedRelay, type Share } from './stored.ts'

const NO_CRYPTO =
  'Sharing needs encryption, which browsers offer only to pages that come over HTTPS or from this computer ' +
  '(localhost). This page came over plain HTTP. Ask whoever runs it to put it behind HTTPS.'

const isLoopback = ({ hostname }: URL): boolean => /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)

/** The folder that a page is in, without a slash at its end. */
const homeOf = (page: URL): string => new URL('.', page).href.slice(0, -1)

/** Why this page cannot share or open a link, if it cannot. */
export function whyNoSharing(): string | undefined {
  return globalThis.crypto.subtle ? undefined : NO_CRYPTO
}

/** The relay that the writer has named, or else the one that served this page. */
export function knownRelay(): string | undefined {
  const isServed = document.querySelector(`meta[name="${RELAY_META}"]`)
  return $namedRelay.get() || (isServed ? homeOf(new URL(location.href)) : undefined)
}

/** A relay's address from what someone has typed or pasted. Throws a `Refusal` if `page` could not use it. */
export function relayAddress(text: string, page: URL): string {
  const typed = text.trim().replace(/^ws(s?:\/\/)/i, 'http$1')
  const hasScheme = /^[a-z][\w+.-]*:\/\//i.test(typed)
  const full = hasScheme ? typed : `https://${typed}`
  const url = URL.parse(full)
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || /\s/.test(typed))
    throw new Refusal('That is not a relay’s address. It looks like https://relay.example.com.')
  if (!hasScheme && isLoopback(url)) url.protocol = 'http:'
  if (url.protocol === 'http:' && page.protocol === 'https:' && !isLoopback(url))
    throw new Refusal('A page that came over HTTPS can only use a relay whose address starts with https://.')
  const path = url.pathname.replace(/\/+$/, '')
  // Only a socket's address ends in the socket's path; a relay may itself be served under `/relay`.
  const isSocket = /^wss?:/i.test(text.trim()) && path.endsWith(RELAY_PATH)
  return url.origin + (isSocket ? path.slice(0, -RELAY_PATH.length) : path)
}

/**
 * The link, with all that is secret in its fragment. It opens this app, so that the relay need not be trusted to serve
 * honest code; but no other device can open an app on this computer, so then it opens the relay's.
 */
export function linkOf({ secret, relay }: Share, page: URL): string {
  const home = isLoopback(page) ? relay : homeOf(page)
  return `${home}/#${new URLSearchParams({ [SHARE]: secret, ...(home !== relay && { relay }) })}`
}

/** Whether only this computer can open the link. */
export function isLocalLink({ relay }: Share): boolean {
  return isLoopback(new URL(relay))
}

/** The share that a link names. Throws a `Refusal` if the link is not whole. */
export function readLink(link: URL): Share {
  const parts = new URLSearchParams(link.hash.slice(1))
  // A link at the end of a sentence often takes the punctuation along.
  const [secret, relay] = [SHARE, 'relay'].map((name) => parts.get(name)?.replace(/[\s.,;:!?)>"']+$/, ''))
  if (!isSecret(secret))
    throw new Refusal('This share link is not whole. It may have been cut or changed: ask for it again.')
  return { secret, relay: relay ? relayAddress(relay, link) : homeOf(link), isGuest: true }
}
