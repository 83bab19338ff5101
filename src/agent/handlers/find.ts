import type { BlockId } from '../../model/block.ts'
import { readableText, sliceRuns, textOf } from '../../model/inline.ts'
import { isEmpty } from '../../model/range.ts'
import { counted } from '../../model/words.ts'
import type { Capability } from '../capability.ts'
import { foldedMatchesOf, matchesOf, searchable } from '../fold.ts'
import { blockLine, excerpt, legible } from '../lines.ts'
import { blockNamed, refusal } from '../lookup.ts'
import { clip, fitting, guard, quoted } from '../result.ts'
import type { Answer } from '../tool.ts'
import { PAGE_CHARACTERS, type InputOf } from '../tools/index.ts'

const SHOWN_WHOLE = 400
const AROUND = 70

export function getSelection(can: Capability): Answer {
  const range = can.read.selection()
  const { from, to } = range
  const text = textOf(can.read.block(from.block)!.runs)
  if (isEmpty(range)) {
    const before =
      from.offset > 0
        ? `after ${quoted(excerpt(text.slice(0, from.offset), [from.offset, from.offset], 40))}`
        : 'at its start'
    return {
      headline: `The caret is in [${from.block}]; nothing is selected.`,
      lines: [blockLine(can, from.block), `§ Caret ${before}`],
    }
  }
  const [first, last] = [can.read.rankOf(from.block), can.read.rankOf(to.block)]
  const ids = can.read.ids(first, last + 1)
  const wordsIn = (id: BlockId): string =>
    readableText(
      sliceRuns(can.read.block(id)!.runs, id === from.block ? from.offset : 0, id === to.block ? to.offset : Infinity),
    )
  const selected = fitting(ids, PAGE_CHARACTERS / 2, wordsIn, () => '…').join('\n')
  const matches = ids.length === 1 ? matchesOf(text, text.slice(from.offset, to.offset)) : []
  const which = matches.length > 1 ? ` (occurrence ${matches.findIndex(([start]) => start === from.offset) + 1})` : ''
  const rest = (count: number): string =>
    `§ And ${counted(count, 'more block')}; read on with get_document_state, fromBlockId ${ids.at(-count)}.`
  return {
    headline:
      ids.length === 1
        ? `The selection is in [${from.block}].`
        : `The selection runs from [${from.block}] to [${to.block}].`,
    lines: [
      `§ Selected${which}: ${quoted(selected, PAGE_CHARACTERS / 2)}`,
      ...fitting(ids, PAGE_CHARACTERS / 2, (id) => blockLine(can, id), rest),
    ],
  }
}

/** Looks for the query as it is, then as Markdown, then among the addresses of links and images. */
function find(can: Capability, query: string): { ids: BlockId[]; words: string } {
  for (const words of new Set([query, textOf(can.markdown.parseInline(query))])) {
    const ids = searchable(words).trim() ? can.read.search(searchable(words)) : []
    if (ids.length > 0) return { ids, words }
  }
  const holds = (address: string): boolean => address.toLowerCase().includes(query.toLowerCase())
  const references = /[/#]|\w\.\w/.test(query) ? can.read.references() : []
  const found = references.filter(({ links, images }) => links.some(holds) || images.some(({ src }) => holds(src)))
  return { ids: found.map(({ block }) => block), words: query }
}

function matchLine(can: Capability, id: BlockId, words: string): string {
  const text = textOf(can.read.block(id)!.runs)
  const matches = text.length > SHOWN_WHOLE ? foldedMatchesOf(searchable, text, words) : []
  if (matches.length === 0) return blockLine(can, id, 2 * SHOWN_WHOLE)
  const shown = matches.filter(([from], at) => at === 0 || from > matches[at - 1]![1] + AROUND).slice(0, 3)
  const line = `[${id}] ${guard(legible(shown.map((match) => clip(excerpt(text, match, AROUND), SHOWN_WHOLE)).join(' ')))}`
  return matches.length > 1 ? `${line}\n§ ${matches.length} matches in that block` : line
}

export function searchDocument(can: Capability, { query, cursor }: InputOf<'search_document'>): Answer {
  if (!query.trim()) throw refusal('query has only spaces. Give the words to look for.')
  const { ids, words } = find(can, query)
  if (ids.length === 0) return { headline: 'No matches. The query is literal text within one block; try fewer words.' }
  const start = cursor ? can.read.rankOf(blockNamed(can, cursor).id) : 0
  const left = start > 0 ? ids.filter((id) => can.read.rankOf(id) >= start) : ids
  const headings = can.read.headings()
  let [passed, named] = [0, 0]
  const write = (id: BlockId): string => {
    const rank = can.read.rankOf(id)
    while (passed < headings.length && can.read.rankOf(headings[passed]!.id) <= rank) passed++
    const section =
      passed > named && headings[passed - 1]!.id !== id ? `§ under ${quoted(headings[passed - 1]!.text, 60)}\n` : ''
    named = passed
    return section + matchLine(can, id, words)
  }
  return {
    headline: `Found in ${counted(ids.length, 'block')}.`,
    lines: fitting(left, PAGE_CHARACTERS - 200, write, (count) => `next cursor: ${left.at(-count)}`),
  }
}
