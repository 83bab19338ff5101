import { atom } from 'nanostores'
import { reviewOf } from '../../src/app/review.ts'
import { perSession, type Session } from '../../src/app/session.ts'
import type { StetDocument } from '../../src/document/document.ts'
import type { Author, BlockId } from '../../src/model/block.ts'
import { Refusal } from '../../src/model/limits.ts'
import { isEmpty, type Point, type Range } from '../../src/model/range.ts'
import { isOpen, type Change, type ChangeId, type SuggestionId, type Thread } from '../../src/model/review.ts'
import { Signal } from '../../src/model/signal.ts'
import { counted } from '../../src/model/words.ts'
import type { Review } from '../../src/review/review.ts'
import type { Target } from '../../src/review/stored.ts'
import { byAge } from '../../src/review/suggestions.ts'
import { remainsOf, targetOn } from '../../src/review/targets.ts'

/** What has a card. */
export type Item = Thread | Change

export const isChange = (item: Item): item is Change => 'state' in item

export const authorsOf = (item: Item): Author[] =>
  isChange(item) ? [item.author] : item.remarks.map(({ author }) => author)

export interface Filter {
  kind: 'open' | 'changes' | 'comments' | 'resolved'
  /** A name. */
  author?: string
}

/** Stands for the comment that is being written, wherever an item's id can. */
export const DRAFT = 'draft'

/** What the writer is looking at in the review, and what they can do to it. One for each session; nothing is stored. */
export class Desk {
  readonly review: Review
  readonly doc: StetDocument
  /** The item whose card is lifted. */
  readonly $active = atom<string | undefined>()
  readonly $filter = atom<Filter>({ kind: 'open' })
  /** Where the comment that is being written goes. */
  readonly $draft = atom<Target | undefined>()
  /** Unsent text, by thread or `DRAFT`. It outlives the card, which goes when its block scrolls away. */
  readonly unsent = new Map<string, string>()
  /** The active card should be brought into view and given the focus. With no item, the bar gets it. */
  readonly $summoned = new Signal<void>()
  /** Sentences for screen readers. */
  readonly $said = new Signal<string>()

  constructor(readonly session: Session) {
    this.review = reviewOf(session)
    this.doc = session.doc
  }

  get me(): Author {
    return { name: this.session.$person.get().name, source: 'human' }
  }

  get active(): Item | undefined {
    const id = this.$active.get()
    return id === undefined ? undefined : this.item(id)
  }

  get isDraftBlank(): boolean {
    return /^\s*(@agent\s*)?$/.test(this.unsent.get(DRAFT) ?? '')
  }

  item(id: string): Item | undefined {
    return this.review.comments.get(id) ?? this.review.suggestions.change(id)
  }

  /** Whether the filter lets the item have a card. */
  shows(item: Item): boolean {
    const { kind, author } = this.$filter.get()
    if (author !== undefined && !authorsOf(item).some(({ name }) => name === author)) return false
    if (isChange(item)) return isOpen(item) && (kind === 'open' || kind === 'changes')
    return item.resolved ? kind === 'resolved' : kind === 'open' || kind === 'comments'
  }

  /** Every thread and open change that touches the block, whatever the filter. */
  in(block: BlockId): Item[] {
    return [...this.review.comments.in(block), ...this.review.suggestions.in(block)]
  }

  /** Negative when `a` comes first in the document. */
  compare = (a: Item, b: Item): number => {
    const isInsert = (item: Item): number => Number(isChange(item) && item.op === 'insert' && !this.#atTop(item))
    const byKind = Number(isChange(b)) - Number(isChange(a))
    const older = isChange(a) ? isChange(b) && byAge(a, b) : !isChange(b) && a.remarks[0]!.at - b.remarks[0]!.at
    const byTop = Number(this.#atTop(b)) - Number(this.#atTop(a))
    return byTop || this.doc.compare(a.point!, b.point!) || isInsert(a) - isInsert(b) || byKind || older || 0
  }

  /** Everything that the filter shows, in document order. */
  items(): Item[] {
    const all = [...this.review.comments.all(), ...this.review.suggestions.open()]
    return all.filter((item) => this.shows(item)).sort(this.compare)
  }

  /** The narrowest item whose words hold the point. */
  itemAt({ block, offset }: Point): Item | undefined {
    const holds = ({ from, to }: Range): boolean => from.block === block && from.offset <= offset && offset <= to.offset
    const width = ({ ranges }: Item): number => ranges.reduce((sum, { from, to }) => sum + to.offset - from.offset, 0)
    return this.in(block)
      .filter((item) => this.shows(item) && item.ranges.some(holds))
      .sort((a, b) => width(a) - width(b))[0]
  }

  /** Scrolls to an item and puts the focus on its card. */
  visit(item: Item | undefined): void {
    if (item && !this.shows(item)) this.$filter.set({ kind: !isChange(item) && item.resolved ? 'resolved' : 'open' })
    if (item) this.session.surface?.reveal(item.point!)
    this.$active.set(item?.id)
    this.$summoned.set()
  }

  /** Visits the item after or before the active one, or else the caret, going round at the ends. */
  step(by: 1 | -1): void {
    const items = this.items()
    if (items.length === 0) return void this.session.notify({ text: 'There is nothing to review.' })
    const at = items.indexOf(this.active!)
    const caret = this.session.$selection.get().head
    const next = items.findIndex(({ point }) => this.doc.compare(point!, caret) >= 0)
    const index = at >= 0 ? at + by : by > 0 ? Math.max(next, 0) : Math.max(next, 0) - 1
    this.visit(items.at(index % items.length))
  }

  /** Runs a command that takes an item's card away, and visits the next item. */
  clear(item: Item, command: () => void): void {
    const items = this.items()
    const at = items.findIndex(({ id }) => id === item.id)
    command()
    const rest = [...items.slice(at + 1), ...items.slice(0, Math.max(at, 0)).reverse()]
    this.visit(rest.map(({ id }) => this.item(id)).find((next) => next && this.shows(next)))
  }

  accept(ids: readonly ChangeId[]): void {
    this.attempt(() => {
      const accepted = this.review.suggestions.accept(ids, this.me)
      const left = ids.filter((id) => this.review.suggestions.change(id)?.state === 'outdated').length
      const done = `Accepted ${counted(accepted, 'change')}.`
      if (left > 0) this.session.notify({ text: `${done} ${counted(left, 'outdated change')} could not be applied.` })
      else this.#sayProgress(done)
    })
  }

  /** With `offerUndo`, a notice offers to take it back. */
  reject(ids: readonly ChangeId[], offerUndo: boolean): void {
    const { suggestions } = this.review
    const restore = (): void =>
      void this.attempt(() => this.doc.change(() => ids.forEach((id) => suggestions.restore(id))))
    this.attempt(() => {
      const text = `Rejected ${counted(suggestions.reject(ids, this.me), 'change')}.`
      if (offerUndo) this.session.notify({ text, action: { label: 'Undo', run: restore } })
      else this.#sayProgress(text)
    })
  }

  openChangesOf(id: SuggestionId): ChangeId[] {
    return (this.review.suggestions.get(id)?.changes ?? []).filter(isOpen).map((change) => change.id)
  }

  /** Starts a comment on the selection, or on the caret's block. Text that was not sent yet is kept. */
  startComment(opening = ''): void {
    const range = this.session.rangeOfSelection()
    const unsent = this.isDraftBlank ? '' : this.unsent.get(DRAFT)!
    this.unsent.set(DRAFT, unsent.includes(opening.trim()) ? unsent : opening + unsent)
    this.$draft.set(targetOn(this.doc, isEmpty(range) ? range.from.block : range))
    this.session.surface?.reveal(range.from)
    this.$active.set(DRAFT)
    this.$summoned.set()
  }

  /** Where the comment that is being written stands now. */
  draftPlace(): { ranges: Range[]; point: Point } | undefined {
    const target = this.$draft.get()
    return target && remainsOf(this.doc, target)
  }

  /** Returns false if the comment was refused. */
  sendComment(text: string): boolean {
    const { ranges, point } = this.draftPlace()!
    const onWords = this.$draft.get()!.block === undefined && ranges.length > 0
    return this.attempt(() => {
      const { id } = this.review.comments.add(
        this.me,
        onWords ? { from: point, to: ranges.at(-1)!.to } : point.block,
        text,
      )
      if (!this.shows(this.item(id)!)) this.$filter.set({ kind: 'open' })
      this.dropComment()
      this.$active.set(id)
    })
  }

  dropComment(): void {
    this.unsent.delete(DRAFT)
    this.$draft.set(undefined)
    this.$active.set(undefined)
    this.session.surface?.focus()
  }

  /** Runs a command; a refusal is shown, and false returned. */
  attempt(command: () => void): boolean {
    try {
      command()
      return true
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      this.session.notify({ text: error.message, kind: 'error' })
      return false
    }
  }

  #atTop(item: Item): boolean {
    return isChange(item) && item.edit?.op === 'insert' && item.edit.after === null
  }

  #sayProgress(done: string): void {
    const { pending, outdated } = this.review.$counts.get()
    this.$said.set(`${done} ${pending + outdated || 'None'} left.`)
  }
}

export const deskOf = perSession((session) => new Desk(session))
