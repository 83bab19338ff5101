import Slugger from 'github-slugger'
import type { Block, BlockId } from './block.ts'
import { readableText } from './inline.ts'

export interface Heading {
  id: BlockId
  level: number
  text: string
  /** What follows `#` in a link to it, by GitHub's rules. */
  slug: string
}

export function headingsOf(blocks: Iterable<Block>): Heading[] {
  const slugger = new Slugger()
  const headings: Heading[] = []
  for (const { id, type, level = 1, runs } of blocks) {
    if (type !== 'heading') continue
    const text = readableText(runs)
    headings.push({ id, level, text, slug: slugger.slug(text) })
  }
  return headings
}

/** Returns a function that finds the heading that a link such as `#costs` leads to. */
export function headingFinder(headings: readonly Heading[]): (href: string) => Heading | undefined {
  const bySlug = new Map(headings.map((heading) => [heading.slug, heading]))
  return (href) => {
    if (!href.startsWith('#')) return undefined
    const decoded = new URLSearchParams(`slug=${href.slice(1)}`).get('slug')!
    return bySlug.get(decoded.toLowerCase())
  }
}
