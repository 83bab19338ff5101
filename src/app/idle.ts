/** Resolves when the page has nothing more urgent to do, and within half a second at the latest. */
export function whenIdle(): Promise<void> {
  return new Promise((resolve) => {
    // Safari has no idle callback, and a hidden tab gets hardly any.
    if (!globalThis.requestIdleCallback || document.hidden) setTimeout(resolve)
    else requestIdleCallback(() => resolve(), { timeout: 500 })
  })
}
