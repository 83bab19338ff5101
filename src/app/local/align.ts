import { signatureOf } from '../../document/commands/rewrite.ts'
import type { BlockContent } from '../../model/block.ts'
import { diffSequences } from '../../model/diff.ts'
import { textOf } from '../../model/inline.ts'
import { tokensOf } from '../../model/words.ts'

/** How far ahead a changed block's new form is looked for, which keeps the time linear. */
const LOOK_AHEAD = 24
/** The share of their words that two blocks have in common when one is an edit of the other. */
const ALIKE = 0.4

export interface Alignment {
  /** For each new block, the index of the old block that it is, or is an edit of. */
  origins: (number | undefined)[]
  /** The new blocks that stand elsewhere than their origins did. */
  moved: Set<number>
}

export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  if (groups.has(key)) groups.get(key)!.push(value)
  else groups.set(key, [value])
}

function wordsOf({ runs }: BlockContent): Set<string> {
  return new Set(tokensOf(textOf(runs).toLowerCase()).filter((token) => /[\p{L}\p{N}]/u.test(token)))
}

function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0
  for (const word of a) if (b.has(word)) shared++
  return (2 * shared) / (a.size + b.size || 1)
}

/** Pairs blocks in order: those that share their words, and between those, any of one type that stand in one place. */
function pairEdits(before: readonly BlockContent[], after: readonly BlockContent[]): [number, number][] {
  const [old, next] = [before.map(wordsOf), after.map(wordsOf)]
  const pairs: [number, number][] = []
  let [from, newFrom] = [0, 0]
  const pairInPlace = (to: number, newTo: number): void => {
    if (to - from !== newTo - newFrom) return
    for (; from < to; from++, newFrom++) if (before[from]!.type === after[newFrom]!.type) pairs.push([from, newFrom])
  }
  for (const [at, words] of next.entries()) {
    const scores = old.slice(from, from + LOOK_AHEAD).map((candidate) => likeness(candidate, words))
    const best = Math.max(...scores)
    const match = from + scores.indexOf(best)
    if (best < ALIKE || next.slice(at + 1, at + LOOK_AHEAD).some((later) => likeness(old[match]!, later) > best))
      continue
    pairInPlace(match, at)
    pairs.push([match, at])
    ;[from, newFrom] = [match + 1, at + 1]
  }
  pairInPlace(before.length, after.length)
  return pairs
}

const between = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, at) => from + at)

/** Finds what became of each block. */
export function align(before: readonly BlockContent[], after: readonly BlockContent[]): Alignment {
  const [old, next] = [before.map(signatureOf), after.map(signatureOf)]
  const hunks = diffSequences(old, next)
  const origins: Alignment['origins'] = []
  const missing = new Map<string, number[]>()
  let at = 0
  for (const { from, to, newTo } of hunks) {
    while (at < from) origins.push(at++)
    for (; at < to; at++) addTo(missing, old[at]!, at)
    while (origins.length < newTo) origins.push(undefined)
  }
  while (at < old.length) origins.push(at++)

  for (const indexes of missing.values()) indexes.reverse()
  const added = hunks.flatMap(({ newFrom, newTo }) => between(newFrom, newTo))
  for (const index of added) origins[index] = missing.get(next[index]!)?.pop()
  const taken = new Set(origins)
  const moved = new Set<number>()
  for (const { from, to, newFrom, newTo } of hunks) {
    // Where the diff gave up on a long stretch, the blocks that were found again in order have not moved.
    let last = from - 1
    for (const index of between(newFrom, newTo)) {
      const origin = origins[index]
      if (origin === undefined) continue
      if (origin > last && origin < to) last = origin
      else moved.add(index)
    }
    const lost = between(from, to).filter((index) => !taken.has(index))
    const found = between(newFrom, newTo).filter((index) => origins[index] === undefined)
    const pairs = pairEdits(
      lost.map((index) => before[index]!),
      found.map((index) => after[index]!),
    )
    for (const [a, b] of pairs) origins[found[b]!] = lost[a]
  }
  return { origins, moved }
}
