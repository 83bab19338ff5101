/** A definition block gives the address of the links and images that have its label. Its text is `address "title"`. */
import { isStoredImage } from './address.ts'
import type { Link, Marks, Run } from './inline.ts'

/** Labels match whatever their letter case. */
export const labelKey = (label = ''): string => label.toLowerCase().toUpperCase()

export function definitionText({ href, title }: Link): string {
  const spell = (address: string): string => (title ? `${address} "${title}"` : address)
  return definedBy(spell(href)).href === href ? spell(href) : spell(href.replace(/["\s]/g, encodeURIComponent))
}

/** Any text defines something: what is not a title is the address. */
export function definedBy(text: string): Link {
  const trimmed = text.trim()
  const at = trimmed.endsWith('"') ? ` ${trimmed}`.slice(0, -1).indexOf(' "') : -1
  const title = at < 0 ? '' : trimmed.slice(at + 1, -1)
  return { href: at < 0 ? trimmed : trimmed.slice(0, at).trimEnd(), ...(title && { title }) }
}

/** The marks with the address and title that their label has now. A stored image has left its definition behind. */
export function following(marks: Marks, definitionOf: (label: string) => Link | undefined): Marks {
  const { link, image } = marks
  const linked = link?.label && definitionOf(link.label)
  if (linked) marks = { ...marks, link: { ...linked, label: link.label } }
  const pictured = image?.label && !isStoredImage(image.src) && definitionOf(image.label)
  if (!pictured) return marks
  const { title, ...rest } = image
  return { ...marks, image: { ...rest, src: pictured.href, ...(pictured.title && { title: pictured.title }) } }
}

/** Text that was written out with its addresses and read again gets back the labels that `old` has for them. */
export function relabelled(runs: readonly Run[], old: readonly Run[]): readonly Run[] {
  const labelled = old.filter(({ marks }) => marks.link?.label ?? marks.image?.label).map(({ marks }) => marks)
  if (labelled.length === 0) return runs
  return runs.map(({ text, marks }) => {
    const { link, image } = marks
    const ofLink = labelled.find((had) => had.link?.href === link?.href && had.link?.title === link?.title)?.link
    const ofImage = labelled.find((had) => had.image?.src === image?.src && had.image?.title === image?.title)?.image
    if (ofLink?.label) marks = { ...marks, link: ofLink }
    return { text, marks: ofImage?.label ? { ...marks, image: { ...image!, label: ofImage.label } } : marks }
  })
}
