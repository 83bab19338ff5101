import { sameValue, type Image, type Link, type Marks, type Run } from '../../model/inline.ts'
import type { BareLink } from './autolinks.ts'
import { markdown } from './dialect.ts'
import { destination, entity, escapeLineStart, escapeText, fenceFor, protectEdges, SPECIALS } from './escape.ts'
import { DEPTHS, TAGS, type TagMark } from './marks.ts'
import type { Style } from './style.ts'

/** Where text stands: in a paragraph, on one line (a heading or a cell), or amid other text. */
export type Setting = 'paragraph' | 'line' | 'amid'

/** One way to write the same runs. */
export interface Spelling {
  /** The special characters to escape. */
  specials: string
  /** Bare addresses and maths take their bracketed forms. */
  explicit?: boolean
  /** Emphasis is written as HTML tags. */
  tags?: boolean
  /** HTML and maths are written as text. */
  literal?: boolean
  /** The text is in an HTML block, where only tags and entities are syntax. */
  html?: boolean
}

/** A mark that wraps a stretch of runs. `depth` tells emphasis from the same emphasis within it. */
type Wrapper = { mark: TagMark; depth: number } | { mark: 'link'; link: Link }

interface Span {
  wrapper: Wrapper
  /** The index of the first run after it, and those of the parts that hold its two delimiters. */
  end: number
  open: number
  close: number
}

/** Stands for a line end within inline HTML until the other lines have been escaped. No document holds it. */
const HTML_LINE = '\0'

function wrappersOf(marks: Marks, { explicit, html }: Spelling): Wrapper[] {
  const link: BareLink | undefined = marks.link
  const wrappers: Wrapper[] = link && (explicit || html || !link.bare) ? [{ mark: 'link', link }] : []
  for (const mark of Object.keys(TAGS) as TagMark[]) {
    const deepest = marks[mark] ? ((DEPTHS[mark] && marks[DEPTHS[mark]]) ?? 1) : 0
    for (let depth = 1; depth <= deepest; depth++) wrappers.push({ mark, depth })
  }
  return wrappers
}

function codeSpan(code: string): string {
  const fence = fenceFor(code, '`', 1)
  const pad = /^`|`$/.test(code) || (code.startsWith(' ') && code.endsWith(' ') && /[^ ]/.test(code)) ? ' ' : ''
  return fence + pad + code + pad + fence
}

function tag(name: string, attributes: Record<string, string | number | undefined>): string {
  const quoted = (value: string): string => `"${markdown.utils.escapeHtml(value).replace(/[\r\n]/g, entity)}"`
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined)
  return `<${name}${given.map(([key, value]) => ` ${key}=${quoted(String(value))}`).join('')}>`
}

function imageText({ src, alt, title, width }: Image, asTag = false): string {
  if (asTag || width !== undefined) return tag('img', { src, alt, title: title || undefined, width })
  const specials = /[\\`*[\]<&$]|~~|\b_|_\b/.test(alt) ? SPECIALS : ''
  return `![${escapeText(alt, specials).replaceAll(']', '\\]')}]${destination(src, title)}`
}

function inHtml({ text, marks }: Run): string {
  if (marks.image) return imageText(marks.image, true)
  if (marks.html) return text
  const escaped = markdown.utils.escapeHtml(text).replaceAll('&quot;', '"').replaceAll('\r', entity)
  return marks.code ? `<code>${escaped}</code>` : escaped.replaceAll('\n', '<br>')
}

/** What goes before and after the text that a mark wraps. */
function endsOf(wrapper: Wrapper, { html }: Spelling): [string, string] {
  if (wrapper.mark !== 'link') return [`<${TAGS[wrapper.mark]}>`, `</${TAGS[wrapper.mark]}>`]
  const { href, title } = wrapper.link
  return html ? [tag('a', { href, title }), '</a>'] : ['[', `]${destination(href, title)}`]
}

function isAutolink({ href, title }: Link, text: string): boolean {
  if (title) return false
  if (href === text) return /^[a-z][a-z\d+.-]{1,31}:[^\s<>]*$/i.test(text)
  return href === `mailto:${text}` && /^[\w.+-]+@[a-z\d]+([.-][a-z\d]+)*$/i.test(text)
}

const isSpace = (character: string): boolean => character === '' || /\s/.test(character)
const isPunctuation = (character: string): boolean => /[\p{P}\p{S}]/u.test(character)

/** Whether a delimiter between these characters faces the `inner` one, by CommonMark's flanking rule. */
function faces(inner: string, outer: string): boolean {
  return !isSpace(inner) && (!isPunctuation(inner) || isSpace(outer) || isPunctuation(outer))
}

/** Builds the Markdown as parts, so that delimiters can be chosen once their neighbours are known. */
class InlineSpeller {
  private parts: string[] = []
  private stack: Span[] = []
  private emphases: Span[] = []
  private wrappers: Wrapper[][]

  constructor(
    private runs: readonly Run[],
    private setting: Setting,
    private style: Style,
    private spelling: Spelling,
  ) {
    this.wrappers = runs.map(({ marks }) => wrappersOf(marks, spelling))
  }

  spell(): string {
    this.runs.forEach((run, index) => {
      this.openAt(index)
      const top = this.stack.at(-1)
      const isWholeLink = top?.open === this.parts.length - 1 && top.end === index + 1 && top.wrapper.mark === 'link'
      if (isWholeLink && !this.spelling.tags && !run.marks.code && isAutolink(run.marks.link!, run.text)) {
        this.parts[this.stack.pop()!.open] = `<${run.text}>`
      } else this.parts.push(this.spelling.html ? inHtml(run) : this.content(run, index))
      this.closeFrom(this.stack.findIndex(({ end }) => end === index + 1))
    })
    if (!this.spelling.tags) for (const span of this.emphases) this.useDelimiters(span)
    return this.parts.join('')
  }

  private missingAt(index: number): Span[] {
    return this.wrappers[index]!.filter((wrapper) => !this.stack.some((span) => sameValue(span.wrapper, wrapper))).map(
      (wrapper) => {
        let end = index + 1
        while (this.wrappers[end]?.some((other) => sameValue(other, wrapper))) end++
        return { wrapper, end, open: 0, close: 0 }
      },
    )
  }

  /** Opens the longest marks first. A link is never cut in two: what would end inside it is closed before it. */
  private openAt(index: number): void {
    let spans = this.missingAt(index)
    const link = spans.find(({ wrapper }) => wrapper.mark === 'link')
    if (link && this.closeFrom(this.stack.findIndex(({ end }) => end < link.end))) spans = this.missingAt(index)
    for (const span of spans.sort((a, b) => b.end - a.end)) {
      const [opening] = endsOf(span.wrapper, this.spelling)
      if (opening === '[') this.escapeFinalBang()
      span.open = this.parts.push(opening) - 1
      this.stack.push(span)
    }
  }

  private closeFrom(depth: number): boolean {
    if (depth < 0) return false
    for (const span of this.stack.splice(depth).reverse()) {
      const { wrapper } = span
      span.close = this.parts.push(endsOf(wrapper, this.spelling)[1]) - 1
      if (wrapper.mark !== 'link' && wrapper.depth === 1) this.emphases.push(span)
    }
    return true
  }

  /** `!` before `[` would make an image. */
  private escapeFinalBang(): void {
    if (this.parts.at(-1)?.endsWith('!')) this.parts.push(`${this.parts.pop()!.slice(0, -1)}\\!`)
  }

  private content({ text, marks }: Run, index: number): string {
    const { specials, explicit, literal } = this.spelling
    if (marks.image) return imageText(marks.image)
    if (marks.footnote !== undefined) return `[^${marks.footnote}]`
    if (marks.code) return codeSpan(text)
    if (marks.math && !literal) return explicit ? `$\`${text}\`$` : `$${text}$`
    if (marks.html && !literal) return text.replaceAll('\n', this.setting === 'line' ? ' ' : HTML_LINE)

    let escaped = escapeText(text, specials)
    if (specials.includes('[') && marks.link) escaped = escaped.replaceAll(']', '\\]')
    if (this.parts.at(-1) === '[') escaped = escaped.replace(/^\^/, '\\^')
    const lines = escaped.split('\n')
    const startsLine = this.parts.length === 0 || this.parts.at(-1)!.endsWith('\n')
    let result = ''
    lines.forEach((line, number) => {
      if (number > 0) {
        const isFinal = index === this.runs.length - 1 && number === lines.length - 1 && !line
        const sign = isSpace(lines[number - 1]!.slice(-1)) ? '\\' : this.style.lineBreak
        result += this.setting === 'line' || isFinal ? '<br>' : `${sign}\n`
      }
      const opensHtml = this.setting === 'paragraph' && (number > 0 || startsLine) && /^<[a-z/!?]/i.test(line)
      result += opensHtml ? `\\${line}` : line
    })
    return result
  }

  private characterAt(part: number, step: 1 | -1): string {
    const text = this.parts[part + step] ?? ''
    return (step > 0 ? [...text.slice(0, 2)][0] : [...text.slice(-2)].at(-1)) ?? ''
  }

  /** Swaps the tags of emphasis for `*`, `_` or `~~` where those will be read as such. */
  private useDelimiters({ wrapper: { mark }, open, close }: Span): void {
    let delimiter = mark === 'strike' ? '~~' : mark === 'bold' || mark === 'italic' ? this.style[mark] : undefined
    if (!delimiter) return
    const [before, after] = [this.characterAt(open, -1), this.characterAt(close, 1)]
    if (!faces(this.characterAt(open, 1), before) || !faces(this.characterAt(close, -1), after)) return
    if (/[\p{L}\p{N}]/u.test(before + after)) delimiter = delimiter.replaceAll('_', '*')
    this.parts[open] = this.parts[close] = delimiter
  }
}

/** Writes settled runs in the given spelling, whether or not they will be read back the same. */
export function spellInline(runs: readonly Run[], setting: Setting, style: Style, spelling: Spelling): string {
  const text = new InlineSpeller(runs, setting, style, spelling).spell()
  if (spelling.html) return text
  if (setting === 'line') return protectEdges(text)
  return (
    text
      .split('\n')
      .map((line, index, lines) => {
        if (index > 0 || setting === 'paragraph') line = line.replace(/^[ \t]/, entity)
        if (setting !== 'paragraph') return line
        return escapeLineStart(index === lines.length - 1 ? line.replace(/[ \t]$/, entity) : line, index)
      })
      .join('\n')
      // Indentation keeps a further line of a tag or a comment from opening a block.
      .replace(new RegExp(`${HTML_LINE}(?=(\\p{L}?))`, 'gu'), (_, letter) => (letter ? '\n' : '\n    '))
  )
}
