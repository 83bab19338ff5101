import { codePointOf, INVISIBLE } from '../../src/review/comparison.ts'
import { CELL, type Marks, type Run } from '../../src/model/inline.ts'

const TAGS: [keyof Marks, tag: string][] = [
  ['code', 'code'],
  ['math', 'code'],
  ['html', 'code'],
  ['sub', 'sub'],
  ['sup', 'sup'],
  ['underline', 'u'],
  ['strike', 's'],
  ['italic', 'em'],
  ['bold', 'strong'],
  ['highlight', 'mark'],
]

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag)
  if (className) made.className = className
  made.append(...children)
  return made
}

/** Text in which each invisible character shows as its code, so that it can neither hide nor reorder anything. */
export function visibleText(text: string): (Node | string)[] {
  const parts: (Node | string)[] = []
  const add = (part: string): void => void (part && parts.push(part.replaceAll(CELL, ' | ')))
  let at = 0
  for (const { 0: character, index } of text.matchAll(INVISIBLE)) {
    add(text.slice(at, index))
    parts.push(element('span', 'stet-invisible', codePointOf(character)))
    at = index + character.length
  }
  add(text.slice(at))
  return parts
}

/** Text that is only proposed. It looks as it would, but a link leads nowhere and an image loads nothing. */
export function proposedText(runs: readonly Run[]): (Node | string)[] {
  return runs.flatMap(({ text, marks }) => {
    const { image, footnote, link } = marks
    let nodes = visibleText(text)
    if (image)
      nodes = [element('span', 'stet-proposed-image', ...visibleText(image.alt ? `Image: ${image.alt}` : 'Image'))]
    else if (footnote !== undefined) nodes = [element('sup', '', `[${footnote}]`)]
    for (const [name, tag] of TAGS) if (marks[name]) nodes = [element(tag, '', ...nodes)]
    return link ? [Object.assign(element('span', 'stet-proposed-link', ...nodes), { title: link.href })] : nodes
  })
}
