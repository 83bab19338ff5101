/**
 * Listens for events of the page's life, on the window or the document, until the returned function is called.
 * Where there is no page it does nothing.
 */
export function onPage(names: readonly string[], listener: (event: Event) => void): () => void {
  // Capturing on the window also catches the document's events, which do not all bubble.
  for (const name of names) globalThis.addEventListener?.(name, listener, true)
  return () => names.forEach((name) => globalThis.removeEventListener?.(name, listener, true))
}
