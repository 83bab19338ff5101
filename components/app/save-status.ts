import type { DocumentLog, SaveStatus } from '../../src/storage/log.ts'

const WORDS: Record<SaveStatus, string> = { saved: 'Saved', saving: 'Saving…', failed: 'Not saved' }
const SETTLE_MS = 500

/**
 * Keeps the log's status in `element`, until the returned function is called. During typing the status changes twice
 * for each key, so it stays at a faded `Saving…` until a pause, or until a program has been told that all is saved.
 */
export function showSaveStatus(element: HTMLElement, log: DocumentLog): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined
  const show = (status: SaveStatus, isChanging = false): void => {
    if (element.textContent !== WORDS[status]) element.textContent = WORDS[status]
    element.classList.toggle('stet-failed', status === 'failed')
    element.classList.toggle('stet-changing', isChanging)
  }
  const settle = (): void => show(log.$status.get())
  const stops = [
    log.$confirmed.listen(settle),
    log.$status.listen((status, before) => {
      clearTimeout(timer)
      if (status === 'failed' || before === 'failed') return show(status)
      if (status === 'saving') show(status, true)
      timer = setTimeout(settle, SETTLE_MS)
    }),
    () => clearTimeout(timer),
    () => element.replaceChildren(),
  ]
  settle()
  return () => stops.forEach((stop) => stop())
}
