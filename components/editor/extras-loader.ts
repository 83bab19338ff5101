import type { Session } from '../../src/app/session.ts'
import { Records } from '../../src/document/records.ts'
import { isEmpty } from '../../src/model/range.ts'

/** All that the first edit does not need: menus, the margin, find, the clipboard's formats, agents. */
export interface Extras {
  load(): Promise<void>
  /** Settles when what this document needs at once is there: its comments, and the tools for a browser with WebMCP. */
  essentials: Promise<unknown>
}

/** Opening has the first moments to itself. */
const LOAD_AFTER_MS = 1000

/** Keys that the browser would take for itself, were they not held back until their commands have loaded. */
const isReserved = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean =>
  (ctrlKey || metaKey) && (altKey || /^[fhk/]$/i.test(key))

const isField = (target: EventTarget | undefined): boolean =>
  target instanceof HTMLElement && (target.isContentEditable || target.matches('textarea, input:not([type=checkbox])'))

/** Loads the extras after a moment, or as soon as they are needed. Commands' keys work anywhere within `keyScope`. */
export function attachExtras(editor: HTMLElement, session: Session, keyScope: HTMLElement | Document): Extras {
  const { doc } = session
  const surface = session.surface!
  const stop = new AbortController()
  const { signal } = stop
  let loading: Promise<void> | undefined
  let loaded = false
  const load = (): Promise<void> =>
    (loading ??= import('./extras.ts').then(async ({ addExtras }) => {
      surface.finishOpening()
      if (!session.isClosed) await addExtras(editor, session)
      loaded = true
    }))

  const onKey = (event: KeyboardEvent): void => {
    const [target] = event.composedPath()
    const inText = target === surface.dom
    if (event.ctrlKey || event.metaKey || event.key === '/') void load()
    if (event.defaultPrevented || (target as Element).closest?.('dialog')) return
    if (!loaded && isReserved(event) && !event.getModifierState('AltGraph')) {
      event.preventDefault()
      void load().then(() => session.commands.handleKey(surface.view, event, inText))
      return
    }
    const isFieldsOwn =
      isField(target) && (!(event.ctrlKey || event.metaKey || event.altKey) || /^[zy]$/i.test(event.key))
    if (!inText && !isFieldsOwn && session.commands.handleKey(surface.view, event, false)) event.preventDefault()
  }
  keyScope.addEventListener('keydown', onKey as EventListener, { signal })

  const review = new Records(doc, 'review')
  const timer = setTimeout(load, LOAD_AFTER_MS)
  session.onClose(() => (stop.abort(), clearTimeout(timer)))
  session.onClose(review.listen(load))
  session.onClose(session.$notices.listen(load))
  session.onClose(surface.$selection.listen(({ anchor, head }) => isEmpty({ from: anchor, to: head }) || load()))
  if (session.$notices.get().length > 0) void load()

  // What comes next in an empty document is often a file or a paste.
  if (doc.isBlank) import('../../src/app/import.ts').catch(() => {})

  const hasWebMcp = 'modelContext' in document || 'modelContext' in navigator
  const agents = hasWebMcp && import('../../src/app/agents.ts').then(({ connectAgents }) => connectAgents(session))
  return { load, essentials: Promise.all([agents, review.names().length > 0 && load()]) }
}
