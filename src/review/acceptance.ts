import type { TextAnchor } from '../document/anchors.ts'
import { applyEdit } from '../document/commands/rewrite.ts'
import type { StetDocument } from '../document/document.ts'
import { footprintOf, retract } from '../document/footprint.ts'
import { survivorsOf } from '../document/heirs.ts'
import { overlaps, spanOf, type Span } from '../document/layout.ts'
import { livingParts, revert } from '../document/revert.ts'
import type { Write } from '../document/writer.ts'
import type { Author } from '../model/block.ts'
import type { Edit } from '../model/manuscript.ts'
import type { Change, ChangeId } from '../model/review.ts'
import { decisionsOn } from './changes.ts'
import type { Decision, ReviewRecords } from './stored.ts'
import { endSpotOf } from './targets.ts'

/** An accept that this tab made, and so may undo. */
interface Own {
  /** The name of its decision, and the tag of its writes. */
  name: string
  writes: Write[]
  removed: TextAnchor
  /** The characters with which undoing it brought the old words back. */
  revived?: Span[]
  /** The writes that took those out again, since another replica's accept stands. */
  withheld?: Write[]
}

/**
 * Makes Accept apply once without a lock. Each replica records its accept under its own name, with what it added. The
 * lowest name wins, and every replica takes out what the others added.
 */
export class Acceptance {
  #own = new Map<ChangeId, Own[]>()

  constructor(
    private doc: StetDocument,
    private records: ReviewRecords,
  ) {}

  /** Applies the edit and records the decision, as part of one undo step. */
  accept({ id, author, suggestion }: Change, edit: Edit, by: Author): void {
    const { doc, records } = this
    const name = records.newName(`${id}/by/`)
    doc.change(
      (writer) => {
        const start = writer.writes.length
        const added = footprintOf(doc, () => applyEdit(doc, edit))
        const writes = writer.writes.slice(start)
        const removed = writes.flatMap((write) => (write.kind === 'removed' ? write.parts.map(spanOf) : []))
        const lastBlock = edit.op === 'move' ? edit.block : added.blocks.findLast((block) => doc.has(block))
        const last = lastBlock === undefined ? undefined : endSpotOf(doc, lastBlock)
        records.set<Decision>(name, { verdict: 'accepted', author: by, at: records.now(), added, removed, last })
        this.#own.set(id, [...(this.#own.get(id) ?? []), { name, writes, removed }])
      },
      { credit: { name: author.name, source: author.source, suggestion }, tag: name },
    )
  }

  /** Call when the decisions on a change may have changed, outside any transaction. */
  reconcile(id: ChangeId, local: boolean): void {
    const { doc, records } = this
    if (doc.lockedBecause) return
    const [winner, ...losers] = decisionsOn(records, id).filter(([, { verdict }]) => verdict === 'accepted')
    for (const own of this.#own.get(id) ?? []) {
      if (own.name === winner?.[0]) own.revived = own.withheld = undefined
      else if (own.revived && records.get(own.name) === undefined) this.#followRival(own, winner?.[1])
      else if (local && records.get(own.name) === undefined) this.#noteUndone(own)
      else this.#forget(id, own)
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
    for (const own of [...this.#own.values()].flat()) {
      if (!own.revived || doc.lockedBecause) continue
      const twins = own.removed.flatMap((span) => {
        const copies = survivorsOf(doc.ydoc, doc.index, span)
        return copies.filter(({ span: [client, , length], offset }) =>
          copies.some(
            (other) =>
              other.span[0] < client && other.offset < offset + length && offset < other.offset + other.span[2],
          ),
        )
      })
      this.#removeRevived(
        own,
        twins.map(({ span }) => span),
      )
    }
  }

  #forget(id: ChangeId, lost: Own): void {
    this.doc.history.forget(lost.name)
    this.#own.set(
      id,
      this.#own.get(id)!.filter((own) => own !== lost),
    )
  }

  #noteUndone(own: Own): void {
    own.revived = livingParts(this.doc, own.removed)
      .filter(({ client }) => client === this.doc.ydoc.clientID)
      .map(spanOf)
  }

  /** Undoing an accept must not half undo the one that another replica made meanwhile, for as long as that stands. */
  #followRival(own: Own, rival: Decision | undefined): void {
    const { doc } = this
    const { withheld } = own
    if (rival) {
      doc.history.forget(own.name)
      own.withheld = [...(withheld ?? []), ...this.#removeRevived(own, rival.removed ?? [], own.writes)]
    } else if (withheld) {
      own.withheld = undefined
      doc.change((writer) => revert(doc, writer, withheld), { undoable: false })
      this.#noteUndone(own)
    }
  }

  /** Removes this tab's copies of the characters, and repeats those of the writes to blocks that are still undone. */
  #removeRevived({ revived = [] }: Own, spans: TextAnchor, repeat: readonly Write[] = []): Write[] {
    const parts = livingParts(this.doc, spans).filter((part) => revived.some((span) => overlaps(part, span)))
    if (parts.length + repeat.length === 0) return []
    return this.doc.change(
      (writer) => {
        writer.remove(parts)
        for (const write of repeat) {
          if (write.kind === 'set' && !write.founds && writer.read(write.target, write.name) === write.before)
            writer.set(write.target, write.name, write.after)
        }
        return [...writer.writes]
      },
      { undoable: false },
    )
  }
}
