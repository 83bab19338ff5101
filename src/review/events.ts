/** What people and agents did, worked out from a view before and after. With no view before, all that it shows. */
import { sameValue } from '../model/inline.ts'
import { isOpen, type Change, type ReviewEvent, type Thread, type Verdict } from '../model/review.ts'
import type { SuggestionHead } from './suggestions.ts'

export function threadEvents(before: Thread | undefined, after: Thread | undefined): ReviewEvent[] {
  if (!after) return before ? [{ kind: 'deleted', thread: before.id, at: Date.now() }] : []
  const { id: thread, remarks, resolved } = after
  const known = new Map(before?.remarks.map(({ id, text }) => [id, text]))
  const events = remarks.flatMap((remark, index): ReviewEvent[] => {
    const { id, author, at, text, edited = at } = remark
    if (!known.has(id)) return [{ kind: index === 0 ? 'commented' : 'replied', thread, remark, author, at }]
    return known.get(id) === text ? [] : [{ kind: 'edited', thread, remark, author, at: edited }]
  })
  if (resolved && !before?.resolved) events.push({ kind: 'resolved', thread, ...resolved })
  if (!resolved && before?.resolved) events.push({ kind: 'reopened', thread, at: Date.now() })
  return events
}

export function suggestionEvents(before: SuggestionHead | undefined, after: SuggestionHead | undefined): ReviewEvent[] {
  if (!after) return []
  const { id: suggestion, author, at, note } = after
  const events: ReviewEvent[] = before ? [] : [{ kind: 'proposed', suggestion, author, at }]
  if (note && note.text !== before?.note?.text)
    events.push({ kind: 'noted', suggestion, author: note.author, at: note.at })
  return events
}

export function changeEvents(before: Change | undefined, after: Change | undefined): ReviewEvent[] {
  if (!after) return []
  const { id: change, suggestion, state, decided } = after
  if (decided) return state === before?.state ? [] : [{ kind: state as Verdict, suggestion, change, ...decided }]
  if (before && !isOpen(before)) return [{ kind: 'undecided', suggestion, change, at: Date.now() }]
  const amended = before && (before.amended || after.amended) && !sameValue(before.content, after.content)
  return amended ? [{ kind: 'amended', suggestion, change, at: Date.now() }] : []
}
