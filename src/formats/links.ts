import type { Block } from '../model/block.ts'
import { headingsOf } from '../model/headings.ts'
import { patchMarks, type Link, type Run } from '../model/inline.ts'

/**
 * Other formats link to named places, and Stet links to a heading by its text. `places` gives the index of the block
 * that each name stands for; `otherwise` says what becomes of a link to anything but a heading. `counts` picks the runs
 * that make up a heading's text.
 */
export function linkToHeadings(
  blocks: readonly Block[],
  places: ReadonlyMap<string, number>,
  otherwise: (link: Link) => Link | null,
  counts: (run: Run) => boolean = () => true,
): void {
  const headings = blocks.flatMap((block) =>
    block.type === 'heading' ? { ...block, runs: block.runs.filter(counts) } : [],
  )
  const slugs = new Map(headingsOf(headings).map(({ id, slug }) => [id, slug]))
  for (const block of blocks) {
    block.runs = block.runs.map((run) => {
      const { link } = run.marks
      if (!link?.href.startsWith('#')) return run
      const slug = slugs.get(blocks[places.get(link.href.slice(1)) ?? -1]?.id ?? '')
      return { ...run, marks: patchMarks(run.marks, { link: slug ? { ...link, href: `#${slug}` } : otherwise(link) }) }
    })
  }
}
