import { attributeOf, childrenOf, findAll, findTags, has, isElement, matchClass, type Element } from './dom.ts'

function isNoteList(element: Element): boolean {
  return (
    has(element, 'data-footnotes') ||
    attributeOf(element, 'role') === 'doc-endnotes' ||
    matchClass(element, /^footnotes$/) !== undefined
  )
}

function holdsOnlyNotes(element: Element): boolean {
  return isNoteList(element) || /^mso-element: ?(foot|end)note-list/.test(attributeOf(element, 'style') ?? '')
}

function isNote(element: Element): boolean {
  const id = attributeOf(element, 'id') ?? ''
  return (
    attributeOf(element, 'role') === 'doc-footnote' ||
    (element.tagName === 'div' && /^(ftn|edn|sdfootnote|sdendnote)\d+$/.test(id))
  )
}

/** Anchors differ from the ids they lead to by what GitHub, Word and LibreOffice put around them. */
function keyOf(id: string): string {
  return id.replace(/^(user-content-|_)|sym$/g, '')
}

/** The footnotes of a page, as Stet, GitHub, pandoc, Word and LibreOffice write them. */
export class Notes {
  readonly #labels = new Map<Element, string>()
  readonly #byId = new Map<string, string>()
  readonly #furniture = new Set<Element>()

  constructor(root: Element) {
    const lists = new Set<Element>()
    for (const found of findAll(root, (element) => isNote(element) || isNoteList(element))) {
      const notes = isNote(found) ? [found] : findTags(found, 'li').filter((item) => has(item, 'id'))
      for (const note of notes) {
        const label = attributeOf(note, 'data-label') ?? String(this.#labels.size + 1)
        this.#labels.set(note, label)
        this.#byId.set(keyOf(attributeOf(note, 'id') ?? ''), label)
      }
      const list = isNote(found) ? found.parentNode : found
      if (notes.length === 0 || !isElement(list) || lists.has(list) || !holdsOnlyNotes(list)) continue
      lists.add(list)
      for (const child of childrenOf(list)) if (/^h[r2]$/.test(child.tagName)) this.#furniture.add(child)
    }
    this.#byId.delete('')
  }

  /** The label of the note that the element defines. */
  definedBy(element: Element): string | undefined {
    return this.#labels.get(element) ?? (isNote(element) ? attributeOf(element, 'data-label') : undefined)
  }

  /** The label of the note that the element refers to. */
  referredToBy(element: Element): string | undefined {
    if (element.tagName === 'sup') return attributeOf(element, 'data-footnote')
    const href = element.tagName === 'a' ? attributeOf(element, 'href') : undefined
    return href?.includes('#') ? this.#byId.get(keyOf(href.slice(href.indexOf('#') + 1))) : undefined
  }

  /** Whether the element is a link back from a note, or the rule or title above the notes. */
  isFurniture(element: Element): boolean {
    if (attributeOf(element, 'role') === 'doc-backlink' || this.#furniture.has(element)) return true
    return (
      this.#labels.size > 0 &&
      element.tagName === 'a' &&
      /#(user-content-|_)?(fnref|ftnref|ednref|sd(foot|end)note\d+anc)/.test(attributeOf(element, 'href') ?? '')
    )
  }
}
