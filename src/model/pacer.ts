/**
 * Returns a function to await between steps of long work. It lets other tasks run every `sliceMs`, and throws
 * once the signal is aborted. It uses a message, since a hidden tab delays timers.
 */
export function pacer(signal?: AbortSignal, sliceMs = 8): () => Promise<void> | undefined {
  let due = performance.now() + sliceMs
  const rest = async (): Promise<void> => {
    const { port1, port2 } = new MessageChannel()
    await new Promise((resolve) => {
      port1.onmessage = resolve
      port2.postMessage(null)
    })
    port1.close()
    due = performance.now() + sliceMs
    signal?.throwIfAborted()
  }
  return () => {
    signal?.throwIfAborted()
    return performance.now() < due ? undefined : rest()
  }
}

/** Visits the items in slices of a few milliseconds. Resolves to false if `signal` stopped it. */
export async function eachInSlices<T>(
  items: Iterable<T>,
  visit: (item: T) => void,
  signal?: AbortSignal,
): Promise<boolean> {
  const pause = pacer()
  for (const item of items) {
    // A hidden page has nothing to keep smooth, and may be closing.
    const pausing = !globalThis.document?.hidden && pause()
    if (pausing) await pausing
    if (signal?.aborted) return false
    visit(item)
  }
  return true
}
