/**
 * An HTML block that holds words, such as `<p align="center">Fast</p>`, is a paragraph: its words are text, and its
 * tags are source within that text. Markdown means nothing in it, so its marks are written as tags too.
 */
import MarkdownIt, { type Token } from 'markdown-it'
import type { BlockContent } from '../../model/block.ts'
import { plain, type Run } from '../../model/inline.ts'
import { attributesOf, imageOfTag, isLineBreak, pairTags } from './html-tags.ts'
import { runsOf } from './read-inline.ts'
import { settle } from './settle.ts'
import { spellInline } from './spell-inline.ts'
import type { Style } from './style.ts'

let tokeniser: InstanceType<typeof MarkdownIt> | undefined
const html = (): InstanceType<typeof MarkdownIt> =>
  (tokeniser ??= new MarkdownIt('zero', { html: true }).enable(['html_block', 'html_inline', 'entity']))

/** What follows one of these is not for reading, or keeps its white space. */
const NOT_PROSE = /<(?:\?|![[a-z]|(?:script|style|pre|textarea|svg|math|iframe|template|title)\b)/i
const BROKEN_TAG = /<[a-z/!]/i
const LINK = /^<a((?:\s+(?:href|title)=(?:"[^"]*"|'[^']*'))+)\s*>$/i
const LINE_END = /(?<![ \t])[ \t]*\n[ \t\n]*/g

const isTag = (token: Token | undefined, tag: string): boolean =>
  token?.type === 'html_inline' && token.content.toLowerCase() === tag

/** Markdown has its own forms for links, code and images, so only here are their tags read as marks. */
function readMarkTags(tokens: Token[]): void {
  let [link, code] = [-1, -1]
  tokens.forEach((token, index) => {
    if (token.type !== 'html_inline') return
    const image = imageOfTag(token.content)
    if (image) Object.assign(token, { type: 'image_tag', meta: { image } })
    else if (LINK.test(token.content)) link = index
    else if (isTag(token, '</a>') && link >= 0 && link < index - 1) {
      const attrs = Object.entries({ href: '', ...attributesOf(tokens[link]!.content) })
      Object.assign(tokens[link]!, { type: 'link_open', nesting: 1, attrs })
      Object.assign(token, { type: 'link_close', nesting: -1 })
      link = -1
    } else if (isTag(token, '</code>') && code >= 0 && code < index - 1) {
      for (const text of tokens.slice(code + 1, index)) {
        Object.assign(text, { type: 'code_inline', content: text.content.replace(LINE_END, ' ') })
      }
      for (const tag of [tokens[code]!, token]) Object.assign(tag, { type: 'text', content: '' })
    }
    code = isTag(token, '<code>') ? index : -1
  })
  pairTags(tokens)
}

/** A line end beside a tag goes with the tag, so that the block keeps its lines. Any other is a space. */
function placeLineEnds(tokens: readonly Token[]): void {
  const isSource = (token: Token | undefined): boolean => token?.type === 'html_inline' && !isLineBreak(token.content)
  tokens.forEach((token, index) => {
    if (token.type !== 'text') return
    const [before, after] = [tokens[index - 1], tokens[index + 1]]
    let text = token.content.replace(LINE_END, '\n')
    if (text.startsWith('\n') && before?.type === 'html_inline') {
      if (isSource(before)) before.content += '\n'
      text = text.slice(1)
    }
    if (text.endsWith('\n') && isSource(after)) [text, after!.content] = [text.slice(0, -1), `\n${after!.content}`]
    token.content = text.replaceAll('\n', ' ')
  })
}

/** The text of an HTML block; undefined if it has no words or images, or is not made of whole tags. */
export function readHtmlProse(source: string): Run[] | undefined {
  if (NOT_PROSE.test(source)) return undefined
  const tokens: Token[] = []
  html().inline.parse(source, html(), {}, tokens)
  if (tokens.some(({ type, content }) => type === 'text' && BROKEN_TAG.test(content))) return undefined
  // The first tag is what makes this an HTML block, so it stays source.
  readMarkTags(tokens.slice(1))
  placeLineEnds(tokens)
  const runs = runsOf(tokens)
  return runs[0]?.marks.html && runs.some(({ text, marks }) => !marks.html && text.trim()) ? runs : undefined
}

/** Whether Markdown takes the paragraph for an HTML block. After a to-do's box it does not. */
export function isHtmlProse({ type, path, runs: [first] }: BlockContent): boolean {
  if (type !== 'paragraph' || !first?.marks.html || path.at(-1)?.checked !== undefined) return false
  return html().parse(`${first.text}x`, {})[0]?.type === 'html_block'
}

/** Undefined if the text holds maths or a footnote, for which HTML has no form. */
export function writeHtmlProse(runs: readonly Run[], style: Style): string | undefined {
  if (runs.some(({ marks }) => marks.math || marks.footnote !== undefined)) return undefined
  // Marks stay within the tags at either end.
  const inside = runs.flatMap((run, index) =>
    run.marks.html && (index === 0 || index === runs.length - 1) ? plain(run.text, { html: true }) : run,
  )
  return spellInline(settle(inside), 'line', style, { specials: '', tags: true, html: true })
    .replace(/\n\s*\n/g, '\n')
    .trimEnd()
}
