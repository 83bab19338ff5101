import { autoUpdate, computePosition, flip, offset, shift, size, type Placement } from '@floating-ui/dom'

/** An element, or a function that gives a rectangle in the viewport, such as the caret's. */
export type Anchor = Element | (() => { left: number; right: number; top: number; bottom: number } | undefined)

export interface Floating {
  /** Places it again, after a function anchor has moved. Scrolling and resizing are followed without this. */
  place(): Promise<void>
  stop(): void
}

const EDGE = 8

/** Keeps `element` beside `anchor` and inside the window, on the other side if there is more room. */
export function float(anchor: Anchor, element: HTMLElement, placement: Placement = 'bottom-start', gap = 6): Floating {
  let last = new DOMRect()
  const rectangle = (): DOMRect => {
    const rect = anchor instanceof Element ? anchor.isConnected && anchor.getBoundingClientRect() : anchor()
    if (rect) last = new DOMRect(rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top)
    return last
  }
  const reference = { getBoundingClientRect: rectangle, contextElement: anchor instanceof Element ? anchor : element }
  const middleware = [
    offset(gap),
    flip({ padding: EDGE, fallbackAxisSideDirection: /^(left|right)/.test(placement) ? 'end' : 'none' }),
    shift({ padding: EDGE }),
    size({
      padding: EDGE,
      apply: ({ availableHeight }) => element.style.setProperty('--stet-room', `${Math.max(120, availableHeight)}px`),
    }),
  ]
  const place = async (): Promise<void> => {
    const { x, y } = await computePosition(reference, element, { placement, strategy: 'fixed', middleware })
    Object.assign(element.style, { left: `${Math.round(x)}px`, top: `${Math.round(y)}px` })
  }
  Object.assign(element.style, { position: 'fixed', inset: '0 auto auto 0', margin: '0' })
  return { place, stop: autoUpdate(reference, element, place, { layoutShift: false }) }
}
