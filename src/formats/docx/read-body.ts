import type { Align } from '../../model/block.ts'
import { concatRuns, sliceRuns, textOf } from '../../model/inline.ts'
import { checkLimit } from '../../model/limits.ts'
import { Builder, type Frame } from '../builder.ts'
import { addTable, cellText, EMPTY_CELL, MERGED_CELLS, type Cell } from '../tables.ts'
import { isText, sign, type WordMarks, type WordRun } from './marked.ts'
import { Containers, tickOf } from './read-containers.ts'
import { anchorOf, revisionOf, RunReader, type Stretch } from './read-runs.ts'
import type { ParagraphLook } from './read-styles.ts'
import type { Reading } from './reading.ts'
import { child, descendants, isOn, valueOf, wholeNumber, type Xml } from './xml.ts'

const ALIGNMENTS = new Map<string | undefined, Align>([
  ['center', 'center'],
  ['right', 'right'],
  ['end', 'right'],
])

/** The tracked change that the properties of a paragraph's end or of a row record. */
function revisionIn(properties: Xml | undefined): WordMarks {
  return Object.assign({}, ...(properties?.children.map(revisionOf) ?? []))
}

function endOf(revision: WordMarks): WordRun[] {
  return revision.inserted || revision.deleted ? [sign({ ...revision, blockEnd: true })] : []
}

function hasText(runs: readonly WordRun[]): boolean {
  return runs.some((run) => isText(run) && run.text.trim() !== '')
}

/** Reads paragraphs and tables into blocks that still hold Word's review marks. */
export class BodyReader {
  readonly #containers: Containers
  /** Comment anchors that stood between blocks or in empty paragraphs. */
  #anchors: WordRun[] = []
  /** The lines of the last block, while further paragraphs of code may add to it. */
  #code?: { runs: WordRun[]; frames: readonly Frame[] }

  /** `outer` is the note that the text is in. */
  constructor(
    private readonly builder: Builder,
    private readonly reading: Reading,
    private readonly outer: readonly Frame[] = [],
  ) {
    this.#containers = new Containers(builder, reading)
  }

  readAll(elements: readonly Xml[], revision: WordMarks = {}): void {
    this.#read(elements, revision)
    this.#endCode()
    if (this.#anchors.length > 0) this.builder.add({ type: 'paragraph', runs: this.#anchors }, this.outer)
  }

  #read(elements: readonly Xml[], revision: WordMarks): void {
    for (const element of elements) {
      const { name, attributes, children } = element
      const anchor = anchorOf(element)
      if (anchor) this.#anchors.push(anchor)
      else if (name === 'p') this.#readParagraph(element, revision)
      else if (name === 'tbl') this.#readTable(element, revision)
      else if (name === 'bookmarkStart') this.reading.bookmarks.set(attributes.name ?? '', this.builder.blocks.length)
      else if (name === 'altChunk') this.reading.losses.add('A file that was embedded in the text was left out')
      else if (!name.endsWith('Pr')) this.#read(children, { ...revision, ...revisionOf(element) })
    }
  }

  #readParagraph(paragraph: Xml, revision: WordMarks): void {
    const { styles, losses } = this.reading
    const properties = child(paragraph, 'pPr')
    const look = styles.paragraph(properties)
    if (look.role === 'callout title') {
      if (
        descendants(paragraph, 't')
          .map(({ text }) => text.toLowerCase())
          .join('') === look.callout
      ) {
        return this.#containers.startCallout(look)
      }
      look.role = 'quote'
    }
    const change = child(properties, 'pPrChange')
    const before = change && styles.paragraph(child(change, 'pPr'))
    if (before && (['level', 'role', 'numId', 'listLevel'] as const).some((key) => before[key] !== look[key])) {
      losses.add('A tracked change of a heading, quote or list style was applied')
    }

    const reader = new RunReader(this.reading, look.marks)
    reader.read(paragraph.children, revision)
    const { stretches } = reader
    const borders = child(properties, 'pBdr')?.children.filter(isOn) ?? []
    const end = endOf({ ...revision, ...revisionIn(child(properties, 'rPr')) })
    if (
      borders.length === 1 &&
      borders[0]!.name === 'bottom' &&
      stretches.length === 1 &&
      !hasText(stretches[0]!.runs)
    ) {
      stretches[0] = { type: 'divider', runs: stretches[0]!.runs.filter((run) => !isText(run)) }
    }
    if (isOn(child(properties, 'pageBreakBefore'))) stretches.unshift({ type: 'pagebreak', runs: [] })

    this.#addStretches(stretches, look, end)
    for (const name of reader.bookmarks) this.reading.bookmarks.set(name, this.builder.blocks.length - 1)
    for (const box of reader.textBoxes) {
      losses.add('A text box became paragraphs after the one that it was attached to')
      this.#read(box.children, revision)
    }
  }

  #addStretches(all: Stretch[], look: ParagraphLook, end: WordRun[]): void {
    const stretches = all.filter(({ type, runs }) => {
      if (type || hasText(runs) || all.length === 1) return true
      for (const run of runs) if (run.marks.anchor) this.#anchors.push(run)
      return false
    })
    const first = stretches[0]!
    const checked = look.numId ? tickOf(/^(.) /.exec(textOf(first.runs))?.[1] ?? '') : undefined
    const frames = [...this.outer, ...this.#containers.framesOf(look, checked)]
    if (checked !== undefined && frames.at(-1)?.container.checked === checked) first.runs = sliceRuns(first.runs, 2)
    // Word puts a space between a note's number and its text.
    if (this.outer[0] && !this.builder.isIn(this.outer[0])) {
      first.runs = sliceRuns(first.runs, /^[ \t]*/.exec(textOf(first.runs))![0].length)
    }

    for (const stretch of stretches) {
      const isLast = stretch === stretches.at(-1) && !stretch.runs.at(-1)?.marks.blockEnd
      const runs = [...this.#anchors.splice(0), ...stretch.runs, ...(isLast ? end : [])]
      if (!stretch.type && look.role === 'code') {
        this.#addCode(runs, frames)
        continue
      }
      this.#endCode()
      if (stretch.type) this.builder.add({ type: stretch.type, runs }, frames)
      else if (look.level && hasText(runs)) this.builder.add({ type: 'heading', level: look.level, runs }, frames)
      else if (look.role !== 'caption' || !this.#captionLastImage(runs))
        this.builder.add({ type: 'paragraph', runs }, frames)
    }
  }

  /** Most programs write each line of code as a paragraph. One that has line breaks is a whole block. */
  #addCode(runs: WordRun[], frames: readonly Frame[]): void {
    const isWhole = textOf(runs).includes('\n') || runs.at(-1)?.marks.blockEnd
    if (isWhole || this.#code?.frames.at(-1) !== frames.at(-1)) this.#endCode()
    this.#code?.runs.push({ text: '\n', marks: {} })
    this.#code ??= { runs: [], frames }
    for (const { text, marks } of runs) {
      if (marks.image || marks.footnote) this.reading.losses.add('An image or footnote mark inside code was left out')
      else this.#code.runs.push({ text, marks })
    }
    if (isWhole || (!this.builder.isIn(frames.at(-1)!) && frames.length > 0)) this.#endCode()
  }

  #endCode(): void {
    if (this.#code) this.builder.add({ type: 'code', runs: this.#code.runs }, this.#code.frames)
    this.#code = undefined
  }

  #captionLastImage(caption: readonly WordRun[]): boolean {
    const block = this.builder.blocks.at(-1)
    const [only, other] = block?.type === 'paragraph' ? block.runs.filter(isText) : []
    const isPlain = caption.every(({ marks }) => Object.keys(marks).length === 0)
    if (!block || !only?.marks.image || other || !isPlain || caption.length === 0) return false
    const marks = { ...only.marks, image: { ...only.marks.image, title: textOf(caption) } }
    block.runs = block.runs.map((run) => (run === only ? { ...run, marks } : run))
    return true
  }

  #readTable(table: Xml, outer: WordMarks): void {
    this.#endCode()
    const revisions: WordMarks[] = []
    const rows = descendants(table, 'tr').map((row) => {
      const revision = { ...outer, ...revisionIn(child(row, 'trPr')) }
      revisions.push(revision)
      const cells: Cell[] = []
      const skip = (count: number): void => {
        checkLimit('tableColumns', cells.length + count, 'columns in a table')
        for (let index = 0; index < count; index++) cells.push(EMPTY_CELL)
      }
      skip(wholeNumber(valueOf(row, 'trPr', 'gridBefore')) ?? 0)
      for (const cell of descendants(row, 'tc')) {
        const span = wholeNumber(valueOf(cell, 'tcPr', 'gridSpan')) ?? 1
        if (span > 1 || valueOf(cell, 'tcPr', 'vMerge') === 'restart') this.reading.losses.add(MERGED_CELLS)
        cells.push(this.#readCell(cell, revision))
        skip(span - 1)
      }
      return cells
    })
    const first = this.builder.blocks.length
    addTable(this.builder, rows, this.outer)
    this.builder.blocks.slice(first).forEach((row, index) => {
      row.runs = [...this.#anchors.splice(0), ...row.runs, ...endOf(revisions[index]!)]
    })
  }

  #readCell(cell: Xml, revision: WordMarks): Cell {
    const builder = new Builder()
    new BodyReader(builder, { ...this.reading, bookmarks: new Map() }).readAll(cell.children, revision)
    const lines = builder.blocks.filter(({ runs }) => runs.length > 0)
    const runs: WordRun[] = cellText(lines, this.reading.losses)
    return { runs: withTrackedLineEnds(runs), align: ALIGNMENTS.get(valueOf(cell, 'p', 'pPr', 'jc')) ?? null }
  }
}

/** In a cell the end of a paragraph is a line break, which takes over its tracked change. */
function withTrackedLineEnds(runs: readonly WordRun[]): WordRun[] {
  return concatRuns(
    runs.flatMap((run, index): WordRun[] => {
      const { blockEnd, ...revision } = runs[index - 1]?.marks ?? {}
      if (run.marks.blockEnd) return []
      return blockEnd
        ? [
            { text: '\n', marks: revision },
            { ...run, text: run.text.slice(1) },
          ]
        : [run]
    }),
  )
}
