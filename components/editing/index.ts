import { consume } from '@lit/context'
import { LitElement } from 'lit'
import { customElement } from 'lit/decorators.js'
import { sessionContext } from '../../src/app/context.ts'
import type { Session } from '../../src/app/session.ts'
import { samePoint } from '../../src/model/range.ts'
import { editingCommands } from './commands.ts'
import { COMPACT, onEnd, type Editing } from './editing.ts'
import { lazy } from './lazy.ts'
import { $keepsOutline } from './outline-preference.ts'
import { Slash } from './slash.ts'

/** The menus, toolbars and bars that a writer edits with. Each loads when it is first needed. */
@customElement('stet-editing')
export class StetEditing extends LitElement {
  @consume({ context: sessionContext }) session!: Session
  #stop?: AbortController

  override connectedCallback(): void {
    super.connectedCallback()
    const { session } = this
    const surface = session.surface!
    const { signal } = (this.#stop = new AbortController())
    const editing: Editing = { session, surface, doc: session.doc, page: surface.dom.closest('.stet-page')!, signal }
    onEnd(editing, session.commands.add(...editingCommands(editing)))
    followSlash(editing)
    loadControlsOnDemand(editing)
    if ($keepsOutline.get()) void lazy(editing, () => import('./outline.ts'))((all) => all.restoreOutline(editing))
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#stop?.abort()
  }

  protected override createRenderRoot(): HTMLElement {
    return this
  }
}

function followSlash(editing: Editing): void {
  const slash = new Slash(editing)
  const menu = lazy(editing, () => import('./slash-menu.ts'))
  let asked = false
  slash.$state.subscribe((state) => {
    if (!state || asked) return
    asked = true
    void menu(({ drawSlashMenu }) => drawSlashMenu(editing, slash))
  })
}

/** Typing alone never loads them: it takes a pointer, a selection, a key that moves the caret, or a touch screen. */
function loadControlsOnDemand(editing: Editing): void {
  const { surface, page } = editing
  const waiting = new AbortController()
  const signal = AbortSignal.any([waiting.signal, editing.signal])
  const load = (event?: Event): void => {
    if (signal.aborted) return
    waiting.abort()
    void lazy(editing, () => import('./controls.ts'))(({ controlsOf }) => controlsOf(editing, event))
  }
  const loadIfCompact = (): unknown => surface.hasFocus() && matchMedia(COMPACT).matches && load()
  page.addEventListener('pointermove', load, { signal })
  page.addEventListener('pointerdown', load, { signal })
  surface.dom.addEventListener('keyup', ({ key }) => key?.startsWith('Arrow') && load(), { signal })
  surface.dom.addEventListener('focus', loadIfCompact, { signal })
  const stop = surface.$selection.subscribe(({ anchor, head }) => samePoint(anchor, head) || load())
  onEnd(editing, stop)
  loadIfCompact()
}

declare global {
  interface HTMLElementTagNameMap {
    'stet-editing': StetEditing
  }
}
