import type { Block } from '../model/block.ts'
import { headingsOf } from '../model/headings.ts'
import { patchMarks, type Link } from '../model/inline.ts'

/**
 * Other formats link to named places, and Stet links to a heading by its text. `places` gives the index of the block
 * that each name stands for; `otherwise` says what becomes of a link to anything but a heading.
 */
export function linkToHeadings(
  blocks: readonly Block[],
  places: ReadonlyMap<string, number>,
  otherwise: (link: Link) => Link | null,
): void {
  const slugs = new Map(headingsOf(blocks).map(({ id, slug }) => [id, slug]))
  for (const block of blocks) {
    block.runs = block.runs.map((run) => {
      const { link } = run.marks
      if (!link?.href.startsWith('#')) return run
      const slug = slugs.get(blocks[places.get(link.href.slice(1)) ?? -1]?.id ?? '')
      return { ...run, marks: patchMarks(run.marks, { link: slug ? { ...link, href: `#${slug}` } : otherwise(link) }) }
    })
  }
}
