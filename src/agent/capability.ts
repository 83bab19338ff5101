import type { Author, Block, BlockContent, BlockId, BlockShape } from '../model/block.ts'
import type { Heading } from '../model/headings.ts'
import type { Image, Run } from '../model/inline.ts'
import type { Range } from '../model/range.ts'
import type { Change, ProposedEdit, ReviewEvent, Suggestion, SuggestionId, Thread, ThreadId } from '../model/review.ts'
import type { ExportFormat } from '../model/manuscript.ts'

/** What a block points to, and what can be pointed to in it. */
export interface References {
  block: BlockId
  links: string[]
  images: Image[]
  /** The labels of the footnotes that it refers to. */
  footnotes: string[]
  /** The label of the footnote whose text it is. */
  defines?: string
  /** Its HTML source, which may name places to link to. */
  html: string
}

export interface BlockNews {
  id: BlockId
  kind: 'added' | 'edited' | 'moved' | 'deleted'
  /** Its text at the revision, if an agent had read it. */
  was?: string
}

export interface News {
  /** In document order. Undefined when the text has changed, but before this tab began to keep track. */
  blocks?: BlockNews[]
  /** What people did, oldest first. */
  events: ReviewEvent[]
}

export interface Pagination {
  pageCount: number
  headingPages: ReadonlyMap<BlockId, number>
}

/** `repeated`: an equal one was still open, so nothing was added. */
export interface Made<Id> {
  id: Id
  repeated: boolean
}

/**
 * All that a tool is handed, at run time too: it reads copies, comments and proposes. Editing and deciding are absent,
 * so no tool can do them.
 */
export interface Capability {
  readonly read: {
    title(): string
    count(): number
    words(): number
    headings(): readonly Heading[]
    idAt(rank: number): BlockId | undefined
    /** From one rank up to, not including, another. */
    ids(from?: number, to?: number): BlockId[]
    /** From 0; -1 if there is no such block. */
    rankOf(id: BlockId): number
    /** Where a block stood that has been deleted or joined to another. */
    formerRank(id: BlockId): number | undefined
    shape(id: BlockId): BlockShape | undefined
    block(id: BlockId): Block | undefined
    markdown(id: BlockId): string
    author(id: BlockId): Author
    selection(): Range
    /** The blocks whose `searchable` text contains this, in order. */
    search(searchable: string): BlockId[]
    /** In document order, for the blocks that have any. */
    references(): References[]
  }
  readonly review: {
    counts(): { comments: number; pending: number; outdated: number }
    thread(id: ThreadId): Thread | undefined
    /** The open threads: all, or those that stand in one block. */
    threads(block?: BlockId): Thread[]
    /** The threads with an unanswered `@agent`. */
    requests(): Thread[]
    /** The block that each open thread stands in, and the first block of each undecided suggestion. */
    places(): { id: string; block: BlockId }[]
    suggestion(id: SuggestionId): Suggestion | undefined
    suggestionIds(): SuggestionId[]
    hasPending(id: SuggestionId): boolean
    /** The undecided changes: all, or those that stand in one block. */
    changes(block?: BlockId): Change[]
  }
  readonly markdown: {
    parseFragment(text: string): BlockContent[]
    parseInline(text: string): Run[]
    parseRows(text: string, columns: number): Run[][][] | undefined
    write(blocks: readonly BlockContent[]): string
    writeInline(runs: readonly Run[]): string
  }
  /** Each function that takes a revision throws a `Refusal` if it is none. */
  readonly news: {
    revision(): string
    hasText(revision: string): boolean
    /** Costs little enough to ask after every key. */
    hasNews(revision: string): boolean
    since(revision: string): News
    /** Calls back after any change to the text or the review, until the returned function is called. */
    listen(listener: () => void): () => void
  }
  /** What agents have been shown through this tab. */
  readonly memory: {
    noteBlock(id: BlockId): void
    textLastShown(id: BlockId): string | undefined
    noteRemark(id: string): void
    hasShownRemark(id: string): boolean
  }
  readonly pdf: {
    /** Undefined if it is not known within the time. The work goes on, for the next call. */
    paginate(milliseconds: number): Promise<Pagination | undefined>
    /** A PNG in base64. */
    snapshot(page: number): Promise<{ data: string; pageCount: number } | undefined>
  }
  readonly show: {
    block(id: BlockId, by: Author): void
    /** False if that card is already there. */
    exportCard(format: ExportFormat, by: Author): boolean
  }
  readonly comment: {
    add(by: Author, on: BlockId | Range, text: string): Made<ThreadId>
    reply(id: ThreadId, by: Author, text: string): { repeated: boolean }
    resolve(id: ThreadId, by: Author): void
  }
  readonly propose: {
    edits(by: Author, edits: readonly ProposedEdit[], rationale?: string): Made<SuggestionId>
    /** Returns how many changes were still undecided. */
    withdraw(id: SuggestionId): number
  }
}
