/** Comments and pending changes as they travel in files. */
import type { Manuscript, ManuscriptChange, ManuscriptThread } from '../model/manuscript.ts'
import { sameValue } from '../model/inline.ts'
import type { Review } from './review.ts'

type PortableReview = Pick<Manuscript, 'threads' | 'changes'>

/** A thread whose words are gone stands at the nearest place that is left. Outdated changes are left out. */
export function exportReview({ comments, suggestions }: Review): Required<PortableReview> {
  const threads = comments.all().map(({ ranges, point, resolved, remarks }): ManuscriptThread => ({
    range: { from: point, to: ranges.at(-1)?.to ?? point },
    resolved: resolved !== undefined,
    remarks: remarks.map(({ author, at, text }) => ({ author, at, text })),
  }))
  const changes = suggestions
    .open()
    .flatMap(({ author, at, reason, edit }): ManuscriptChange[] => (edit ? [{ author, at, reason, edit }] : []))
  return { threads, changes }
}

/**
 * Adds threads and changes, whose places are in the document's present blocks, as part of one undo step. Each
 * author's changes become one suggestion.
 */
export function importReview(
  { doc, comments, suggestions }: Review,
  { threads = [], changes = [] }: PortableReview,
): void {
  doc.change(() => {
    for (const { range, remarks, resolved } of threads) {
      const last = remarks.at(-1)
      if (last) comments.create(range, remarks, resolved ? { author: last.author, at: last.at } : undefined)
    }
    for (let rest = changes; rest.length > 0;) {
      const { author, at } = rest[0]!
      const own = rest.filter((change) => sameValue(change.author, author))
      suggestions.create(
        { author, at },
        own.map(({ edit, reason }) => ({ ...edit, reason })),
      )
      rest = rest.filter((change) => !sameValue(change.author, author))
    }
  })
}
