import { appendRun, ATOM, concatRuns, patchMarks, sameValue, sliceRuns, textOf } from '../../model/inline.ts'
import type { MarkPatch, Marks, Run } from '../../model/inline.ts'
import { linkAddresses } from './autolinks.ts'
import { footnoteLabel } from './escape.ts'
import { DEPTHS, TAGS, type TagMark } from './marks.ts'

const EMPHASIS = ['bold', 'italic', 'strike'] as const

function isLiteral({ code, math, html }: Marks): boolean {
  return Boolean(code || math || html)
}

/** The marks that Markdown has a form for. A run is at most one of image, footnote, HTML, maths and code. */
function knownMarks(text: string, marks: Marks): Marks {
  const known: Marks = {}
  for (const mark of Object.keys(TAGS) as TagMark[]) {
    if (!marks[mark]) continue
    known[mark] = true
    const depth = DEPTHS[mark]
    if (depth && marks[depth]) known[depth] = marks[depth]
  }
  if (marks.link) known.link = { ...marks.link, title: marks.link.title || undefined, label: undefined }
  if (text === ATOM && marks.image) {
    const { src, alt, title, width } = marks.image
    known.image = { src, alt: alt.replace(/[\r\n]+/g, ' '), title: title || undefined, width }
  } else if (text === ATOM && marks.footnote !== undefined) known.footnote = footnoteLabel(marks.footnote)
  else if (marks.html) known.html = true
  else if (text === '\n') return known
  else if (marks.math) known.math = true
  else if (marks.code) known.code = true
  return known
}

/** Cuts the text where its marks may have to change: at line breaks in code, and at the edges of emphasis. */
function piecesOf({ text, marks }: Run): string[] {
  if (marks.html) return [text]
  if (isLiteral(marks)) return text.replace(/\r\n?/g, '\n').split(/(\n)/)
  const [start, end] = [text.length - text.trimStart().length, text.trimEnd().length]
  return start < end ? [text.slice(0, start), text.slice(start, end), text.slice(end)] : [text]
}

/** Takes off white space any emphasis that the piece before it lacks. */
function trimEmphasis(pieces: Run[]): void {
  pieces.forEach((piece, index) => {
    if (piece.text.trim() || isLiteral(piece.marks)) return
    for (const mark of EMPHASIS) {
      if (!piece.marks[mark] || pieces[index - 1]?.marks[mark]) continue
      piece.marks = patchMarks(piece.marks, { [mark]: null, [DEPTHS[mark] ?? mark]: null } as MarkPatch)
    }
  })
}

/** The runs as Markdown holds them: without unknown marks, and with emphasis that begins and ends on a character. */
export function settle(runs: readonly Run[]): Run[] {
  const pieces = runs.flatMap((run) =>
    piecesOf(run)
      .filter(Boolean)
      .map((text) => ({ text, marks: knownMarks(text, run.marks) })),
  )
  trimEmphasis(pieces)
  trimEmphasis(pieces.toReversed())
  return concatRuns(pieces)
}

/** The line ends around the tags of an HTML block are spaces once the tags stand in running text, but for one in a `<pre>`. */
function aroundTags({ text, marks }: Run): Run[] {
  const parts = marks.html ? text.split(/((?<=^|>)\n(?=<(?!\/pre>)|$))/i) : [text]
  return parts.map((part, at) =>
    at % 2 ? { text: ' ', marks: patchMarks(marks, { html: null }) } : { text: part, marks },
  )
}

/** Drops a lone space at either end, such as splitting a paragraph leaves. It shows nowhere and would need an entity. */
export function withoutLoneSpaces(runs: readonly Run[]): readonly Run[] {
  if (runs.some(({ text, marks }) => marks.html && text.includes('\n'))) runs = concatRuns(runs.flatMap(aroundTags))
  const [first, last] = [runs[0], runs.at(-1)]
  if (!first || !last || (!first.text.startsWith(' ') && !last.text.endsWith(' '))) return runs
  const text = textOf(runs)
  const from = /^ (?!\s)/.test(text) && !isLiteral(first.marks) ? 1 : 0
  const to = /\S $/.test(text.slice(-2)) && !isLiteral(last.marks) ? text.length - 1 : text.length
  return sliceRuns(runs, from, to)
}

/** The runs in a form that is equal for all spellings of the same text. */
export function comparable(runs: readonly Run[]): Run[] {
  const result: Run[] = []
  for (const { text, marks } of linkAddresses(settle(runs))) {
    appendRun(result, text, marks.link ? { ...marks, link: { href: marks.link.href, title: marks.link.title } } : marks)
  }
  return result
}

/** Whether Markdown can tell no difference between two texts. */
export function readsSame(a: readonly Run[], b: readonly Run[]): boolean {
  return sameValue(a, b) || sameValue(comparable(a), comparable(b))
}
