import type { Placement } from '@floating-ui/dom'
import { css, render, type CSSResult } from 'lit'
import { float, type Anchor } from './float.ts'
import { focusFirst, mountLayer } from './layer.ts'

export interface PopoverSpec {
  anchor: Anchor
  /** Any element of the editor or app that it belongs to. Needed when the anchor is a function. */
  owner?: Element
  /** Its accessible name. */
  label: string
  /** A Lit template or an element. It is drawn in the light DOM. */
  content: unknown
  styles?: CSSResult
  className?: string
  /** `dialog` by default. */
  role?: string
  /** `bottom-start` by default. */
  placement?: Placement
  /** It leaves the focus where it is, and only `close` closes it: for a toolbar or a list that follows typing. */
  passive?: boolean
  onClose?(): void
}

export interface Popover {
  element: HTMLElement
  /** Draws other content, and follows an anchor that has moved. */
  update(content: unknown): void
  close(): void
}

const styles = css`
  :where(.stet-popover) {
    width: max-content;
    max-width: calc(100vw - 16px);
    max-height: var(--stet-room);
    padding: 12px;
    overflow: auto;
    overscroll-behavior: contain;
    outline: none;
  }
`

const opened = new WeakMap<Anchor, Popover>()

/**
 * Shows a panel beside an anchor, above all else. Escape, a click outside and tabbing away close it, and the focus
 * goes back. Called again for a button whose panel is open, it closes that panel.
 */
export function openPopover(spec: PopoverSpec): Popover {
  const { anchor, passive } = spec
  const button = anchor instanceof HTMLButtonElement && !passive ? anchor : undefined
  const current = button && opened.get(button)
  if (current) {
    current.close()
    return current
  }

  const element = document.createElement('div')
  element.className = `stet-panel stet-popover ${spec.className ?? ''}`
  element.popover = passive ? 'manual' : 'auto'
  element.role = spec.role ?? 'dialog'
  element.ariaLabel = spec.label
  if (!passive) element.tabIndex = -1
  render(spec.content, element)
  mountLayer(element, spec.owner ?? (anchor as Element), spec.styles ? [styles, spec.styles] : [styles])

  const focusedBefore = focusedElement()
  let isOpen = true
  const close = (): void => {
    if (!isOpen) return
    isOpen = false
    floating.stop()
    if (button) {
      opened.delete(button)
      Object.assign(button, { ariaExpanded: 'false', popoverTargetElement: null })
    }
    if (element.matches(':focus-within')) focusedBefore?.focus({ preventScroll: true })
    // The browser is in the middle of hiding it when it closes it itself.
    if (isHiding) queueMicrotask(() => element.remove())
    else element.remove()
    spec.onClose?.()
  }
  const update = (content: unknown): void => {
    render(content, element)
    void floating.place()
  }
  const popover = { element, update, close }

  if (button) {
    opened.set(button, popover)
    // As its target, a press on the button is no click outside, and a panel opened from a panel leaves that one open.
    Object.assign(button, { ariaExpanded: 'true', popoverTargetElement: element, popoverTargetAction: 'show' })
  }
  let isHiding = false
  element.addEventListener('beforetoggle', (event) => {
    isHiding = event.newState === 'closed'
    if (isHiding) close()
  })
  element.showPopover({ source: button })
  const floating = float(anchor, element, spec.placement)
  if (passive) return popover

  element.addEventListener('focusout', ({ relatedTarget: next }) => {
    if (next instanceof Element && next !== button && !next.closest(':popover-open, dialog')) queueMicrotask(close)
  })
  element.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || event.defaultPrevented || event.isComposing) return
    event.preventDefault()
    event.stopPropagation()
    close()
  })
  focusFirst(element)
  return popover
}

function focusedElement(root: DocumentOrShadowRoot = document): HTMLElement | null {
  const element = root.activeElement as HTMLElement | null
  return element?.shadowRoot?.activeElement ? focusedElement(element.shadowRoot) : element
}
