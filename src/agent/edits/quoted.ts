/** Replacing quoted words. */
import { isProse, isSource, paragraph, shapeOf, type Block, type BlockContent } from '../../model/block.ts'
import { relabelled } from '../../model/definitions.ts'
import { diffRuns } from '../../model/diff.ts'
import { CELL, concatRuns, plain, sameValue, sliceRuns, textOf, type Run } from '../../model/inline.ts'
import type { Edit } from '../../model/manuscript.ts'
import { rangeIn } from '../../model/range.ts'
import type { Capability } from '../capability.ts'
import { foldedMatchesOf, matchesOf, typographic, type Stretch } from '../fold.ts'
import { refusal } from '../lookup.ts'
import { asWritten, choose, markNames, matchesIn, type Matches, type Quote } from '../quotes.ts'
import { within } from './containers.ts'
import { inheritMarks, inheritTypography } from './inherit.ts'
import { rewritten } from './whole.ts'

const HAS_SYNTAX = /[*_`~$[\]|<]|^\s*(?:#{1,6}|[->+]|\d+[.)])\s/
const isLiteral = ({ marks }: Run): boolean => Boolean(marks.code ?? marks.math ?? marks.html)
const isBareLink = ({ marks }: Run): boolean => 'bare' in (marks.link ?? {})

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

/** Whether the replacement is plain characters: in code, and where those of the old words only look like syntax. */
function isVerbatim(can: Capability, old: readonly Run[], text: string): boolean {
  if (old.every(isLiteral)) return !/^\$.*\$$/s.test(text) && !text.includes('`')
  const words = textOf(old)
  const parsed = /[\n\uFFFC]/.test(words) ? plain(words) : can.markdown.parseInline(words)
  return textOf(parsed) !== words || markNames(parsed).some((name) => name !== 'link')
}

/** The blocks that follow a blank line in a replacement. The last runs on into the text after the quote. */
function furtherBlocks(can: Capability, block: Block, text: string): BlockContent[] {
  const blocks = text.trim() ? can.markdown.parseFragment(text) : [paragraph()]
  const last = blocks.at(-1)!
  const spaced = isProse(last) && text.endsWith(' ') ? { ...last, runs: concatRuns(last.runs, plain(' ')) } : last
  return within(block.path, blocks.with(-1, spaced))
}

function replaceStretch(
  can: Capability,
  block: Block,
  match: Stretch,
  { as, spelled, words }: Matches,
  given: string,
): Edit {
  const whole = textOf(block.runs)
  const [from, to] = widenToAddress(block, match)
  const [lead, tail] = [whole.slice(from, match[0]), whole.slice(match[1], to)]
  const [old, text, range] = [sliceRuns(block.runs, from, to), lead + given + tail, rangeIn(block.id, from, to)]
  if (!text) return { op: 'replace', range, content: [] }
  if (isSource(block)) return { op: 'replace', range, content: [paragraph(text)] }

  const verbatim = as === 'text' && isVerbatim(can, old, text)
  const [, first = text, rest] = (isProse(block) && !verbatim && /^(.*?)\n[ \t]*\n(.*)$/s.exec(text)) || []
  const parsed = verbatim ? plain(first) : can.markdown.parseInline(first)
  const runs = as === 'loose' ? parsed : inheritTypography(textOf(old), lead + words + tail, parsed)
  const around = markNames([
    ...sliceRuns(block.runs, Math.max(from - 1, 0), from),
    ...sliceRuns(block.runs, to, to + 1),
  ])
  const dropped = old.some(isBareLink) ? [...spelled, 'link'] : spelled
  const further = rest === undefined ? [] : furtherBlocks(can, block, rest)
  return {
    op: 'replace',
    range,
    content: [paragraph(inheritMarks(old, relabelled(runs, old), dropped, around)), ...further],
  }
}

/** Whether text for the start of the block brings a heading's or an item's marker, which its words do not have. */
function bringsMarker(block: Block, text: string): boolean {
  const marker = block.path.at(-1)?.kind === 'ordered' ? /^(?:#{1,6}|[-*+]|\d+[.)]) / : /^(?:#{1,6}|[-*+]) /
  return isProse(block) && marker.test(text) && !marker.test(textOf(block.runs))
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
  if (match[0] === 0 && bringsMarker(block, text)) {
    return narrowed(block, rewritten(can, block, text + can.markdown.writeInline(sliceRuns(block.runs, match[1]))))
  }
  return replaceStretch(can, block, match, matches, text)
}
