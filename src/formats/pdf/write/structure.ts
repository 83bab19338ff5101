import type { Tag } from '../text/style.ts'
import type { Objects } from './file.ts'
import { reference, textString } from './syntax.ts'

interface Element {
  id: number
  kids: (Element | { page: number; content: number } | { page: number; annotation: number })[]
}

/** The tags that screen readers follow. An element joins the tree when it is first drawn, so in reading order. */
export class Structure {
  readonly #elements = new Map<Tag, Element>()
  /** For each page, the element of each stretch of marked content. */
  readonly #pages: Element[][]
  readonly #annotated: Element[] = []

  constructor(pageCount: number) {
    this.#pages = Array.from({ length: pageCount }, () => [])
  }

  /** Returns the id for the stretch of content. Pages count from 1. */
  addContent(tag: Tag, page: number): number {
    const element = this.#element(tag)
    const content = this.#pages[page - 1]!.push(element) - 1
    element.kids.push({ page, content })
    return content
  }

  /** Returns the entry by which the annotation finds its element. */
  addAnnotation(tag: Tag, page: number, annotation: number): string {
    const element = this.#element(tag)
    element.kids.push({ page, annotation })
    return `/StructParent ${this.#pages.length + this.#annotated.push(element) - 1}`
  }

  pageEntries(page: number): string {
    return `/StructParents ${page - 1}/Tabs/S`
  }

  /** Returns the catalog's entries. */
  write(objects: Objects): string {
    const root = objects.reserve()
    for (const element of this.#elements.values()) element.id = objects.reserve()
    const top: string[] = []
    for (const [{ role, parent, alt }, { id, kids }] of this.#elements) {
      const home = kids.find((kid) => 'page' in kid)?.page
      const onPage = (page: number): string => `/Pg ${reference(objects.pageId(page))}`
      const entries = kids.map((kid) => {
        if ('id' in kid) return reference(kid.id)
        const page = kid.page === home ? '' : onPage(kid.page)
        if ('annotation' in kid) return `<</Type/OBJR/Obj ${reference(kid.annotation)}${page}>>`
        return page ? `<</Type/MCR/MCID ${kid.content}${page}>>` : kid.content
      })
      const extras =
        (home ? onPage(home) : '') +
        (alt ? `/Alt${textString(alt)}` : '') +
        (role === 'TH' ? '/A<</O/Table/Scope/Column>>' : '')
      objects.set(
        id,
        `<</S/${role}/P ${reference(parent ? this.#elements.get(parent)!.id : root)}${extras}/K[${entries.join(' ')}]>>`,
      )
      if (!parent) top.push(reference(id))
    }
    const parents = [
      ...this.#pages.map((elements) => `[${elements.map(({ id }) => reference(id)).join(' ')}]`),
      ...this.#annotated.map(({ id }) => reference(id)),
    ]
    const tree = objects.add(`<</Nums[${parents.map((entry, key) => `${key} ${entry}`).join('\n')}]>>`)
    objects.set(
      root,
      `<</Type/StructTreeRoot/K[${top.join(' ')}]/ParentTree ${reference(tree)}/ParentTreeNextKey ${parents.length}>>`,
    )
    return `/MarkInfo<</Marked true>>/StructTreeRoot ${reference(root)}`
  }

  #element(tag: Tag): Element {
    let element = this.#elements.get(tag)
    if (element) return element
    element = { id: 0, kids: [] }
    if (tag.parent) this.#element(tag.parent).kids.push(element)
    this.#elements.set(tag, element)
    return element
  }
}
