import { consume } from '@lit/context'
import { html, LitElement, nothing } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import { keyed } from 'lit/directives/keyed.js'
import { repeat } from 'lit/directives/repeat.js'
import { sessionContext } from '../../src/app/context.ts'
import { reviewViewOf } from '../../src/app/review.ts'
import type { Session } from '../../src/app/session.ts'
import { scrollAround, viewportOf } from '../../src/editor/scrolling.ts'
import type { Surface } from '../../src/editor/surface.ts'
import type { Point } from '../../src/model/range.ts'
import type { ReviewUpdate } from '../../src/model/review.ts'
import { suggestTyping } from '../../src/review/suggesting.ts'
import { adoptStyles } from '../theme.ts'
import { ui } from '../ui/styles.ts'
import { colourByAuthor, type ColouredAuthor } from './authorship.ts'
import './bar.ts'
import { CardLayout } from './card-layout.ts'
import { cardOf, entriesOf, looksSame } from './card-list.ts'
import { isBareKey } from './card.ts'
import { reviewCommands } from './commands.ts'
import { deskOf, DRAFT, isChange, type Desk, type Item } from './desk.ts'
import { followCaret } from './follow-caret.ts'
import { markText } from './markings.ts'
import { announcementOf, dispatchEvents } from './news.ts'
import { CARD_GAP } from './stack.ts'
import { cardStyles, marginStyles } from './styles.ts'
import { focusTextBox } from './text-box.ts'
import { textStyles } from './text-styles.ts'

/**
 * The review beside the text: a card for each comment and change in the drawn blocks, and their markings in the text.
 * In a narrow editor it is a sheet at the bottom that shows one card at a time.
 * @fires stet-comment - Something was done to a thread; `detail` is a `ReviewEvent`.
 * @fires stet-suggestion - Something was done to a suggestion; `detail` is a `ReviewEvent`.
 */
@customElement('stet-margin')
export class StetMargin extends LitElement {
  @consume({ context: sessionContext, subscribe: true }) @state() session?: Session
  @state() private authors?: readonly ColouredAuthor[]
  #desk?: Desk
  #layout?: CardLayout
  #stops: (() => void)[] = []
  /** The items as their cards show them. */
  #shown = new Map<string, Item>()
  #drawnChanged = false

  constructor() {
    super()
    this.addEventListener('keydown', (event) => this.#onKey(event))
    this.addEventListener('click', (event) => this.#onClick(event))
  }

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  override connectedCallback(): void {
    super.connectedCallback()
    adoptStyles(this, ui, marginStyles, cardStyles, textStyles)
    Object.assign(this, { role: 'region', ariaLabel: 'Review', tabIndex: -1 })
    this.requestUpdate()
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#stop()
  }

  protected override willUpdate(): void {
    const { session } = this
    if (this.#desk?.session === session || !this.isConnected) return
    this.#stop()
    if (session?.surface) this.#start(deskOf(session), session.surface)
  }

  override render(): unknown {
    const desk = this.#desk
    if (!desk) return nothing
    const entries = entriesOf(desk)
    this.#shown = new Map(entries.flatMap((entry) => ('ranges' in entry ? [[entry.id, entry]] : [])))
    const cards = repeat(
      entries,
      ({ id }) => id,
      (entry) => cardOf(desk, entry),
    )
    return keyed(
      desk,
      html`<stet-review-bar .desk=${desk} .authors=${this.authors} tabindex="-1"></stet-review-bar>
        <div class="stet-cards">${cards}</div>
        <div class="stet-unseen" aria-live="polite"></div>`,
    )
  }

  protected override updated(): void {
    this.#layout?.listChanged(this.#drawnChanged)
    this.#drawnChanged = false
  }

  #start(desk: Desk, surface: Surface): void {
    const { session, review } = desk
    const { $suggesting, $authorship } = reviewViewOf(session)
    const layout = new CardLayout(this, desk, surface)
    const redraw = (): void => this.requestUpdate()
    let stopColouring: (() => void) | undefined
    ;[this.#desk, this.#layout] = [desk, layout]
    this.#stops = [
      () => layout.stop(),
      () => stopColouring?.(),
      () => (surface.interceptor = undefined),
      markText(desk, surface),
      session.commands.add(...reviewCommands(desk, this)),
      ...[desk.$active, desk.$filter, desk.$draft].map((store) => store.listen(redraw)),
      surface.$drawn.listen(() => {
        this.#drawnChanged = true
        if (this.#shown.size > 0 || surface.$drawn.get().some((block) => desk.in(block).length > 0)) redraw()
      }),
      followCaret(desk, surface, layout),
      review.$update.listen((update) => this.#onUpdate(desk, update)),
      desk.$summoned.listen(() => void this.#showActive(desk)),
      desk.$said.listen((text) => this.#say(text)),
      $suggesting.subscribe((on) => {
        surface.interceptor = on ? (typing) => suggestTyping(review, desk.me, typing) : undefined
      }),
      $authorship.subscribe((on) => {
        stopColouring?.()
        stopColouring = this.authors = undefined
        if (!on) return
        const { $authors, stop } = colourByAuthor(surface)
        const unwatch = $authors.subscribe((authors) => (this.authors = authors))
        stopColouring = () => [unwatch, stop].forEach((end) => end())
      }),
    ]
  }

  #stop(): void {
    for (const stop of this.#stops.splice(0)) stop()
    this.#desk = this.#layout = undefined
  }

  #onUpdate(desk: Desk, { threads, changes, blocks, events, local }: ReviewUpdate): void {
    const ids = [...threads, ...changes]
    const isDrawn = [...blocks].some((block) => desk.session.surface!.elementOf(block))
    const differs = (id: string): boolean => {
      const [before, after] = [this.#shown.get(id), desk.item(id)]
      return (
        (before !== undefined || (isDrawn && after !== undefined && desk.shows(after))) && !looksSame(before, after)
      )
    }
    if (events.length > 0 || ids.length === 0 || ids.some(differs)) this.requestUpdate()
    else if (isDrawn) this.#layout?.afterTyping(ids)
    const reopened = events.flatMap((event) =>
      local && event.kind === 'undecided' ? (desk.item(event.change) ?? []) : [],
    )
    if (reopened[0]?.point) this.#stayAt(desk, reopened[0], reopened[0].point)
    this.#say(announcementOf(desk, events))
    dispatchEvents(this, events)
  }

  /** Undo scrolls to the caret, which may be far from the change that it has opened again. */
  #stayAt(desk: Desk, item: Item, point: Point): void {
    const surface = desk.session.surface!
    const top = this.#topOnScreen(point)
    const onCard = this.matches(':focus-within')
    queueMicrotask(() => {
      surface.reveal(point)
      if (top !== undefined) scrollAround(this, (surface.painter.rectAt(point)?.top ?? top) - top)
      if (onCard) desk.visit(item)
    })
  }

  #topOnScreen(point: Point): number | undefined {
    const [top, view] = [this.session!.surface!.painter.rectAt(point)?.top, viewportOf(this)]
    return top !== undefined && top > view.top && top < view.bottom ? top : undefined
  }

  async #showActive(desk: Desk): Promise<void> {
    const layout = this.#layout!
    layout.stepping = true
    this.requestUpdate()
    await this.updateComplete
    await Promise.all(Array.from(this.querySelectorAll<LitElement>('.stet-card'), (card) => card.updateComplete))
    const card = this.querySelector<LitElement>('.stet-card[data-active]')
    const bar = this.querySelector<HTMLElement>('stet-review-bar')
    if (!card || !bar) return this.focus({ preventScroll: true })

    layout.now()
    if (card.dataset.id === DRAFT) focusTextBox(card)
    else card.focus({ preventScroll: true })
    scrollAround(this, this.#distanceToView(desk, card, bar))
  }

  /** How far to scroll so that the card shows whole, or in a narrow editor so that the sheet does not cover its text. */
  #distanceToView(desk: Desk, card: HTMLElement, bar: HTMLElement): number {
    const [view, { top, bottom }] = [viewportOf(this), card.getBoundingClientRect()]
    if (this.hasAttribute('data-narrow')) {
      const point = desk.active?.point ?? desk.draftPlace()?.point
      const line = point && desk.session.surface!.painter.rectAt(point)
      return line ? Math.max(line.bottom + 4 * (line.bottom - line.top) - this.getBoundingClientRect().top, 0) : 0
    }
    const room = top - bar.getBoundingClientRect().bottom - CARD_GAP
    const hidden = bottom + CARD_GAP - view.bottom
    // Going a third of the screen further keeps the next few changes from each needing a scroll.
    return room < 0 ? room : hidden > 0 ? Math.min(hidden + (view.bottom - view.top) / 3, room) : 0
  }

  #say(text: string): void {
    if (text) this.querySelector('[aria-live]')?.replaceChildren(text)
  }

  #onClick({ target }: MouseEvent): void {
    const card =
      target instanceof Element && !target.closest('button, textarea') && target.closest<HTMLElement>('.stet-card')
    const id = card && card.dataset.id!
    const desk = this.#desk!
    const item = id ? this.#shown.get(id) : undefined
    if (!item || item.id === desk.$active.get()) return
    if (this.#topOnScreen(item.point!) === undefined) return desk.visit(item)
    desk.$active.set(item.id)
  }

  #onKey(event: KeyboardEvent): void {
    const desk = this.#desk
    if (!desk || !isBareKey(event) || event.defaultPrevented) return
    const { key } = event
    const own = (event.target as Element).closest<HTMLElement>('.stet-card')?.dataset.id
    const [next, previous] = [key === 'j' || key === 'ArrowDown', key === 'k' || key === 'ArrowUp']
    const item = own === undefined ? undefined : desk.item(own)
    if (next || previous) {
      if (item) desk.$active.set(item.id)
      desk.step(next ? 1 : -1)
    } else if (key === 'n' && item && isChange(item)) {
      this.#layout!.stepping = false
      this.#layout!.now()
      this.querySelector<HTMLElement>(`[data-id="${CSS.escape(item.suggestion)}"] textarea`)?.focus()
    } else if (key === 'Escape') {
      if (item?.point && desk.doc.has(item.point.block)) desk.session.surface!.select(item.point)
      else desk.session.surface!.focus()
    } else return
    event.preventDefault()
  }
}
