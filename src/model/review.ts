import type { Author, BlockContent, BlockId } from './block.ts'
import type { Edit, Remark } from './manuscript.ts'
import type { Point, Range } from './range.ts'

/** `c` and seven letters and digits. */
export type ThreadId = string

/** `s` and seven letters and digits. */
export type SuggestionId = string

/** The suggestion's id, a full stop and the change's number. */
export type ChangeId = string

/** Who did something, and when, in milliseconds since 1970. */
export interface Stamp {
  author: Author
  at: number
}

export interface ThreadRemark extends Remark {
  id: string
  /** When the text was last changed. */
  edited?: number
}

/** A comment and its replies. The same object until something about it changes. */
export interface Thread {
  id: ThreadId
  /** Oldest first; never empty. */
  remarks: readonly ThreadRemark[]
  /** The words as they were when the comment was made. For a comment on a block, its first words. */
  quote: string
  /** The comment is on a block and not on words in it. */
  onBlock: boolean
  /** Where its words are now, one range for each block. Empty when they are gone. */
  ranges: readonly Range[]
  /** The start of its words, or the nearest place that is left. */
  point: Point
  resolved?: Stamp
  /** It is open, and a person's `@agent` in it has no later remark by an agent. */
  asksAgent: boolean
}

export type ProposedEdit = Edit & { reason?: string }

export type Verdict = 'accepted' | 'rejected' | 'withdrawn'
export type ChangeState = 'pending' | 'outdated' | Verdict

/** One part of a suggestion, decided on its own. The same object until something about it changes. */
export interface Change extends Stamp {
  id: ChangeId
  suggestion: SuggestionId
  /** Its place in the suggestion, from 1. */
  number: number
  op: Edit['op']
  reason?: string
  state: ChangeState
  /** What it replaces, deletes or moves, as that was when it was proposed. Empty for an insert. */
  was: readonly BlockContent[]
  /** What it adds, with any amendment. */
  content: readonly BlockContent[]
  /** The writer changed the proposed text. */
  amended: boolean
  /** What Accept would do now. Only while pending. */
  edit?: Edit
  /** While pending or outdated: what is left of its target, one range for each block. */
  ranges: readonly Range[]
  /** While pending or outdated: where it stands. */
  point?: Point
  /** When accepted, rejected or withdrawn. */
  decided?: Stamp
}

export interface Suggestion extends Stamp {
  id: SuggestionId
  rationale?: string
  changes: readonly Change[]
  /** The writer's note to the author. */
  note?: Remark
}

/** Something that somebody did. `undecided` is an undone decision; it, `reopened` and `deleted` leave no record. */
export type ReviewEvent = { at: number; author?: Author } & (
  | { kind: 'commented' | 'replied' | 'edited'; thread: ThreadId; remark: ThreadRemark }
  | { kind: 'resolved' | 'reopened' | 'deleted'; thread: ThreadId }
  | { kind: 'proposed' | 'noted'; suggestion: SuggestionId }
  | { kind: Verdict | 'undecided' | 'amended'; suggestion: SuggestionId; change: ChangeId }
)

/** What one command, undo or remote update did to the review. */
export interface ReviewUpdate {
  /** New, gone, or different in any way, if only in place. */
  threads: ReadonlySet<ThreadId>
  changes: ReadonlySet<ChangeId>
  /** The blocks that those stood in, before or after. */
  blocks: ReadonlySet<BlockId>
  /** Empty when only the text moved under them. */
  events: readonly ReviewEvent[]
  /** The records were last written in this tab. */
  local: boolean
}

/** Whether the change still waits for a decision. */
export function isOpen({ state }: Change): boolean {
  return state === 'pending' || state === 'outdated'
}

export function mentionsAgent(text: string): boolean {
  return /(?<![\p{L}\p{N}_])@agent(?![\p{L}\p{N}_-])/iu.test(text)
}
