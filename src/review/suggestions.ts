import type { StetDocument } from '../document/document.ts'
import { sameContent, type Author, type BlockContent, type BlockId } from '../model/block.ts'
import { sameValue } from '../model/inline.ts'
import { checkLimit, Refusal } from '../model/limits.ts'
import type { Edit, Remark } from '../model/manuscript.ts'
import { isOpen } from '../model/review.ts'
import type { Change, ChangeId, ProposedEdit, Stamp, Suggestion, SuggestionId, Verdict } from '../model/review.ts'
import type { Acceptance } from './acceptance.ts'
import { decisionsOn, readChange, storeChange, storedContent } from './changes.ts'
import type { Amendment, Decision, ReviewRecords, StoredChange, StoredSuggestion } from './stored.ts'
import { Tracker } from './tracker.ts'

export type SuggestionHead = Omit<Suggestion, 'changes'> & { count: number }

/** Negative when `a` was proposed first. */
export const byAge = (a: Change, b: Change): number =>
  a.at - b.at || (a.suggestion === b.suggestion ? a.number - b.number : a.suggestion < b.suggestion ? -1 : 1)

/** The block after which the edit may put blocks. */
function queueOf(edit: Edit | undefined): BlockId | null | undefined {
  return edit && 'after' in edit ? edit.after : edit?.op === 'rewrite' ? edit.block : undefined
}

/** Whether two pending changes want something else for the same words. */
export function compete({ edit: a, ranges }: Change, { edit: b, ranges: others }: Change): boolean {
  if (!a || !b) return false
  const ops = [a.op, b.op]
  if (ops.includes('move') && (ops.includes('replace') || ops.includes('rewrite'))) return false
  return ranges.some(({ from, to }) =>
    others.some(
      (other) =>
        other.from.block === from.block &&
        (ops.some((op) => op !== 'replace') || (from.offset < other.to.offset && other.from.offset < to.offset)),
    ),
  )
}

/** The suggestions of a document. Proposing is not on the writer's undo stack; deciding is. */
export class Suggestions {
  /** @internal */
  readonly changes: Tracker<Change>
  /** @internal */
  readonly heads: Tracker<SuggestionHead>

  constructor(
    private doc: StetDocument,
    private records: ReviewRecords,
    private acceptance: Acceptance,
  ) {
    this.changes = new Tracker(doc, (id) => readChange(doc, records, id))
    this.heads = new Tracker(doc, (id) => {
      const stored = records.get<StoredSuggestion>(id)
      return stored && { view: { ...stored, id, note: records.get<Remark>(`${id}/note`) }, blocks: [] }
    })
  }

  get(id: SuggestionId): Suggestion | undefined {
    const found = this.heads.get(id)
    if (!found) return undefined
    const { count, ...head } = found
    return { ...head, changes: Array.from({ length: count }, (_, at) => this.change(`${id}.${at + 1}`) ?? []).flat() }
  }

  /** Oldest first, decided ones too. */
  all(): Suggestion[] {
    return this.heads
      .all()
      .sort((a, b) => a.at - b.at)
      .map(({ id }) => this.get(id)!)
  }

  change(id: ChangeId): Change | undefined {
    return this.changes.get(id)
  }

  /** The pending and outdated changes, in document order. */
  open(): Change[] {
    return this.changes
      .all()
      .filter(isOpen)
      .sort((a, b) => this.doc.compare(a.point!, b.point!) || byAge(a, b))
  }

  /** The open changes that touch the block or would put blocks next to it, oldest first. */
  in(block: BlockId): Change[] {
    return this.changes.in(block).sort(byAge)
  }

  /** The pending changes that want something else for the same words. Accepting one outdates the others. */
  alternativesOf(id: ChangeId): Change[] {
    const change = this.change(id)
    const near = new Set(change?.ranges.flatMap(({ from }) => this.in(from.block)))
    return [...near].filter((other) => other !== change && compete(change!, other))
  }

  /** Stores a suggestion, or nothing if any edit is refused. Repeating one that is still pending adds nothing. */
  propose(author: Author, edits: readonly ProposedEdit[], rationale?: string): { id: SuggestionId; repeated: boolean } {
    const same = this.#repeatOf(author, edits)
    const id = same ?? this.records.aside(() => this.create({ author, at: this.records.now() }, edits, rationale))
    return { id, repeated: same !== undefined }
  }

  /** Writes a suggestion as part of the surrounding command, and so of its undo step. */
  create({ author, at }: Stamp, edits: readonly ProposedEdit[], rationale?: string): SuggestionId {
    const { doc, records } = this
    if (edits.length === 0) throw new Refusal('A suggestion needs at least one change.')
    checkLimit('pendingChanges', this.changes.all().filter(isOpen).length + edits.length, 'changes waiting for review')
    const stored = edits.map((edit) => storeChange(doc, edit))
    return doc.change(() => {
      const id = records.newName('s')
      // What a rewrite adds is part of its block, and so comes before any insert there.
      const queues = new Map<BlockId | null, ChangeId>()
      edits.forEach((edit, index) => edit.op === 'rewrite' && queues.set(edit.block, `${id}.${index + 1}`))
      edits.forEach((edit, index) => {
        const [name, change] = [`${id}.${index + 1}`, stored[index]!]
        if ('after' in edit) {
          const waiting = (): Change[] => this.in(edit.after ?? doc.start.block)
          change.behind = queues.get(edit.after) ?? waiting().findLast((own) => queueOf(own.edit) === edit.after)?.id
          queues.set(edit.after, name)
        }
        records.set(name, change)
      })
      records.set<StoredSuggestion>(id, { author, at, rationale: rationale || undefined, count: edits.length })
      return id
    })
  }

  /** For an author who is still typing: replaces a suggestion's only change, or with no edit removes the suggestion. */
  revise({ id, suggestion }: Change, edit: Edit | undefined): void {
    this.doc.change(() => {
      this.records.set(id, edit && storeChange(this.doc, edit))
      this.records.set(`${id}/amended`, undefined)
      if (!edit) this.records.set(suggestion, undefined)
    })
  }

  /** Changes what an open change would add. */
  amend(id: ChangeId, content: readonly BlockContent[], author: Author): void {
    const { records } = this
    const change = this.change(id)
    if (!change || !isOpen(change)) throw new Refusal('That change has already been decided.')
    if (change.op === 'delete' || change.op === 'move') throw new Refusal('That change has no text to amend.')
    const amendment = { author, at: records.now(), content: storedContent(content) }
    const original = sameValue(amendment.content, records.get<StoredChange>(id)!.content)
    records.aside(() => records.set<Amendment>(`${id}/amended`, original ? undefined : amendment))
  }

  /** Sets the writer's note to the suggestion's author. Empty text removes it. */
  note(id: SuggestionId, author: Author, text: string): void {
    const { records } = this
    if (text === (this.#suggestion(id).note?.text ?? '')) return
    records.aside(() => records.set<Remark>(`${id}/note`, text ? { author, at: records.now(), text } : undefined))
  }

  /** Applies those of the changes that are pending, as one undo step, and returns their number. */
  accept(ids: readonly ChangeId[], by: Author): number {
    return this.doc.change(() => {
      let accepted = 0
      for (const id of ids) {
        const change = readChange(this.doc, this.records, id)?.view
        if (!change?.edit) continue
        this.acceptance.accept(change, change.edit, by)
        accepted++
      }
      return accepted
    })
  }

  /** Rejects those of the changes that are open, as one undo step, and returns their number. */
  reject(ids: readonly ChangeId[], by: Author): number {
    return this.#decide(ids, 'rejected', by)
  }

  acceptAll(id: SuggestionId, by: Author): number {
    return this.accept(this.#changesOf(id), by)
  }

  rejectAll(id: SuggestionId, by: Author): number {
    return this.reject(this.#changesOf(id), by)
  }

  /** Takes back what is still open, and returns the number of those changes. */
  withdraw(id: SuggestionId): number {
    return this.records.aside(() => this.#decide(this.#changesOf(id), 'withdrawn', this.#suggestion(id).author))
  }

  /** Opens a rejected change again, as one undo step. */
  restore(id: ChangeId): void {
    const rejections = decisionsOn(this.records, id).filter(([, { verdict }]) => verdict === 'rejected')
    this.doc.change(() => rejections.forEach(([name]) => this.records.set(name, undefined)))
  }

  /** @internal Call when changes' records were written: those queued behind them may now go elsewhere. */
  requeue(written: Iterable<ChangeId>): void {
    const { records, changes } = this
    if ([...written].every((id) => (records.get<StoredChange>(id)?.op ?? 'replace') === 'replace')) return
    for (const { id } of changes.all().filter(isOpen)) if (records.get<StoredChange>(id)?.behind) changes.touch(id)
  }

  #suggestion(id: SuggestionId): Suggestion {
    const suggestion = this.get(id)
    if (!suggestion) throw new Refusal(`There is no suggestion ${id}.`)
    return suggestion
  }

  #changesOf(id: SuggestionId): ChangeId[] {
    return this.#suggestion(id).changes.map((change) => change.id)
  }

  #decide(ids: readonly ChangeId[], verdict: Verdict, author: Author): number {
    const { records } = this
    const open = [...new Set(ids)].filter((id) => records.get(id) && decisionsOn(records, id).length === 0)
    const decision = { verdict, author, at: records.now() }
    this.doc.change(() => open.forEach((id) => records.set<Decision>(records.newName(`${id}/by/`), decision)))
    return open.length
  }

  #repeatOf(author: Author, edits: readonly ProposedEdit[]): SuggestionId | undefined {
    const repeats = (change: Change): boolean => {
      const edit = edits[change.number - 1]!
      const stored = this.records.get<StoredChange>(change.id)!
      const [content, proposed] = [stored.content ?? [], 'content' in edit ? edit.content : []]
      if (content.length !== proposed.length || !content.every((block, at) => sameContent(block, proposed[at]!)))
        return false
      const { op, target, after } = storeChange(this.doc, edit)
      const placeOf = (own: Edit): object => ({ ...own, content: undefined, reason: undefined })
      return (
        sameValue([op, target, after], [stored.op, stored.target, stored.after]) ||
        (change.edit !== undefined && sameValue(placeOf(change.edit), placeOf(edit)))
      )
    }
    return this.heads
      .all()
      .filter((head) => head.count === edits.length && sameValue(head.author, author))
      .find(({ id }) => {
        const { changes } = this.#suggestion(id)
        return changes.some(({ state }) => state === 'pending') && changes.every(repeats)
      })?.id
  }
}
