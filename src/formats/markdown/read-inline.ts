import type { Token } from 'markdown-it'
import { appendRun, ATOM, NO_MARKS, type Image, type Link, type Marks, type Run } from '../../model/inline.ts'
import { ADDRESS_HINT, linkAddresses } from './autolinks.ts'
import { markdown } from './dialect.ts'
import { destination } from './escape.ts'
import { isLineBreak, MARK_OF_TAG, pairTags, sizedImageOfTag } from './html-tags.ts'
import { DEEPEST_EMPHASIS, DEPTHS, type TagMark } from './marks.ts'
import type { Scope } from './scope.ts'
import { readSimple } from './simple.ts'

function altText(tokens: readonly Token[]): string {
  return tokens
    .map((token) => (token.children ? altText(token.children) : token.tag === 'br' ? ' ' : token.content))
    .join('')
}

function titleAndLabel(token: Token, hasLabels: boolean): { title?: string; label?: string } {
  const [title, label] = [token.attrGet('title'), hasLabels && token.meta?.label]
  return { ...(title ? { title: String(title) } : {}), ...(label ? { label: String(label) } : {}) }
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

/** With `hasLabels`, links and images by reference keep the label of their definition. */
export function runsOf(tokens: readonly Token[], hasLabels = false): Run[] {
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
      else if (token.nesting > 0)
        links.push({ href: String(token.attrGet('href')), ...titleAndLabel(token, hasLabels) })
      else {
        const { href, title } = links.pop()!
        // A link without text has no character to carry its mark, so it stays as source.
        const isEmpty = tokens[index - 1]!.type === 'link_open'
        if (isEmpty) appendRun(runs, `[]${destination(href, title)}`, { ...marksOf(depths, links.at(-1)), html: true })
      }
      marks = marksOf(depths, links.at(-1))
    } else if (type === 'softbreak') {
      // The paragraph lies inside a `<pre>`, where a line end shows, so this one goes with the tag.
      const endsPre = tokens[index + 1]?.type === 'html_inline' && /^<\/pre>$/i.test(tokens[index + 1]!.content)
      if (endsPre) appendRun(runs, '\n', { ...marks, html: true })
      else if (!isLineBreak(tokens[index - 1]?.content ?? '')) appendRun(runs, ' ', marks)
    } else if (type === 'hardbreak') appendRun(runs, '\n', marks)
    else if (type === 'code_inline') appendRun(runs, content, { ...marks, code: true })
    else if (type === 'math') appendRun(runs, content, { ...marks, math: true })
    else if (type === 'footnote') appendRun(runs, ATOM, { ...marks, footnote: content })
    else if (type === 'image') {
      const image = {
        src: String(token.attrGet('src')),
        alt: altText(token.children!),
        ...titleAndLabel(token, hasLabels),
      }
      appendRun(runs, ATOM, { ...marks, image })
    } else if (type === 'html_inline' || type === 'image_tag') {
      const image = (token.meta?.image as Image | undefined) ?? sizedImageOfTag(content)
      if (image) appendRun(runs, ATOM, { ...marks, image })
      else if (isLineBreak(content)) appendRun(runs, '\n', marks)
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
  return runsOf(tokens, !scope.isFragment)
}

/** The text and marks of inline Markdown whose line ends are `\n`. */
export function readInline(source: string, scope: Scope): Run[] {
  const simple = readSimple(source)
  if (simple && !ADDRESS_HINT.test(source)) return simple
  const runs = simple ?? readTokens(source, scope)
  return runs.some(({ text }) => ADDRESS_HINT.test(text)) ? linkAddresses(runs) : runs
}
