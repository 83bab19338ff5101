import { parseXml, XmlElement, XmlText } from '@rgrove/parse-xml'
import { checkParagraphCount, checkTagCount } from '../markup-limit.ts'

/** An element with the prefixes taken off its names, since programs choose their own. */
export interface Xml {
  name: string
  attributes: Readonly<Record<string, string | undefined>>
  children: readonly Xml[]
  /** The text directly inside it. */
  text: string
}

const DEEPEST = 400

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1)
}

function simplify(element: XmlElement, depth: number): Xml {
  if (depth > DEEPEST) throw new RangeError('The elements nest too deeply.')
  const attributes: Record<string, string> = {}
  for (const name in element.attributes) attributes[localName(name)] = element.attributes[name]!
  const children: Xml[] = []
  let text = ''
  for (const node of element.children) {
    if (node instanceof XmlElement) children.push(simplify(node, depth + 1))
    else if (node instanceof XmlText) text += node.text
  }
  const name = localName(element.name)
  if (name !== 'AlternateContent') return { name, attributes, children, text }
  // Each child is the same content for another reader, and the last is the plainest.
  return { name, attributes, children: children.findLast((form) => form.children.length > 0)?.children ?? [], text }
}

/** Throws if the bytes are not well-formed XML. Entities that a file defines are never expanded. */
export function readXml(bytes: Uint8Array): Xml {
  const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  checkTagCount(text)
  checkParagraphCount(text)
  return simplify(parseXml(text).root!, 0)
}

/** The first child with each name in turn. */
export function child(parent: Xml | undefined, ...names: string[]): Xml | undefined {
  for (const name of names) parent = parent?.children.find((element) => element.name === name)
  return parent
}

export function childrenNamed(parent: Xml | undefined, name: string): Xml[] {
  return parent?.children.filter((element) => element.name === name) ?? []
}

/** The elements with this name at any depth. It does not look inside those, nor inside any named `except`. */
export function descendants(parent: Xml | undefined, name: string, except?: string, found: Xml[] = []): Xml[] {
  for (const element of parent?.children ?? []) {
    if (element.name === name) found.push(element)
    else if (element.name !== except) descendants(element, name, except, found)
  }
  return found
}

/** The `val` of a property. */
export function valueOf(parent: Xml | undefined, ...names: string[]): string | undefined {
  return child(parent, ...names)?.attributes.val
}

export function wholeNumber(text: string | undefined): number | undefined {
  return /^\d{1,9}$/.test(text ?? '') ? Number(text) : undefined
}

/** Whether a property is switched on; undefined if it is absent. */
export function isOn(property: Xml | undefined): boolean | undefined {
  return property && !/^(0|false|off|none)$/.test(property.attributes.val ?? '')
}

export function textIn(element: Xml | undefined): string {
  return descendants(element, 't')
    .map(({ text }) => text)
    .join('')
}
