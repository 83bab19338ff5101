import type { Token } from 'markdown-it'
import { appendRun, ATOM, NO_MARKS, type Image, type Link, type Marks, type Run } from '../../model/inline.ts'
import { ADDRESS_HINT, linkAddresses } from './autolinks.ts'
import { markdown } from './dialect.ts'
import { destination } from './escape.ts'
import { DEEPEST_EMPHASIS, DEPTHS, TAGS, type TagMark } from './marks.ts'
import type { Scope } from './scope.ts'
import { readSimple } from './simple.ts'

const LINE_BREAK = /^<br\s*\/?>$/i
const MARK_OF_TAG = new Map(Object.entries(TAGS).map(([mark, tag]) => [tag as string, mark as TagMark]))
MARK_OF_TAG.set('u', 'underline')

const IMAGE_TAG = /^<img((?:\s+(?:src|alt|title|width|height)=(?:"[^"]*"|'[^']*'|[^\s"'<>]+)){2,5})\s*\/?>$/i
const ATTRIBUTE = /(\w+)=(?:"([^"]*)"|'([^']*)'|(\S+))/g

/** The image that an `<img>` with a width in pixels stands for. Any other tag stays HTML. */
function imageOfTag(tag: string): Image | undefined {
  const attributes: Record<string, string> = {}
  for (const [, name, ...values] of IMAGE_TAG.exec(tag)?.[1]!.matchAll(ATTRIBUTE) ?? []) {
    attributes[name!.toLowerCase()] = markdown.utils.unescapeAll(values.join('').replaceAll('\\', '\\\\'))
  }
  const { src, alt = '', title, width = '' } = attributes
  if (src === undefined || !/^\d+(\.\d+)?(px)?$/.test(width)) return undefined
  return { src, alt, ...(title && { title }), width: parseFloat(width) }
}

/** Whether this HTML is one tag that running text can hold. */
export function isInlineTag(html: string): boolean {
  return LINE_BREAK.test(html) || imageOfTag(html) !== undefined
}

/** Turns each matched pair such as `<mark>`…`</mark>` into tokens like those of emphasis. */
function pairTags(tokens: Token[]): void {
  const open: Record<string, Token[]> = {}
  for (const token of tokens) {
    const [, closing, tag] = (token.type === 'html_inline' && /^<(\/?)(\w+)>$/.exec(token.content.toLowerCase())) || []
    if (!tag || !MARK_OF_TAG.has(tag)) continue
    const waiting = (open[tag] ??= [])
    if (!closing) waiting.push(token)
    else if (waiting.length > 0) {
      Object.assign(waiting.pop()!, { type: 'tag_open', tag, nesting: 1 })
      Object.assign(token, { type: 'tag_close', tag, nesting: -1 })
    }
  }
}

function altText(tokens: readonly Token[]): string {
  return tokens
    .map((token) => (token.children ? altText(token.children) : token.tag === 'br' ? ' ' : token.content))
    .join('')
}

function titleOf(token: Token): { title?: string } {
  const title = token.attrGet('title')
  return title ? { title: String(title) } : {}
}

function marksOf(depths: Partial<Record<TagMark, number>>, link: Link | undefined): Marks {
  let marks: Marks | undefined = link && { link }
  for (const key in depths) {
    const mark = key as TagMark
    const depth = depths[mark]!
    if (depth === 0) continue
    marks ??= {}
    marks[mark] = true
    if (depth > 1 && DEPTHS[mark]) marks[DEPTHS[mark]] = Math.min(depth, DEEPEST_EMPHASIS)
  }
  return marks ?? NO_MARKS
}

function runsOf(tokens: readonly Token[]): Run[] {
  const runs: Run[] = []
  const depths: Partial<Record<TagMark, number>> = {}
  const links: Link[] = []
  let marks = NO_MARKS
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index]!
    const { type, content } = token
    if (type === 'text') {
      if (content) appendRun(runs, content, marks)
    } else if (token.nesting !== 0) {
      const mark = MARK_OF_TAG.get(token.tag)
      if (mark) depths[mark] = (depths[mark] ?? 0) + token.nesting
      else if (token.nesting > 0) links.push({ href: String(token.attrGet('href')), ...titleOf(token) })
      else {
        const { href, title } = links.pop()!
        // A link without text has no character to carry its mark, so it stays as source.
        const isEmpty = tokens[index - 1]!.type === 'link_open'
        if (isEmpty) appendRun(runs, `[]${destination(href, title)}`, { ...marksOf(depths, links.at(-1)), html: true })
      }
      marks = marksOf(depths, links.at(-1))
    } else if (type === 'softbreak') {
      if (!LINE_BREAK.test(tokens[index - 1]?.content ?? '')) appendRun(runs, ' ', marks)
    } else if (type === 'hardbreak') appendRun(runs, '\n', marks)
    else if (type === 'code_inline') appendRun(runs, content, { ...marks, code: true })
    else if (type === 'math') appendRun(runs, content, { ...marks, math: true })
    else if (type === 'footnote') appendRun(runs, ATOM, { ...marks, footnote: content })
    else if (type === 'image') {
      const image = { src: String(token.attrGet('src')), alt: altText(token.children!), ...titleOf(token) }
      appendRun(runs, ATOM, { ...marks, image })
    } else if (type === 'html_inline') {
      const image = imageOfTag(content)
      if (image) appendRun(runs, ATOM, { ...marks, image })
      else if (LINE_BREAK.test(content)) appendRun(runs, '\n', marks)
      else appendRun(runs, content.replace(/\n[ \t]+/g, '\n'), { ...marks, html: true })
    } else appendRun(runs, content === '\n' ? ' ' : content, marks)
  }
  return runs
}

/** Reads any inline Markdown through markdown-it. */
export function readTokens(source: string, scope: Scope): Run[] {
  const tokens: Token[] = []
  markdown.inline.parse(source, markdown, scope, tokens)
  if (source.includes('</')) pairTags(tokens)
  return runsOf(tokens)
}

/** The text and marks of inline Markdown whose line ends are `\n`. */
export function readInline(source: string, scope: Scope): Run[] {
  const simple = readSimple(source)
  if (simple && !ADDRESS_HINT.test(source)) return simple
  const runs = simple ?? readTokens(source, scope)
  return runs.some(({ text }) => ADDRESS_HINT.test(text)) ? linkAddresses(runs) : runs
}
