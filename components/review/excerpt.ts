import { html, nothing, type TemplateResult } from 'lit'
import { paragraph } from '../../src/model/block.ts'
import { concatRuns, plain, sliceRuns, textOf, type Run } from '../../src/model/inline.ts'
import type { Change } from '../../src/model/review.ts'
import { BREAK, compare, disclosuresOf, type Stretch } from '../../src/review/comparison.ts'
import { element, proposedText, visibleText } from './runs.ts'
import { shapeName } from './words.ts'

const CONTEXT = 24
const MOST_REMOVED = 160

function opening(runs: readonly Run[], length: number): Run[] {
  const text = textOf(runs)
  if (text.length <= length) return [...runs]
  const space = text.lastIndexOf(' ', length)
  return concatRuns(sliceRuns(runs, 0, space > 0 ? space : length), plain('…'))
}

function ending(runs: readonly Run[], length: number): Run[] {
  const text = textOf(runs)
  if (text.length <= length) return [...runs]
  return concatRuns(plain('…'), sliceRuns(runs, text.indexOf(' ', text.length - length) + 1 || text.length - length))
}

function stretchNodes({ kind, before, after }: Stretch, at: number, { length }: readonly Stretch[]): (Node | string)[] {
  if (kind === 'same') {
    if (length === 1) return proposedText(opening(before, MOST_REMOVED))
    if (at === 0) return proposedText(ending(before, CONTEXT))
    if (at === length - 1) return proposedText(opening(before, CONTEXT))
    const isShort = textOf(before).length <= 2 * CONTEXT
    return proposedText(isShort ? before : [...opening(before, CONTEXT), ...withoutEllipsis(ending(before, CONTEXT))])
  }
  const shown = (tag: string, runs: readonly Run[]): HTMLElement[] => {
    const blank = /^ +$/.test(textOf(runs))
    return runs.length === 0
      ? []
      : [element(tag, '', ...(blank ? [textOf(runs).replaceAll(' ', '␣')] : proposedText(runs)))]
  }
  return [...shown('del', opening(before, MOST_REMOVED)), ...shown('ins', after)]
}

const withoutEllipsis = (runs: readonly Run[]): Run[] => concatRuns(plain(' '), sliceRuns(runs, 1))

/** What kind of change it is, where its words alone would not say. */
function headline({ op, was: [was], content }: Change): string | undefined {
  const [first] = content
  const kinds = [...new Set(content.map(shapeName))].join(', ')
  if (op === 'insert') return `Add ${content.length > 1 ? `${content.length} blocks: ` : ''}${kinds}`
  if (op === 'move') return `Move ${shapeName(was!)}`
  if (op === 'delete' || (op === 'rewrite' && !first)) return `Delete ${shapeName(was!)}`
  if (op === 'rewrite') return kinds === shapeName(was!) ? undefined : `Turn ${shapeName(was!)} into ${kinds}`
  return first && kinds !== shapeName(paragraph()) ? `Add ${kinds}` : undefined
}

/** A change in a few lines, and under them everything that it would add and that they cannot show. */
export function excerptOf(change: Change): TemplateResult {
  const comparison = compare(change)
  const { stretches, blocks } = comparison
  const added = blocks.map(({ runs }, at) =>
    element('ins', '', at + stretches.length > 0 ? BREAK : '', ...proposedText(runs)),
  )
  const title = headline(change)
  return html`${title ? html`<p class="stet-change-kind">${title}</p>` : nothing}
    <p class="stet-excerpt" dir="auto">${stretches.flatMap(stretchNodes)}${added}</p>
    ${disclosuresOf(comparison).map(
      ({ label, value }) => html`<p class="stet-disclosure">${label} <code dir="ltr">${visibleText(value)}</code></p>`,
    )}`
}
