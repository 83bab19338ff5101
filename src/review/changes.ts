/** From an edit to a stored change, and from that to what the change is now. */
import { locate, type Spot } from '../document/anchors.ts'
import { nextPath } from '../document/commands/blocks.ts'
import type { StetDocument } from '../document/document.ts'
import { survivorsOf } from '../document/heirs.ts'
import { isListItem, shapeOf, type BlockContent, type BlockId } from '../model/block.ts'
import { textOf } from '../model/inline.ts'
import type { Edit } from '../model/manuscript.ts'
import { continuesTable } from '../model/nesting.ts'
import type { Point, Range } from '../model/range.ts'
import type { Change, ChangeId, ProposedEdit, Verdict } from '../model/review.ts'
import { rebase } from './rebase.ts'
import type { Amendment, Decision, ReviewRecords, StoredChange, StoredSuggestion } from './stored.ts'
import { checkBlock, contentOf, endSpotOf, intactBlock, intactRange } from './targets.ts'
import { rangesIn, remainsOf, targetOn, wholeOf } from './targets.ts'
import type { Tracked } from './tracker.ts'

export const storedContent = (content: readonly BlockContent[]): BlockContent[] =>
  content.map((block) => ({ ...shapeOf(block), runs: block.runs }))

/** Throws a `Refusal` if the edit names a place that the document lacks. */
export function storeChange(doc: StetDocument, edit: ProposedEdit): StoredChange {
  const stored: StoredChange = { op: edit.op, reason: edit.reason || undefined }
  if (edit.op !== 'insert') {
    const on = edit.op === 'replace' ? edit.range : edit.block
    stored.target = targetOn(doc, on)
    stored.was = contentOf(doc, on)
  }
  if ('content' in edit) stored.content = storedContent(edit.content)
  if ('after' in edit && edit.after !== null) {
    checkBlock(doc, edit.after)
    stored.after = endSpotOf(doc, edit.after)
  }
  return stored
}

const PRECEDENCE: readonly Verdict[] = ['accepted', 'rejected', 'withdrawn']

/** Every replica's decision on a change, with the one that counts first: any accept, and of those the lowest name. */
export function decisionsOn(records: ReviewRecords, id: ChangeId): [name: string, Decision][] {
  const rank = ([, { verdict }]: [string, Decision]): number => PRECEDENCE.indexOf(verdict)
  return records
    .under<Decision>(`${id}/by/`)
    .filter((entry) => rank(entry) >= 0)
    .sort((a, b) => rank(a) - rank(b))
}

/** What new blocks may follow, best first: the blocks of the accepted changes ahead of this one, then its own place. */
function* placesFor(records: ReviewRecords, { behind, after }: StoredChange): Generator<Spot | undefined> {
  for (const seen = new Set<ChangeId>(); behind && !seen.has(behind);) {
    seen.add(behind)
    const last = decisionsOn(records, behind)[0]?.[1].last
    if (last) yield last
    behind = records.get<StoredChange>(behind)?.behind
  }
  yield after
}

/** The block that `first` would follow: null at the top, and undefined while the place has not arrived. */
function destinationOf(
  doc: StetDocument,
  spot: Spot | undefined,
  first: BlockContent | undefined,
): BlockId | null | undefined {
  const place = spot && locate(doc, spot)
  if (!spot || !place) return spot ? undefined : null
  const inEmptyDocument = spot[1] < 0
  if (place.gone && (inEmptyDocument || (place.offset === 0 && doc.text(place.block) !== ''))) return null
  let { block } = place
  // Anything but a row goes after the table, however that has grown.
  for (let next = doc.after(block); first?.type !== 'row' && next; next = doc.after(block)) {
    if (!continuesTable(doc.shape(block), doc.shape(next)!)) break
    block = next
  }
  return block
}

/** In a list, each paragraph break that a change puts in starts an item, as Enter does. */
function asItemsIn(doc: StetDocument, { from }: Range, content: readonly BlockContent[]): readonly BlockContent[] {
  const { path } = doc.shape(from.block)!
  if (content.length < 3 || !isListItem(path.at(-1)) || !path.at(-1)!.starts) return content
  return content.map((block, at) => {
    const isInner = at > 0 && at < content.length - 1 && block.type === 'paragraph' && block.path.length === 0
    return isInner ? { ...block, path: nextPath(path).slice(-1) } : block
  })
}

interface Standing {
  edit?: Edit
  ranges: readonly Range[]
  point: Point
  /** Besides those of its ranges. */
  blocks?: BlockId[]
  missing?: Tracked<unknown>['missing']
}

function standingOf(
  doc: StetDocument,
  records: ReviewRecords,
  stored: StoredChange,
  content: readonly BlockContent[],
): Standing {
  const { op, target, was = [] } = stored
  let spot: Spot | undefined
  let deleted: 'deleted' | undefined
  for (spot of placesFor(records, stored)) {
    if (!spot) break
    const gone = locate(doc, spot)?.gone
    if (gone || survivorsOf(doc.ydoc, doc.index, [spot[0], spot[1], 1]).length === 0) deleted = 'deleted'
    if (!gone) break
  }
  const after = destinationOf(doc, spot, op === 'move' ? was[0] : content[0])
  const arrival = after ? doc.endOf(after) : doc.start
  const unsettled = after === undefined ? 'awaited' : deleted
  if (!target) {
    const edit = op === 'insert' && after !== undefined ? { op, after, content } : undefined
    return { edit, ranges: [], point: arrival, missing: unsettled }
  }

  const remains = remainsOf(doc, target)
  const own = target.block !== undefined && doc.has(target.block) ? target.block : undefined
  const outdated: Standing = {
    ranges: own ? [wholeOf(doc, own)] : remains.ranges,
    point: own ? { block: own, offset: 0 } : remains.point,
    blocks: remains.ranges.map(({ from }) => from.block),
    missing: remains.awaited || after === undefined ? 'awaited' : 'deleted',
  }
  if (op === 'replace') {
    const range = intactRange(doc, target, remains, was)
    if (!range)
      return { ...outdated, blocks: [target.spot, target.end].flatMap((s) => (s && locate(doc, s)?.block) ?? []) }
    const edit = { op, range, content: asItemsIn(doc, range, rebase(was[0]!, contentOf(doc, range)[0]!, content)) }
    return { edit, ranges: rangesIn(doc, range), point: range.from }
  }

  // Moving a block overwrites nothing, so its text may have changed.
  const block = intactBlock(doc, target, remains, textOf(was[0]!.runs)) ?? (op === 'move' ? own : undefined)
  if (!block) return outdated
  const here = { ranges: [wholeOf(doc, block)], point: { block, offset: 0 } }
  if (op === 'delete') return { ...here, edit: { op, block } }
  if (op === 'rewrite')
    return { ...here, edit: { op, block, content: rebase(was[0]!, contentOf(doc, block)[0]!, content) } }
  if (op !== 'move' || after === undefined || after === block) return outdated
  return { ...here, edit: { op, block, after }, blocks: [arrival.block], missing: unsettled }
}

/** Reads a change against the document as it is at this moment, also in the middle of a command. */
export function readChange(doc: StetDocument, records: ReviewRecords, id: ChangeId): Tracked<Change> | undefined {
  const [suggestion, number] = id.split('.') as [string, string]
  const [stored, head] = [records.get<StoredChange>(id), records.get<StoredSuggestion>(suggestion)]
  if (!stored || !head) return undefined
  const amendment = records.get<Amendment>(`${id}/amended`)
  const content = amendment?.content ?? stored.content ?? []
  const { op, reason, was = [] } = stored
  const { author, at } = head
  const facts = { id, suggestion, number: Number(number), author, at, op, reason, was, content, amended: !!amendment }

  const decision = decisionsOn(records, id)[0]?.[1]
  if (decision) {
    const decided = { author: decision.author, at: decision.at }
    return { view: { ...facts, state: decision.verdict, decided, ranges: [] }, blocks: [] }
  }
  const { edit, ranges, point, blocks = [], missing } = standingOf(doc, records, stored, content)
  return {
    view: { ...facts, state: edit ? 'pending' : 'outdated', edit, ranges, point },
    blocks: [...new Set([point.block, ...ranges.map(({ from }) => from.block), ...blocks])],
    missing,
  }
}
