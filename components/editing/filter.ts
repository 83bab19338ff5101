/** Something that can be found by typing. */
export interface Named {
  title: string
  /** Other words for it, with spaces between. */
  keywords?: string
}

const fold = (text: string): string => text.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '')
const wordsOf = (text: string): string[] => text.split(/[\s,:()…-]+/).filter(Boolean)

/**
 * The items in which each word of the query starts a word, best first and otherwise in their own order.
 * With `anywhere`, those whose title merely holds the query follow.
 */
export function filtered<T extends Named>(items: readonly T[], query: string, { anywhere = false } = {}): T[] {
  const typed = fold(query).trim()
  if (!typed) return [...items]
  const wanted = wordsOf(typed)
  const startIn = (words: string[]): boolean =>
    wanted.length > 0 && wanted.every((part) => words.some((word) => word.startsWith(part)))
  const ranks: T[][] = [[], [], [], [], []]
  for (const item of items) {
    const [title, keywords] = [fold(item.title), wordsOf(fold(item.keywords ?? ''))]
    const rank = [
      title === typed,
      title.startsWith(typed),
      startIn(wordsOf(title)),
      startIn([...wordsOf(title), ...keywords]),
      anywhere && title.includes(typed),
    ].indexOf(true)
    ranks[rank]?.push(item)
  }
  return ranks.flat()
}
