export interface Gesture {
  /** The pointer has moved far enough for this to be no click. */
  start(): void
  move(event: PointerEvent): void
  /** `completed` is false after Escape, or when the browser took the pointer. */
  end(completed: boolean): void
}

const SLOP_PX = 4

/** Follows a press, by mouse, pen or finger, until it is released. A drag is not also a click. */
export function followDrag(down: PointerEvent, gesture: Gesture, until: AbortSignal): void {
  if (down.button !== 0 || !down.isPrimary) return
  const target = down.currentTarget as Element
  const stop = new AbortController()
  const signal = AbortSignal.any([stop.signal, until])
  let state: 'pressed' | 'dragging' | 'over' = 'pressed'
  const finish = (completed: boolean): void => {
    const wasDragging = state === 'dragging'
    state = 'over'
    if (wasDragging) gesture.end(completed)
  }
  const release = ({ type }: Event): void => {
    const wasClick = state === 'pressed'
    finish(type === 'pointerup')
    if (wasClick) stop.abort()
    // The click, if one comes, follows at once.
    else setTimeout(() => stop.abort())
  }
  const move = (event: PointerEvent): void => {
    if (event.pointerId !== down.pointerId) return
    if (state === 'pressed' && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLOP_PX) {
      state = 'dragging'
      gesture.start()
    }
    if (state === 'dragging') gesture.move(event)
  }
  const swallow = (event: Event): void => (event.preventDefault(), event.stopPropagation())
  target.setPointerCapture(down.pointerId)
  addEventListener('pointermove', move, { signal })
  addEventListener('pointerup', release, { signal })
  addEventListener('pointercancel', release, { signal })
  addEventListener('click', swallow, { signal, capture: true })
  addEventListener('keydown', (event) => event.key === 'Escape' && (swallow(event), finish(false)), {
    signal,
    capture: true,
  })
  until.addEventListener('abort', () => finish(false), { signal: stop.signal })
}
