import { ContextProvider } from '@lit/context'
import { html, LitElement, type PropertyValues, type TemplateResult } from 'lit'
import { customElement, property } from 'lit/decorators.js'
import { atom } from 'nanostores'
import { sessionContext } from '../../src/app/context.ts'
import type { ExportOptions } from '../../src/app/export.ts'
import { mount } from '../../src/app/mount.ts'
import { keepPosition, positionOf } from '../../src/app/position.ts'
import { Session } from '../../src/app/session.ts'
import { isAccess, type Access } from '../../src/model/access.ts'
import { isDocumentId } from '../../src/model/document-id.ts'
import type { ExportFormat } from '../../src/model/manuscript.ts'
import { rangeIn } from '../../src/model/range.ts'
import { showInlineMath } from '../blocks/inline-math.ts'
import { divideLongCode } from '../blocks/long-code.ts'
import '../blocks/stet-block.ts'
import '../blocks/stet-image.ts'
import { blockStyles } from '../blocks/styles.ts'
import { adoptStyles, theme } from '../theme.ts'
import { attachExtras, type Extras } from './extras-loader.ts'
import { editorStyles } from './styles.ts'

/**
 * A document, open for writing. It is kept in this browser and is live in every tab that opens the same id.
 *
 * @fires stet-open - The document has loaded.
 * @fires stet-change - The text changed, here or in another tab. `detail.origin` is `local`, `history` or `remote`.
 * @fires stet-comment - A comment was added or changed.
 * @fires stet-suggestion - A suggestion was made or decided.
 * @cssproperty --stet-font-text - The typeface of the text. `components/theme.ts` lists all the properties.
 * @cssproperty --stet-measure - The width of the text.
 * @cssproperty --stet-top-inset - The height of a sticky header above the editor.
 */
@customElement('stet-editor')
export class StetEditor extends LitElement {
  /** The document's id: 1 to 64 letters, digits, hyphens or underscores. */
  @property() doc = 'default'
  /** What agents may do: `off`, `read`, `comment` or `suggest`. Without it, an embedded editor offers no tools. */
  @property({ attribute: 'agent-access' }) agentAccess?: Access | null
  /** @internal Runs after the document has loaded and before it is drawn. */
  prepare?: (session: Session, state: { isNew: boolean }) => Promise<void> | void
  /** @internal */
  readonly $session = atom<Session | undefined>()

  #provider = new ContextProvider(this, { context: sessionContext })
  #opening?: { id: string; session: Promise<Session> }
  #extras?: Extras
  #announce!: (opening: Promise<Session>) => void
  #awaited = this.#awaitOpening()
  #writing: Promise<unknown> = Promise.resolve()

  /** @internal */
  get session(): Session | undefined {
    return this.$session.get()
  }

  /** Resolves when the document is loaded and takes input. */
  get ready(): Promise<void> {
    return this.#opened().then(() => undefined)
  }

  /** The accepted text. Pending suggestions and comments are not in it. */
  async getMarkdown(): Promise<string> {
    const session = await this.#settled()
    return (await import('../../src/app/export.ts')).getMarkdown(session)
  }

  /** Replaces the content, as one undo step. */
  async setMarkdown(text: string): Promise<void> {
    await this.#write((session, { setMarkdown }) => setMarkdown(session, text))
  }

  /** The same from `.md`, `.txt`, `.html`, `.docx` or `.stet`. On a bad file it rejects and changes nothing. */
  async importFile(file: File): Promise<void> {
    await this.#write((session, { importFile }) => importFile(session, file))
  }

  /** `stet` holds everything, with comments and history. */
  async exportAs(format: ExportFormat, options?: ExportOptions): Promise<Blob> {
    const session = await this.#settled()
    return (await import('../../src/app/export.ts')).exportAs(session, format, options)
  }

  /** Scrolls to the first match, selects it and takes focus. */
  async selectText(text: string): Promise<boolean> {
    const { doc, surface } = await this.#settled()
    await this.#extras!.load()
    const block = text && doc.ids().find((id) => doc.text(id).includes(text))
    if (!block) return false
    const offset = doc.text(block).indexOf(text)
    const { from, to } = rangeIn(block, offset, offset + text.length)
    surface!.select(from, to)
    return true
  }

  /** Resolves when every edit so far is on disk; rejects if it cannot be. */
  async saved(): Promise<void> {
    const { log, surface } = await this.#settled()
    await surface!.clipboard.pasted
    await log.saved()
  }

  override connectedCallback(): void {
    super.connectedCallback()
    adoptStyles(this, theme, editorStyles, blockStyles)
    this.performUpdate()
    this.#open()
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    // An element that is only being moved is connected again before this runs.
    queueMicrotask(() => this.isConnected || this.#close())
  }

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.has('doc')) this.#open()
    if (changed.has('agentAccess') && this.#access) this.session?.$access.set(this.#access)
  }

  protected override render(): TemplateResult {
    return html`<div class="stet-page"><div class="stet-text"></div></div>`
  }

  get #inApp(): boolean {
    return this.closest('stet-app') !== null
  }

  /** Undefined in the app, where each document keeps its own level. */
  get #access(): Access | undefined {
    const wanted = this.agentAccess?.toLowerCase()
    return isAccess(wanted) ? wanted : this.#inApp && wanted === undefined ? undefined : 'off'
  }

  #awaitOpening(): Promise<Session> {
    const opening = new Promise<Session>((resolve) => (this.#announce = resolve))
    // A failure reaches whoever awaits `ready` or a method.
    opening.catch(() => undefined)
    return opening
  }

  async #opened(): Promise<Session> {
    this.#open()
    const session = await (this.#opening?.session ?? this.#awaited)
    session.surface!.finishOpening()
    return session
  }

  /** Calls take effect in the order in which they were made, awaited or not. */
  async #settled(): Promise<Session> {
    return (await Promise.all([this.#opened(), this.#writing]))[0]
  }

  #write(
    write: (session: Session, importer: typeof import('../../src/app/import.ts')) => Promise<void>,
  ): Promise<void> {
    const done = Promise.all([this.#settled(), import('../../src/app/import.ts')]).then((loaded) => write(...loaded))
    this.#writing = done.catch(() => undefined)
    return done
  }

  #open(): void {
    if (!this.isConnected || this.#opening?.id === this.doc) return
    this.#close()
    const id = this.doc
    const session: Promise<Session> = this.#load(id, () => this.#opening?.session === session)
    this.#opening = { id, session }
    this.#announce(session)
  }

  #close(): void {
    if (!this.#opening) return
    void this.session?.close()
    this.$session.set(undefined)
    this.#opening = this.#extras = undefined
    this.#awaited = this.#awaitOpening()
  }

  async #load(id: string, isWanted: () => boolean): Promise<Session> {
    if (!isDocumentId(id)) throw new RangeError(`“${id}” is not a document id: use 1 to 64 letters, digits, - or _.`)
    const session = await Session.open(id, { access: this.#access })
    await this.prepare?.(session, { isNew: session.isNew })
    if (!isWanted()) {
      await session.close()
      return this.#opened()
    }
    if (this.#access) session.$access.set(this.#access)
    this.#provider.setValue(session)
    const left = this.#inApp && location.hash !== '#top' ? positionOf(session).get() : undefined
    const surface = mount(session, this.querySelector('.stet-text')!, left)
    showInlineMath(surface)
    surface.decorate(divideLongCode)
    session.onClose(session.doc.$change.listen(({ origin }) => this.#fire('stet-change', { origin })))
    if (this.#inApp) {
      keepPosition(session, surface, left?.top)
      if (document.activeElement === document.body && matchMedia('(hover: hover)').matches) surface.focus()
    }
    this.#extras = attachExtras(this, session, this.#inApp ? document : this)
    this.$session.set(session)
    this.#fire('stet-open')
    await this.#extras.essentials
    return session
  }

  #fire(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }))
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'stet-editor': StetEditor
  }
}
