import { atom, type WritableAtom } from 'nanostores'
import { Review } from '../review/review.ts'
import { perSession } from './session.ts'

export const reviewOf = perSession((session) => new Review(session.doc))

/** How this tab shows the review. None of it is stored or shared. */
export interface ReviewView {
  /** Typing becomes suggestions. */
  $suggesting: WritableAtom<boolean>
  /** Text is coloured by who wrote it. */
  $authorship: WritableAtom<boolean>
}

export const reviewViewOf = perSession((): ReviewView => ({ $suggesting: atom(false), $authorship: atom(false) }))
