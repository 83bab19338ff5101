import { atom } from 'nanostores'
import { anchorOn, inherit, locate, spotAt, type Spot, type TextAnchor } from '../../document/anchors.ts'
import { deleteBlocks, moveBlocks } from '../../document/commands/blocks.ts'
import { rewriteAll, rewriteBlock } from '../../document/commands/rewrite.ts'
import type { StetDocument } from '../../document/document.ts'
import { Records } from '../../document/records.ts'
import { sameContent, shapeOf, type Block, type BlockContent, type BlockId } from '../../model/block.ts'
import { textOf } from '../../model/inline.ts'
import { rangeIn } from '../../model/range.ts'
import { addTo } from './align.ts'
import { mergeBlock, type Merged } from './merge.ts'

/** What a change on disk did to one block, until the writer keeps or reverts it. */
export interface DiskChange {
  /** Absent if the block was added. */
  before?: BlockContent
  /** Absent if the block was removed. */
  after?: BlockContent
  /** Where a block that was removed or moved stood: after the block that has this spot, or at the top. */
  from?: { spot: Spot | null; rank: number }
  /** The characters of a removed block. If it comes back, so do the comments on them. */
  characters?: TextAnchor
}

const contentOf = (block: BlockContent): BlockContent => ({ ...shapeOf(block), runs: block.runs })
const isBlank = ({ type, path, runs }: BlockContent): boolean => type === 'paragraph' && path.length + runs.length === 0

/** The block without the change. If the writer has since edited the same words, the former text follows theirs. */
function reverted(block: Block, { before, after = block, from }: DiskChange): Merged[] {
  if (!before && sameContent(after, block)) return []
  const content = mergeBlock(after, block, before ?? { ...after, runs: [] })
  const table = before?.table ?? block.table
  const own = { content: content ? { ...content, table } : block, ours: block, moved: from !== undefined }
  return content || !before ? [own] : [own, { content: before }]
}

/** The changes that came from disk and await the writer. They are records in the document, so every tab shows them. */
export class DiskChanges {
  readonly records: Records<DiskChange>
  readonly $count = atom(0)

  constructor(private doc: StetDocument) {
    this.records = new Records(doc, 'disk-changes')
    const count = (): void => this.$count.set(this.ids().length)
    this.records.listen(count)
    count()
    // A block that the writer deletes or joins to another is no longer counted.
    doc.$change.listen(({ removed }) => [...removed].some((id) => this.records.get(id)) && count())
  }

  /** The ids of the changed blocks, the removed ones included. */
  ids(): BlockId[] {
    return this.records.names().filter((id) => this.doc.has(id) || !this.records.get(id)!.after)
  }

  /** The removed blocks in their order, by the block after which they stood. */
  removedByPlace(): Map<BlockId | null, BlockId[]> {
    return this.#byPlace(this.ids().filter((id) => !this.doc.has(id)))
  }

  /** Makes the document read as `merged`, notes what that changed, and returns the id of each of those blocks. */
  take(merged: readonly Merged[]): BlockId[] {
    const { doc, records } = this
    return doc.change(() => {
      const present = [...doc.blocks()]
      const wasEmpty = present.length === 1 && isBlank(present[0]!)
      const places = new Map(merged.map(({ ours }, at) => [ours?.id, at]))
      // A row that passes to another table is made anew.
      const mayGo = present.filter(({ id, type }) => !places.has(id) || type === 'row')
      const anchors = new Map(mayGo.map(({ id }) => [id, this.#anchorOn(id)]))
      const ids = this.#apply(merged)
      let previous: BlockId | undefined
      for (const [rank, block] of present.entries()) {
        const at = places.get(block.id) ?? -1
        const [id, characters] = [ids[at], anchors.get(block.id)]
        const stays = id !== undefined && !merged[at]!.moved
        const place = stays ? undefined : { spot: previous ? spotAt(doc, doc.endOf(previous)) : null, rank }
        if (stays) previous = id
        if (stays && id === block.id && sameContent(block, merged[at]!.content)) continue
        const before = wasEmpty ? undefined : this.#beforeOf(block)
        const after = id === undefined ? undefined : contentOf(doc.block(id)!)
        const from = before && (records.get(block.id)?.from ?? place)
        const isVoid = after ? before && !from && sameContent(before, after) && before.table === after.table : !before
        records.set(block.id, undefined)
        if (id && id !== block.id && characters) inherit(doc, characters, this.#anchorOn(id))
        if (!isVoid) records.set(id ?? block.id, { before, after, from, characters: after ? undefined : characters })
      }
      this.#noteAdded(ids.filter((_, at) => !merged[at]!.ours))
      return ids
    })
  }

  keep(ids: readonly BlockId[]): void {
    this.doc.change(() => ids.forEach((id) => this.records.set(id, undefined)))
  }

  /** Takes the changes back, as one undo step. What the writer has typed in those blocks since then stays. */
  revert(ids: readonly BlockId[]): void {
    const { doc, records } = this
    const changes = new Map(ids.map((id) => [id, records.get(id)]))
    const returning = this.#byPlace(ids)
    const lost = new Map<BlockContent, TextAnchor | undefined>()
    const returningAfter = (place: BlockId | null): Merged[] =>
      (returning.get(place) ?? []).flatMap((id) => {
        const [change, block] = [changes.get(id)!, doc.block(id)]
        if (block) return reverted(block, change)
        lost.set(change.before!, change.characters)
        return change.after ? [] : [{ content: change.before! }]
      })
    const merged = returningAfter(null)
    for (const block of doc.blocks()) {
      const change = changes.get(block.id)
      if (!change && !(doc.count === 1 && isBlank(block))) merged.push({ content: block, ours: block })
      if (change && !change.from) merged.push(...reverted(block, change))
      for (const entry of returningAfter(block.id)) merged.push(entry)
    }
    doc.change(() => {
      for (const [at, id] of this.#apply(merged).entries()) {
        const characters = lost.get(merged[at]!.content)
        if (characters) inherit(doc, characters, this.#anchorOn(id))
      }
      this.keep(ids)
    })
  }

  /** The block after which a removed or moved block stood; null for the top. */
  placeOf({ from }: DiskChange): BlockId | null {
    return (from?.spot && locate(this.doc, from.spot)?.block) ?? null
  }

  #byPlace(ids: readonly BlockId[]): Map<BlockId | null, BlockId[]> {
    const changes = ids.map((id) => ({ id, ...this.records.get(id) })).filter(({ before, from }) => before && from)
    const places = new Map<BlockId | null, BlockId[]>()
    for (const change of changes.sort((a, b) => a.from!.rank - b.from!.rank))
      addTo(places, this.placeOf(change), change.id)
    return places
  }

  /** What Revert would make of the block, leaving out any earlier change from disk that has not been kept. */
  #beforeOf(block: Block): BlockContent | undefined {
    const earlier = this.records.get(block.id)
    if (!earlier?.after) return contentOf(block)
    if (sameContent(earlier.after, block)) return earlier.before
    return contentOf((earlier.before && mergeBlock(earlier.after, block, earlier.before)) ?? block)
  }

  /** A block that was removed and now returns, as when git switches branches and back, is no change. */
  #noteAdded(ids: readonly BlockId[]): void {
    const { doc, records } = this
    const removed = new Map<string, BlockId[]>()
    for (const id of records.names().reverse()) {
      const { before, after } = records.get(id)!
      if (before && !after) addTo(removed, textOf(before.runs), id)
    }
    let place: BlockId | null = null
    for (const [at, id] of ids.entries()) {
      if (at === 0 || doc.before(id) !== ids[at - 1]) place = doc.before(id) ?? null
      const after = contentOf(doc.block(id)!)
      const former = removed.get(doc.text(id))?.pop()
      const { before, characters, from } = (former ? records.get(former) : undefined) ?? {}
      if (former) records.set(former, undefined)
      if (characters) inherit(doc, characters, this.#anchorOn(id))
      if (!before) records.set(id, { after })
      else if (this.placeOf({ from }) !== place) records.set(id, { before, after, from })
      else if (!sameContent(before, after)) records.set(id, { before, after })
    }
  }

  #anchorOn(id: BlockId): TextAnchor {
    return anchorOn(this.doc, rangeIn(id, 0, this.doc.text(id).length))
  }

  /** The merge knows which block became which, so those are changed first, and `rewriteAll` is left to add the rest. */
  #apply(merged: readonly Merged[]): BlockId[] {
    const { doc } = this
    const kept = new Set(merged.map(({ ours }) => ours?.id))
    deleteBlocks(
      doc,
      doc.ids().filter((id) => !kept.has(id)),
    )
    let previous: BlockId | null = null
    for (const { ours, content, moved } of merged) {
      if (!ours) continue
      if (moved) moveBlocks(doc, [ours.id], previous)
      if (!sameContent(ours, content)) rewriteBlock(doc, ours.id, [content])
      if (doc.has(ours.id)) previous = ours.id
    }
    return rewriteAll(
      doc,
      merged.map(({ content }) => content),
    )
  }
}
