import { atom } from 'nanostores'
import type { DocumentChange, StetDocument } from '../document/document.ts'
import { sameValue } from '../model/inline.ts'
import type { Change, ChangeId, ReviewEvent, ReviewUpdate, Thread } from '../model/review.ts'
import { Signal } from '../model/signal.ts'
import { Acceptance } from './acceptance.ts'
import { Comments } from './comments.ts'
import { changeEvents, suggestionEvents, threadEvents } from './events.ts'
import { ReviewRecords } from './stored.ts'
import { Suggestions } from './suggestions.ts'

export interface ReviewCounts {
  pending: number
  outdated: number
  /** Accepted, rejected or withdrawn. */
  decided: number
  /** Open threads. */
  comments: number
  resolved: number
}

const isChangeId = (id: string): boolean => id.startsWith('s') && id.includes('.')

/** The comments and suggestions of one document, kept current as its text changes. Make one for each document. */
export class Review {
  /** Set after every command, undo or remote update that changed a thread or a suggestion, or moved one. */
  readonly $update = new Signal<ReviewUpdate>()
  readonly $counts = atom<ReviewCounts>({ pending: 0, outdated: 0, decided: 0, comments: 0, resolved: 0 })
  readonly comments: Comments
  readonly suggestions: Suggestions
  #acceptance: Acceptance
  /** Changes whose records were written, and whether by this tab. */
  #written = new Map<ChangeId, boolean>()
  #local = false
  #revived = false
  #reconciling = false
  #stops: (() => void)[]

  constructor(readonly doc: StetDocument) {
    const records = new ReviewRecords(doc)
    this.#acceptance = new Acceptance(doc, records)
    this.comments = new Comments(doc, records)
    this.suggestions = new Suggestions(doc, records, this.#acceptance)
    const settle = (): void => this.#settle()
    // Records change without the document's `$change`, and nothing may be written while Yjs reports them.
    doc.ydoc.on('afterAllTransactions', settle)
    this.#stops = [
      () => doc.ydoc.off('afterAllTransactions', settle),
      records.listen((owners, local) => {
        this.#local = local
        for (const owner of owners) this.#touch(owner, local)
        this.suggestions.requeue([...owners].filter(isChangeId))
      }),
      doc.$change.listen((change) => {
        this.#absorb(change)
        this.#revived ||= change?.revived === true
      }),
    ]
    for (const owner of records.owners()) this.#touch(owner, false)
    this.#settle()
  }

  /** Everything that the records show to have happened, oldest first. */
  events(): ReviewEvent[] {
    return [
      ...this.comments.tracker.all().flatMap((thread) => threadEvents(undefined, thread)),
      ...this.suggestions.heads.all().flatMap((head) => suggestionEvents(undefined, head)),
      ...this.suggestions.changes.all().flatMap((change) => changeEvents(undefined, change)),
    ].sort((a, b) => a.at - b.at)
  }

  close(): void {
    for (const stop of this.#stops) stop()
  }

  #touch(owner: string, local: boolean): void {
    if (owner.startsWith('c')) this.comments.tracker.touch(owner)
    else if (isChangeId(owner)) {
      this.suggestions.changes.touch(owner)
      this.#written.set(owner, local)
    } else if (owner.startsWith('s')) {
      this.suggestions.heads.touch(owner)
      // A change cannot be read before its suggestion has arrived.
      const count = this.suggestions.heads.get(owner)?.count ?? 0
      for (let number = 1; number <= count; number++) this.suggestions.changes.touch(`${owner}.${number}`)
    }
  }

  #absorb(change: DocumentChange | undefined): void {
    this.comments.tracker.absorb(change)
    this.suggestions.changes.absorb(change)
  }

  #settle(): void {
    this.#absorb(this.doc.$change.get())
    if (this.#reconciling) return
    this.#reconciling = true
    try {
      for (const [id, local] of this.#written) {
        this.#written.delete(id)
        this.#acceptance.reconcile(id, local)
      }
      if (this.#revived) this.#acceptance.dropTwins()
    } finally {
      this.#reconciling = this.#revived = false
    }
    this.#publish()
  }

  #publish(): void {
    const threads = this.comments.tracker.drain()
    const heads = this.suggestions.heads.drain()
    const changes = this.suggestions.changes.drain()
    if (threads.length + heads.length + changes.length === 0) return

    const counts = { ...this.$counts.get() }
    const count = (item: Thread | Change | undefined, by: number): void => {
      if (!item) return
      if (!('state' in item)) counts[item.resolved ? 'resolved' : 'comments'] += by
      else counts[item.state === 'pending' || item.state === 'outdated' ? item.state : 'decided'] += by
    }
    for (const { before, after } of [...threads, ...changes]) {
      count(before, -1)
      count(after, 1)
    }
    if (!sameValue(counts, this.$counts.get())) this.$counts.set(counts)
    this.$update.set({
      local: this.#local,
      threads: new Set(threads.map(({ id }) => id)),
      changes: new Set(changes.map(({ id }) => id)),
      blocks: new Set([...threads, ...changes].flatMap(({ blocks }) => blocks)),
      events: [
        ...threads.flatMap(({ before, after }) => threadEvents(before, after)),
        ...heads.flatMap(({ before, after }) => suggestionEvents(before, after)),
        ...changes.flatMap(({ before, after }) => changeEvents(before, after)),
      ],
    })
  }
}
