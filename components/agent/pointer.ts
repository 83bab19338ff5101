import type { Pointer } from '../../src/app/agents.ts'
import type { Session } from '../../src/app/session.ts'

/** The page does not scroll away from a writer who has typed within this time. */
const PAUSE_MS = 1000

/** Marks the block and scrolls to it at the writer's next pause. Returns a function that takes the mark away. */
export function pointAt({ surface, doc }: Session, { block }: Pointer, onScrolled: () => void): () => void {
  const mark = surface?.decorate(({ id }) =>
    id === block ? [{ kind: 'block', attrs: { class: 'stet-pointed' } }] : [],
  )
  const scroll = (): void => {
    stopListening()
    if (doc.has(block)) surface?.reveal(block)
    onScrolled()
  }
  let timer: ReturnType<typeof setTimeout> | undefined
  const stopListening = doc.$change.listen((change) => {
    if (change?.origin === 'remote') return
    clearTimeout(timer)
    timer = setTimeout(scroll, PAUSE_MS)
  })
  // A writer with focus in the text may be between two keys.
  if (surface?.hasFocus() && !document.hidden) timer = setTimeout(scroll, PAUSE_MS / 3)
  else scroll()
  return () => {
    clearTimeout(timer)
    stopListening()
    mark?.remove()
  }
}
