import { showCarets } from '../editor/carets.ts'
import { editorCommands } from '../editor/commands.ts'
import { Surface, type Position, type SurfaceHost } from '../editor/surface.ts'
import { onPage } from '../model/page.ts'
import type { Session } from './session.ts'

/** The caret follows a key to other tabs this much later, so that the key itself gets there first. */
const PRESENCE_DELAY_MS = 40

function sharePresence(session: Session, surface: Surface): void {
  const { $peers } = session.presence
  let timer: ReturnType<typeof setTimeout> | undefined
  const send = (): void => {
    timer = undefined
    session.presence.set({ selection: surface.spots() })
  }
  /** Alone in the document, the caret is sent only once somebody arrives. */
  let isDue = false
  const sendSoon = (): void => {
    isDue = $peers.get().length === 0
    if (!isDue) timer ??= setTimeout(send, PRESENCE_DELAY_MS)
  }
  surface.dom.addEventListener('focus', sendSoon)
  session.onClose($peers.listen(() => isDue && sendSoon()))
  session.onClose(surface.$selection.listen(() => surface.hasFocus() && sendSoon()))
  session.onClose(() => clearTimeout(timer))
  session.onClose(showCarets(surface, $peers))
}

function printEverything(session: Session, surface: Surface): void {
  let drewAll = false
  session.onClose(
    onPage(['beforeprint', 'afterprint'], ({ type }) => {
      if (type === 'beforeprint') drewAll = surface.drawAll
      surface.drawAll = type === 'beforeprint' || drewAll
    }),
  )
}

/** Puts a session's text on screen, inside `parent`, until the session closes. */
export function mount(session: Session, parent: HTMLElement, position?: Position): Surface {
  const { doc, images, commands } = session
  const host: SurfaceHost = {
    notify: (text) => session.notify({ text }),
    addImage: (file) => images.add(file),
    keepImage: (src, file) => images.keep(src, file),
  }
  const surface = (session.surface = new Surface(parent, doc, host, position))
  session.onClose(() => surface.destroy())
  commands.add(...editorCommands(surface))
  surface.onKey((event) => commands.handleKey(surface.view, event, true))
  sharePresence(session, surface)
  printEverything(session, surface)
  return surface
}
