import {
  Bookmark,
  BuilderElement,
  CommentRangeEnd,
  CommentRangeStart,
  CommentReference,
  DeletedTextRun,
  ExternalHyperlink,
  FootnoteReferenceRun,
  ImageRun,
  InsertedTextRun,
  InternalHyperlink,
  Math as Equation,
  SimpleField,
  Tab,
  TextRun,
  type IRunOptions,
  type ParagraphChild,
  type XmlComponent,
} from 'docx'
import { latexToMath } from 'docx/math'
import { isSafeLink } from '../../model/address.ts'
import { sameValue, type Image, type Link } from '../../model/inline.ts'
import { isRightToLeft } from '../direction.ts'
import { inspectImage } from '../images.ts'
import { wordName, type Stamp, type WordMarks, type WordRun } from './marked.ts'
import { isSelfContained } from './svg.ts'
import type { Writing } from './writing.ts'

const TWIPS_PER_PIXEL = 15
const TALLEST_IMAGE = 860

/** Word wants a bitmap beside each SVG, for versions before 2016. This is one grey pixel. */
const SVG_STAND_IN = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mM8c+bMfwAHNANlm5C8gwAAAABJRU5ErkJggg=='

/**
 * Where a run must end: around breaks and tabs, which are elements; around right-to-left words, which Word must be
 * told about; and inside `{name-1}`, which the library would take for one of its placeholders.
 */
const RUN_ENDS = /([\n\t]|[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC][^\n\t\p{sc=Latin}{]*)|(?<=\{)(?=[\w-]+\})/u

// eslint-disable-next-line no-control-regex
const NOT_XML = /[\0-\x08\v\f\x0E-\x1F\uFFFE\uFFFF]/g

/** Word refuses a file that holds a control character. */
export function xmlText(text: string, { losses }: Writing): string {
  const valid = text.toWellFormed().replace(NOT_XML, '')
  if (valid !== text) losses.add('A control character, which a Word file cannot hold, was left out')
  return valid
}

interface Revision {
  id: number
  author: string
  date: string
}

function revision({ author, at }: Stamp, writing: Writing): Revision {
  const date = new Date(at).toISOString().replace(/\.\d+Z$/, 'Z')
  return { id: writing.nextId(), author: xmlText(wordName(author), writing), date }
}

/** The tracked change in these marks, as the library takes it for an image, a row or the end of a paragraph. */
export function revisionOptions(
  marks: WordMarks | undefined,
  writing: Writing,
): { insertion?: Revision; deletion?: Revision } {
  if (marks?.inserted) return { insertion: revision(marks.inserted, writing) }
  return marks?.deleted ? { deletion: revision(marks.deleted, writing) } : {}
}

/** Wraps what the library cannot track itself. */
export function tracked(element: XmlComponent, marks: WordMarks, writing: Writing): ParagraphChild {
  const { insertion, deletion } = revisionOptions(marks, writing)
  const details = insertion ?? deletion
  if (!details) return element as ParagraphChild
  const attributes = Object.fromEntries(
    Object.entries(details).map(([key, value]) => [key, { key: `w:${key}`, value }]),
  )
  return new BuilderElement({
    name: insertion ? 'w:ins' : 'w:del',
    attributes,
    children: [element],
  }) as XmlComponent as ParagraphChild
}

/** One literal: the library asks it for some forty options, which is slow on objects of many shapes. */
function runOptions(piece: string, marks: WordMarks): IRunOptions {
  return {
    text: piece === '\n' || piece === '\t' ? undefined : piece,
    break: piece === '\n' ? 1 : undefined,
    children: piece === '\t' ? [new Tab()] : undefined,
    rightToLeft: isRightToLeft(piece) || undefined,
    style: marks.code || marks.html || marks.math ? 'VerbatimChar' : marks.link && 'Hyperlink',
    bold: marks.bold,
    italics: marks.italic,
    strike: marks.strike,
    underline: marks.underline && {},
    highlight: marks.highlight && 'yellow',
    highlightComplexScript: false,
    subScript: marks.sub && !marks.sup ? true : undefined,
    superScript: marks.sup,
  }
}

export function textRuns(text: string, marks: WordMarks, writing: Writing): ParagraphChild[] {
  const pieces = xmlText(text, writing).split(RUN_ENDS).filter(Boolean)
  return pieces.map((piece) => {
    const options = runOptions(piece, marks)
    const { insertion, deletion } = revisionOptions(marks, writing)
    if (insertion) return new InsertedTextRun({ ...options, ...insertion })
    return deletion ? new DeletedTextRun({ ...options, ...deletion }) : new TextRun(options)
  })
}

/** One of Word's own equations, if the TeX can be made into one. */
export function equation(tex: string, writing: Writing): XmlComponent | undefined {
  try {
    return new Equation({ children: latexToMath(xmlText(tex, writing)) })
  } catch {
    writing.losses.add('A formula that Word has no equation for is shown as its TeX source')
    return undefined
  }
}

function imageRuns(image: Image, marks: WordMarks, writing: Writing, room: number): ParagraphChild[] {
  const data = writing.images.get(image.src)?.bytes
  const facts = data && inspectImage(data)
  const type = (['png', 'jpg', 'gif', 'bmp', 'svg'] as const).find((known) => known === facts?.extension)
  const altText = (reason: string): ParagraphChild[] => {
    writing.losses.add(`An image ${reason} is shown as its alt text`)
    return textRuns(`[${image.alt || 'Image'}]`, marks, writing)
  }
  if (!data) return altText('that is not stored in the document')
  if (!facts || !type) return altText('of a kind that Word files do not hold, such as WebP,')
  if (type === 'svg' && !isSelfContained(data)) return altText('that holds a script or loads other files')
  const ratio = facts.height / facts.width
  const width = Math.min(image.width ?? facts.width, room / TWIPS_PER_PIXEL, TALLEST_IMAGE / ratio)
  const options = {
    data,
    transformation: { width, height: width * ratio },
    altText: { name: 'Image', description: xmlText(image.alt, writing), title: xmlText(image.title ?? '', writing) },
    ...revisionOptions(marks, writing),
  }
  if (type !== 'svg') return [new ImageRun({ ...options, type })]
  return [new ImageRun({ ...options, type, fallback: { type: 'png', data: Uint8Array.fromBase64(SVG_STAND_IN) } })]
}

/** A footnote has one reference in Word. Any further one is a cross-reference to the first. */
function footnoteRuns(label: string, marks: WordMarks, writing: Writing): ParagraphChild[] {
  const number = writing.footnotes.get(label.toLowerCase())
  if (number === undefined) {
    writing.losses.add('A reference to a missing footnote, or inside a footnote, is shown as text')
    return textRuns(`[^${label}]`, marks, writing)
  }
  const id = `_Ref${number}`
  if (!writing.referenced.has(number)) {
    writing.referenced.add(number)
    return [new Bookmark({ id, children: [tracked(new FootnoteReferenceRun(number), marks, writing)] })]
  }
  const [shown] = textRuns(String(number), { ...marks, sup: true }, writing)
  return [new SimpleField(`NOTEREF ${id} \\f \\h`).addChildElement(shown as XmlComponent) as SimpleField]
}

function anchorRuns({ id, edge }: NonNullable<WordMarks['anchor']>, { commentIds }: Writing): ParagraphChild[] {
  return commentIds[Number(id)]!.flatMap((comment): ParagraphChild[] =>
    edge === 'from'
      ? [new CommentRangeStart(comment)]
      : [new CommentRangeEnd(comment), new TextRun({ children: [new CommentReference(comment)] })],
  )
}

function leafRuns({ text, marks }: WordRun, writing: Writing, room: number): ParagraphChild[] {
  if (marks.blockEnd) return []
  if (marks.anchor) return anchorRuns(marks.anchor, writing)
  if (marks.image) return imageRuns(marks.image, marks, writing, room)
  if (marks.footnote !== undefined) return footnoteRuns(marks.footnote, marks, writing)
  if (marks.html) writing.losses.add('Raw HTML or front matter is shown as its source')
  const formula = marks.math && equation(text, writing)
  return formula ? [tracked(formula, marks, writing)] : textRuns(text, marks, writing)
}

function linkTo({ href, title }: Link, writing: Writing): ((children: ParagraphChild[]) => ParagraphChild) | undefined {
  if (title) writing.losses.add('The title of a link was left out')
  const anchor = writing.bookmarkFor(href)
  if (anchor) return (children) => new InternalHyperlink({ anchor, children })
  if (href && !href.startsWith('#') && isSafeLink(href)) {
    const link = xmlText(href, writing).replace(/[ {}]/g, encodeURIComponent)
    return (children) => new ExternalHyperlink({ link, children })
  }
  writing.losses.add('A link that leads to no heading, web, mail or telephone address became plain text')
  return undefined
}

/** The content of a paragraph. `room` is the width that an image may take. */
export function inlineChildren(runs: readonly WordRun[], writing: Writing, room: number): ParagraphChild[] {
  const children: ParagraphChild[][] = []
  for (let from = 0, to = 0; from < runs.length; from = to) {
    const { link } = runs[from]!.marks
    while (to < runs.length && sameValue(runs[to]!.marks.link, link)) to++
    const wrap = link && linkTo(link, writing)
    const content = runs.slice(from, to).flatMap(({ text, marks }) => {
      return leafRuns({ text, marks: link && !wrap ? { ...marks, link: undefined } : marks }, writing, room)
    })
    children.push(wrap ? [wrap(content)] : content)
  }
  return children.flat()
}
