import { CALLOUTS } from '../../model/block.ts'
import { concatRuns, patchMarks, plain, type Run } from '../../model/inline.ts'
import { cleanText, type Unplaced } from '../builder.ts'
import {
  attributeOf,
  BLOCK_TAGS,
  findTags,
  has,
  isElement,
  matchClass,
  numberOf,
  SILENT_TAGS,
  textIn,
  type Element,
} from './dom.ts'
import { captionOf } from './read-inline.ts'
import { readInto } from './read-lists.ts'
import type { Rule } from './reading.ts'
import { usesCodeFont } from './styles.ts'

/** The text of preformatted content, whose lines may be elements. A last line end makes no line. */
function sourceText(root: Element): string {
  const parts: string[] = []
  const endLine = (): void => {
    if (parts.at(-1)?.endsWith('\n') === false) parts.push('\n')
  }
  const visit = ({ childNodes }: Element): void => {
    for (const node of childNodes) {
      if (!isElement(node)) {
        if (textIn(node)) parts.push(textIn(node))
      } else if (node.tagName === 'br') {
        parts.push('\n')
      } else if (!SILENT_TAGS.has(node.tagName) && node.tagName !== 'button') {
        if (BLOCK_TAGS.has(node.tagName)) endLine()
        visit(node)
        if (BLOCK_TAGS.has(node.tagName)) endLine()
      }
    }
  }
  visit(root)
  return cleanText(parts.join(''))
}

function languageOf(pre: Element): string | undefined {
  const holders = [...findTags(pre, 'code').slice(0, 1), pre, pre.parentNode].filter(isElement)
  const names = holders.map((holder) => matchClass(holder, /^(?:language|lang|highlight-source)-(.+)$/))
  const pandoc = /^sourceCode (\S+)/.exec(attributeOf(pre, 'class') ?? '')?.[1]
  return attributeOf(pre, 'data-info') ?? names.find(Boolean) ?? pandoc
}

const readSource: Rule = (element, context, { flow }, style) => {
  const fromEditor = element.tagName === 'div' && style['white-space'] === 'pre' && usesCodeFont(element, style)
  if (element.tagName !== 'pre' && !fromEditor) return false
  const text = sourceText(element)
  const label = attributeOf(element, 'data-definition')
  if (label?.trim() && !/[[\]\\\n]/.test(label.replace(/\\./g, ''))) {
    flow.settle().add({ type: 'definition', label: label.trim(), runs: plain(text) }, context.frames)
    return true
  }
  const raw = attributeOf(element, 'data-raw')
  const content: Unplaced =
    raw === undefined
      ? { type: 'code', runs: plain((fromEditor ? text.replaceAll('\u00A0', ' ') : text).replace(/\n$/, '')) }
      : { type: 'raw', runs: plain(text) }
  const language = raw ?? languageOf(element)
  if (language) content.language = language
  flow.settle().add(content, context.frames)
  return true
}

const readDiagram: Rule = (element, context, { flow }) => {
  const source = attributeOf(element, 'data-mermaid')
  if (source === undefined) return false
  flow.settle().add({ type: 'code', language: 'mermaid', runs: plain(cleanText(source)) }, context.frames)
  return true
}

const readRule: Rule = (element, context, { flow }, style) => {
  if (element.tagName !== 'hr') return false
  const breaksPage = has(element, 'data-pagebreak') || style['page-break-before'] === 'always'
  flow.settle().add({ type: breaksPage ? 'pagebreak' : 'divider', runs: [] }, context.frames)
  return true
}

/** Bold or italic that covers a whole heading by CSS is the look of the heading, and no mark. */
function withoutHeadingLook(runs: readonly Run[]): Run[] {
  const [bold, italic] = (['bold', 'italic'] as const).map((name) => runs.every(({ marks }) => marks[name]))
  const patch = { ...(bold && { bold: null }), ...(italic && { italic: null }) }
  return concatRuns(runs.map(({ text, marks }) => ({ text, marks: patchMarks(marks, patch) })))
}

function headingLevel(element: Element): number | undefined {
  if (/^h[1-6]$/.test(element.tagName)) return Number(element.tagName[1])
  if (attributeOf(element, 'role') === 'heading') return Math.min(numberOf(element, 'aria-level') || 2, 6)
  return element.tagName === 'p' && matchClass(element, /^MsoTitle$/) ? 1 : undefined
}

const readHeading: Rule = (element, context, reading) => {
  const level = headingLevel(element)
  if (!level && element.tagName !== 'th') return false
  const first = reading.flow.settle().blocks.length
  reading.readChildren(element, { ...context, level })
  const { blocks } = reading.flow.settle()
  for (const named of level ? [element, ...findTags(element, 'a')] : []) {
    const name = attributeOf(named, 'id') ?? attributeOf(named, 'name')
    if (name && first < blocks.length) reading.places.set(name, first)
  }
  if (findTags(element, 'strong', 'em', 'b', 'i').length === 0) {
    for (const block of blocks.slice(first)) block.runs = withoutHeadingLook(block.runs)
  }
  return true
}

const readQuote: Rule = (element, context, reading) => {
  const name = attributeOf(element, 'data-callout') ?? matchClass(element, /^markdown-alert-(\w+)$/)
  const callout = CALLOUTS.find((known) => known === name)
  if (element.tagName !== 'blockquote' && !callout && !matchClass(element, /^Mso(Intense)?Quote$/)) return false
  readInto(
    [...context.frames, { container: { kind: 'quote', ...(callout && { callout }) } }],
    element,
    context,
    reading,
  )
  return true
}

const readFootnote: Rule = (element, context, reading) => {
  const label = reading.notes.definedBy(element)
  if (label === undefined) return false
  readInto([...context.frames, { container: { kind: 'footnote', label } }], element, context, reading)
  return true
}

const readFigure: Rule = (element, context, reading) => {
  const caption = captionOf(element)
  if (!caption) return false
  const text = textIn(caption)
  caption.childNodes = []
  reading.flow.endLine()
  reading.readChildren(element, { ...context, caption: text })
  reading.flow.endLine()
  return true
}

export const BLOCK_RULES = [readFootnote, readSource, readDiagram, readRule, readHeading, readQuote, readFigure]
