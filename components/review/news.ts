import { sameValue } from '../../src/model/inline.ts'
import type { ReviewEvent } from '../../src/model/review.ts'
import { counted } from '../../src/model/words.ts'
import type { Desk } from './desk.ts'
import { nameOf } from './words.ts'

const MOST_SENTENCES = 3
const MOST_CHARACTERS = 140

/** What a screen reader should say about others' new comments and suggestions; empty if there are none. */
export function announcementOf({ review, me }: Desk, events: readonly ReviewEvent[]): string {
  const sentences = events.flatMap((event) => {
    if (!event.author || sameValue(event.author, me)) return []
    const name = nameOf(event.author)
    if (event.kind === 'proposed')
      return `${name} suggested ${counted(review.suggestions.get(event.suggestion)?.changes.length ?? 0, 'change')}.`
    const isRemark = event.kind === 'commented' || event.kind === 'replied'
    return isRemark ? `${name} ${event.kind}: ${event.remark.text.slice(0, MOST_CHARACTERS)}` : []
  })
  return sentences.length > MOST_SENTENCES ? `${sentences.length} new comments and suggestions.` : sentences.join(' ')
}

/** Tells the page around the editor what was done. */
export function dispatchEvents(target: Element, events: readonly ReviewEvent[]): void {
  for (const detail of events) {
    const type = 'thread' in detail ? 'stet-comment' : 'stet-suggestion'
    target.dispatchEvent(new CustomEvent<ReviewEvent>(type, { detail, bubbles: true, composed: true }))
  }
}
