import type { BlockContent } from '../model/block.ts'

/** A number for each footnote, by its label in lower case: in the order of the references, then the unused ones. */
export function footnoteNumbers(blocks: readonly BlockContent[]): Map<string, number> {
  const numbers = new Map<string, number>()
  const count = (label: string | undefined): void => {
    const key = label?.toLowerCase()
    if (key !== undefined && !numbers.has(key)) numbers.set(key, numbers.size + 1)
  }
  for (const { runs } of blocks) for (const { marks } of runs) count(marks.footnote)
  for (const { path } of blocks) for (const { label } of path) count(label)
  return numbers
}
