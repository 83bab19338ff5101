/** The controls that lie over one sort of block. Each is given boxes in screen coordinates to `place`. */
import { html, nothing, type TemplateResult } from 'lit'
import ChevronDown from 'lucide/dist/esm/icons/chevron-down.mjs'
import Clipboard from 'lucide/dist/esm/icons/clipboard.mjs'
import Ellipsis from 'lucide/dist/esm/icons/ellipsis.mjs'
import Plus from 'lucide/dist/esm/icons/plus.mjs'
import { rowsOf } from '../../src/document/commands/tables.ts'
import type { BlockId } from '../../src/model/block.ts'
import { icon } from '../ui/icon.ts'
import { copyCode, languageName, pickLanguage } from './code.ts'
import type { Editing } from './editing.ts'
import type { Gesture } from './gesture.ts'
import { imageResize } from './image-resize.ts'
import { showCalloutMenu, showMenu, tableItems } from './menus.ts'
import { imagesOf } from './operations/images.ts'
import { endOfCell } from './operations/tables.ts'

export interface Target {
  editing: Editing
  block: BlockId
  element: HTMLElement
  /** In a table, the column that the pointer or caret is in. */
  column: number
  /** The style that puts a control at this place on screen. */
  place(left: number, top: number, width?: number, height?: number): string
  drag(event: PointerEvent, gesture: Gesture): void
}

const EDGE_PX = 14
const buttonOf = ({ currentTarget }: Event): HTMLElement => currentTarget as HTMLElement

export const contentOf = (element: Element): HTMLElement => element.querySelector(':scope > .stet-content')!

export function renderCode({ editing, block, element, place }: Target): unknown {
  const { type, language } = editing.doc.shape(block)!
  if (type !== 'code') return nothing
  const { left, top, width } = contentOf(element).getBoundingClientRect()
  const name = languageName(language)
  return html`<div class="stet-code-tools" style=${place(left, top, width)}>
    <span class="stet-panel">
      <button
        class="stet-button stet-quiet stet-small"
        tabindex="-1"
        aria-haspopup="dialog"
        aria-label="Code language: ${name}"
        @click=${(event: Event) => pickLanguage(editing, { block, button: buttonOf(event) })}
      >
        ${name} ${icon(ChevronDown, 14)}
      </button>
      <button
        class="stet-button stet-quiet stet-small stet-square"
        tabindex="-1"
        title="Copy code"
        aria-label="Copy code"
        @click=${() => copyCode(editing, block)}
      >
        ${icon(Clipboard, 14)}
      </button>
    </span>
  </div>`
}

/** The callout's title becomes a button. */
export function renderCallout({ editing, block, element, place }: Target): unknown {
  const rail = element.querySelector<HTMLElement>('.stet-rail[data-callout][data-opens]')
  if (!rail) return nothing
  const { left, right, top } = rail.getBoundingClientRect()
  const width = 44 + rail.dataset.callout!.length * 6.5
  return html`<div
    class="stet-callout-kind"
    style=${place(element.matches(':dir(rtl)') ? right - width - 10 : left + 10, top + 9, width, 24)}
  >
    <button
      class="stet-button stet-quiet"
      tabindex="-1"
      aria-haspopup="menu"
      aria-label="Callout kind"
      @click=${(event: Event) => showCalloutMenu(editing, buttonOf(event), block)}
    >
      ${icon(ChevronDown, 14)}
    </button>
  </div>`
}

/** The first and last row of the table that are drawn next to this one. */
function drawnEnds(row: Element): [first: Element, last: Element] {
  const end = (attribute: string, step: 'previousElementSibling' | 'nextElementSibling'): Element => {
    let found = row
    for (
      let next = row[step];
      next && !found.hasAttribute(attribute) && !next.matches('.stet-gap');
      next = next[step]
    ) {
      if (next.matches('stet-block')) found = next
    }
    return found
  }
  return [end('data-first', 'previousElementSibling'), end('data-last', 'nextElementSibling')]
}

export function renderTable({ editing, block, element, column, place }: Target): unknown {
  const { session, surface, doc } = editing
  const { type, align } = doc.shape(block)!
  if (type !== 'row') return nothing
  const [first, last] = drawnEnds(element)
  const [{ left, top, right, width }, { bottom }] = [first, last].map((row) =>
    contentOf(row).getBoundingClientRect(),
  ) as [DOMRect, DOMRect]
  const cell = element.querySelectorAll('.stet-cell')[column]?.getBoundingClientRect()
  const goTo = (row: BlockId, at: number): void =>
    surface.select(endOfCell(doc, { row, column: at }), undefined, { scroll: false })
  const addRow = (): unknown => (goTo(rowsOf(doc, block).at(-1)!, 0), session.commands.run('row-add-below'))
  const addColumn = (): unknown => (goTo(block, align!.length - 1), session.commands.run('column-add-right'))
  const showColumnMenu = (event: Event): void => {
    if (buttonOf(event).ariaExpanded !== 'true') goTo(block, column)
    showMenu(editing, buttonOf(event), 'Column', tableItems(editing, 'column'))
  }
  const edge = (label: string, style: string, run: () => unknown): TemplateResult =>
    html`<div class="stet-table-edge" style=${style}>
      <button class="stet-button" tabindex="-1" title=${label} aria-label=${label} @click=${run}>
        ${icon(Plus, 12)}
      </button>
    </div>`
  return html`${edge('Add a column', place(right + 3, top, EDGE_PX, bottom - top), addColumn)}
  ${last.hasAttribute('data-last') ? edge('Add a row', place(left, bottom + 3, width, EDGE_PX), addRow) : nothing}
  ${
    cell && first.hasAttribute('data-first')
      ? html`<div class="stet-column-grip" style=${place(cell.left, top, cell.width)}>
          <button
            class="stet-button"
            tabindex="-1"
            aria-haspopup="menu"
            title="Column"
            aria-label="Column menu"
            @click=${showColumnMenu}
          >
            ${icon(Ellipsis, 14)}
          </button>
        </div>`
      : nothing
  }`
}

/** Handles on the sides of an image that stands alone or is selected. The Width field does the same by keyboard. */
export function renderImages({ editing, block, element, place, drag }: Target): unknown {
  return [...element.querySelectorAll('stet-image')].map((image, index) => {
    const picture = image.querySelector('img')
    if (!picture || !image.matches('[data-figure] *, .ProseMirror-selectednode')) return nothing
    const { left, top, width, height } = picture.getBoundingClientRect()
    const resize = (side: 1 | -1) => (event: PointerEvent) => {
      const range = imagesOf(editing.doc, block)[index]
      if (range) drag(event, imageResize(editing, { picture, range, side, startX: event.clientX }))
    }
    return html`<div class="stet-resize" style=${place(left, top, width, height)}>
      <span @pointerdown=${resize(-1)}></span><span @pointerdown=${resize(1)}></span>
    </div>`
  })
}
