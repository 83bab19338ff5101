import type { DocumentLog, SaveStatus } from '../../src/storage/log.ts'

const WORDS: Record<SaveStatus, string> = { saved: 'Saved', saving: 'Saving…', failed: 'Not saved' }
const SETTLE_MS = 700

/**
 * Keeps the log's status in `element`, until the returned function is called. The text is always true, but is faded out
 * while it changes with every key. It is written directly, since this runs twice for each one.
 */
export function showSaveStatus(element: HTMLElement, log: DocumentLog): () => void {
  const text = document.createTextNode('')
  let timer: ReturnType<typeof setTimeout> | undefined
  element.replaceChildren(text)
  const stop = log.$status.subscribe((status, before) => {
    text.data = WORDS[status]
    element.classList.toggle('stet-failed', status === 'failed')
    element.classList.toggle('stet-changing', before !== undefined && status !== 'failed')
    clearTimeout(timer)
    timer = setTimeout(() => element.classList.remove('stet-changing'), SETTLE_MS)
  })
  return () => {
    stop()
    element.replaceChildren()
  }
}
