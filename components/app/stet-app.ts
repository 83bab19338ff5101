import { html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, state } from 'lit/decorators.js'
import { keyed } from 'lit/directives/keyed.js'
import { noteStaleListing, unlisted } from '../../src/app/listing-state.ts'
import { addressOf, markUsed, routeOf, type Route } from '../../src/app/route.ts'
import type { Session } from '../../src/app/session.ts'
import { isDocumentId } from '../../src/model/document-id.ts'
import { onPage } from '../../src/model/page.ts'
import '../editor/stet-editor.ts'
import { adoptStyles, theme } from '../theme.ts'
import { ui } from '../ui/styles.ts'
import { Watch } from '../watch.ts'
import './header.ts'
import { $drawAll, $theme } from './settings.ts'
import { appStyles } from './styles.ts'

/** Opening has the first moments to itself. */
const EXTRAS_AFTER_MS = 1500
const EXTRAS_AFTER_EDIT_MS = 200

/** The page: it picks the document from the address, and puts the header around one `<stet-editor>`. */
@customElement('stet-app')
export class StetApp extends LitElement {
  /** Asked before the app's own routing, in order. Add to it as the page's script runs, or call `reroute` after. */
  static routers: ((url: URL) => Route | Promise<Route> | undefined)[] = []

  @state() route?: Route
  @state() session?: Session
  #theme = new Watch(this, () => $theme)
  #extras?: Promise<void>
  #stops: (() => void)[] = []

  override connectedCallback(): void {
    super.connectedCallback()
    adoptStyles(this, theme, ui, appStyles)
    this.#stops = [
      onPage(['popstate'], () => void this.#followHistory()),
      onPage(['focus'], ({ target }) => target === window && this.#markUsed()),
      onPage(['dragover', 'drop'], (event) => this.#takeFiles(event as DragEvent)),
    ]
    queueMicrotask(() => void this.reroute())
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    for (const stop of this.#stops) stop()
  }

  /** Shows the document that the address names. */
  async reroute(): Promise<void> {
    const url = new URL(location.href)
    const own = StetApp.routers.reduce<Route | Promise<Route> | undefined>((found, ask) => found ?? ask(url), undefined)
    const found = own ?? routeOf(url)
    const route = found instanceof Promise ? await found : found
    if (!own && !url.searchParams.has('doc')) {
      url.searchParams.set('doc', route.id)
      history.replaceState(null, '', url)
    }
    if (route.id !== this.route?.id) this.#show(route)
  }

  /** Goes to another document. Resolves once that takes input, or to nothing if the writer stays with unsaved text. */
  async open(route: Route, { replace = false } = {}): Promise<Session | undefined> {
    if (route.id !== this.route?.id) {
      if (!(await this.#mayLeave())) return undefined
      history[replace ? 'replaceState' : 'pushState'](null, '', addressOf(route.id))
      this.#show(route)
      await this.updateComplete
    }
    const editor = this.querySelector('stet-editor')!
    await editor.ready
    await this.loadExtras()
    // On a touch screen that would bring up the keyboard.
    if (matchMedia('(hover: hover)').matches) editor.session?.surface?.focus()
    return editor.session
  }

  /** Runs a command of the open document, waiting for the code that adds it. */
  async run(id: string): Promise<void> {
    await this.querySelector('stet-editor')?.ready
    const { commands } = this.session!
    await this.loadExtras()
    await new Promise<void>((resolve) => {
      const check = (): void => {
        if (!commands.$all.get().some((command) => command.id === id)) return
        stop()
        resolve()
      }
      const stop = commands.$all.listen(check)
      check()
    })
    commands.run(id)
  }

  /** Loads all that the first edit does not need: commands, menus, the list entry, versions and alerts. */
  async loadExtras(): Promise<void> {
    const { session } = this
    if (!session) return
    await (this.#extras ??= import('./extras.ts').then(({ addExtras }) => {
      if (session === this.session) addExtras(this, session)
    }))
  }

  #show(route: Route): void {
    if (this.route) scrollTo(0, 0)
    this.route = route
    this.session = this.#extras = undefined
    this.#markUsed()
  }

  #markUsed(): void {
    if (this.route && !this.route.unlisted && isDocumentId(this.route.id)) markUsed(this.route.id)
  }

  async #followHistory(): Promise<void> {
    const { route } = this
    const isLeaving = route && new URLSearchParams(location.search).get('doc') !== route.id
    if (isLeaving && !(await this.#mayLeave())) history.pushState(null, '', addressOf(route.id))
    else await this.reroute()
  }

  async #mayLeave(): Promise<boolean> {
    if (this.session?.log.$status.get() !== 'failed') return true
    const { confirmDialog } = await import('../ui/dialog.ts')
    const text = 'This document is not saved. Its latest changes may be lost unless you download a copy first.'
    return confirmDialog({ owner: this, title: 'Leave without saving?', text, action: 'Leave' })
  }

  #opened(event: Event): void {
    const { session } = event.currentTarget as HTMLElementTagNameMap['stet-editor']
    if (!session || session.id !== this.route?.id) return
    this.session = session
    if (this.route.unlisted) unlisted(session.id).set(true)
    else noteStaleListing(session)
    const load = (): void => void (session === this.session && this.loadExtras())
    const stopAtEdit = session.doc.$change.listen(() => {
      stopAtEdit()
      setTimeout(load, EXTRAS_AFTER_EDIT_MS)
    })
    setTimeout(load, EXTRAS_AFTER_MS)
    session.onClose(session.log.$problem.subscribe((problem) => problem && load()))
    session.onClose(
      $drawAll.subscribe((drawAll) => {
        if (session.surface && session.surface.drawAll !== drawAll) session.surface.drawAll = drawAll
      }),
    )
  }

  /** Images dropped on the text are the editor's. Anywhere else the browser would leave the page to show the file. */
  #takeFiles(event: DragEvent): void {
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file')
    const isOnText = event.target instanceof Element && event.target.closest('.stet-text')
    if (items.length === 0 || (isOnText && items.every(({ type }) => type.startsWith('image/')))) return
    event.preventDefault()
    event.stopPropagation()
    const files = [...event.dataTransfer!.files]
    void import('./open-files.ts').then(({ openFiles, showDropHint }) =>
      event.type === 'drop' ? openFiles(this, files) : showDropHint(this),
    )
  }

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  protected override willUpdate(): void {
    const scheme = this.#theme.value === 'system' ? '' : this.#theme.value
    this.style.colorScheme = document.documentElement.style.colorScheme = scheme
  }

  protected override render(): TemplateResult {
    const { route } = this
    const isInvalid = route && !isDocumentId(route.id)
    return html`${isInvalid ? nothing : html`<stet-header .app=${this} .session=${this.session}></stet-header>`}
      <main>${isInvalid ? renderInvalid() : route && keyed(route, this.#renderEditor(route))}</main>`
  }

  #renderEditor({ id, prepare }: Route): TemplateResult {
    return html`<stet-editor doc=${id} .prepare=${prepare} @stet-open=${this.#opened}></stet-editor>`
  }
}

function renderInvalid(): TemplateResult {
  return html`<div class="stet-lost">
    <h1>This link is not a valid document address</h1>
    <p>A document’s id is 1 to 64 letters, digits, hyphens or underscores. The link may have been cut or changed.</p>
    <a class="stet-button stet-primary" href=${location.pathname}>Go to your documents</a>
  </div>`
}

declare global {
  interface HTMLElementTagNameMap {
    'stet-app': StetApp
  }
}
