import { topInset, viewportOf } from '../../src/editor/scrolling.ts'
import type { Surface } from '../../src/editor/surface.ts'
import { DRAFT, isChange, type Desk } from './desk.ts'
import { CARD_GAP, stack } from './stack.ts'

/** From a card's top to its first line, which stands level with the text. */
const CARD_INSET = 10
/** Typing can move an anchor to another line without changing any height. */
const AFTER_TYPING_MS = 300

/** Keeps the cards in a column level with their text. It measures only when a size or the list has changed. */
export class CardLayout {
  /** While the writer steps through the items, earlier cards may leave by the top so that the active one is level. */
  stepping = false
  #sizes = new ResizeObserver(() => this.soon())
  #observed = new Set<Element>()
  #frame = 0
  #timer?: ReturnType<typeof setTimeout>
  /** In a long document, the first card on screen when the drawn blocks last changed. Cards above make way for it. */
  #lead?: HTMLElement

  constructor(
    private margin: HTMLElement,
    private desk: Desk,
    private surface: Surface,
  ) {
    for (const element of [margin, surface.dom]) this.#sizes.observe(element)
  }

  get #cards(): HTMLElement[] {
    return [...this.margin.querySelectorAll<HTMLElement>('.stet-card')]
  }

  /** Call when cards have come, gone or changed order. */
  listChanged(drawnChanged: boolean): void {
    const cards = new Set<Element>([...this.#cards, ...this.margin.querySelectorAll('stet-review-bar')])
    for (const gone of this.#observed) if (!cards.has(gone)) this.#sizes.unobserve(gone)
    for (const card of cards) if (!this.#observed.has(card)) this.#sizes.observe(card)
    this.#observed = cards
    if (drawnChanged) this.#lead = undefined
    this.soon()
  }

  afterTyping(): void {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => this.now(), AFTER_TYPING_MS)
  }

  now(): void {
    const { margin, desk, surface } = this
    cancelAnimationFrame(this.#frame)
    const isNarrow = getComputedStyle(margin).position === 'sticky'
    margin.toggleAttribute('data-narrow', isNarrow)
    const cards = this.#cards
    const column = margin.querySelector<HTMLElement>('.stet-cards')!
    if (isNarrow || cards.length === 0) return void column.style.removeProperty('height')

    const origin = margin.getBoundingClientRect().top
    const ghosts = new Map<string | undefined, HTMLElement>()
    for (const ghost of surface.dom.querySelectorAll<HTMLElement>('.stet-ghost'))
      ghosts.set(ghost.dataset.review, ghost)
    const wishes = cards.map((card) => ({
      wanted: this.#anchorOf(card.dataset.id!, ghosts),
      height: card.offsetHeight,
    }))
    // A suggestion's card stands just above its first change; so does a card whose text is not drawn.
    for (let at = cards.length - 1, below = -Infinity; at >= 0; at--) {
      const { wanted, height } = wishes[at]!
      below = wishes[at]!.wanted = wanted === undefined ? below - height - CARD_GAP : wanted - origin - CARD_INSET
    }
    const stacked = wishes as { wanted: number; height: number }[]

    const screenTop = viewportOf(margin).top + topInset(margin) - origin
    const isWindowed = surface.$drawn.get().length < desk.doc.count
    if (!this.#lead?.isConnected)
      this.#lead = isWindowed ? cards[stacked.findIndex(({ wanted }) => wanted >= screenTop)] : undefined
    const active = cards.findIndex(({ dataset }) => dataset.id === desk.$active.get())
    const pivot = active >= 0 && (this.stepping || !this.#lead) ? active : Math.max(cards.indexOf(this.#lead!), 0)
    const barHeight = margin.querySelector<HTMLElement>('stet-review-bar')!.offsetHeight
    const ceiling = barHeight + 2 * CARD_GAP
    const levelled = this.stepping && active > 0 && !cards[active - 1]!.matches('stet-suggestion-card:first-child')
    if (levelled) stacked[pivot]!.wanted = Math.max(stacked[pivot]!.wanted, ceiling)
    const tops = stack(stacked, pivot, levelled ? -Infinity : ceiling)
    cards.forEach((card, at) => {
      card.style.top = `${Math.round(tops[at]!)}px`
      card.toggleAttribute('data-away', tops[at]! < ceiling - 1)
    })
    column.style.height = `${Math.round(tops.at(-1)! + stacked.at(-1)!.height - barHeight)}px`
  }

  stop(): void {
    this.#sizes.disconnect()
    cancelAnimationFrame(this.#frame)
    clearTimeout(this.#timer)
  }

  soon(): void {
    cancelAnimationFrame(this.#frame)
    this.#frame = requestAnimationFrame(() => this.now())
  }

  #anchorOf(id: string, ghosts: ReadonlyMap<string | undefined, HTMLElement>): number | undefined {
    const { desk, surface } = this
    const item = desk.item(id)
    const point = id === DRAFT ? desk.draftPlace()?.point : item?.point
    const rect = point && surface.rectAt(point)
    const atGhost = item && isChange(item) && (item.op === 'insert' || !rect)
    return ((atGhost && ghosts.get(id)?.getBoundingClientRect()) || rect)?.top
  }
}
