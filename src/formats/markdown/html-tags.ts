/** The HTML tags that stand for something that Stet has. */
import type { Token } from 'markdown-it'
import type { Image } from '../../model/inline.ts'
import { markdown } from './dialect.ts'
import { TAGS, type TagMark } from './marks.ts'

export const MARK_OF_TAG = new Map(Object.entries(TAGS).map(([mark, tag]) => [tag as string, mark as TagMark]))
MARK_OF_TAG.set('u', 'underline')

const IMAGE_TAG = /^<img(?:\s+(?:src|alt|title|width|height)=(?:"[^"]*"|'[^']*'|[^\s"'<>]+)){1,5}\s*\/?>$/i
const ATTRIBUTE = /\s(\w+)=(?:"([^"]*)"|'([^']*)'|([^\s>]+))/g

export const isLineBreak = (tag: string): boolean => /^<br\s*\/?>$/i.test(tag)

export function attributesOf(tag: string): Record<string, string> {
  const attributes: Record<string, string> = {}
  for (const [, name, ...values] of tag.matchAll(ATTRIBUTE)) {
    attributes[name!.toLowerCase()] = markdown.utils.unescapeAll(values.join('').replaceAll('\\', '\\\\'))
  }
  return attributes
}

/** The image that an `<img>` stands for, if it has a width in pixels or no size. */
export function imageOfTag(tag: string): Image | undefined {
  const {
    src,
    alt = '',
    title,
    width,
    height,
  } = IMAGE_TAG.test(tag) ? attributesOf(tag) : ({} as Record<string, string>)
  if (src === undefined || (width === undefined ? height !== undefined : !/^\d+(\.\d+)?(px)?$/.test(width))) return
  return { src, alt, ...(title && { title }), ...(width && { width: parseFloat(width) }) }
}

/** Outside an HTML block, an `<img>` without a width stays source: written again, it would take Markdown's form. */
export function sizedImageOfTag(tag: string): Image | undefined {
  const image = imageOfTag(tag)
  return image?.width === undefined ? undefined : image
}

/** Turns each matched pair such as `<mark>`…`</mark>` into tokens like those of emphasis. */
export function pairTags(tokens: Token[]): void {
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
