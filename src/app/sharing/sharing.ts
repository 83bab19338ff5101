import { atom, type ReadableAtom, type WritableAtom } from 'nanostores'
import { isUntouched } from '../../archive/state.ts'
import { Refusal } from '../../model/limits.ts'
import type { ImageFile } from '../../model/manuscript.ts'
import { REASONS } from '../../model/relay.ts'
import { isSecret, Keys, newSecret } from '../../sync/relay/keys.ts'
import { RelaySync, type RelayStatus } from '../../sync/relay/relay-sync.ts'
import { perSession, type Notice, type Session } from '../session.ts'
import { noteStore, rememberEnded, tellRelays } from './ended.ts'
import { whyNoSharing } from './link.ts'
import { shareOf, type Share } from './stored.ts'
import { followImages } from './used-images.ts'

const NOT_ARRIVED = 'The shared document has not arrived yet, so it cannot be edited.'

/** What the writer is told when a link has been revoked. */
export function revokedNotice({ ydoc }: Session): Notice {
  const advice = isUntouched(ydoc) ? 'Ask for a new link.' : 'Your copy stays in this browser.'
  return { text: `${REASONS.revoked} ${advice}`, kind: 'error' }
}

/** Keeps an open document connected for as long as it is shared. Every tab has a connection of its own. */
export class Sharing {
  #share: WritableAtom<Share | null>
  #status = atom<RelayStatus | undefined>()
  /** Follows other tabs. */
  readonly $share: ReadableAtom<Share | null>
  /** Undefined while the document is not shared. */
  readonly $status: ReadableAtom<RelayStatus | undefined> = this.#status

  #connection?: AbortController
  #sync?: RelaySync
  #problem?: Notice
  #stopFollowing: () => void

  constructor(private session: Session) {
    this.$share = this.#share = shareOf(session.id)
    this.#stopFollowing = this.#share.subscribe((share) => void this.#follow(share))
  }

  /** Makes a new link, unless the document has one. Throws a `Refusal` if it cannot be shared from here. */
  start(relay: string): void {
    const why = whyNoSharing() ?? this.session.doc.lockedBecause
    if (this.#share.get()) return
    if (why) throw new Refusal(why)
    this.#share.set({ secret: newSecret(), relay })
  }

  /** Takes up a link. The document must be one that was made for it. */
  join(share: Share): void {
    if (!this.#share.get()) this.#share.set(share)
  }

  /** Ends the link for everyone. Resolves when the relay has been told, or has turned out to be out of reach. */
  async stop(): Promise<void> {
    const share = this.#share.get()
    if (!share) return
    rememberEnded(await Keys.from(share.secret), { relay: share.relay, document: this.session.id, isPending: true })
    this.#share.set(null)
    await tellRelays()
  }

  /** Keeps this browser's copy as a private document. The link goes on working for the others. */
  leave(): void {
    this.#share.set(null)
  }

  /** Connects now, without waiting for the next attempt. */
  retry(): void {
    this.#sync?.retry()
  }

  close(): void {
    this.#stopFollowing()
    this.#connection?.abort()
  }

  async #follow(share: Share | null): Promise<void> {
    const { session } = this
    this.#connection?.abort()
    const { signal } = (this.#connection = new AbortController())
    if (!share || !isSecret(share.secret)) return this.#show(undefined)
    const problem = whyNoSharing() ?? (session.log.readOnly ? session.doc.lockedBecause : undefined)
    if (problem) return this.#show({ state: 'refused', problem })
    this.#show({ state: 'connecting' })
    const keys = await Keys.from(share.secret)
    if (signal.aborted) return

    const { ydoc, awareness, images } = session
    const sync = (this.#sync = new RelaySync({
      ydoc,
      awareness,
      keys,
      relay: share.relay,
      founds: !share.isGuest,
      images: { get: (src) => images.file(src), put: (src, file) => images.keep(src, file) },
      onConnect: (store) => noteStore(share.relay, store),
    }))
    const arriving = (src: string): Promise<ImageFile | undefined> => sync.images.arriving(src)
    images.sources.add(arriving)
    const stop = sync.$status.listen((status) => {
      if (status.state !== 'revoked') return this.#show(status)
      rememberEnded(keys, { relay: share.relay, document: session.id, isPending: false })
      this.#share.set(null)
      session.notify(revokedNotice(session))
    })
    signal.addEventListener('abort', () => {
      stop()
      sync.close()
      images.sources.delete(arriving)
    })
    await followImages(session.doc, (src) => sync.images.want(src), signal)
  }

  #show(status: RelayStatus | undefined): void {
    const { session } = this
    // What is typed before a guest's document arrives would be mixed into it, or go to a link that leads nowhere.
    const hasArrived = !status || status.state === 'synced' || !this.#share.get()?.isGuest || !isUntouched(session.ydoc)
    if (hasArrived && session.doc.lockedBecause === NOT_ARRIVED) session.doc.lockedBecause = undefined
    else if (!hasArrived) session.doc.lockedBecause ??= NOT_ARRIVED

    const text = status?.problem ?? (hasArrived ? undefined : WAITING[status.state])
    if (text !== this.#problem?.text) {
      if (this.#problem) session.dismiss(this.#problem)
      this.#problem = text ? session.notify({ text, kind: 'error' }) : undefined
    }
    this.#status.set(status)
  }
}

const WAITING: Partial<Record<RelayStatus['state'], string>> = {
  offline: 'The relay cannot be reached. The shared document will appear as soon as it can.',
  empty:
    'The relay has no document for this link. Check that the link is right. If it is, the document will appear when ' +
    'someone who has it opens it.',
}

export const sharingOf = perSession((session) => new Sharing(session))
