/** Compacts a log in a worker, or on this thread where the page may not start one. */
export async function compactInBackground(id: string): Promise<void> {
  let worker: Worker | undefined
  try {
    await new Promise((resolve, reject) => {
      worker = new Worker(new URL('./compact.worker.ts', import.meta.url), { type: 'module' })
      worker.onmessage = resolve
      worker.onerror = reject
      worker.postMessage(id)
    })
  } catch {
    await (await import('./compact.ts')).compactLog(id)
  } finally {
    worker?.terminate()
  }
}
