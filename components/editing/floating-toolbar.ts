import { css } from 'lit'
import ExternalLink from 'lucide/dist/esm/icons/external-link.mjs'
import Hash from 'lucide/dist/esm/icons/hash.mjs'
import Pencil from 'lucide/dist/esm/icons/pencil.mjs'
import Unlink from 'lucide/dist/esm/icons/link-broken.mjs'
import { activeMarks, markAround, setLink } from '../../src/editor/actions/marks.ts'
import { isSource } from '../../src/model/block.ts'
import { isEmpty } from '../../src/model/range.ts'
import { openPopover, type Popover } from '../ui/popover.ts'
import { keepFocus, type Editing } from './editing.ts'
import { imageIn } from './operations/images.ts'
import { selectionRect, visibleBand, type Rect } from './places.ts'
import {
  commandTool,
  imageTools,
  markTools,
  moreTool,
  renderTools,
  toolbarStyles,
  turnIntoTool,
  type Tools,
} from './toolbar.ts'

/** The toolbar's height and the gap to the text. */
const ROOM_PX = 48
/** From this near a paragraph's top, the toolbar goes above all of the paragraph. */
const NEAR_PX = 130

const styles = css`
  ${toolbarStyles}
  .stet-toolbar {
    padding: 3px;
    &[data-away] {
      visibility: hidden;
    }
    @media print {
      display: none;
    }
  }
`

function linkTools(editing: Editing): Tools | undefined {
  const { surface, doc } = editing
  const { from } = surface.range()
  const { range, marks } = markAround(doc, from, 'link') ?? {}
  // At either end the writer is beside the link, not in it.
  if (!range || from.offset === range.from.offset || from.offset === range.to.offset) return undefined
  const { href } = marks!.link!
  const text = href.replace(/^https:\/\/(www\.)?|^mailto:/, '')
  return [
    [
      commandTool(editing, 'link-open', {
        label: `Open ${text}`,
        text: text.replace(/^#/, ''),
        icon: href.startsWith('#') ? Hash : ExternalLink,
      }),
    ],
    surface.interceptor
      ? []
      : [
          commandTool(editing, 'link', { label: 'Edit link', icon: Pencil }),
          { label: 'Remove link', icon: Unlink, run: () => (surface.focus(), setLink(surface, null)) },
        ],
  ]
}

function selectionTools(editing: Editing): Tools {
  const { surface, doc } = editing
  const range = surface.range()
  const review = [
    commandTool(editing, 'comment', { text: 'Comment' }),
    commandTool(editing, 'ask-agent', { text: 'Ask agent' }),
  ]
  if (surface.interceptor) return [review]
  if (imageIn(doc, range)) return [imageTools(editing), [commandTool(editing, 'link')], review]
  const turnInto = [turnIntoTool(editing, { named: true })]
  if (range.from.block === range.to.block && isSource(doc.shape(range.from.block)!)) return [turnInto, review]
  const marks = activeMarks(surface)
  return [
    turnInto,
    [
      ...markTools(editing, marks, ['bold', 'italic', 'underline', 'strike', 'code', 'highlight']),
      commandTool(editing, 'link'),
      moreTool(editing, marks, ['sup', 'sub', 'math']),
    ],
    review,
  ]
}

/** The toolbar above a selection, and the card below a link that the caret is in. It never takes the focus unasked. */
export class FloatingToolbar {
  #popover?: Popover
  #label?: string

  constructor(private editing: Editing) {}

  get element(): HTMLElement | undefined {
    return this.#popover?.element
  }

  /** `linksOnly` is for where the touch bar has the other tools; `forced` shows it for a mere caret too. */
  show({ linksOnly, forced }: { linksOnly: boolean; forced: boolean }): void {
    const { editing } = this
    const isCaret = isEmpty(editing.surface.range())
    const link = isCaret ? linkTools(editing) : undefined
    const tools = link ?? (linksOnly || (isCaret && !forced) ? undefined : selectionTools(editing))
    const label = link ? 'Link' : 'Formatting'
    if (!tools || label !== this.#label) this.hide()
    if (!tools) return
    const content = renderTools(editing, tools)
    if (this.#popover) return this.#popover.update(content)
    const placement = link ? 'bottom' : 'top'
    const anchor = (): Rect | undefined => this.#anchor(placement)
    this.#label = label
    this.#popover = openPopover({
      anchor,
      owner: editing.page,
      label,
      content,
      styles,
      placement,
      role: 'toolbar',
      className: 'stet-toolbar',
      passive: true,
    })
    this.#popover.element.addEventListener('mousedown', keepFocus)
  }

  hide(): void {
    this.#popover?.close()
    this.#popover = undefined
  }

  #blockTop(): number | undefined {
    const { surface, doc } = this.editing
    const { anchor, head } = surface.$selection.get()
    const { block } = doc.compare(anchor, head) <= 0 ? anchor : head
    return surface.elementOf(block)?.querySelector('.stet-content')!.getBoundingClientRect().top
  }

  /**
   * Above the paragraph, or in a long one above the selection; below that if the header is in the way; and at the top
   * of the screen if the selection fills it.
   */
  #anchor(placement: 'top' | 'bottom'): Rect | undefined {
    const rect = selectionRect(this.editing)
    const band = visibleBand(this.editing)
    this.element?.toggleAttribute('data-away', !rect || rect.bottom < band.top || rect.top > band.bottom)
    if (!rect || placement === 'bottom') return rect
    const blockTop = this.#blockTop() ?? rect.top
    const clears = rect.top - blockTop < NEAR_PX && blockTop - ROOM_PX >= band.top
    if (clears) return { left: rect.left, right: rect.right, top: Math.min(blockTop, rect.top), bottom: rect.bottom }
    if (rect.top - ROOM_PX >= band.top) return rect
    const top = (rect.bottom + ROOM_PX < band.bottom ? rect.bottom : band.top) + ROOM_PX + 4
    return { left: rect.left, right: rect.right, top, bottom: top }
  }
}
