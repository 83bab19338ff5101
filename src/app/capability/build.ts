import type { Capability } from '../../agent/capability.ts'
import type { StetDocument } from '../../document/document.ts'
import { parseFragment, parseInline, parseRows } from '../../formats/markdown/parse.ts'
import { blockToMarkdown, inlineToMarkdown } from '../../formats/markdown/serialize.ts'
import type { BlockContent } from '../../model/block.ts'
import type { Heading } from '../../model/headings.ts'
import { continuing } from '../../model/nesting.ts'
import type { Range } from '../../model/range.ts'
import type { Review } from '../../review/review.ts'
import { Journal } from './journal.ts'
import { pagesOf, type PdfMaker } from './pages.ts'
import { Reading } from './reading.ts'

/** What a capability is made of. None of it needs a browser. */
export interface Parts {
  doc: StetDocument
  review: Review
  words(): number
  headings(): readonly Heading[]
  selection(): Range
  pdf: PdfMaker
  show: Capability['show']
}

/** Each block with the markers of the containers that it opens. */
function write(blocks: readonly BlockContent[]): string {
  return blocks.map((block) => blockToMarkdown(block, { ...block, path: continuing(block.path) })).join('\n')
}

/** Hands out copies, so that no tool holds an object of the document's or the review's own. */
function copying<Args extends unknown[], T>(read: (...args: Args) => T): (...args: Args) => T {
  return (...args) => structuredClone(read(...args))
}

function reviewReads({ comments, suggestions, $counts }: Review): Capability['review'] {
  const openThreads = (block?: string): ReturnType<typeof comments.all> =>
    (block === undefined ? comments.all() : comments.in(block).filter(({ point }) => point.block === block))
      .filter(({ resolved }) => !resolved)
      .sort((a, b) =>
        block === undefined ? 0 : a.point.offset - b.point.offset || a.remarks[0]!.at - b.remarks[0]!.at,
      )
  return {
    counts: copying(() => $counts.get()),
    thread: copying((id) => comments.get(id)),
    threads: copying(openThreads),
    requests: copying(() => comments.all().filter(({ asksAgent }) => asksAgent)),
    places: () => [
      ...openThreads().map(({ id, point }) => ({ id, block: point.block })),
      ...[
        ...new Map(
          suggestions
            .open()
            .reverse()
            .map(({ suggestion, point }) => [suggestion, point!.block]),
        ),
      ].map(([id, block]) => ({ id, block })),
    ],
    suggestion: copying((id) => suggestions.get(id)),
    suggestionIds: () => suggestions.all().map(({ id }) => id),
    hasPending: (id) => suggestions.get(id)?.changes.some(({ state }) => state === 'pending') ?? false,
    changes: copying((block) =>
      block === undefined ? suggestions.open() : suggestions.in(block).filter(({ point }) => point?.block === block),
    ),
  }
}

/** Builds all that tools may do with a document. Only functions go in, so the document itself is out of their reach. */
export function buildCapability(parts: Parts): { can: Capability; close(): void } {
  const { doc, review } = parts
  const { comments, suggestions } = review
  const [journal, reading, pages] = [new Journal(doc, review), new Reading(doc), pagesOf(parts.pdf)]
  const shownRemarks = new Set<string>()
  const can: Capability = {
    read: {
      title: reading.title,
      count: () => doc.count,
      words: parts.words,
      headings: () => parts.headings().map((heading) => ({ ...heading })),
      idAt: (rank) => (rank < 0 ? undefined : doc.idAt(rank)),
      ids: (from, to) => doc.ids(from, to),
      rankOf: (id) => doc.rankOf(id),
      formerRank: reading.formerRank,
      shape: (id) => {
        const shape = doc.shape(id)
        return shape && { ...shape, path: shape.path.map((container) => ({ ...container })) }
      },
      block: copying((id) => doc.block(id)),
      markdown: reading.markdown,
      author: reading.author,
      selection: copying(parts.selection),
      search: reading.search,
      references: reading.references,
    },
    review: reviewReads(review),
    markdown: { parseFragment, parseInline, parseRows, write, writeInline: inlineToMarkdown },
    news: {
      revision: () => journal.revision,
      hasText: (revision) => journal.hasText(revision),
      hasNews: (revision) => journal.hasNews(revision),
      since: copying((revision) => journal.since(revision)),
      listen(listener) {
        const stops = [doc.$change.listen(() => listener()), review.$update.listen(() => listener())]
        return () => stops.forEach((stop) => stop())
      },
    },
    memory: {
      noteBlock: (id) => journal.noteShown(id),
      textLastShown: (id) => journal.shown.get(id),
      noteRemark: (id) => void shownRemarks.add(id),
      hasShownRemark: (id) => shownRemarks.has(id),
    },
    pdf: { paginate: pages.paginate, snapshot: pages.snapshot },
    show: { ...parts.show },
    comment: {
      add: ({ name }, on, text) => comments.add({ name, source: 'agent' }, on, text),
      reply: (id, { name }, text) => comments.reply(id, { name, source: 'agent' }, text),
      resolve: (id, { name }) => comments.resolve(id, { name, source: 'agent' }),
    },
    propose: {
      edits: ({ name }, edits, rationale) => suggestions.propose({ name, source: 'agent' }, edits, rationale),
      withdraw: (id) => suggestions.withdraw(id),
    },
  }
  for (const group of Object.values(can)) Object.freeze(group)
  return { can: Object.freeze(can), close: () => [journal, reading, pages].forEach((part) => part.close()) }
}
