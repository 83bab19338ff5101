/** What a replacement takes over from the words that it replaces. */
import { diffWords } from '../../model/diff.ts'
import { concatRuns, sameValue, sliceRuns, textOf, type Marks, type Run } from '../../model/inline.ts'
import { markNames } from '../quotes.ts'

/** New words of this length stand for old ones that had these marks. */
interface Heir {
  length: number
  marks: Marks
  isUnchanged?: true
}

/** The marks that all of the runs have. */
function commonMarks(runs: readonly Run[]): Marks {
  const entries = Object.entries(runs[0]?.marks ?? {}) as [keyof Marks, unknown][]
  return Object.fromEntries(entries.filter(([name, value]) => runs.every(({ marks }) => sameValue(marks[name], value))))
}

function* heirsOf(old: readonly Run[], after: string): Generator<Heir> {
  const before = textOf(old)
  const unchanged = (from: number, to?: number): Heir[] =>
    sliceRuns(old, from, to).map(({ text, marks }) => ({ length: text.length, marks, isUnchanged: true }))
  let at = 0
  for (const { from, to, newFrom, newTo } of diffWords(before, after)) {
    yield* unchanged(at, from)
    const [oldWords, newWords] = [before.slice(from, to).split(/( )/), after.slice(newFrom, newTo).split(/( )/)]
    if (from < to && oldWords.length === newWords.length) {
      let start = from
      for (const [n, { length }] of oldWords.entries()) {
        yield { length: newWords[n]!.length, marks: commonMarks(sliceRuns(old, start, (start += length))) }
      }
    } else {
      const neighbours = from > 0 && to < before.length ? sliceRuns(old, from - 1, to + 1) : old
      yield { length: newTo - newFrom, marks: commonMarks(from < to ? sliceRuns(old, from, to) : neighbours) }
    }
    at = to
  }
  yield* unchanged(at)
}

/**
 * Gives the new words the marks of those that they stand for. Marks that are `dropped` are not passed on. Words with
 * formatting of their own take only the link, and the marks that go on `around` the old words.
 */
export function inheritMarks(
  old: readonly Run[],
  runs: readonly Run[],
  dropped: readonly string[],
  around: readonly string[],
): Run[] {
  const stated: string[] = markNames(runs)
  const result: Run[] = []
  let at = 0
  for (const { length, marks: from, isUnchanged } of heirsOf(old, textOf(runs))) {
    for (const { text, marks } of sliceRuns(runs, at, (at += length))) {
      const isFormatted = Object.keys(marks).some((name) => name !== 'link')
      const passesOn = (name: string): boolean =>
        !['image', 'footnote', ...dropped].includes(name) &&
        (isUnchanged || !stated.includes(name)) &&
        (!isFormatted || name === 'link' || around.includes(name))
      result.push({
        text,
        marks: { ...Object.fromEntries(Object.entries(from).filter(([name]) => passesOn(name))), ...marks },
      })
    }
  }
  return concatRuns(result)
}

/** An agent that typed straight quotes or plain spaces for the writer's own did not mean to change those. */
export function inheritTypography(old: string, quote: string, runs: readonly Run[]): readonly Run[] {
  if (old === quote || old.length !== quote.length) return runs
  const given = textOf(runs)
  let [text, at] = ['', 0]
  for (const { from, to, newFrom, newTo } of diffWords(quote, given)) {
    text += old.slice(at, from) + given.slice(newFrom, newTo)
    at = to
  }
  text += old.slice(at)
  let offset = 0
  return runs.map((run) => ({ ...run, text: text.slice(offset, (offset += run.text.length)) }))
}
