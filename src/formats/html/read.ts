import { isSafeLink } from '../../model/address.ts'
import { NO_MARKS, patchMarks, type Marks } from '../../model/inline.ts'
import type { ImageFile, Imported } from '../../model/manuscript.ts'
import { fromDataUri } from '../data-uri.ts'
import { keepImage } from '../images.ts'
import { linkToHeadings } from '../links.ts'
import { Losses } from '../losses.ts'
import {
  attributeOf,
  BLOCK_TAGS,
  EMBED_TAGS,
  findTags,
  has,
  isElement,
  matchClass,
  parseHtml,
  SILENT_TAGS,
  textIn,
  type Element,
} from './dom.ts'
import { Flow, type Context } from './flow.ts'
import { Notes } from './notes.ts'
import { BLOCK_RULES } from './read-blocks.ts'
import { INLINE_RULES } from './read-inline.ts'
import { LIST_RULES } from './read-lists.ts'
import { readTable } from './read-table.ts'
import type { Reading } from './reading.ts'
import { keepsSpace, marksInside, StyleSheet, usesCodeFont, type Style } from './styles.ts'

const RULES = [...INLINE_RULES, ...BLOCK_RULES, ...LIST_RULES, readTable]

/** Reads a web page or the HTML on a clipboard. Nothing is fetched and nothing is run. */
export async function readHtml(html: string): Promise<Imported> {
  const root = parseHtml(html.replace(/^\uFEFF/, ''))
  const images = new Map<string, ImageFile>()
  const reading: Reading = {
    flow: new Flow(),
    losses: new Losses(),
    sheet: new StyleSheet(root),
    notes: new Notes(root),
    embedded: new Map(),
    places: new Map(),
    read: (element, context) => readElement(element, context, reading),
    readChildren({ childNodes }, context) {
      for (const node of childNodes) {
        if (isElement(node)) readElement(node, context, reading)
        else if (node.nodeName === '#text') reading.flow.text(textIn(node), context)
      }
    },
  }
  for (const image of findTags(root, 'img')) {
    const address = attributeOf(image, 'src')?.trim() ?? ''
    if (!/^data:/i.test(address) || reading.embedded.has(address) || has(image, 'aria-roledescription')) continue
    reading.embedded.set(address, (await keepImage(fromDataUri(address), images, reading.losses))?.src)
  }
  if (/<!-- notionvc: /.test(html)) keepLineEnds(root)

  reading.readChildren(root, { frames: [], marks: NO_MARKS })
  const { blocks } = reading.flow.settle()
  linkToHeadings(blocks, reading.places, (link) => link)
  return { blocks, images, losses: reading.losses.list() }
}

/** Notion writes a line break as a bare line end, which HTML would read as a space. */
function keepLineEnds(root: Element): void {
  for (const element of findTags(root, 'p')) element.attrs.push({ name: 'style', value: 'white-space:pre-wrap' })
}

/** Whether the element is no part of the text. Tells the writer where something of theirs may be in it. */
function isLeftOut(element: Element, style: Style, { notes, losses }: Reading): boolean {
  const { tagName } = element
  if (SILENT_TAGS.has(tagName) || style['mso-list'] === 'ignore' || notes.isFurniture(element)) return true

  if (matchClass(element, /^(markdown-alert-title|EOP|MsoCommentReference|headerlink)$/)) return true
  if (style['mso-element'] === 'comment-list') {
    losses.add('Comments from Word were left out; import the .docx file to keep them')
    return true
  }
  if (EMBED_TAGS.has(tagName)) {
    const isIcon = tagName === 'svg' && attributeOf(element, 'aria-hidden') === 'true'
    if (!isIcon) losses.add('A video, drawing or other embedded object was left out')
    return true
  }
  const isHidden = has(element, 'hidden') || (style.display === 'none' && tagName !== 'hr')
  if (isHidden && textIn(element).trim()) losses.add('Hidden text was left out')
  return isHidden
}

function withLink(element: Element, marks: Marks, { losses }: Reading): Marks {
  const href = element.tagName === 'a' ? attributeOf(element, 'href') : undefined
  if (href === undefined) return marks
  if (!isSafeLink(href)) {
    losses.add('A link that is not a web, mail or telephone address became plain text')
    return marks
  }
  const title = attributeOf(element, 'title')
  return patchMarks(marks, { link: title ? { href, title } : { href }, underline: null })
}

function readElement(element: Element, outer: Context, reading: Reading): void {
  const style = reading.sheet.styleOf(element)
  if (isLeftOut(element, style, reading)) return
  const isBlock = BLOCK_TAGS.has(element.tagName)
  const context: Context = {
    ...outer,
    marks: marksInside(element, style, withLink(element, outer.marks, reading)),
    keepsSpace: keepsSpace(style) ?? outer.keepsSpace,
    codeFont: element.tagName === 'body' ? false : (usesCodeFont(element, style) ?? outer.codeFont),
    exact: outer.exact || has(element, 'data-exact'),
  }
  if (RULES.some((rule) => rule(element, context, reading, style))) return
  if (isBlock) reading.flow.endLine()
  reading.readChildren(element, context)
  if (isBlock) reading.flow.endLine()
}
