import { ownType, type BlockContent } from '../model/block.ts'
import { diffRuns, diffWords, type Hunk } from '../model/diff.ts'
import { concatRuns, marksAt, patchMarks, sameValue, sliceRuns, textOf } from '../model/inline.ts'
import type { Marks, Run } from '../model/inline.ts'

/** Where an offset of the old text is in the new. Inside replaced words, that is after the replacement. */
function mapOffset(hunks: readonly Hunk[], offset: number): number {
  const hunk = hunks.findLast(({ from }) => from < offset)
  return hunk ? hunk.newTo + Math.max(offset - hunk.to, 0) : offset
}

function rebaseRuns(was: readonly Run[], now: readonly Run[], proposed: readonly Run[]): readonly Run[] {
  if (sameValue(was, now)) return proposed
  const hunks = diffWords(textOf(was), textOf(proposed))
  let runs = proposed
  for (const painted of diffRuns(was, now)) {
    const [before, after] = [marksAt(was, painted.from), marksAt(now, painted.from)]
    const names = (Object.keys({ ...before, ...after }) as (keyof Marks)[]).filter(
      (name) => !sameValue(before[name], after[name]),
    )
    const repaint = ({ text, marks }: Run): Run => {
      // What the proposal changes itself stays as proposed, and words never become an image or a footnote.
      const kept = names.filter((name) => sameValue(marks[name], before[name]))
      return { text, marks: patchMarks(marks, Object.fromEntries(kept.map((name) => [name, after[name] ?? null]))) }
    }
    const [from, to] = [mapOffset(hunks, painted.from), mapOffset(hunks, painted.to)]
    runs = concatRuns(sliceRuns(runs, 0, from), sliceRuns(runs, from, to).map(repaint), sliceRuns(runs, to))
  }
  return runs
}

/**
 * Carries into a proposal the formatting that the writer has applied since it was made, so that accepting it does not
 * take that back. `was` and `now` have the same text.
 */
export function rebase(
  was: BlockContent,
  now: BlockContent,
  content: readonly BlockContent[],
): readonly BlockContent[] {
  const [first, ...rest] = content
  if (!first || sameValue(was, now)) return content
  const rebased: BlockContent = {
    ...first,
    ...(sameValue(ownType(first), ownType(was)) && ownType(now)),
    path: sameValue(first.path, was.path) ? now.path : first.path,
    runs: rebaseRuns(was.runs, now.runs, first.runs),
  }
  return [rebased, ...rest]
}
