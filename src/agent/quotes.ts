/** Finds the words that an agent quotes, whether it copied them from the Markdown or from the text. */
import { isSource, type Block } from '../model/block.ts'
import { sliceRuns, textOf, type Marks, type Run } from '../model/inline.ts'
import { counted } from '../model/words.ts'
import type { Capability } from './capability.ts'
import { foldedMatchesOf, matchesOf, typographic, withoutSyntax, type Stretch } from './fold.ts'
import { blockLine, excerpt } from './lines.ts'
import { refusal } from './lookup.ts'
import { quoted, unguard } from './result.ts'

export interface Quote {
  quote: string
  occurrence?: number
}

export interface Matches {
  stretches: Stretch[]
  /** `text`: the quote is the words alone. `markdown`: it spells marks too. `loose`: it has stray syntax. */
  as: 'text' | 'markdown' | 'loose'
  /** The quote without its syntax. */
  words: string
  /** The marks that the quote spells. */
  spelled: (keyof Marks)[]
}

const CANDIDATES = 8
const MARKERS = /^\s*(?:(?:>|#{1,6}|[-*+]|\d+[.)]|\[[ xX]\]|\[\^[^\]]+\]:|```\S*)\s+)+/
const STRAY_SYNTAX = /\]\([^)\s]{0,2000}\)?|<\/?(?:mark|ins|u|sub|sup)>/g

export function markNames(runs: readonly Run[]): (keyof Marks)[] {
  return [...new Set(runs.flatMap(({ marks }) => Object.keys(marks) as (keyof Marks)[]))]
}

/** The text without the guards of a result, and without the `[id]` that its block is shown with. */
export function asWritten(can: Capability, text: string): string {
  const id = /^\s*\[(b\w{1,9})\](?![(:[]) ?/.exec(text)
  const isId = id && (can.read.rankOf(id[1]!) >= 0 || can.read.formerRank(id[1]!) !== undefined)
  return unguard((isId ? text.slice(id[0].length) : text).replaceAll('\r\n', '\n'))
}

/** The matches of the strictest reading of the quote that has any. */
export function matchesIn(can: Capability, block: Block, quote: string): Matches {
  const text = textOf(block.runs)
  const runs = isSource(block) ? [] : can.markdown.parseInline(quote)
  const spelled = markNames(runs)
  const showsMarks = ([from, to]: Stretch): boolean => {
    const shown = markNames(sliceRuns(block.runs, from, to))
    return spelled.every((name) => shown.includes(name))
  }
  for (const find of [matchesOf, foldedMatchesOf.bind(null, typographic)]) {
    const asText = find(text, quote)
    if (asText.length > 0) return { stretches: asText, as: 'text', words: quote, spelled: [] }
    const asMarkdown = find(text, textOf(runs)).filter(showsMarks)
    if (asMarkdown.length > 0) return { stretches: asMarkdown, as: 'markdown', words: textOf(runs), spelled }
  }
  const words = isSource(block) ? '' : textOf(runs).replace(MARKERS, '').replace(STRAY_SYNTAX, '')
  return {
    stretches: foldedMatchesOf(withoutSyntax, text, withoutSyntax(words).trim()),
    as: 'loose',
    words,
    spelled: [],
  }
}

/** The links and images whose address, alt text or title holds the quote. */
function attributeMatches({ runs }: Block, quote: string): Stretch[] {
  let offset = 0
  return runs.flatMap(({ text, marks: { link, image } }): Stretch[] => {
    const holds = [link?.href, image?.src, image?.alt, image?.title].some((value) => value?.includes(quote))
    offset += text.length
    return holds ? [[offset - text.length, offset]] : []
  })
}

/** The one match that is meant, of those in `text`. Refuses with the block's text or with the candidates. */
export function choose(
  can: Capability,
  block: Block,
  text: string,
  matches: Stretch[],
  { occurrence }: Quote,
): Stretch {
  if (matches.length === 0) {
    const remedy = 'Copy the words from its current text, or use search_document to find their block.'
    throw refusal(`The quote is not in block ${block.id}. ${remedy}`, [blockLine(can, block.id)])
  }
  const match = matches[(occurrence ?? 1) - 1]
  if (match && (occurrence !== undefined || matches.length === 1)) return match
  const remedy =
    matches.length > 1 ? `Pass occurrence, from 1 to ${matches.length}, or quote more words.` : 'Leave out occurrence.'
  throw refusal(
    `The quote has ${counted(matches.length, 'match', 'matches')} in block ${block.id}. ${remedy}`,
    matches.slice(0, CANDIDATES).map(([from, to], at) => {
      const marked = `${text.slice(0, from)}⟦${text.slice(from, Math.min(to, from + 80))}⟧${text.slice(to, to + 31)}`
      return `  occurrence ${at + 1}: ${quoted(excerpt(marked, [from, Math.min(to, from + 80) + 2], 30))}`
    }),
  )
}

/** Where the quoted words are in the block's text. */
export function locateQuote(can: Capability, block: Block, given: Quote, withAttributes = false): Stretch {
  const quote = asWritten(can, given.quote)
  const { stretches } = matchesIn(can, block, quote)
  const matches = stretches.length === 0 && withAttributes && quote ? attributeMatches(block, quote) : stretches
  return choose(can, block, textOf(block.runs), matches, given)
}
