import { diffArrays } from 'diff'
import { patchBetween, sliceRuns, textOf, type Run } from './inline.ts'
import { tokensOf } from './words.ts'

/** `from`–`to` of the old sequence becomes `newFrom`–`newTo` of the new one. */
export interface Hunk {
  from: number
  to: number
  newFrom: number
  newTo: number
}

/** Past this many differences the middle counts as replaced, which keeps the time linear. */
const MOST_DIFFERENCES = 1500

/** What differs between two sequences, in order. */
export function diffSequences(before: readonly string[], after: readonly string[]): Hunk[] {
  let [start, end, newEnd] = [0, before.length, after.length]
  while (start < end && start < newEnd && before[start] === after[start]) start++
  while (start < end && start < newEnd && before[end - 1] === after[newEnd - 1]) [end, newEnd] = [end - 1, newEnd - 1]
  const parts = diffArrays(before.slice(start, end), after.slice(start, newEnd), { maxEditLength: MOST_DIFFERENCES })
  if (!parts) return [{ from: start, to: end, newFrom: start, newTo: newEnd }]

  const hunks: Hunk[] = []
  let [at, newAt] = [start, start]
  for (const { added, removed, count } of parts) {
    const last = hunks.at(-1)
    if ((added || removed) && (last?.to !== at || last.newTo !== newAt)) {
      hunks.push({ from: at, to: at, newFrom: newAt, newTo: newAt })
    }
    if (!added) at += count
    if (!removed) newAt += count
    if (added || removed) Object.assign(hunks.at(-1)!, { to: at, newTo: newAt })
  }
  return hunks
}

function offsetsOf(tokens: readonly string[]): number[] {
  const offsets = [0]
  for (const token of tokens) offsets.push(offsets.at(-1)! + token.length)
  return offsets
}

/** The words that differ, as character offsets. Changes with only a space between them are one hunk. */
export function diffWords(before: string, after: string): Hunk[] {
  const [old, next] = [tokensOf(before), tokensOf(after)]
  const [offsets, newOffsets] = [offsetsOf(old), offsetsOf(next)]
  const hunks: Hunk[] = []
  for (const hunk of diffSequences(old, next)) {
    const [from, to] = [offsets[hunk.from]!, offsets[hunk.to]!]
    const [newFrom, newTo] = [newOffsets[hunk.newFrom]!, newOffsets[hunk.newTo]!]
    const last = hunks.at(-1)
    if (last && before.slice(last.to, from) === ' ') Object.assign(last, { to, newTo })
    else hunks.push({ from, to, newFrom, newTo })
  }
  return hunks
}

/** The stretches of two equally long texts whose marks differ. */
function diffMarks(before: readonly Run[], after: readonly Run[]): [from: number, to: number][] {
  const stretches: [number, number][] = []
  let [index, newIndex, at, end, newEnd] = [-1, -1, 0, 0, 0]
  for (;;) {
    if (at === end) end += before[++index]?.text.length ?? 0
    if (at === newEnd) newEnd += after[++newIndex]?.text.length ?? 0
    const to = Math.min(end, newEnd)
    if (to === at) return stretches
    if (Object.keys(patchBetween(before[index]!.marks, after[newIndex]!.marks)).length > 0) stretches.push([at, to])
    at = to
  }
}

/** As `diffWords`, and also the stretches (`marksOnly`) in which the words are the same and the marks are not. */
export function diffRuns(before: readonly Run[], after: readonly Run[]): (Hunk & { marksOnly?: true })[] {
  const hunks: (Hunk & { marksOnly?: true })[] = []
  let [at, newAt] = [0, 0]
  const compareUpTo = (end: number): void => {
    for (const [from, to] of diffMarks(sliceRuns(before, at, end), sliceRuns(after, newAt, newAt + end - at))) {
      hunks.push({ from: at + from, to: at + to, newFrom: newAt + from, newTo: newAt + to, marksOnly: true })
    }
  }
  for (const hunk of diffWords(textOf(before), textOf(after))) {
    compareUpTo(hunk.from)
    hunks.push(hunk)
    ;[at, newAt] = [hunk.to, hunk.newTo]
  }
  compareUpTo(Infinity)
  return hunks
}
