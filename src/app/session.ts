import { atom, type ReadableAtom, type WritableAtom } from 'nanostores'
import { Awareness } from 'y-protocols/awareness'
import * as Y from 'yjs'
import { StetDocument } from '../document/document.ts'
import type { Person } from '../document/people.ts'
import type { Surface } from '../editor/surface.ts'
import { isAccess, type Access } from '../model/access.ts'
import type { Range, Selection } from '../model/range.ts'
import { documentPreference } from '../storage/local.ts'
import { DocumentLog } from '../storage/log.ts'
import { Presence } from '../sync/presence.ts'
import { Sync } from '../sync/sync.ts'
import { tabTransport } from '../sync/transport.ts'
import { Commands } from './commands.ts'
import { Images } from './images.ts'
import { colorOf, personStore } from './person.ts'

/** A short message for the writer. */
export interface Notice {
  text: string
  action?: { label: string; run(): unknown }
  /** An error stays until it is dismissed. */
  kind?: 'error'
}

const NEWER_FORMAT = 'This document was saved by a newer version of Stet. Reload the page to edit it.'
const NEWER_TAB = 'Another tab has a newer version of Stet. Reload this one to see its changes.'

/** One open document, with its storage, its link to other tabs, and what the elements around it share. */
export class Session {
  readonly doc: StetDocument
  readonly awareness: Awareness
  readonly presence: Presence
  readonly images: Images
  readonly commands = new Commands()
  readonly $person: WritableAtom<Person> = personStore()
  readonly $access: WritableAtom<Access>
  readonly $notices = atom<readonly Notice[]>([])
  /** Set once the document is on screen. */
  surface?: Surface
  #cleanUps: (() => unknown)[] = []
  #closed?: Promise<void>

  /** Without `access`, the level is the one that is kept for the document. */
  static async open(id: string, { access }: { access?: Access } = {}): Promise<Session> {
    const ydoc = new Y.Doc()
    // V8 boxes integers of over 30 bits, and every item holds three client ids. Yjs replaces an id that is in use.
    ydoc.clientID >>>= 2
    const log = new DocumentLog(id, ydoc)
    const { isNew } = await log.load()
    return new Session(id, ydoc, log, isNew, access)
  }

  private constructor(
    readonly id: string,
    readonly ydoc: Y.Doc,
    readonly log: DocumentLog,
    /** Nothing was stored under this id. */
    readonly isNew: boolean,
    access: Access | undefined,
  ) {
    this.doc = new StetDocument(ydoc)
    this.awareness = new Awareness(ydoc)
    this.presence = new Presence(this.awareness)
    this.images = new Images(id, log)
    this.$access = access ? atom(access) : documentPreference<Access>(id, 'access', 'suggest', isAccess)
    if (!log.readOnly) {
      const sync = new Sync(ydoc, this.awareness, tabTransport(id))
      this.onClose(() => sync.close())
      this.onClose(sync.$newerPeer.listen((newer) => newer && this.notify({ text: NEWER_TAB, kind: 'error' })))
    }
    this.onClose(() => this.presence.close())
    this.onClose(() => this.images.close())
    this.onClose(log.$readOnly.subscribe((readOnly) => (this.doc.lockedBecause = readOnly ? NEWER_FORMAT : undefined)))
    this.onClose(
      this.$person.subscribe((person) => {
        this.doc.setPerson(person)
        this.presence.set({ name: person.name, color: colorOf(ydoc.clientID) })
      }),
    )
  }

  /** The writer's selection. It stays while the focus is elsewhere. */
  get $selection(): ReadableAtom<Selection> {
    return this.surface?.$selection ?? atom({ anchor: this.doc.start, head: this.doc.start })
  }

  get isClosed(): boolean {
    return this.#closed !== undefined
  }

  rangeOfSelection(): Range {
    return this.surface?.range() ?? { from: this.doc.start, to: this.doc.start }
  }

  /** Shows a notice, in place of any with the same text. */
  notify(notice: Notice): Notice {
    this.$notices.set([...this.$notices.get().filter(({ text }) => text !== notice.text), notice])
    return notice
  }

  dismiss(notice: Notice): void {
    this.$notices.set(this.$notices.get().filter((shown) => shown !== notice))
  }

  /** Clean-ups run last first. One that is added after the session has closed runs at once. */
  onClose(cleanUp: () => unknown): void {
    if (this.isClosed) cleanUp()
    else this.#cleanUps.push(cleanUp)
  }

  /** Releases everything. What is unsaved is still written. */
  close(): Promise<void> {
    while (this.#cleanUps.length > 0) this.#cleanUps.pop()!()
    return (this.#closed ??= this.log.close())
  }
}

/** Makes a service once for each session, and calls its `close` when the session closes. */
export function perSession<T extends object>(make: (session: Session) => T): (session: Session) => T {
  const services = new WeakMap<Session, T & { close?(): unknown }>()
  return (session) => {
    if (!services.has(session)) {
      services.set(session, make(session))
      session.onClose(() => services.get(session)!.close?.())
    }
    return services.get(session)!
  }
}
