import { textOf } from '../../model/inline.ts'
import type { ReviewEvent, Suggestion, Thread } from '../../model/review.ts'
import { counted } from '../../model/words.ts'
import type { BlockNews, Capability } from '../capability.ts'
import {
  blockLine,
  changeLine,
  describeChange,
  differences,
  legible,
  remarkLine,
  threadHead,
  threadLines,
} from '../lines.ts'
import { byline, fitting, quoted } from '../result.ts'
import type { Answer, Call } from '../tool.ts'
import { PAGE_CHARACTERS, type InputOf } from '../tools/index.ts'

/** A wait that typing has ended goes on until a pause, so that the agent reads words and not a first letter. */
const PAUSE_MS = 600
const LONGEST_BURST_MS = 3000

const isUnshown = (can: Capability, { remarks }: Thread): boolean => !can.memory.hasShownRemark(remarks.at(-1)!.id)

async function waitForNews(can: Capability, since: string, waitMs: number, { wait }: Call): Promise<void> {
  if (can.news.hasNews(since) || can.review.requests().some((thread) => isUnshown(can, thread))) return
  const deadline = Date.now() + waitMs
  await wait(waitMs, () => can.news.hasNews(since))
  const isTyping = !can.news.hasText(since) || can.news.since(since).events.some(({ kind }) => kind === 'noted')
  const until = Math.min(deadline, Date.now() + LONGEST_BURST_MS)
  for (let seen = ''; isTyping && seen !== can.news.revision() && Date.now() < until;) {
    seen = can.news.revision()
    await wait(Math.min(PAUSE_MS, until - Date.now()), () => seen !== can.news.revision())
  }
}

/** Of several events about one thing, only the last still holds. */
function latest(events: readonly ReviewEvent[]): ReviewEvent[] {
  const subjectOf = (event: ReviewEvent): string => {
    if ('change' in event) return event.change
    if ('suggestion' in event) return event.kind + event.suggestion
    return 'remark' in event ? event.thread + event.remark.id : event.thread
  }
  return [...new Map(events.map((event) => [subjectOf(event), event])).values()]
}

function eventLine(can: Capability, event: ReviewEvent, suggestion: Suggestion | undefined): string {
  const who = event.author ? ` by ${byline(event.author)}` : ''
  if ('thread' in event) {
    const thread = can.review.thread(event.thread)
    if (!thread) return `[${event.thread}] comment deleted`
    if (!('remark' in event))
      return `[${thread.id}] ${event.kind === 'deleted' ? 'a reply was deleted' : event.kind + who}`
    const remark = thread.remarks.find(({ id }) => id === event.remark.id)
    return remark
      ? `${threadHead(thread)}, ${event.kind}:\n${remarkLine(remark, 2000)}`
      : `[${thread.id}] a reply was deleted`
  }
  const label = `[${event.suggestion}]`
  if (event.kind === 'noted') return `${label} note${who}: ${quoted(suggestion?.note?.text ?? '', 2000)}`
  const changes = suggestion?.changes.filter(({ id }) => !('change' in event) || id === event.change) ?? []
  const lines = changes.slice(0, 10).map((change) => {
    const what =
      event.kind === 'proposed'
        ? `proposed${who}, ${change.state}`
        : change.decided
          ? change.state + who
          : `${change.state} again`
    return `${label} change ${change.number} ${event.kind === 'amended' ? change.state : what}: ${describeChange(can, change)}`
  })
  return lines.join('\n') || `${label} was removed`
}

function blockNewsLine(can: Capability, { id, kind, was }: BlockNews): string {
  if (kind === 'deleted') return `§ deleted [${id}]${was ? ` ${quoted(legible(was), 80)}` : ''}`
  const previous = can.read.idAt(can.read.rankOf(id) - 1)
  const place = kind === 'edited' ? '' : previous ? ` after [${previous}]` : ' at the start'
  const difference = was === undefined ? '' : differences(was, textOf(can.read.block(id)!.runs))
  const outdated = can.review.changes(id).filter(({ state }) => state === 'outdated')
  return [
    `§ ${kind}${place}${difference && `: ${difference}`}`,
    blockLine(can, id, 1500),
    ...outdated.map((change) => changeLine(can, change)),
  ].join('\n')
}

export async function getChanges(
  can: Capability,
  { since, waitMs }: InputOf<'get_changes'>,
  call: Call,
): Promise<Answer> {
  if (waitMs) await waitForNews(can, since, waitMs, call)
  const { blocks, events } = can.news.since(since)
  const touched = new Set(events.flatMap((event) => ('thread' in event ? [event.thread] : [])))
  const unanswered = can.review.requests()
  const requests = unanswered.filter((thread) => touched.has(thread.id) || isUnshown(can, thread))
  const others = latest(events).filter(
    (event) => !('thread' in event && requests.some(({ id }) => id === event.thread)),
  )
  const older = unanswered.filter((thread) => !requests.includes(thread)).map(({ id }) => `[${id}]`)

  const suggestions = new Map<string, Suggestion | undefined>()
  const suggestionOf = (event: ReviewEvent): Suggestion | undefined => {
    if (!('suggestion' in event)) return undefined
    if (!suggestions.has(event.suggestion)) suggestions.set(event.suggestion, can.review.suggestion(event.suggestion))
    return suggestions.get(event.suggestion)
  }
  const more = (tools: string) => (count: number) => `§ And ${count} more; see ${tools}.`
  const lines = [
    ...fitting(requests, PAGE_CHARACTERS, (thread) => threadLines(can, thread, 4000), more('get_document_state')),
    ...fitting(
      others,
      PAGE_CHARACTERS,
      (event) => eventLine(can, event, suggestionOf(event)),
      more('wait_for_review and get_document_state'),
    ),
    ...fitting(
      blocks ?? [],
      PAGE_CHARACTERS,
      (news) => blockNewsLine(can, news),
      (count) => more(`get_document_state from ${blocks!.at(-count)!.id}`)(count),
    ),
    ...(older.length > 0 ? [`§ Still without your reply: ${older.slice(0, 20).join(' ')}`] : []),
  ]
  const found = [
    requests.length > 0 && `${counted(requests.length, '@agent request')} to answer with reply_comment`,
    others.length > 0 && counted(others.length, 'comment or decision', 'comments and decisions'),
    blocks?.length && `${counted(blocks.length, 'block')} changed`,
    !blocks && 'the text has changed, but this tab cannot tell where, so read it again with get_document_state',
  ].filter(Boolean)
  return {
    headline: found.length > 0 ? `Since that revision: ${found.join('; ')}.` : 'No changes since that revision.',
    lines,
  }
}
