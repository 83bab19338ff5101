/** Finds what an agent names, or refuses with the ids that it may have meant. */
import type { Block, BlockId } from '../model/block.ts'
import { Refusal } from '../model/limits.ts'
import type { Suggestion, Thread } from '../model/review.ts'
import type { Capability } from './capability.ts'
import { blockLine, snippetOf } from './lines.ts'
import { quoted } from './result.ts'

const NEARBY = 5

/** A refusal with lines of detail beneath its first. */
export function refusal(headline: string, lines: readonly string[] = []): Refusal {
  return new Refusal([headline, ...lines].join('\n'))
}

/** The id without the brackets that it is shown in. */
export function bareId(given: string): string {
  return given.trim().replace(/^\[(.*)\]$/, '$1')
}

/** How many characters two ids share at their starts and ends, which a slip of one character leaves high. */
function likeness(a: string, b: string): number {
  let [start, end] = [0, 0]
  while (start < a.length && a[start] === b[start]) start++
  while (start + end < a.length && a.at(-1 - end) === b.at(-1 - end)) end++
  return start + end
}

function mostLike(ids: readonly string[], given: string): string[] {
  const scored = ids.map((id) => ({ id, score: likeness(id, given.toLowerCase()) }))
  return scored
    .sort((a, b) => b.score - a.score)
    .slice(0, NEARBY)
    .map(({ id }) => id)
}

export function blockNamed(can: Capability, given: string): Block {
  const id = bareId(given)
  const block = can.read.block(id)
  if (block) return block
  const rank = can.read.formerRank(id)
  const nearby = rank === undefined ? mostLike(can.read.ids(), id) : can.read.ids(Math.max(rank - 2, 0), rank + 2)
  const cause =
    rank === undefined
      ? `There is no block ${quoted(id, 20)}. Take an id from get_document_state or search_document. Similar ids:`
      : `Block ${id} has been deleted or joined to another. These stand there now:`
  throw refusal(
    cause,
    nearby.map((near) => `  [${near}] ${snippetOf(can, near)}`),
  )
}

export function threadNamed(can: Capability, given: string): Thread {
  const thread = can.review.thread(bareId(given))
  if (thread) return thread
  const open = new Map(can.review.threads().map(({ id, remarks }) => [id, remarks[0]!.text]))
  throw refusal(
    `There is no comment ${quoted(given, 20)}. ${open.size > 0 ? 'These are open:' : 'None is open; add_comment starts one.'}`,
    mostLike([...open.keys()], given).map((id) => `  [${id}] ${quoted(open.get(id)!, 60)}`),
  )
}

export function suggestionNamed(can: Capability, given: string): Suggestion {
  const suggestion = can.review.suggestion(bareId(given))
  if (suggestion) return suggestion
  const ids = mostLike(can.review.suggestionIds().reverse(), given).map((id) => `[${id}]`)
  const remedy = ids.length > 0 ? `Valid ids: ${ids.join(' ')}` : 'There is none yet; propose_edits makes one.'
  throw refusal(`There is no suggestion ${quoted(given, 20)}. ${remedy}`)
}

/** Refuses a write if the text has changed since the revision that the agent expects. */
export function checkRevision(can: Capability, expected: string | undefined, about: readonly BlockId[] = []): void {
  if (expected === undefined || can.news.hasText(expected)) return
  const changed = can.news.since(expected).blocks?.map(({ id }) => id) ?? []
  const shown = [...new Set([...about.map(bareId), ...changed])].filter((id) => can.read.rankOf(id) >= 0)
  throw refusal(
    'The text has changed since expectedRevision, so nothing was added. Check the current text (get_changes has all of it), then retry with the revision below.',
    shown.slice(0, NEARBY).map((id) => blockLine(can, id)),
  )
}
