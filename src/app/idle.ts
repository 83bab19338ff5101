/** Resolves when the page has nothing more urgent to do, and within half a second at the latest. */
export function whenIdle(): Promise<void> {
  return new Promise((resolve) => {
    // Safari has no idle callback, and a hidden tab gets hardly any.
    if (!globalThis.requestIdleCallback || document.hidden) setTimeout(resolve)
    else requestIdleCallback(() => resolve(), { timeout: 500 })
  })
}

const SLICE_MS = 6

/** Visits the items in slices of a few milliseconds. Resolves to false if `signal` stopped it. */
export async function eachInSlices<T>(
  items: Iterable<T>,
  visit: (item: T) => void,
  signal?: AbortSignal,
): Promise<boolean> {
  let until = performance.now() + SLICE_MS
  for (const item of items) {
    // A hidden page has nothing to keep smooth, and may be closing.
    if (performance.now() > until && !globalThis.document?.hidden) {
      await new Promise((resolve) => setTimeout(resolve))
      until = performance.now() + SLICE_MS
    }
    if (signal?.aborted) return false
    visit(item)
  }
  return true
}
