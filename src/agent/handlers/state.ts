/** The document in pages. A block's comments and changes follow it, and a page may end inside any of them. */
import type { BlockId } from '../../model/block.ts'
import type { Heading } from '../../model/headings.ts'
import { counted } from '../../model/words.ts'
import type { Capability } from '../capability.ts'
import { changeLine, threadLines } from '../lines.ts'
import { blockNamed, refusal } from '../lookup.ts'
import { byline, fitting, guard, quoted } from '../result.ts'
import type { Answer } from '../tool.ts'
import { PAGE_CHARACTERS, type InputOf } from '../tools/index.ts'

const MOST_CHARACTERS = 200_000
/** For the revision, the cursor and the standing notes. */
const FRAME = 230
/** A page holds at least this much of the document, however small it is asked to be. */
const LEAST_ROOM = 100

/** `item` 0 is the block itself. `length` is that of the item when it was cut, and shows whether it has changed. */
interface Position {
  rank: number
  item: number
  offset: number
  length: number
}

const startOf = (rank: number): Position => ({ rank, item: 0, offset: 0, length: 0 })

function positionOf(can: Capability, cursor: string): Position {
  const [, id = '', ...numbers] = /^(b\w+)\.(\d+)\.(\d+)\.(\d+)$/.exec(cursor.trim()) ?? []
  const [item, offset, length] = numbers.map(Number) as [number, number, number]
  const [rank, former] = [can.read.rankOf(id), can.read.formerRank(id)]
  if (rank >= 0) return { rank, item, offset, length }
  // Its text may have been joined to the block before.
  if (former !== undefined) return startOf(Math.max(former - 1, 0))
  throw refusal(
    'That is no cursor of this document. Pass the last "next cursor" as it is, use fromBlockId, or pass neither.',
  )
}

/** The block's Markdown, then its comments and changes. */
function itemsOf(can: Capability, id: BlockId): { id: string; write(): string }[] {
  return [
    { id, write: () => can.read.markdown(id) },
    ...can.review.threads(id).map((thread) => ({ id: thread.id, write: () => threadLines(can, thread) })),
    ...can.review.changes(id).map((change) => ({ id: change.suggestion, write: () => changeLine(can, change) })),
  ]
}

/** Where to cut a text that is too long: after a line or a word if one ends nearby, and never inside a character. */
function cutOf(text: string, room: number): number {
  const gap = ['\n', ' '].map((space) => text.lastIndexOf(space, room - 1) + 1).find((at) => at > room * 0.8)
  return gap ?? (text.slice(room - 1, room + 1).codePointAt(0)! > 0xffff ? room - 1 : room)
}

function readPage(can: Capability, start: Position, size: number): { lines: string[]; next?: Position } {
  const lines: string[] = []
  let [room, lastAuthor] = [size, '']
  for (let { rank } = start; rank < can.read.count(); rank++) {
    const block = can.read.idAt(rank)!
    for (const [item, { id, write }] of itemsOf(can, block).entries()) {
      if (rank === start.rank && item < start.item) continue
      const text = write()
      const resumes = rank === start.rank && item === start.item && start.offset > 0
      // After an edit, some text is repeated so that none is skipped.
      const offset = resumes ? Math.max(start.offset - Math.max(start.length - text.length, 0), 0) : 0
      const author = item === 0 ? `§ by ${byline(can.read.author(block))}` : lastAuthor
      const notes = [
        ...(author === lastAuthor ? [] : [author]),
        ...(offset > 0 ? ['§ Continued from the page before:'] : []),
      ]
      const prefix = item === 0 || offset > 0 ? `[${id}] ` : ''
      const free = room - [...notes, prefix].join('\n').length - 1
      const fits = text.length - offset <= free
      // Only what would not fit on a page of its own is cut.
      if (!fits && lines.length > 0 && (text.length < size * 0.8 || free < size / 4))
        return { lines, next: { ...startOf(rank), item } }
      const end = fits ? text.length : offset + cutOf(text.slice(offset), Math.max(free, LEAST_ROOM / 2))
      const part = text.slice(offset, end)
      lines.push(...notes, prefix + (item === 0 ? guard(part) : part))
      if (item === 0) can.memory.noteBlock(block)
      if (end < text.length)
        return {
          lines: [...lines, '§ This goes on in the next page.'],
          next: { rank, item, offset: end, length: text.length },
        }
      ;[room, lastAuthor] = [free - (lines.at(-1)!.length - prefix.length), author]
    }
  }
  return { lines }
}

/** The deepest levels give way first; if the top level alone is too long, it is sampled evenly. */
function outlineLines(headings: readonly Heading[], room: number): string[] {
  const line = ({ id, level, text }: Heading): string => `  ${'#'.repeat(level)} ${quoted(text, 60)} [${id}]`
  const sizeOf = (some: readonly Heading[]): number =>
    some.reduce((sum, { text }) => sum + Math.min(text.length, 60) + 22, 0)
  let shown = headings
  for (let deepest = 5; deepest > 0 && sizeOf(shown) > room; deepest--) {
    const higher = shown.filter(({ level }) => level <= deepest)
    if (higher.length > 2) shown = higher
  }
  const step = Math.ceil(sizeOf(shown) / room)
  shown = shown.filter((_, at) => at % step === 0)
  const part = shown.length < headings.length ? ` (${shown.length} of ${counted(headings.length, 'heading')})` : ''
  return shown.length > 0 ? [`§ Outline${part}; pass an id as fromBlockId to go there`, ...shown.map(line)] : []
}

function requestLines(can: Capability, room: number): string[] {
  const requests = can.review.requests()
  const lines = fitting(
    requests,
    room,
    (thread) => threadLines(can, thread, room),
    (count) => `§ And ${count} more.`,
  )
  return lines.length > 0 ? ['§ Unanswered @agent requests; answer with reply_comment', ...lines] : []
}

/** Says where the comments and changes beyond the first page are. */
function laterLines(can: Capability, firstRank: number, room: number): string[] {
  const { comments, pending, outdated } = can.review.counts()
  if (comments + pending + outdated === 0) return []
  const places = can.review.places().filter(({ block }) => can.read.rankOf(block) >= firstRank)
  const shown = fitting(
    places,
    room,
    ({ id, block }) => `[${id}] on [${block}]`,
    (count) => `and ${count} more`,
  )
  return shown.length > 0 ? [`§ On later pages: ${shown.join(', ')}`] : []
}

export function getDocumentState(can: Capability, input: InputOf<'get_document_state'>): Answer {
  const { cursor, fromBlockId, maxChars = PAGE_CHARACTERS } = input
  const { read, review } = can
  const start = cursor
    ? positionOf(can, cursor)
    : startOf(fromBlockId ? read.rankOf(blockNamed(can, fromBlockId).id) : 0)
  const isFirst = !cursor && !fromBlockId
  const { comments, pending, outdated } = review.counts()
  const counts = [counted(read.count(), 'block'), counted(read.words(), 'word')]
  if (comments > 0) counts.push(counted(comments, 'open comment'))
  if (pending > 0) counts.push(counted(pending, 'pending change'))
  if (outdated > 0) counts.push(counted(outdated, 'outdated change'))
  const headline = `Document: ${counts.join(', ')}.`

  const size = Math.min(maxChars, MOST_CHARACTERS) - FRAME - headline.length
  const top = isFirst
    ? [`§ Title: ${quoted(read.title() || 'Untitled')}`, ...requestLines(can, Math.max(size / 3, 200))]
    : []
  const pageAfter = (reserved: number): ReturnType<typeof readPage> =>
    readPage(can, start, Math.max(size - top.join('\n').length - reserved, LEAST_ROOM))
  let page = pageAfter(0)
  const later: string[] = []
  if (isFirst && page.next) {
    top.push(...outlineLines(read.headings(), Math.max(size / 3, 60)))
    const reserved = comments + pending + outdated > 0 ? size / 16 : 0
    page = pageAfter(reserved && reserved + 70)
    if (page.next && reserved > 0) later.push(...laterLines(can, page.next.rank, reserved))
  }
  const { lines, next } = page
  const ending = next ? [`next cursor: ${read.idAt(next.rank)}.${next.item}.${next.offset}.${next.length}`] : []
  const last = next ? next.rank + Math.sign(next.item + next.offset) : read.count()
  const extent = next || !isFirst ? ` This page: ${start.rank + 1} to ${last}.` : ''
  return { headline: headline + extent, lines: [...top, ...lines, ...later, ...ending] }
}
