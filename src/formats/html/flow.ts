import {
  appendRun,
  concatRuns,
  patchMarks,
  plain,
  sliceRuns,
  textOf,
  type Marks,
  type Run,
} from '../../model/inline.ts'
import { Builder, cleanText, type Frame, type Unplaced } from '../builder.ts'

/** What an element inherits from those around it. */
export interface Context {
  frames: readonly Frame[]
  marks: Marks
  /** The level of the heading that it is in. */
  level?: number
  keepsSpace?: boolean
  /** Stet wrote this block, and every space and break in it is meant. */
  exact?: boolean
  codeFont?: boolean
  /** The caption of the figure that it is in. */
  caption?: string
  /** The list that an `<li>` here belongs to. */
  list?: { ordered: boolean; next: number; loose: boolean; level?: number; lastItem?: Frame }
}

/** Turns a stream of text and line ends into blocks, by HTML's rules for white space. */
export class Flow {
  readonly #builder = new Builder()
  #runs: Run[] = []
  /** The context of the open paragraph's first text. */
  #context?: Context
  /** A collapsed space, which counts only if more text follows on its line. */
  #space?: Marks
  #atLineStart = true
  #allCodeFont = true
  /** Paragraphs in a code font, held back in case more follow. */
  #code?: { lines: string[]; blanks: number; frames: readonly Frame[] }

  text(source: string, context: Context): void {
    const text = cleanText(source)
    const marks = context.codeFont && !context.level ? patchMarks(context.marks, { code: true }) : context.marks
    if (context.keepsSpace) return this.inline(text, marks, context)
    const collapsed = text.replace(/[ \t\n\r\f]+/g, ' ')
    if (collapsed.startsWith(' ')) this.#space ??= marks
    const words = collapsed.replace(/^ | $/g, '')
    this.inline(words, marks, context)
    if (words && collapsed.endsWith(' ')) this.#space = marks
  }

  /** Adds text as it is. */
  inline(text: string, marks: Marks, context: Context): void {
    if (!text) return
    if (this.#space && !this.#atLineStart) appendRun(this.#runs, ' ', this.#space)
    appendRun(this.#runs, text, marks)
    this.#context ??= context
    this.#space = undefined
    this.#atLineStart = text.endsWith('\n')
    if (text.trim()) this.#allCodeFont &&= !!context.codeFont && !!marks.code && Object.keys(marks).length === 1
  }

  lineBreak(context: Context): void {
    this.#space = undefined
    this.text('\n', { ...context, keepsSpace: true })
  }

  /** Ends the open paragraph. One without text is only spacing, and is dropped. */
  endLine(): void {
    const [runs, context, allCodeFont] = [this.#runs, this.#context, this.#allCodeFont]
    this.#runs = []
    this.#context = this.#space = undefined
    this.#atLineStart = this.#allCodeFont = true
    if (!context) return

    const { level, frames, exact } = context
    const text = textOf(runs)
    const shape: Omit<Unplaced, 'runs'> = level ? { type: 'heading', level } : { type: 'paragraph' }
    if (exact) return this.#add({ ...shape, runs: sliceRuns(runs, 0, text.replace(/\n$/, '').length) }, frames)
    if (!text.trim()) {
      if (this.#code) this.#code.blanks += Math.max(text.split('\n').length - 1, 1)
    } else if (allCodeFont) {
      this.#addCodeLine(text.trimEnd().replaceAll('\u00A0', ' '), frames)
    } else {
      const start = (context.keepsSpace ? /^\n*/ : /^\s*/).exec(text)![0].length
      this.#add({ ...shape, runs: concatRuns(sliceRuns(runs, start, text.trimEnd().length)) }, frames)
    }
  }

  /** Ends all that is open and gives the builder, for adding or inspecting whole blocks. */
  settle(): Builder {
    this.endLine()
    this.#endCode()
    return this.#builder
  }

  #add(content: Unplaced, frames: readonly Frame[]): void {
    this.#endCode()
    this.#builder.add(content, frames)
  }

  #addCodeLine(line: string, frames: readonly Frame[]): void {
    if (this.#code?.frames !== frames) this.#endCode()
    this.#code ??= { lines: [], blanks: 0, frames }
    this.#code.lines.push('\n'.repeat(this.#code.blanks) + line)
    this.#code.blanks = 0
  }

  /** Several lines in a code font are a code block; one is inline code. */
  #endCode(): void {
    if (!this.#code) return
    const text = this.#code.lines.join('\n').replace(/^\n+/, '')
    const content: Unplaced = text.includes('\n')
      ? { type: 'code', runs: plain(text) }
      : { type: 'paragraph', runs: plain(text, { code: true }) }
    this.#builder.add(content, this.#code.frames)
    this.#code = undefined
  }
}
