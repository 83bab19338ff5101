/** Replacing quoted words. */
import { isProse, isSource, paragraph, shapeOf, type Block, type BlockContent } from '../../model/block.ts'
import { diffRuns, diffWords } from '../../model/diff.ts'
import { CELL, concatRuns, plain, sameValue, sliceRuns, textOf, type Marks, type Run } from '../../model/inline.ts'
import type { Edit } from '../../model/manuscript.ts'
import { continuing } from '../../model/nesting.ts'
import { rangeIn } from '../../model/range.ts'
import type { Capability } from '../capability.ts'
import { foldedMatchesOf, matchesOf, typographic, type Stretch } from '../fold.ts'
import { refusal } from '../lookup.ts'
import { asWritten, choose, markNames, matchesIn, type Matches, type Quote } from '../quotes.ts'
import { rewritten } from './whole.ts'

const HAS_SYNTAX = /[*_`~$[\]|<]|^\s*(?:#{1,6}|[->+]|\d+[.)])\s/
const isLiteral = ({ marks }: Run): boolean => Boolean(marks.code ?? marks.math ?? marks.html)
const isBareLink = ({ marks }: Run): boolean => 'bare' in (marks.link ?? {})

/** The marks that all of the runs have. */
function commonMarks(runs: readonly Run[]): Marks {
  const entries = Object.entries(runs[0]?.marks ?? {}) as [keyof Marks, unknown][]
  return Object.fromEntries(entries.filter(([name, value]) => runs.every(({ marks }) => sameValue(marks[name], value))))
}

/** Gives the new words the marks of the words that they stand for, except for the kinds of mark that are `stated`. */
function inheritMarks(old: readonly Run[], runs: readonly Run[], stated: readonly (keyof Marks)[]): Run[] {
  const excluded = new Set<string>([...stated, 'image', 'footnote'])
  const result: Run[][] = []
  let [at, newAt] = [0, 0]
  const take = (length: number, from: Marks): void => {
    const kept = Object.fromEntries(Object.entries(from).filter(([name]) => !excluded.has(name)))
    result.push(
      sliceRuns(runs, newAt, (newAt += length)).map(({ text, marks }) => ({ text, marks: { ...kept, ...marks } })),
    )
  }
  const keepUpTo = (end: number): void => sliceRuns(old, at, end).forEach(({ text, marks }) => take(text.length, marks))
  const [before, after] = [textOf(old), textOf(runs)]
  for (const { from, to, newFrom, newTo } of diffWords(before, after)) {
    keepUpTo(from)
    const [oldWords, newWords] = [before.slice(from, to), after.slice(newFrom, newTo)].map((text) => text.split(/( )/))
    if (from < to && oldWords!.length === newWords!.length) {
      // As many words as before: each stands for one.
      let start = from
      oldWords!.forEach((word, n) =>
        take(newWords![n]!.length, commonMarks(sliceRuns(old, start, (start += word.length)))),
      )
    } else {
      const inside = from > 0 && to < before.length
      take(
        newTo - newFrom,
        commonMarks(from < to ? sliceRuns(old, from, to) : inside ? sliceRuns(old, from - 1, to + 1) : old),
      )
    }
    at = to
  }
  keepUpTo(Infinity)
  return concatRuns(...result)
}

/** An address that is its own link is replaced whole, so that the link changes with the text. */
function widenToAddress({ runs }: Block, [from, to]: Stretch): Stretch {
  let start = 0
  for (const run of runs) {
    const end = start + run.text.length
    if (isBareLink(run) && start < to && from < end) [from, to] = [Math.min(from, start), Math.max(to, end)]
    start = end
  }
  return [from, to]
}

function replaceStretch(can: Capability, block: Block, match: Stretch, { as, spelled }: Matches, given: string): Edit {
  const { parseInline, parseFragment } = can.markdown
  const whole = textOf(block.runs)
  const [from, to] = widenToAddress(block, match)
  const text = whole.slice(from, match[0]) + given + whole.slice(match[1], to)
  const [old, range] = [sliceRuns(block.runs, from, to), rangeIn(block.id, from, to)]
  if (!text) return { op: 'replace', range, content: [] }
  if (isSource(block)) return { op: 'replace', range, content: [paragraph(text)] }

  // Where the quoted characters look like syntax and are none, those of the replacement are none either.
  const oldText = textOf(old)
  const inCode = old.every(isLiteral) && !/^([`$]).*\1$/s.test(text) && !(old[0]!.marks.code && text.includes('`'))
  const literal = as === 'text' && (inCode || (!/[\n\uFFFC]/.test(oldText) && textOf(parseInline(oldText)) !== oldText))
  const [, first = text, rest] = (isProse(block) && !literal && /^(.*?)\n[ \t]*\n(.*)$/s.exec(text)) || []
  const runs = literal ? plain(first) : parseInline(first)
  const stated = [...spelled, ...markNames(runs), ...(old.some(isBareLink) ? ['link' as const] : [])]
  const content: BlockContent[] = [paragraph(inheritMarks(old, runs, stated))]
  if (rest !== undefined) {
    const further = rest.trim() ? parseFragment(rest) : [paragraph()]
    const last = further.at(-1)!
    if (isProse(last) && rest.endsWith(' '))
      further[further.length - 1] = { ...last, runs: concatRuns(last.runs, plain(' ')) }
    for (const next of further) content.push({ ...next, path: [...continuing(block.path), ...next.path] })
  }
  return { op: 'replace', range, content }
}

/** The rewrite as a change of only the words that differ, where that is possible, so that typing nearby spares it. */
function narrowed(block: Block, content: BlockContent[]): Edit {
  const { runs } = content[0]!
  const hunks =
    content.length === 1 && sameValue(shapeOf(block), shapeOf(content[0]!)) ? diffRuns(block.runs, runs) : []
  const [first, last] = [hunks[0], hunks.at(-1)]
  if (first && last) {
    const [old, added] = [sliceRuns(block.runs, first.from, last.to), sliceRuns(runs, first.newFrom, last.newTo)]
    const range = rangeIn(block.id, first.from, last.to)
    const inOneCell = !textOf([...old, ...added]).includes(CELL)
    if (inOneCell && old.length > 0)
      return { op: 'replace', range, content: added.length > 0 ? [paragraph(added)] : [] }
  }
  return { op: 'rewrite', block: block.id, content }
}

/** Replaces quoted words, or else quoted Markdown, such as a link's address or a heading's marker. */
export function replaceQuote(can: Capability, block: Block, given: Quote, replacement: string): Edit {
  const [quote, text] = [asWritten(can, given.quote), asWritten(can, replacement)]
  const matches = matchesIn(can, block, quote)
  if (matches.as === 'loose' && (matches.stretches.length === 0 || HAS_SYNTAX.test(text) || quote.includes('|'))) {
    const source = can.read.markdown(block.id)
    const exact = matchesOf(source, quote)
    const inSource = exact.length > 0 ? exact : foldedMatchesOf(typographic, source, quote)
    if (inSource.length > 0 || matches.stretches.length === 0) {
      const [from, to] = choose(can, block, source, inSource, given)
      return narrowed(block, rewritten(can, block, source.slice(0, from) + text + source.slice(to), true))
    }
  }
  const whole = textOf(block.runs)
  const match = choose(can, block, whole, matches.stretches, given)
  if (whole.slice(...match).includes(CELL))
    throw refusal('The quote spans table cells. Quote words of one cell, or replace the whole row.')
  return replaceStretch(can, block, match, matches, text)
}
