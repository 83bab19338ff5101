/** A change as it is shown: what stays, goes and comes, and what in it cannot be seen. */
import { isProse, isSource, type BlockContent } from '../model/block.ts'
import { diffRuns } from '../model/diff.ts'
import { CELL, cellsOf, concatRuns, plain, sliceRuns, textOf, type Run } from '../model/inline.ts'
import type { Change } from '../model/review.ts'

/** A stretch of the old text, `from`–`to`, and what stands there afterwards. */
export interface Stretch {
  kind: 'same' | 'replaced' | 'restyled'
  from: number
  to: number
  before: readonly Run[]
  after: readonly Run[]
}

export interface Comparison {
  /** They cover the old text. Where it spans blocks, there is one. */
  stretches: Stretch[]
  /** Whole blocks that follow it. */
  blocks: readonly BlockContent[]
}

/** How a paragraph break is shown inside a change. */
export const BREAK = '¶\n'

const flattened = (blocks: readonly BlockContent[]): Run[] =>
  concatRuns(...blocks.flatMap(({ runs }, at) => (at > 0 ? [plain(BREAK), runs] : [runs])))

function byWord(before: readonly Run[], after: readonly Run[], start: number): Stretch[] {
  const stretches: Stretch[] = []
  let at = 0
  const add = (kind: Stretch['kind'], to: number, added?: Run[]): void => {
    const old = sliceRuns(before, at, to)
    if (to > at || added) stretches.push({ kind, from: start + at, to: start + to, before: old, after: added ?? old })
    at = to
  }
  for (const { from, to, newFrom, newTo, marksOnly } of diffRuns(before, after)) {
    add('same', from)
    add(marksOnly ? 'restyled' : 'replaced', to, sliceRuns(after, newFrom, newTo))
  }
  add('same', textOf(before).length)
  return stretches
}

/** Cell is compared with cell, as Accept does. */
function byCell(before: readonly Run[], after: readonly Run[]): Stretch[] {
  const [cells, wanted] = [cellsOf(before), cellsOf(after)]
  if (cells.length !== wanted.length) return byWord(before, after, 0)
  let start = 0
  return cells.flatMap((cell, at) => {
    const gap: Stretch = { kind: 'same', from: start - 1, to: start, before: plain(CELL), after: plain(CELL) }
    const stretches = byWord(cell, wanted[at]!, start)
    start += textOf(cell).length + 1
    return at > 0 ? [gap, ...stretches] : stretches
  })
}

const familyOf = (block: BlockContent): string => (isProse(block) ? 'prose' : isSource(block) ? 'source' : block.type)

export function compare({ op, author, was, content }: Pick<Change, 'op' | 'author' | 'was' | 'content'>): Comparison {
  const before = flattened(was)
  const whole = (kind: Stretch['kind'], after: Run[]): Stretch[] => [
    { kind, from: 0, to: textOf(before).length, before, after },
  ]
  if (op === 'insert') return { stretches: [], blocks: content }
  if (op === 'move') return { stretches: whole('same', before), blocks: [] }
  const [first, ...rest] = content
  if (op === 'replace') {
    // What a person types is shown as typed, so that it does not jump about under the caret.
    const diffed = first && rest.length === 0 && was.length === 1 && author.source === 'agent'
    return { stretches: diffed ? byCell(before, first.runs) : whole('replaced', flattened(content)), blocks: [] }
  }
  return first && familyOf(first) === familyOf(was[0]!)
    ? { stretches: byCell(before, first.runs), blocks: rest }
    : { stretches: whole('replaced', []), blocks: content }
}

const EMOJI_PART = String.raw`(?<=\p{Extended_Pictographic}\p{Emoji_Modifier}?\uFE0F?)\u200D\p{Extended_Pictographic}|(?<=\p{Emoji})\uFE0F`

/** Characters that take no room or pass for a space, but not those that join or colour the parts of an emoji. */
export const INVISIBLE = new RegExp(
  String.raw`(?![ \t\n${CELL}])(?!${EMOJI_PART})[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Z}\u2800]`,
  'gu',
)

export const codePointOf = (character: string): string =>
  `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`

export interface Disclosure {
  label: string
  value: string
}

/** What a change adds that its words do not show: addresses, titles, HTML and invisible characters. */
export function disclosuresOf({ stretches, blocks }: Comparison): Disclosure[] {
  const found = new Map<string, Disclosure>()
  const add = (label: string, value: string | undefined): void =>
    void (value && found.set(`${label} ${value}`, { label, value }))
  const invisible = new Map<string, number>()
  const added = stretches.flatMap(({ kind, after }) => (kind === 'same' ? [] : after))
  for (const { text, marks } of [...added, ...blocks.flatMap(({ runs }) => runs)]) {
    const { link, image } = marks
    add('Link to', link?.href)
    add('Link title', link?.title)
    add('Image from', image?.src)
    add('Alt text', image?.alt)
    add('Caption', image?.title)
    add('HTML', marks.html && text)
    for (const [character] of text.matchAll(INVISIBLE)) invisible.set(character, (invisible.get(character) ?? 0) + 1)
  }
  for (const { type, language, label, runs } of blocks) {
    if (type === 'raw') add(language === 'html' ? 'HTML' : 'Source', textOf(runs))
    if (type === 'definition') add('Link to', `${textOf(runs)}, for every [${label}]`)
  }
  const counts = Array.from(invisible, ([character, count]) => codePointOf(character) + (count > 1 ? ` ×${count}` : ''))
  add('Invisible', counts.join(', '))
  return [...found.values()]
}
