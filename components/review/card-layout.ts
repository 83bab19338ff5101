import { topInset, viewportOf } from '../../src/editor/scrolling.ts'
import type { Surface } from '../../src/editor/surface.ts'
import { DRAFT, isChange, type Desk } from './desk.ts'
import { CARD_GAP, stack, type Stacked } from './stack.ts'

/** From a card's top to its first line, which stands level with the text. */
const CARD_INSET = 10
/** Typing can move an anchor to another line without changing any height. */
const AFTER_TYPING_MS = 300
/** With more cards than this, painting those that are off screen shows in the cost of a key. */
const MANY_CARDS = 16
const NEAR_SCREEN_PX = 200

/** Keeps the cards in a column level with their text. It measures only when a size or the list has changed. */
export class CardLayout {
  /** While the writer steps through the items, earlier cards may leave by the top so that the active one is level. */
  stepping = false
  #sizes = new ResizeObserver(() => this.soon())
  #observed = new Set<Element>()
  #frame = 0
  #timer?: ReturnType<typeof setTimeout>
  #stop = new AbortController()
  /** In a long document, the first card on screen when the drawn blocks last changed. Cards above make way for it. */
  #lead?: HTMLElement
  /** As last laid out, from the top of the margin. */
  #placed: { card: HTMLElement; top: number; height: number; pushedOut: boolean }[] = []
  #anchors = new Map<string, number | undefined>()
  #typedAt = new Set<string>()

  constructor(
    private margin: HTMLElement,
    private desk: Desk,
    private surface: Surface,
  ) {
    for (const element of [margin, surface.dom]) this.#sizes.observe(element)
    const options = { capture: true, passive: true, signal: this.#stop.signal }
    for (const target of new Set([window, margin.getRootNode()]))
      target.addEventListener('scroll', () => this.#isCrowded && this.#hideFarCards(), options)
  }

  /** Call when cards have come, gone or changed order. */
  listChanged(drawnChanged: boolean): void {
    const cards = new Set(this.margin.querySelectorAll('.stet-card, stet-review-bar'))
    for (const gone of this.#observed) if (!cards.has(gone)) this.#sizes.unobserve(gone)
    for (const card of cards) if (!this.#observed.has(card)) this.#sizes.observe(card)
    this.#observed = cards
    if (drawnChanged) this.#lead = undefined
    this.soon()
  }

  /** Call when the text has moved under these items. Only they are measured, once the typing pauses. */
  afterTyping(ids: readonly string[]): void {
    for (const id of ids) if (this.#anchors.has(id)) this.#typedAt.add(id)
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => {
      const moved = [...this.#typedAt].some((id) => this.#anchorOf(id) !== this.#anchors.get(id))
      this.#typedAt.clear()
      if (moved) this.now()
    }, AFTER_TYPING_MS)
  }

  soon(): void {
    cancelAnimationFrame(this.#frame)
    this.#frame = requestAnimationFrame(() => this.now())
  }

  now(): void {
    const { margin, desk } = this
    cancelAnimationFrame(this.#frame)
    const isNarrow = getComputedStyle(margin).position === 'sticky'
    const column = margin.querySelector<HTMLElement>('.stet-cards')!
    const cards = isNarrow ? [] : [...column.querySelectorAll<HTMLElement>('.stet-card')]
    margin.toggleAttribute('data-narrow', isNarrow)
    this.#anchors = new Map(cards.map(({ dataset }) => [dataset.id!, this.#anchorOf(dataset.id!)]))
    this.#placed = []
    if (cards.length === 0) return void column.style.removeProperty('height')

    const wishes = this.#wishesOf(cards)
    if (!this.#lead?.isConnected) {
      const screen = this.#screen()
      this.#lead = this.#isWindowed ? cards[wishes.findIndex(({ wanted }) => wanted >= screen.top)] : undefined
    }
    const active = cards.findIndex(({ dataset }) => dataset.id === desk.$active.get())
    const pivot = active >= 0 && (this.stepping || !this.#lead) ? active : Math.max(cards.indexOf(this.#lead!), 0)
    const barHeight = margin.querySelector<HTMLElement>('stet-review-bar')!.offsetHeight
    const ceiling = barHeight + 2 * CARD_GAP
    const levelled = this.stepping && active > 0 && !cards[active - 1]!.matches('stet-suggestion-card:first-child')
    if (levelled) wishes[pivot]!.wanted = Math.max(wishes[pivot]!.wanted, ceiling)
    this.#placed = stack(wishes, pivot, levelled ? -Infinity : ceiling).map((top, at) => ({
      card: cards[at]!,
      top,
      height: wishes[at]!.height,
      pushedOut: top < ceiling,
    }))
    this.#hideFarCards()
    for (const { card, top } of this.#placed) card.style.top = `${top}px`
    const last = this.#placed.at(-1)!
    column.style.height = `${last.top + last.height - barHeight}px`
  }

  stop(): void {
    this.#sizes.disconnect()
    this.#stop.abort()
    cancelAnimationFrame(this.#frame)
    clearTimeout(this.#timer)
  }

  get #isWindowed(): boolean {
    return this.surface.$drawn.get().length < this.desk.doc.count
  }

  /** A document that is drawn whole keeps all its cards, for screen readers and the browser's find. */
  get #isCrowded(): boolean {
    return this.#placed.length > MANY_CARDS && this.#isWindowed
  }

  #screen(): { top: number; bottom: number } {
    const [view, origin] = [viewportOf(this.margin), this.margin.getBoundingClientRect().top]
    return { top: view.top + topInset(this.margin) - origin, bottom: view.bottom - origin }
  }

  #hideFarCards(): void {
    const screen = this.#isCrowded ? this.#screen() : { top: -Infinity, bottom: Infinity }
    for (const { card, top, height, pushedOut } of this.#placed) {
      const isFar = top + height < screen.top - NEAR_SCREEN_PX || top > screen.bottom + NEAR_SCREEN_PX
      const stays = card.matches('stet-suggestion-card, [data-active], :focus-within')
      card.toggleAttribute('data-away', pushedOut || (isFar && !stays))
    }
  }

  /** A suggestion's card stands just above its first change; so does a card whose text is not drawn. */
  #wishesOf(cards: readonly HTMLElement[]): Stacked[] {
    let below = -Infinity
    const wishes = cards.toReversed().map(({ dataset, offsetHeight: height }) => {
      const anchor = this.#anchors.get(dataset.id!)
      below = anchor === undefined ? below - height - CARD_GAP : anchor - CARD_INSET
      return { wanted: below, height }
    })
    return wishes.reverse()
  }

  #anchorOf(id: string): number | undefined {
    const { desk, surface, margin } = this
    const item = desk.item(id)
    const point = id === DRAFT ? desk.draftPlace()?.point : item?.point
    const line = point && surface.painter.rectAt(point)
    const atGhost = item && isChange(item) && (item.op === 'insert' || !line)
    const ghost = atGhost && surface.dom.querySelector(`.stet-ghost[data-review="${CSS.escape(id)}"]`)
    const rect = ghost ? ghost.getBoundingClientRect() : line
    return rect && Math.round(rect.top - margin.getBoundingClientRect().top)
  }
}
