import { html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement } from 'lit/decorators.js'
import Grip from 'lucide/dist/esm/icons/grip-vertical.mjs'
import Plus from 'lucide/dist/esm/icons/plus.mjs'
import { columnAt } from '../../src/document/commands/tables.ts'
import { selectedBlocks } from '../../src/editor/actions/blocks.ts'
import type { BlockId } from '../../src/model/block.ts'
import { adoptStyles } from '../theme.ts'
import { icon } from '../ui/icon.ts'
import { ui } from '../ui/styles.ts'
import { BlockDrag } from './block-drag.ts'
import { contentOf, renderCallout, renderCode, renderImages, renderTable, type Target } from './block-parts.ts'
import { blockToolStyles } from './block-tools.styles.ts'
import { keepFocus, onEnd, type Editing } from './editing.ts'
import { followDrag, type Gesture } from './gesture.ts'
import { showBlockMenu, showInsertMenu } from './menus.ts'
import { imagesOf } from './operations/images.ts'
import { wholeUnits } from './operations/moving.ts'
import { endOfCell } from './operations/tables.ts'
import { blockAt } from './places.ts'

/** How far beside the text the pointer may be. */
const REACH_PX = { left: 64, right: 28 }
/** A table's own controls lie this far below it. */
const TABLE_REACH_PX = 8

/**
 * The handle and the plus beside one block, and that block's own controls. It follows a mouse; with a finger it follows
 * the caret. A key puts it away, so that it never has to keep up with typing.
 */
@customElement('stet-block-tools')
export class StetBlockTools extends LitElement {
  editing!: Editing
  #block?: BlockId
  #column = 0
  #byTouch = matchMedia('(pointer: coarse)').matches
  #sizes = new ResizeObserver(() => this.#block && this.requestUpdate())

  override connectedCallback(): void {
    super.connectedCallback()
    const { editing } = this
    const { surface, doc, page, signal } = editing
    adoptStyles(this, ui, blockToolStyles)
    this.addEventListener('mousedown', keepFocus, { signal })
    page.addEventListener('pointermove', (event) => this.point(event), { signal })
    page.addEventListener('pointerdown', (event) => this.point(event), { signal })
    page.addEventListener('pointerleave', () => this.#byTouch || this.#show(undefined), { signal })
    for (const type of ['keydown', 'beforeinput'])
      surface.dom.addEventListener(type, () => this.#show(undefined), { signal })
    this.#sizes.observe(surface.dom)
    this.#sizes.observe(page)
    const redraw = (): unknown => this.#block && this.requestUpdate()
    onEnd(editing, doc.$change.listen(redraw), surface.$drawn.listen(redraw), () => this.#sizes.disconnect())
  }

  /** Goes to the block that a mouse or pen is over. */
  point({ pointerType, clientX: x, clientY: y, buttons, target }: PointerEvent): void {
    const { surface } = this.editing
    this.#byTouch = pointerType === 'touch'
    if (this.#byTouch || buttons !== 0 || this.#isBusy || this.contains(target as Node)) return
    const block = blockAt(this.editing, y)
    const element = surface.elementOf(block)!
    const { left, right, top, bottom } = element.getBoundingClientRect()
    const isNear = x > left - REACH_PX.left && x < right + REACH_PX.right && y >= top && y < bottom + TABLE_REACH_PX
    const isCovered = (target as Element).closest('stet-find-bar, stet-outline, stet-margin')
    const column = [...element.querySelectorAll('.stet-cell')].findLastIndex(
      (cell) => cell.getBoundingClientRect().left <= x,
    )
    this.#show(isNear && !isCovered ? block : undefined, Math.max(column, 0))
  }

  /** Called when the selection has come to rest. */
  rest(): void {
    const { surface, doc } = this.editing
    const { head } = surface.$selection.get()
    if (this.#byTouch) this.#show(surface.hasFocus() ? head.block : undefined, columnAt(doc, head))
    if (this.#block) this.requestUpdate()
  }

  /** A drag or a menu of its own keeps it where it is. */
  get #isBusy(): boolean {
    return this.matches('[data-busy], :has([aria-expanded="true"])')
  }

  #show(block: BlockId | undefined, column = 0): void {
    if ((block === this.#block && (!block || column === this.#column)) || this.#isBusy) return
    ;[this.#block, this.#column] = [block, column]
    this.toggleAttribute('data-away', !block)
    if (block) this.requestUpdate()
  }

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  /** During a drag its block may scroll out of the window, and the handle that holds the pointer must stay. */
  protected override shouldUpdate(): boolean {
    return !this.hasAttribute('data-busy') || this.editing.surface.elementOf(this.#block!) !== undefined
  }

  protected override render(): unknown {
    const { editing } = this
    const block = this.#block
    const element = block && editing.doc.has(block) && editing.surface.elementOf(block)
    if (!element || editing.surface.interceptor) return nothing
    const origin = editing.page.getBoundingClientRect()
    const target: Target = {
      editing,
      block,
      element,
      column: this.#column,
      place: (left, top, width, height) =>
        `left: ${left - origin.left}px; top: ${top - origin.top}px;` +
        (width ? `width: ${width}px;` : '') +
        (height ? `height: ${height}px` : ''),
      drag: (event, gesture) => this.#drag(event, gesture),
    }
    return html`${this.#renderGutter(target)}${renderCode(target)}${renderCallout(target)}${renderTable(target)}${renderImages(target)}`
  }

  #renderGutter({ editing, block, element, place }: Target): TemplateResult {
    const content = contentOf(element)
    const line = content.querySelector('.stet-cell') ?? content
    const { paddingTop, lineHeight } = getComputedStyle(line)
    const middle = line.getBoundingClientRect().top + parseFloat(paddingTop) + (parseFloat(lineHeight) || 28) / 2
    const drag = (event: PointerEvent): void =>
      this.#drag(
        event,
        new BlockDrag(
          editing,
          () => wholeUnits(editing.doc, this.#select(block)),
          () => this.#show(undefined),
        ),
      )
    const showMenu = ({ currentTarget }: Event): void => {
      if (!this.#isBusy) this.#select(block)
      showBlockMenu(editing, currentTarget as Element)
    }
    return html`<div class="stet-gutter" style=${place(element.getBoundingClientRect().left, middle)}>
      <button
        class="stet-button stet-quiet stet-plus"
        tabindex="-1"
        title="Add a block below"
        aria-label="Add a block below"
        aria-haspopup="dialog"
        @click=${({ currentTarget }: Event) => showInsertMenu(editing, currentTarget as Element, block)}
      >
        ${icon(Plus, 18)}
      </button>
      <button
        class="stet-button stet-quiet stet-grip"
        tabindex="-1"
        title="Drag to move, click for the menu"
        aria-label="Block handle"
        aria-haspopup="menu"
        @pointerdown=${drag}
        @click=${showMenu}
      >
        ${icon(Grip, 18)}
      </button>
    </div>`
  }

  /** Moves the selection to the block unless that is part of it already, and returns the selected blocks. */
  #select(block: BlockId): BlockId[] {
    const { surface, doc } = this.editing
    const selected = selectedBlocks(surface)
    if (selected.includes(block)) return selected
    const [image] = doc.text(block).length === 1 ? imagesOf(doc, block) : []
    const caret =
      doc.shape(block)!.type === 'row' ? endOfCell(doc, { row: block, column: this.#column }) : doc.endOf(block)
    surface.select(image?.from ?? caret, caret, { scroll: false, focus: !this.#byTouch })
    return [block]
  }

  #drag(event: PointerEvent, gesture: Gesture): void {
    followDrag(
      event,
      {
        start: () => (this.toggleAttribute('data-busy', true), gesture.start()),
        move: (moved) => (gesture.move(moved), this.requestUpdate()),
        end: (completed) => (this.toggleAttribute('data-busy', false), gesture.end(completed), this.requestUpdate()),
      },
      this.editing.signal,
    )
  }
}
