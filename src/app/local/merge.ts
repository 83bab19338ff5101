/** A three-way merge of blocks, in which no word that either side wrote is dropped. */
import { signatureOf } from '../../document/commands/rewrite.ts'
import { sameContent, shapeOf, type Block, type BlockContent } from '../../model/block.ts'
import { diffRuns, type Hunk } from '../../model/diff.ts'
import { concatRuns, sameValue, sliceRuns, textOf, type Run } from '../../model/inline.ts'
import { align } from './align.ts'

/** One block of the merged document. */
export interface Merged {
  content: BlockContent
  /** The present block that it is. */
  ours?: Block
  /** Its index among their blocks. */
  theirs?: number
  moved?: boolean
}

type Replacement = Hunk & { runs: Run[] }

function replacements(base: readonly Run[], side: readonly Run[]): Replacement[] {
  return diffRuns(base, side).map((hunk) => ({ ...hunk, runs: sliceRuns(side, hunk.newFrom, hunk.newTo) }))
}

/** Undefined when both sides changed the same words in different ways. */
function mergeRuns(base: readonly Run[], ours: readonly Run[], theirs: readonly Run[]): Run[] | undefined {
  const edits = [...replacements(base, ours), ...replacements(base, theirs)].sort(
    (a, b) => a.from - b.from || a.to - b.to,
  )
  const parts: Run[][] = []
  let last: Replacement | undefined
  for (const edit of edits) {
    const at = last?.to ?? 0
    if (last?.from === edit.from && at === edit.to && sameValue(last.runs, edit.runs)) continue
    // Words that meet with nothing between them would run together into one that neither side wrote.
    const meets = last && at === edit.from && /\S$/.test(textOf(last.runs)) && /^[\p{L}\p{N}]/u.test(textOf(edit.runs))
    if (edit.from < at || meets) return undefined
    parts.push(sliceRuns(base, at, edit.from), edit.runs)
    last = edit
  }
  return concatRuns(...parts, sliceRuns(base, last?.to ?? 0))
}

const kindOf = (block: BlockContent): string => signatureOf({ ...block, runs: [] })

/** The block with both sides' changes; undefined if they clash. */
export function mergeBlock(base: BlockContent, ours: BlockContent, theirs: BlockContent): BlockContent | undefined {
  if (sameContent(base, theirs) || sameContent(ours, theirs)) return ours
  if (sameContent(base, ours)) return theirs
  const fits = (side: BlockContent): boolean =>
    side.align?.length === base.align?.length && (side.type === base.type || [side, base].every(isText))
  const runs = fits(ours) && fits(theirs) ? mergeRuns(base.runs, ours.runs, theirs.runs) : undefined
  return runs && { ...shapeOf(kindOf(base) === kindOf(theirs) ? ours : theirs), runs }
}

const isText = ({ type }: BlockContent): boolean => type === 'paragraph' || type === 'heading'

function invert(origins: readonly (number | undefined)[]): Map<number | undefined, number> {
  return new Map(origins.flatMap((origin, index) => (origin === undefined ? [] : [[origin, index]])))
}

/** Rows take the names of their tables, so that a row of ours stays in the table that it was in. */
function joinTables(merged: readonly Merged[], theirs: readonly BlockContent[]): Merged[] {
  const tables = new Map<string | undefined, string>()
  const nameOf = ({ theirs: index }: Merged): string | undefined => {
    const table = theirs[index ?? -1]?.table
    return table === undefined ? undefined : `theirs ${table}`
  }
  for (const entry of merged.toReversed()) if (nameOf(entry)) tables.set(entry.ours?.table, nameOf(entry)!)
  const columns = new Map<string | undefined, number | undefined>(
    theirs.map(({ table, align }) => [`theirs ${table}`, align?.length]),
  )
  return merged.map((entry) => {
    const { content, ours } = entry
    if (content.type !== 'row') return entry
    const table = nameOf(entry) ?? tables.get(ours?.table)
    if (table && ours) tables.set(ours.table, table)
    const fits = columns.get(table) === content.align?.length
    return { ...entry, content: { ...content, table: fits ? table : ours?.table } }
  })
}

/**
 * Makes in `ours` the changes that turn `base` into `theirs`. Where both changed the same words, their block follows
 * ours; where one side deleted a block that the other changed, it stays. `written` is ours as Markdown would give it
 * back, so that what Markdown cannot hold, such as a space at the end, does not count as a change.
 */
export function mergeBlocks(
  base: readonly BlockContent[],
  ours: readonly Block[],
  theirs: readonly BlockContent[],
  written: readonly BlockContent[] = ours,
): Merged[] {
  const [ourSide, theirSide] = [align(base, ours), align(base, theirs)]
  const [inOurs, inTheirs, inWritten] = [ourSide, theirSide, align(base, written)].map(({ origins }) => invert(origins))
  const isUntouched = (origin: number): boolean =>
    inWritten!.has(origin) && sameContent(base[origin]!, written[inWritten!.get(origin)!]!)

  /** What stands in the place of each of our blocks, and after it. The first place is the top of the document. */
  const places: Merged[][] = [[], ...ours.map((block) => [{ content: block, ours: block }])]
  const isOurAddition = (index: number): boolean => ours[index] !== undefined && ourSide.origins[index] === undefined
  for (const [index, origin] of ourSide.origins.entries()) {
    if (origin !== undefined && !inTheirs!.has(origin) && isUntouched(origin)) places[index + 1] = []
  }

  let place = 0
  const add = (entry: Merged): void => {
    for (; isOurAddition(place) && ours[place]!.runs.length > 0; place++) {
      if (entry.ours || !sameContent(ours[place]!, entry.content)) continue
      places[++place]![0]!.theirs = entry.theirs
      return
    }
    places[place]!.push(entry)
  }
  for (const [index, block] of theirs.entries()) {
    const origin = theirSide.origins[index]
    const own = inOurs!.get(origin)
    if (origin === undefined || own === undefined) {
      if (origin === undefined || !sameContent(base[origin]!, block)) add({ content: block, theirs: index })
      continue
    }
    const content = mergeBlock(base[origin]!, ours[own]!, block) ?? (isUntouched(origin) ? block : undefined)
    const entry = places[own + 1]![0]!
    if (!content) places[own + 1]!.splice(1, 0, { content: block, theirs: index })
    else Object.assign(entry, { content, theirs: index })
    if (content && theirSide.moved.has(index) && !ourSide.moved.has(own)) {
      places[own + 1]!.shift()
      add({ ...entry, moved: true })
    } else if (!ourSide.moved.has(own)) place = own + 1
  }
  return joinTables(places.flat(), theirs)
}
