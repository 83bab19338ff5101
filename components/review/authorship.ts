import { atom, type ReadableAtom } from 'nanostores'
import { authorshipOf } from '../../src/document/authorship.ts'
import type { Surface } from '../../src/editor/surface.ts'
import type { Author } from '../../src/model/block.ts'
import { nameOf } from './words.ts'

/** Agents get the hues around their violet, and people the rest, so that the two are never confused. */
const HUES = { agent: [300, 340, 270], human: [230, 150, 75, 195, 35, 115] }

export interface ColouredAuthor extends Author {
  hue: number
}

/** "Who wrote this": colours the drawn text by author until it is stopped. `$authors` are those seen so far. */
export function colourByAuthor(surface: Surface): { $authors: ReadableAtom<ColouredAuthor[]>; stop(): void } {
  const $authors = atom<ColouredAuthor[]>([])
  const hueOf = ({ name, source }: Author): number => {
    const alike = $authors.get().filter((author) => author.source === source)
    const known = alike.find((author) => author.name === name)
    const hue = known?.hue ?? HUES[source][alike.length % HUES[source].length]!
    if (!known) $authors.set([...$authors.get(), { name, source, hue }])
    return hue
  }
  const { remove } = surface.decorate(({ id }) =>
    authorshipOf(surface.doc, id).map(({ from, to, by }) => ({
      kind: 'inline',
      from,
      to,
      attrs: { class: `stet-written stet-written-by-${by.source}`, style: `--hue: ${hueOf(by)}`, title: nameOf(by) },
    })),
  )
  return { $authors, stop: remove }
}
