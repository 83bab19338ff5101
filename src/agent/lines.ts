/** Blocks, threads and changes as lines of a result. */
import type { BlockId } from '../model/block.ts'
import { diffWords } from '../model/diff.ts'
import { ATOM, CELL, readableText } from '../model/inline.ts'
import type { Remark } from '../model/manuscript.ts'
import type { Change, Suggestion, Thread } from '../model/review.ts'
import { counted } from '../model/words.ts'
import type { Capability } from './capability.ts'
import type { Stretch } from './fold.ts'
import { byline, clip, fitting, guard, quoted } from './result.ts'
import { PAGE_CHARACTERS } from './tools/index.ts'

const MOST_OF_A_BLOCK = 4000
const MOST_DIFFERENCES = 4

/** Stored text as it is shown in an excerpt. */
export function legible(text: string): string {
  return text.replaceAll(CELL, ' | ').replaceAll(ATOM, '□')
}

export function snippetOf(can: Capability, id: BlockId): string {
  return quoted(readableText(can.read.block(id)!.runs), 60)
}

/** The stretch with some of the text on each side. */
export function excerpt(text: string, [from, to]: Stretch, around: number): string {
  const [start, end] = [Math.max(from - around, 0), to + around]
  return `${start > 0 ? '…' : ''}${legible(text.slice(start, end).toWellFormed())}${end < text.length ? '…' : ''}`
}

export function blockLine(can: Capability, id: BlockId, most = MOST_OF_A_BLOCK): string {
  const markdown = can.read.markdown(id)
  can.memory.noteBlock(id)
  const line = `[${id}] ${guard(clip(markdown, most))}`
  return markdown.length > most ? `${line}\n§ Cut short; get_document_state with fromBlockId ${id} has it all.` : line
}

/** What differs between two texts, as `"old" → "new"`. */
export function differences(before: string, after: string): string {
  const hunks = diffWords(before, after)
  const shown = hunks.slice(0, MOST_DIFFERENCES).map(({ from, to, newFrom, newTo }) => {
    const [old, added] = [before.slice(from, to), after.slice(newFrom, newTo)]
    // Where one side has no words, those around it show the place.
    const hasWords = old.trim() !== '' && added.trim() !== ''
    const sides = hasWords
      ? [old, added].map(legible)
      : [excerpt(before, [from, to], 12), excerpt(after, [newFrom, newTo], 12)]
    return sides.map((side) => quoted(side, 160)).join(' → ')
  })
  return shown.join(', ') + (hunks.length > shown.length ? `, and ${hunks.length - shown.length} more` : '')
}

export function remarkLine({ author, text }: Remark, most = Infinity): string {
  return `  ${byline(author)}: ${quoted(text, most)}`
}

export function threadHead({ id, point, onBlock, quote, ranges, resolved, asksAgent }: Thread): string {
  const words = onBlock ? '' : ` at ${quoted(legible(quote), 120)}`
  const gone = ranges.length === 0 && !onBlock ? ' (those words are gone)' : ''
  const state = resolved ? 'resolved comment' : asksAgent ? '@agent request' : 'open comment'
  return `[${id}] ${state} on [${point.block}]${words}${gone}`
}

/** With `room`, earlier remarks give way to the last ones. */
export function threadLines(can: Capability, thread: Thread, room = Infinity): string {
  const latestFirst = fitting(
    thread.remarks.toReversed(),
    room,
    (remark) => {
      can.memory.noteRemark(remark.id)
      return remarkLine(remark, room)
    },
    (count) => `  (${counted(count, 'earlier remark')})`,
  )
  return [threadHead(thread), ...latestFirst.reverse()].join('\n')
}

/** What the change does, on one line. */
export function describeChange(can: Capability, { op, was, content, edit, point, amended }: Change): string {
  const { write, writeInline } = can.markdown
  const place = (preposition: string): string => (point ? ` ${preposition} [${point.block}]` : '')
  const after = edit && 'after' in edit ? (edit.after ? ` after [${edit.after}]` : ' at the start') : ''
  const inline = (blocks: Change['was']): string =>
    quoted(legible(blocks.map(({ runs }) => writeInline(runs)).join('\n\n')))
  const note = amended ? ' (as amended by the writer)' : ''
  switch (op) {
    case 'insert':
      return `insert${after} ${quoted(write(content), 300)}${note}`
    case 'delete':
      return `delete${place('block')} ${quoted(write(was), 80)}`
    case 'move':
      return `move ${edit?.op === 'move' ? `[${edit.block}] ` : ''}${quoted(write(was), 60)}${after}`
    case 'rewrite':
      return `replace${place('in')} ${differences(write(was), write(content))}${note}`
    default:
      if (content.length === 0) return `delete${place('in')} ${inline(was)}`
      return `replace${place('in')} ${inline(was)} → ${inline(content)}${note}`
  }
}

/** An undecided change, as it stands beneath its block. */
export function changeLine(can: Capability, change: Change): string {
  const { suggestion, number, state, author, reason } = change
  const why = reason ? `, reason ${quoted(reason, 120)}` : ''
  return `[${suggestion}] ${state} change ${number} by ${byline(author)}: ${describeChange(can, change)}${why}`
}

/**
 * A line for each change, then the writer's note. A line gives only the state once the room is used up, and with
 * `briefly` for each of many pending changes.
 */
export function suggestionLines(can: Capability, { changes, note }: Suggestion, briefly = false): string[] {
  let room = PAGE_CHARACTERS
  const lines = changes.map((change) => {
    const isDescribed = room > 0 && !(briefly && change.state === 'pending' && changes.length > 5)
    const line = `  ${change.number}. ${change.state}${isDescribed ? `: ${describeChange(can, change)}` : ''}`
    room -= line.length
    return line
  })
  return note?.text ? [...lines, `§ Note from ${byline(note.author)}: ${quoted(note.text, Infinity)}`] : lines
}
