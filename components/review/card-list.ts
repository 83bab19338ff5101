/** Which cards the margin holds. */
import { html, type TemplateResult } from 'lit'
import type { BlockId } from '../../src/model/block.ts'
import type { Suggestion } from '../../src/model/review.ts'
import './change-card.ts'
import { DRAFT, isChange, type Desk, type Item } from './desk.ts'
import './draft-card.ts'
import './suggestion-card.ts'
import './thread-card.ts'

type Entry = Item | Suggestion | { id: typeof DRAFT }

/** Whether a card can stay as it is although the text has moved under its item. */
export function looksSame(before: Item | undefined, after: Item | undefined): boolean {
  if (!before || !after || before.point?.block !== after.point?.block) return false
  if (isChange(before) && isChange(after))
    return (
      before.state === 'pending' && after.state === 'pending' && before.content === after.content && after.op !== 'move'
    )
  return (
    !isChange(before) &&
    !isChange(after) &&
    before.remarks.length === after.remarks.length &&
    !before.ranges[0] === !after.ranges[0]
  )
}

/** Deleting a long text leaves all its threads on one block. Next and Previous reach those that have no card. */
const MOST_CARDS_FOR_A_BLOCK = 100

function shownIn(desk: Desk, block: BlockId): Item[] {
  const items = desk.in(block).filter((item) => desk.shows(item))
  return items.length > MOST_CARDS_FOR_A_BLOCK ? items.sort(desk.compare).slice(0, MOST_CARDS_FOR_A_BLOCK) : items
}

/** The cards in document order. A suggestion's own card stands before the first of its changes. */
export function entriesOf(desk: Desk): Entry[] {
  const { active, review, doc } = desk
  const near = new Set(desk.session.surface!.$drawn.get().flatMap((block) => shownIn(desk, block)))
  const items = [...(active ? near.add(active) : near)].filter((item) => desk.shows(item)).sort(desk.compare)
  const introduced = new Set<string>()
  const entries = items.flatMap((item): Entry[] => {
    if (!isChange(item) || introduced.has(item.suggestion)) return [item]
    introduced.add(item.suggestion)
    const suggestion = review.suggestions.get(item.suggestion)!
    return item.author.source === 'agent' || suggestion.changes.length > 1 ? [suggestion, item] : [item]
  })
  const draft = desk.draftPlace()?.point
  if (!draft) return entries
  const before = entries.findLastIndex((entry) => 'ranges' in entry && doc.compare(entry.point!, draft) <= 0)
  return entries.toSpliced(before + 1, 0, { id: DRAFT })
}

export function cardOf(desk: Desk, entry: Entry): TemplateResult {
  const { id } = entry
  const { active: item, review } = desk
  const active = id === desk.$active.get()
  if ('changes' in entry) {
    const current = item !== undefined && isChange(item) && item.suggestion === id
    return html`<stet-suggestion-card
      data-id=${id}
      ?data-current=${current}
      .desk=${desk}
      .suggestion=${entry}
    ></stet-suggestion-card>`
  }
  if (!('ranges' in entry))
    return html`<stet-draft-card data-id=${id} ?data-active=${active} .desk=${desk}></stet-draft-card>`
  if (!isChange(entry))
    return html`<stet-thread-card
      data-id=${id}
      ?data-active=${active}
      .desk=${desk}
      .item=${entry}
      .active=${active}
    ></stet-thread-card>`
  const alternatives = review.suggestions.alternativesOf(id).length
  return html`<stet-change-card
    data-id=${id}
    ?data-active=${active}
    .desk=${desk}
    .item=${entry}
    .alternatives=${alternatives}
  ></stet-change-card>`
}
