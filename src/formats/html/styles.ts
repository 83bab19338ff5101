import { patchMarks, type MarkPatch, type Marks } from '../../model/inline.ts'
import { isMonospace } from '../monospace.ts'
import { attributeOf, BLOCK_TAGS, classesOf, findTags, textIn, type Element } from './dom.ts'

/** CSS declarations, in lower case. */
export type Style = Readonly<Record<string, string | undefined>>

const USED =
  /^(font(-weight|-style|-family)?|text-(decoration(-line)?|align)|vertical-align|background(-color)?|white-space(-collapse)?|display|(page-)?break-(before|after)|list-style-type|mso-(list|highlight|element|level-number-format))$/

function parseStyle(declarations: string): Style {
  const style: Record<string, string> = {}
  for (const declaration of declarations.toLowerCase().split(';')) {
    const [name = '', value = ''] = declaration.split(':', 2).map((part) => part.replace('!important', '').trim())
    if (USED.test(name)) style[name] = value
  }
  return style
}

/** The page's rules that name one class, which is how Excel, Pages and Google Docs files carry their marks. */
export class StyleSheet {
  readonly #rules = new Map<string, Style>()

  constructor(root: Element) {
    const css = findTags(root, 'style')
      .map(textIn)
      .join('\n')
      .replace(/\/\*[^]*?(\*\/|$)|<!--|-->/g, '')
    let [depth, selectors, last] = [0, '', '']
    for (const token of css.split(/([{}])/)) {
      if (token === '{' && depth++ === 0) selectors = last.slice(last.lastIndexOf(';') + 1)
      if (token === '}' && depth > 0 && --depth === 0) this.#add(selectors, parseStyle(last))
      last = token
    }
  }

  /** What a class hides is often shown by a script, so only an element's own `display` counts. */
  #add(selectors: string, { display, ...style }: Style): void {
    for (const selector of selectors.split(',').map((part) => part.trim())) {
      this.#rules.set(selector, { ...this.#rules.get(selector), ...style })
    }
  }

  rule(selector: string): Style | undefined {
    return this.#rules.get(selector)
  }

  styleOf(element: Element): Style {
    const style = {}
    for (const name of classesOf(element)) {
      Object.assign(style, this.rule(`.${name}`), this.rule(`${element.tagName}.${name}`))
    }
    const own = attributeOf(element, 'style')
    return own ? Object.assign(style, parseStyle(own)) : style
  }
}

/** Whether the style keeps spaces and line ends; undefined if it does not say. */
export function keepsSpace(style: Style): boolean | undefined {
  const value = style['white-space-collapse'] ?? style['white-space']
  return value === undefined || value === 'inherit' ? undefined : /^(pre|break-spaces)/.test(value)
}

/** Whether the element's font is one for code; undefined if it names none. */
export function usesCodeFont(element: Element, style: Style): boolean | undefined {
  const font = style['font-family'] ?? style.font ?? attributeOf(element, 'face')
  return font === undefined || font === 'inherit' ? undefined : isMonospace(font)
}

/** A marker pen is bright and coloured. White, grey and dark backgrounds are the page's own. */
function isMarkerColour(colour: string): boolean {
  if (/^(yellow|lime|aqua|cyan|fuchsia|magenta)$/.test(colour)) return true
  const hex = /^#([\da-f]{3}|[\da-f]{6})$/.exec(colour)?.[1]
  const channels = hex
    ? hex.match(hex.length === 3 ? /./g : /../g)!.map((digits) => parseInt(digits.padEnd(2, digits), 16))
    : /^rgb\((\d+), ?(\d+), ?(\d+)\)$/.exec(colour)?.slice(1).map(Number)
  return channels !== undefined && Math.max(...channels) >= 230 && Math.max(...channels) - Math.min(...channels) >= 45
}

const TAG_MARKS = new Map<string, keyof Marks>(
  Object.entries({
    bold: 'b strong',
    italic: 'i em cite dfn var',
    strike: 's strike del',
    underline: 'u ins',
    highlight: 'mark',
    sub: 'sub',
    sup: 'sup',
    code: 'code kbd samp tt',
  }).flatMap(([mark, tags]) => tags.split(' ').map((tag) => [tag, mark as keyof Marks] as const)),
)

/** The marks inside an element, from those around it, its tag and its style. */
export function marksInside(element: Element, style: Style, outer: Marks): Marks {
  const { tagName } = element
  const patch: MarkPatch = {}
  const mark = TAG_MARKS.get(tagName)
  if (mark) Object.assign(patch, { [mark]: true })

  const weight = style['font-weight'] ?? style.font?.match(/\bbold\b/)?.[0]
  if (weight && weight !== 'inherit') patch.bold = weight.startsWith('bold') || Number(weight) >= 600 || null
  const slant = style['font-style'] ?? style.font?.match(/\bitalic\b/)?.[0]
  if (slant && slant !== 'inherit') patch.italic = /italic|oblique/.test(slant) || null
  const lines = `${style['text-decoration']} ${style['text-decoration-line']}`
  if (lines.includes('line-through')) patch.strike = true
  if (lines.includes('underline')) patch.underline = true
  if (!BLOCK_TAGS.has(tagName)) {
    if (style['vertical-align'] === 'super') patch.sup = true
    if (style['vertical-align'] === 'sub') patch.sub = true
    const background = style['background-color'] ?? style.background ?? ''
    if (style['mso-highlight'] || (mark !== 'code' && isMarkerColour(background))) patch.highlight = true
  }
  if (outer.link && tagName !== 'ins') delete patch.underline
  return Object.keys(patch).length > 0 ? patchMarks(outer, patch) : outer
}
