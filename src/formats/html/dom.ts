import { defaultTreeAdapter, parse, type DefaultTreeAdapterTypes as Tree } from 'parse5'
import { Refusal } from '../../model/limits.ts'
import { checkParagraphCount, checkTagCount } from '../markup-limit.ts'

export type Element = Tree.Element
export type Node = Tree.ChildNode

/** Browsers stop nesting at this depth too. */
const DEEPEST = 512

/** Spreadsheets copy rows without their table, and a parser drops row tags that stand outside one. */
const BARE_ROWS = /^(?:\s|<meta[^<>]*>|<!--[^<>]*-->)*<(?:tr|td|th|col|colgroup|thead|tbody)[\s>]/i

/** Parses as a browser would, into inert data. Returns the `<html>` element. */
export function parseHtml(html: string): Element {
  checkTagCount(html)
  checkParagraphCount(html)
  let [depth, opened] = [0, 0]
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    onItemPush() {
      // The parser reopens unclosed tags in every paragraph, so a small file can ask for a huge tree.
      if (++depth > DEEPEST || ++opened > html.length / 2 + DEEPEST) {
        throw new Refusal(`The HTML nests too deeply: the limit is ${DEEPEST} open tags.`)
      }
    },
    onItemPop: () => void depth--,
  }
  const source = BARE_ROWS.test(html.slice(0, 1000)) ? `<table>${html}` : html
  return parse(source, { treeAdapter, scriptingEnabled: false }).childNodes.find(isElement)!
}

export function isElement(node: Tree.Node | null): node is Element {
  return node !== null && 'tagName' in node
}

export function attributeOf(element: Element, name: string): string | undefined {
  return element.attrs.find((attribute) => attribute.name === name)?.value
}

export function has(element: Element, name: string): boolean {
  return attributeOf(element, name) !== undefined
}

/** A whole number from an attribute, if it starts with one. */
export function numberOf(element: Element, name: string): number | undefined {
  const digits = /^\s*\d{1,9}/.exec(attributeOf(element, name) ?? '')
  return digits ? Number(digits[0]) : undefined
}

export function classesOf(element: Element): string[] {
  return attributeOf(element, 'class')?.split(/\s+/) ?? []
}

/** The first capture of `pattern` in one of the element's classes. */
export function matchClass(element: Element, pattern: RegExp): string | undefined {
  for (const name of classesOf(element)) {
    const match = pattern.exec(name)
    if (match) return match[1] ?? name
  }
  return undefined
}

export function childrenOf(element: Element): Element[] {
  return element.childNodes.filter(isElement)
}

/** The elements below `root` that pass the test, in order. It does not look inside those. */
export function findAll(root: Element, test: (element: Element) => unknown, found: Element[] = []): Element[] {
  for (const child of root.childNodes) {
    if (!isElement(child)) continue
    if (test(child)) found.push(child)
    else findAll(child, test, found)
  }
  return found
}

export function findTags(root: Element, ...tags: string[]): Element[] {
  return findAll(root, ({ tagName }) => tags.includes(tagName))
}

export function textIn(node: Node): string {
  if (isElement(node)) return node.childNodes.map(textIn).join('')
  return 'value' in node ? node.value : ''
}

function setOf(names: string): Set<string> {
  return new Set(names.split(' '))
}

/** Elements that start and end a line. */
export const BLOCK_TAGS = setOf(
  'address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure ' +
    'footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table td th tr ul',
)

/** Elements that hold nothing of the text. */
export const SILENT_TAGS = setOf('head title style script template noembed noframes select datalist rp xml')

export const EMBED_TAGS = setOf('iframe video audio embed object canvas svg')
