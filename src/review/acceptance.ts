import type { TextAnchor } from '../document/anchors.ts'
import { applyEdit } from '../document/commands/rewrite.ts'
import type { StetDocument } from '../document/document.ts'
import { footprintOf, retract } from '../document/footprint.ts'
import { survivorsOf, type Survivor } from '../document/heirs.ts'
import { overlaps, spanOf, type Span } from '../document/layout.ts'
import { livingParts, revert } from '../document/revert.ts'
import type { Located, Write, Writer } from '../document/writer.ts'
import type { Author } from '../model/block.ts'
import type { Edit } from '../model/manuscript.ts'
import type { Change, ChangeId } from '../model/review.ts'
import { decisionsOn } from './changes.ts'
import type { Decision, ReviewRecords, StoredChange } from './stored.ts'
import { endSpotOf } from './targets.ts'

/** An accept that this tab made, and so may undo. */
interface Own {
  /** The name of its decision, and the tag of its writes. */
  name: string
  edit: Edit
  writes: Write[]
  removed: TextAnchor
  /** Set once it is undone or has lost: the characters with which that brought the old words back. */
  revived?: Span[]
  /** What to revert when the accept that another replica made meanwhile stands no longer. */
  withheld?: Write[]
}

/** The characters of an anchor that live on neither as themselves nor as heirs. */
function deadOf({ ydoc, index }: StetDocument, anchor: TextAnchor): Span[] {
  return anchor.flatMap((span) => {
    const [client, clock, length] = span
    const dead: Span[] = []
    let from = 0
    for (const { offset, text } of [...survivorsOf(ydoc, index, span), { offset: length, text: '' }]) {
      if (offset > from) dead.push([client, clock + from, offset - from])
      from = Math.max(from, offset + text.length)
    }
    return dead
  })
}

/** The writes that changed a block that was there before: its shape, its place, or whether it shows. */
const settingsIn = (writes: readonly Write[]): Extract<Write, { kind: 'set' }>[] =>
  writes.flatMap((write) => (write.kind === 'set' && !write.founds ? [write] : []))

const yieldsTo = (copy: Survivor, other: Survivor): boolean =>
  other.span[0] < copy.span[0] &&
  other.offset < copy.offset + copy.text.length &&
  copy.offset < other.offset + other.text.length

/**
 * Makes Accept apply once without a lock. Each replica records its accept under its own name, with what it added. The
 * lowest name wins, and every replica takes out what the others added. A tab that undoes its accept puts right
 * whatever that does to another replica's.
 */
export class Acceptance {
  #own = new Map<ChangeId, Set<Own>>()

  constructor(
    private doc: StetDocument,
    private records: ReviewRecords,
  ) {}

  /** Applies the edit and records the decision, as part of one undo step. */
  accept({ id, author, suggestion }: Change, edit: Edit, by: Author): void {
    const { doc, records } = this
    const name = records.newName(`${id}/by/`)
    const apply = (writer: Writer): void => {
      const start = writer.writes.length
      const added = footprintOf(doc, () => applyEdit(doc, edit))
      const writes = writer.writes.slice(start)
      // In terms of the target, which is what all replicas' copies of the words descend from.
      const removed = edit.op === 'move' ? [] : deadOf(doc, records.get<StoredChange>(id)!.target?.text ?? [])
      const lastBlock = edit.op === 'move' ? edit.block : added.blocks.findLast((block) => doc.has(block))
      const last = lastBlock === undefined ? undefined : endSpotOf(doc, lastBlock)
      records.set<Decision>(name, { verdict: 'accepted', author: by, at: records.now(), added, removed, last })
      this.#own.set(id, (this.#own.get(id) ?? new Set<Own>()).add({ name, edit, writes, removed }))
    }
    doc.change(apply, { credit: { name: author.name, source: author.source, suggestion }, tag: name })
  }

  /** Call when the decisions on a change may have changed, outside any transaction. */
  reconcile(id: ChangeId, local: boolean): void {
    const { doc, records } = this
    if (doc.lockedBecause) return
    const [winner, ...losers] = decisionsOn(records, id).filter(([, { verdict }]) => verdict === 'accepted')
    for (const own of this.#own.get(id) ?? []) {
      const recorded = records.get(own.name) !== undefined
      if (own.name === winner?.[0]) own.revived = own.withheld = undefined
      else if (!recorded && own.revived) this.#followRival(own, winner?.[1])
      else if (!recorded && local) this.#finishUndo(own)
      else this.#lose(own, winner !== undefined)
    }
    if (losers.length === 0) return
    records.aside(() => {
      for (const [name, { added }] of losers) {
        if (added) retract(doc, added)
        records.set(name, undefined)
      }
    })
  }

  /** Where two tabs each undid their own accept, both brought the old words back. The lower client's copy stays. */
  dropTwins(): void {
    const { doc } = this
    for (const own of [...this.#own.values()].flatMap((owns) => [...owns])) {
      if (!own.revived || doc.lockedBecause) continue
      const twins = own.removed.flatMap((span) => {
        const copies = survivorsOf(doc.ydoc, doc.index, span)
        return copies.filter((copy) => copies.some((other) => yieldsTo(copy, other))).map((copy) => copy.span)
      })
      if (twins.length > 0) this.#quietly((writer) => this.#removeRevived(writer, own, twins))
    }
  }

  #lose(own: Own, rivalStands: boolean): void {
    this.doc.history.forget(own.name)
    // The winner's undo brings back the words that it removed, but not a copy of them that only this accept removed.
    const isCopy = (part: Located): boolean => !own.removed.some((span) => overlaps(part, span))
    own.withheld = own.writes.filter((write) => write.kind === 'removed' && write.parts.some(isCopy))
    own.revived = []
    own.writes = []
    if (!rivalStands) this.#followRival(own, undefined)
  }

  #finishUndo(own: Own): void {
    const { doc } = this
    const { edit, writes } = own
    this.#noteRevived(own)
    if (edit.op !== 'move' || !doc.has(edit.block) || (doc.before(edit.block) ?? null) !== edit.after) return
    // Undo leaves a block that another replica has placed since, also when that was an accept that lost to this one.
    const putBack = this.#quietly((writer) => {
      for (const { target, name, before } of settingsIn(writes).reverse()) writer.set(target, name, before)
    })
    if (putBack.length > 0) doc.history.forget(own.name)
  }

  #followRival(own: Own, rival: Decision | undefined): void {
    const { doc } = this
    const { withheld = [], writes } = own
    if (!rival) {
      own.withheld = undefined
      this.#quietly((writer) => revert(doc, writer, withheld))
      return this.#noteRevived(own)
    }
    doc.history.forget(own.name)
    const made = this.#quietly((writer) => {
      this.#removeRevived(writer, own, rival.removed ?? [])
      for (const { target, name, before, after } of settingsIn(writes))
        if (writer.read(target, name) === before) writer.set(target, name, after)
    })
    // Reverting the first removal, and not this one, brings back only words that the rival's undo has not.
    const removals = made.some(({ kind }) => kind === 'removed') ? writes.filter(({ kind }) => kind === 'removed') : []
    own.withheld = [...withheld, ...removals, ...settingsIn(made)]
  }

  #noteRevived(own: Own): void {
    const { doc } = this
    own.revived = livingParts(doc, own.removed).flatMap((part) =>
      part.client === doc.ydoc.clientID ? [spanOf(part)] : [],
    )
  }

  #removeRevived(writer: Writer, { revived = [] }: Own, spans: TextAnchor): void {
    writer.remove(livingParts(this.doc, spans).filter((part) => revived.some((span) => overlaps(part, span))))
  }

  /** Runs a command off the undo stack and returns its writes. */
  #quietly(command: (writer: Writer) => void): Write[] {
    return this.records.aside((writer) => {
      command(writer)
      return [...writer.writes]
    })
  }
}
