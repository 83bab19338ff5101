import type { Heading } from '../../../model/headings.ts'
import type { Objects } from './file.ts'
import { reference, textString } from './syntax.ts'

interface Bookmark {
  id: number
  heading?: Heading
  children: Bookmark[]
}

/** Writes a bookmark for each heading, nested by level, with the top level unfolded. Returns the catalog's entry. */
export function writeOutline(
  objects: Objects,
  headings: readonly Heading[],
  destinationOf: (place: string) => string,
): string {
  const named = headings.filter(({ text }) => text.trim())
  if (named.length === 0) return ''
  const root: Bookmark = { id: objects.reserve(), children: [] }
  const open = [root]
  for (const heading of named) {
    while ((open.at(-1)!.heading?.level ?? 0) >= heading.level) open.pop()
    const bookmark = { id: objects.reserve(), heading, children: [] }
    open.at(-1)!.children.push(bookmark)
    open.push(bookmark)
  }

  const link = (key: string, bookmark: Bookmark | undefined): string =>
    bookmark ? `/${key} ${reference(bookmark.id)}` : ''
  const write = (bookmark: Bookmark, entries: string, count: number): void => {
    const { id, children } = bookmark
    const family = link('First', children[0]) + link('Last', children.at(-1)) + (count ? `/Count ${count}` : '')
    objects.set(id, `<<${entries}${family}>>`)
    children.forEach((child, index) => {
      const { id: place, text } = child.heading!
      const relatives = link('Parent', bookmark) + link('Prev', children[index - 1]) + link('Next', children[index + 1])
      const title = textString(text.replace(/\s+/g, ' '))
      write(
        child,
        `/Title${title}${destinationOf(place)}${relatives}`,
        child.children.length * (bookmark === root ? 1 : -1),
      )
    })
  }
  write(
    root,
    '/Type/Outlines',
    root.children.reduce((count, { children }) => count + 1 + children.length, 0),
  )
  return `/Outlines ${reference(root.id)}`
}
