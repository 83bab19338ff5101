/** Stands in the text for an image or a footnote reference, which its marks describe. */
export const ATOM = '\uFFFC'

/** Separates the cells in the text of a table row. */
export const CELL = '\u001F'

export interface Link {
  href: string
  title?: string
  /** The address and title follow the definition block with this label, while there is one. */
  label?: string
}

export interface Image {
  /** `stet:HASH` for bytes in Stet's own store; otherwise the address as written. */
  src: string
  alt: string
  /** The caption. */
  title?: string
  /** In CSS pixels. */
  width?: number
  /** As for a link. */
  label?: string
}

/** What is true of a stretch of text. Marks that this version does not know are carried along. */
export interface Marks {
  bold?: true
  italic?: true
  strike?: true
  underline?: true
  highlight?: true
  sub?: true
  sup?: true
  code?: true
  /** The text is TeX. */
  math?: true
  /** The text is inline HTML source. It is shown as source and never run. */
  html?: true
  link?: Link
  /** Only on `ATOM`. */
  image?: Image
  /** Only on `ATOM`: the label of the footnote that it refers to. */
  footnote?: string
  /** Emphasis within the same emphasis looks no different, but its depth is kept so that Markdown gets it back. */
  italicDepth?: number
  boldDepth?: number
}

const KNOWN_MARKS = new Set<string>([
  ...(['bold', 'italic', 'strike', 'underline', 'highlight', 'sub', 'sup', 'code', 'math', 'html'] as const),
  ...(['link', 'image', 'footnote', 'italicDepth', 'boldDepth'] as const),
] satisfies (keyof Marks)[])

/** A change of marks: `null` clears one. */
export type MarkPatch = { [Name in keyof Marks]?: Marks[Name] | null }

/** Text with one set of marks. `\n` is a line break. Offsets into text count UTF-16 units. */
export interface Run {
  text: string
  marks: Marks
}

export const NO_MARKS: Marks = Object.freeze({})

/** Deep equality of JSON values, whatever the order of their keys. An undefined field counts as absent. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false
  const [left, right] = [a as Record<string, unknown>, b as Record<string, unknown>]
  for (const key in left) if (!sameValue(left[key], right[key])) return false
  for (const key in right) if (!(key in left) && right[key] !== undefined) return false
  return true
}

export function patchMarks<T extends Marks>(marks: T, patch: MarkPatch): T {
  return Object.fromEntries(
    Object.entries({ ...marks, ...patch }).filter(([, value]) => value !== null && value !== undefined),
  ) as T
}

/** What makes `before` read as `after`. It never clears a mark that this version does not know, and so cannot spell. */
export function patchBetween(before: Marks, after: Marks): MarkPatch {
  const names = Object.keys({ ...before, ...after }) as (keyof Marks)[]
  const differing = names.filter(
    (name) => (KNOWN_MARKS.has(name) || name in after) && !sameValue(before[name], after[name]),
  )
  return Object.fromEntries(differing.map((name) => [name, after[name] ?? null]))
}

export function plain(text: string, marks: Marks = NO_MARKS): Run[] {
  return text ? [{ text, marks }] : []
}

export function textOf(runs: readonly Run[]): string {
  let text = ''
  for (const run of runs) text += run.text
  return text
}

/** The text as a reader would copy it: an image gives its alt text, and cells are separated by tabs. */
export function readableText(runs: readonly Run[]): string {
  let text = ''
  for (const run of runs) {
    if (run.marks.image) text += run.marks.image.alt
    else if (run.marks.footnote === undefined) text += run.text
  }
  return text.replaceAll(CELL, '\t')
}

/** Neighbouring runs mostly differ in a common mark, which is far quicker to see than to compare them all. */
function sameMarks(a: Marks, b: Marks): boolean {
  return a.bold === b.bold && a.italic === b.italic && a.code === b.code && !a.link === !b.link && sameValue(a, b)
}

/** Adds a run, fusing it with the last one when their marks are equal. Atoms always stand alone. */
export function appendRun(runs: Run[], text: string, marks: Marks = NO_MARKS): void {
  if (marks.image || marks.footnote !== undefined) {
    for (const character of text) runs.push({ text: character, marks })
    return
  }
  const last = runs.at(-1)
  if (last && sameMarks(last.marks, marks)) runs[runs.length - 1] = { text: last.text + text, marks: last.marks }
  else if (text) runs.push({ text, marks })
}

export function concatRuns(...parts: (readonly Run[])[]): Run[] {
  const runs: Run[] = []
  for (const part of parts) for (const { text, marks } of part) appendRun(runs, text, marks)
  return runs
}

export function sliceRuns(runs: readonly Run[], from: number, to = Infinity): Run[] {
  const slice: Run[] = []
  let start = 0
  for (const { text, marks } of runs) {
    if (start >= to) break
    const part = text.slice(Math.max(from - start, 0), to - start)
    if (part) slice.push({ text: part, marks })
    start += text.length
  }
  return slice
}

/** The marks of the character at `offset`. */
export function marksAt(runs: readonly Run[], offset: number): Marks {
  return sliceRuns(runs, offset, offset + 1)[0]?.marks ?? NO_MARKS
}

/** The cells of a table row. */
export function cellsOf(runs: readonly Run[]): Run[][] {
  const cells: Run[][] = [[]]
  for (const { text, marks } of runs) {
    text.split(CELL).forEach((part, index) => {
      if (index > 0) cells.push([])
      if (part) cells.at(-1)!.push({ text: part, marks })
    })
  }
  return cells
}

export function joinCells(cells: readonly (readonly Run[])[]): Run[] {
  return concatRuns(...cells.flatMap((cell, index) => (index > 0 ? [plain(CELL), cell] : [cell])))
}
