import type { BlockNews, News } from '../../agent/capability.ts'
import { quoted } from '../../agent/result.ts'
import type { DocumentChange, StetDocument } from '../../document/document.ts'
import type { BlockId } from '../../model/block.ts'
import { Refusal } from '../../model/limits.ts'
import type { ReviewEvent, ReviewUpdate } from '../../model/review.ts'
import type { Review } from '../../review/review.ts'

const MOST_EVENTS = 10_000

/** When things last happened to a block. */
interface Entry {
  changed: number
  /** It came or moved. */
  placed?: number
  born?: number
  /** Its text as an agent read it, which held between these two times. */
  was?: { text: string; from: number; to: number }
}

const isByPerson = ({ author }: ReviewEvent): boolean => author?.source !== 'agent'

/**
 * What people have done while this tab was keeping track. A revision is the text's fingerprint, which every tab can
 * check, and the time of the latest news, which says where in the journal to start.
 */
export class Journal {
  /** The text of each block as it was last shown to an agent. */
  readonly shown = new Map<BlockId, string>()
  #entries = new Map<BlockId, Entry>()
  #events: { at: number; event: ReviewEvent }[] = []
  #present: Set<BlockId>
  /** The blocks that were shown since they last changed. */
  #fresh = new Set<BlockId>()
  #start: { at: number; fingerprint: string }
  /** Every event after this time is in the journal. */
  #eventsFrom: number
  #latest = Date.now()
  #stops: (() => void)[]

  constructor(
    private doc: StetDocument,
    private review: Review,
  ) {
    this.#start = { at: this.#latest, fingerprint: doc.fingerprint }
    this.#eventsFrom = this.#latest
    this.#present = new Set(doc.ids())
    this.#stops = [
      doc.$change.listen((change) => this.#noteChange(change!)),
      review.$update.listen((update) => this.#noteUpdate(update)),
    ]
  }

  get revision(): string {
    return `${this.doc.fingerprint}-${this.#latest.toString(36)}`
  }

  noteShown(id: BlockId): void {
    this.shown.set(id, this.doc.text(id))
    this.#fresh.add(id)
  }

  hasText(revision: string): boolean {
    return this.#parse(revision).fingerprint === this.doc.fingerprint
  }

  hasNews(revision: string): boolean {
    const { at } = this.#parse(revision)
    return (this.#events.at(-1)?.at ?? 0) > at || !this.hasText(revision) || this.#earlierEvents(at).length > 0
  }

  since(revision: string): News {
    const { at, fingerprint } = this.#parse(revision)
    const logged = this.#events.slice(this.#events.findLastIndex((entry) => entry.at <= at) + 1)
    const events = [...this.#earlierEvents(at), ...logged.map(({ event }) => event)]
    if (fingerprint === this.doc.fingerprint) return { blocks: [], events }
    const isCovered = at >= this.#start.at || fingerprint === this.#start.fingerprint
    const entries = isCovered ? [...this.#entries].filter(([, { changed }]) => changed > at) : []
    if (entries.length === 0) return { events }
    const ranked = entries.flatMap(([id, entry]) => {
      const news = this.#newsOf(id, entry, at)
      return news ? [{ news, rank: this.doc.has(id) ? this.doc.rankOf(id) : this.doc.count }] : []
    })
    return { blocks: ranked.sort((a, b) => a.rank - b.rank).map(({ news }) => news), events }
  }

  close(): void {
    for (const stop of this.#stops) stop()
  }

  #parse(revision: string): { fingerprint: string; at: number } {
    const [, fingerprint, time] = /^(?:revision: *)?([\da-z]{1,7})-([\da-z]{8,9})$/.exec(revision.trim()) ?? []
    if (fingerprint && time) return { fingerprint, at: Math.min(parseInt(time, 36), this.#latest) }
    throw new Refusal(
      `${quoted(revision, 40)} is no revision. Pass what follows "revision:" in an earlier result, or below.`,
    )
  }

  /** For the time before the journal, the records say what they can. */
  #earlierEvents(since: number): ReviewEvent[] {
    if (since >= this.#eventsFrom) return []
    return this.review.events().filter((event) => isByPerson(event) && since < event.at && event.at <= this.#eventsFrom)
  }

  #newsOf(id: BlockId, { placed = 0, born = 0, was }: Entry, since: number): BlockNews | undefined {
    const text = was && was.from <= since && since < was.to ? was.text : undefined
    if (!this.doc.has(id)) return born > since ? undefined : { id, kind: 'deleted', was: text }
    return born > since ? { id, kind: 'added' } : { id, kind: placed > since ? 'moved' : 'edited', was: text }
  }

  #tick(): number {
    return (this.#latest = Math.max(Date.now(), this.#latest + 1))
  }

  #noteChange({ changed, placed, removed }: DocumentChange): void {
    const now = this.#tick()
    for (const id of new Set([...changed, ...placed, ...removed])) {
      const entry = this.#entries.get(id) ?? { changed: 0 }
      if (this.#fresh.delete(id)) entry.was = { text: this.shown.get(id)!, from: entry.changed, to: now }
      if (placed.has(id)) entry.placed = now
      if (placed.has(id) && !this.#present.has(id)) entry.born = now
      if (removed.has(id)) this.#present.delete(id)
      else this.#present.add(id)
      this.#entries.set(id, Object.assign(entry, { changed: now }))
    }
  }

  #noteUpdate({ events, blocks }: ReviewUpdate): void {
    // An agent knows what it proposed, so its view of a block is not stale for that having been accepted.
    if (events.some(({ kind }) => kind === 'accepted' || kind === 'undecided')) {
      for (const id of blocks) if (this.shown.has(id)) this.shown.set(id, this.doc.text(id))
    }
    const news = events.filter(isByPerson)
    if (news.length === 0) return
    const at = this.#tick()
    for (const event of news) this.#events.push({ at, event })
    if (this.#events.length > MOST_EVENTS) this.#eventsFrom = this.#events.splice(0, MOST_EVENTS / 2).at(-1)!.at
  }
}
