/** Suggesting mode: what the writer types becomes changes like an agent's. */
import type { Author, BlockContent } from '../model/block.ts'
import { concatRuns, sameValue, sliceRuns, textOf } from '../model/inline.ts'
import { isEmpty, samePoint, type Point, type Range } from '../model/range.ts'
import type { Change } from '../model/review.ts'
import type { Review } from './review.ts'

/** A key, a deletion or a paste. `direction` is given for Backspace and Delete at a caret. */
export interface Typing {
  range: Range
  content: readonly BlockContent[]
  direction?: 'backward' | 'forward'
}

type Replacement = Pick<Typing, 'range' | 'content'>

const graphemes = new Intl.Segmenter()

const addsNothing = (content: readonly BlockContent[]): boolean =>
  content.length <= 1 && content.every(({ type, runs }) => type === 'paragraph' && runs.length === 0)

function runOn(before: readonly BlockContent[], after: readonly BlockContent[]): readonly BlockContent[] {
  const [last, first] = [before.at(-1), after[0]]
  const joins = last && first?.type === 'paragraph' && first.path.length === 0 && last.type !== 'row'
  if (!joins) return [...before, ...after]
  return [...before.slice(0, -1), { ...last, runs: concatRuns(last.runs, first.runs) }, ...after.slice(1)]
}

function withoutLast(content: readonly BlockContent[], unit: 'character' | 'word'): readonly BlockContent[] {
  const last = content.at(-1)!
  const text = textOf(last.runs)
  if (text === '' || last.type === 'row') return content.slice(0, -1)
  const end =
    unit === 'word' ? text.trimEnd().search(/(?<!\S)\S*$/) : graphemes.segment(text).containing(text.length - 1)!.index
  return content.with(-1, { ...last, runs: sliceRuns(last.runs, 0, end) })
}

/** The author's own typed changes that the range touches, in document order. */
function touchedBy(
  { doc, suggestions }: Review,
  author: Author,
  { from, to }: Range,
): (Replacement & { change: Change })[] {
  const near = new Set([...suggestions.in(from.block), ...suggestions.in(to.block)])
  return [...near]
    .flatMap((change) => (change.edit?.op === 'replace' ? [{ ...change.edit, change }] : []))
    .filter(({ range }) => doc.compare(range.from, to) <= 0 && doc.compare(from, range.to) <= 0)
    .filter(({ change }) => sameValue(change.author, author) && suggestions.heads.get(change.suggestion)!.count === 1)
    .sort((a, b) => doc.compare(a.range.from, b.range.from))
}

/**
 * Records typing as a suggestion and returns the caret. Typing that touches the author's own pending change continues
 * it. It is undone like any typing.
 */
export function suggestTyping(review: Review, author: Author, { range, content, direction }: Typing): Point {
  const { doc, suggestions } = review
  const touched = touchedBy(review, author, range)
  const write = (changes: readonly Change[], next: Replacement): void => {
    const edit = isEmpty(next.range) && addsNothing(next.content) ? undefined : { op: 'replace' as const, ...next }
    const command = (): void => {
      changes.forEach((change, at) => suggestions.revise(change, at === 0 ? edit : undefined))
      if (edit && changes.length === 0) suggestions.create({ author, at: Date.now() }, [edit])
    }
    doc.change(command, { burst: 'suggesting' })
  }

  const typed = touched.find((own) => samePoint(own.range.to, range.to) && !addsNothing(own.content))
  if (direction === 'backward' && typed) {
    const covered =
      range.from.block === range.to.block ? doc.text(range.to.block).slice(range.from.offset, range.to.offset) : ''
    const unit = [...graphemes.segment(covered)].length > 1 ? 'word' : 'character'
    write([typed.change], { range: typed.range, content: withoutLast(typed.content, unit) })
    return range.to
  }

  const points = [range, ...touched.map((own) => own.range)].flatMap(({ from, to }) => [from, to])
  points.sort((a, b) => doc.compare(a, b))
  const whole = { from: points[0]!, to: points.at(-1)! }
  // Suggested text stands at the end of its range, so a selection across that point has replaced it.
  const kept = touched.filter(({ range: { to } }) => doc.compare(to, range.from) <= 0 || doc.compare(range.to, to) <= 0)
  const added = [...kept.map((own) => own.content), content].reduce(runOn)
  write(
    touched.map(({ change }) => change),
    { range: whole, content: addsNothing(added) ? [] : added },
  )
  return direction === 'backward' ? range.from : direction === 'forward' ? range.to : whole.to
}
