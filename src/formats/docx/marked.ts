import type { Author, BlockContent } from '../../model/block.ts'
import type { Marks, Run } from '../../model/inline.ts'

/** Who made a tracked change, and when. */
export interface Stamp {
  author: Author
  at: number
}

/** Word keeps review inside the text, where Stet keeps it beside the text. These marks hold it in Word's way. */
export interface WordMarks extends Marks {
  inserted?: Stamp
  deleted?: Stamp
  /** The marks that the text had before a tracked change of formatting. */
  reformatted?: Stamp & { before: Marks }
  /** On `SIGN`: a comment's range starts or ends here. */
  anchor?: { id: string; edge: 'from' | 'to' }
  /** On `SIGN`, last in a block: the end of the paragraph or row, which is inserted or deleted. */
  blockEnd?: true
}

/** The text of a run that stands for a place, and is no part of what is written. XML text cannot hold it. */
const SIGN = '\0'

export interface WordRun extends Run {
  marks: WordMarks
}

export interface WordBlock extends BlockContent {
  runs: readonly WordRun[]
}

export function sign(marks: WordMarks): WordRun {
  return { text: SIGN, marks }
}

export function isText({ marks }: WordRun): boolean {
  return !marks.anchor && !marks.blockEnd
}

export function blockEndOf({ runs }: WordBlock): WordMarks | undefined {
  const marks = runs.at(-1)?.marks
  return marks?.blockEnd ? marks : undefined
}

export function withoutReview({ inserted, deleted, reformatted, anchor, blockEnd, ...marks }: WordMarks): Marks {
  return marks
}

const AGENT = ' (agent)'

/** Word has only a name for an author, so the name says when it is an agent's. */
export function wordName({ name, source }: Author): string {
  return source === 'agent' ? name + AGENT : name
}

export function readStamp({ author = '', date = '' }: Readonly<Record<string, string | undefined>>): Stamp {
  return {
    author: author.endsWith(AGENT)
      ? { name: author.slice(0, -AGENT.length), source: 'agent' }
      : { name: author || 'Unknown author', source: 'human' },
    at: Date.parse(date) || 0,
  }
}
