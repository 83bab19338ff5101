import { html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { repeat } from 'lit/directives/repeat.js'
import Copy from 'lucide/dist/esm/icons/copy.mjs'
import FileText from 'lucide/dist/esm/icons/file-text.mjs'
import FolderOpen from 'lucide/dist/esm/icons/folder-open.mjs'
import Plus from 'lucide/dist/esm/icons/plus.mjs'
import Search from 'lucide/dist/esm/icons/search.mjs'
import Trash from 'lucide/dist/esm/icons/trash.mjs'
import type { Listing } from '../../src/app/library-entry.ts'
import { repairListings } from '../../src/app/library.ts'
import { unlisted } from '../../src/app/listing-state.ts'
import { addressOf } from '../../src/app/route.ts'
import { isShared } from '../../src/app/sharing/shared.ts'
import { TEMPLATES, type Template } from '../../src/app/templates.ts'
import { counted } from '../../src/model/words.ts'
import * as library from '../../src/storage/library.ts'
import { $persisted, checkPersistence } from '../../src/storage/persistence.ts'
import { confirmDialog, openDialog } from '../ui/dialog.ts'
import { icon, type Icon } from '../ui/icon.ts'
import { Watch } from '../watch.ts'
import { backUp, duplicate, newDocument, restore, trash, updateListing } from './actions.ts'
import { documentsStyles } from './documents.styles.ts'
import { DOCUMENT_FILES, openFiles, pickFiles } from './open-files.ts'
import type { StetApp } from './stet-app.ts'
import { EVICTION, messageOf, momentOf } from './wording.ts'

type Row = Listing & { excerpt?: string }

const PAGE = 100
const STAYS_SHARED = 'Others with its link keep a shared document: stop sharing first to delete the relay’s copy.'

export function showDocuments(app: StetApp): void {
  const content = html`<stet-documents .app=${app} @stet-done=${() => dialog.close()}></stet-documents>`
  const dialog = openDialog({ owner: app, title: 'Documents', size: 'large', content, styles: documentsStyles })
}

const nameOf = ({ title, copyOf }: Row): string => (title || 'Untitled') + (copyOf === title ? ' (copy)' : '')

/**
 * The documents in this browser, with search, templates, the trash and the backup.
 * @event stet-done - The writer has picked something to open.
 */
@customElement('stet-documents')
export class StetDocuments extends LitElement {
  @property({ attribute: false }) app!: StetApp
  @state() private query = ''
  @state() private showsTrash = false
  @state() private rows?: Row[]
  @state() private trashed = 0
  @state() private limit = PAGE
  @state() private message = ''
  @state() private progress?: number
  #persisted = new Watch(this, () => $persisted)
  #loads = 0
  #stop?: () => void

  override connectedCallback(): void {
    super.connectedCallback()
    this.#stop = library.onLibraryChange(({ kind }) => kind !== 'versions' && void this.#load())
    void this.#load()
    // The list itself reports storage that cannot be read.
    updateListing(this.app)
      .then(() => repairListings(this.app.session))
      .catch(() => {})
    void checkPersistence()
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#stop?.()
  }

  async #load(): Promise<void> {
    const load = ++this.#loads
    try {
      const all = await library.listDocuments()
      const found = this.query.trim() && !this.showsTrash ? await library.searchDocuments(this.query) : undefined
      if (load !== this.#loads) return
      this.trashed = all.filter(({ trashedAt }) => trashedAt).length
      this.rows = (found ?? all).filter(
        ({ id, trashedAt }) => Boolean(trashedAt) === this.showsTrash && !unlisted(id).get(),
      )
    } catch (error) {
      this.message = `The list cannot be read. ${messageOf(error)}`
    }
  }

  #show(view: { query?: string; showsTrash: boolean }): void {
    Object.assign(this, { query: '', limit: PAGE, ...view })
    void this.#load()
  }

  /** Runs work whose result, a sentence or an error, is shown at the foot of the list. */
  async #report(work: (onProgress: (fraction: number) => void) => Promise<string>): Promise<void> {
    if (this.progress !== undefined) return
    this.message = await work((fraction) => (this.progress = fraction)).catch(messageOf)
    this.progress = undefined
    await this.#load()
    await this.updateComplete
    // The button that had the focus may have gone with its row.
    if (this.isConnected && !this.matches(':focus-within'))
      this.querySelector<HTMLElement>('[aria-pressed="true"]')!.focus()
  }

  #act(row: Row, outcome: string, work: (id: string) => Promise<unknown>): Promise<void> {
    return this.#report(() => work(row.id).then(() => `“${nameOf(row)}” ${outcome}.`))
  }

  #leaveFor(go: () => unknown): void {
    this.dispatchEvent(new Event('stet-done'))
    go()
  }

  async #deleteForever(rows: readonly Row[]): Promise<void> {
    const what = rows.length === 1 ? `“${nameOf(rows[0]!)}”` : counted(rows.length, 'document')
    const others = rows.some(({ id }) => isShared(id)) ? ` ${STAYS_SHARED}` : ''
    const text = `${what} will be deleted with all comments and history. This cannot be undone.${others}`
    if (!(await confirmDialog({ owner: this, title: 'Delete for ever?', text, action: 'Delete for ever' }))) return
    await this.#report(async () => {
      for (const { id } of rows) {
        if (id === this.app.route?.id) await trash(this.app, id)
        await library.deleteForever(id)
      }
      return `Deleted ${what}.`
    })
  }

  async #restoreBackup(): Promise<void> {
    const [file] = await pickFiles('.zip')
    if (file) await this.#report((onProgress) => restore(file, onProgress))
  }

  #moveFocus(event: KeyboardEvent): void {
    const stops = [...this.querySelectorAll<HTMLElement>('[type="search"], .stet-list a')]
    const at = stops.indexOf(event.target as HTMLElement)
    if (at < 0 || event.isComposing) return
    if (event.key === 'Enter' && at === 0) stops[1]?.click()
    else if (event.key === 'ArrowDown') stops[at + 1]?.focus()
    else if (event.key === 'ArrowUp') stops[at - 1]?.focus()
    else return
    event.preventDefault()
  }

  protected override createRenderRoot(): HTMLElement {
    this.addEventListener('keydown', this.#moveFocus)
    return this
  }

  protected override render(): TemplateResult {
    const search = (event: Event): void =>
      this.#show({ query: (event.target as HTMLInputElement).value, showsTrash: false })
    const tab = (label: string, showsTrash: boolean): TemplateResult =>
      html`<button
        class="stet-button stet-quiet stet-small"
        aria-pressed=${showsTrash === this.showsTrash}
        @click=${() => this.#show({ showsTrash })}
      >
        ${label}
      </button>`
    return html`<div class="stet-documents-top">
        <label class="stet-search">
          ${icon(Search)}
          <input
            class="stet-field"
            type="search"
            dir="auto"
            aria-label="Search all documents"
            placeholder="Search all documents"
            .value=${this.query}
            @input=${search}
          />
        </label>
        <button class="stet-button" @click=${async () => openFiles(this.app, await pickFiles(DOCUMENT_FILES, true))}>
          ${icon(FolderOpen)} Open a file
        </button>
      </div>
      <div class="stet-documents-middle">
        ${this.query ? nothing : this.#renderTemplates()}
        <div class="stet-tabs">
          ${tab('All documents', false)} ${tab(this.trashed ? `Trash (${this.trashed})` : 'Trash', true)}
          ${this.showsTrash && this.rows?.length ? this.#renderEmptyTrash() : nothing}
        </div>
        ${this.#renderList()}
      </div>
      ${this.#renderFoot()}`
  }

  #renderEmptyTrash(): TemplateResult {
    const empty = (): unknown => this.#deleteForever(this.rows!.filter(({ trashedAt }) => trashedAt))
    return html`<button class="stet-button stet-quiet stet-small stet-danger" @click=${empty}>Empty the trash</button>`
  }

  #renderTemplates(): TemplateResult {
    const card = (name: string, description: string, template?: Template): TemplateResult =>
      html`<button class="stet-focusable" @click=${() => this.#leaveFor(() => newDocument(this.app, template))}>
        <strong>${template ? nothing : icon(Plus)}${name}</strong> <span class="stet-hint">${description}</span>
      </button>`
    return html`<div class="stet-templates" role="group" aria-label="Start a document">
      ${card('New document', 'An empty page')} ${TEMPLATES.map((each) => card(each.name, each.description, each))}
    </div>`
  }

  #renderList(): unknown {
    const { rows, limit } = this
    if (!rows) return nothing
    if (rows.length === 0) return html`<p class="stet-empty">${this.#whyEmpty()}</p>`
    const more = html`<button class="stet-button stet-quiet" @click=${() => (this.limit += PAGE)}>Show more</button>`
    return html`<ul class="stet-list">
        ${repeat(
          rows.slice(0, limit),
          ({ id }) => id,
          (row) => this.#renderRow(row),
        )}
      </ul>
      ${rows.length > limit ? more : nothing}`
  }

  #whyEmpty(): string {
    if (this.showsTrash) return 'The trash is empty. What you put here stays until you delete it.'
    if (this.query.trim()) return `No document holds “${this.query.trim()}”.`
    return 'No documents here yet. Each browser keeps its own documents, for each address: to bring yours from another, back them up there and restore the backup here.'
  }

  #renderRow(row: Row): TemplateResult {
    const { id, excerpt, words, updatedAt, trashedAt } = row
    const name = nameOf(row)
    const open = (event: MouseEvent): void => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return
      event.preventDefault()
      this.#leaveFor(() => this.app.open({ id }))
    }
    const button = (label: string, content: Icon | undefined, run: () => unknown): TemplateResult =>
      html`<button
        class="stet-button stet-quiet ${content ? 'stet-square' : 'stet-small'}"
        title=${content ? label : nothing}
        aria-label="${label}: ${name}"
        @click=${run}
      >
        ${content ? icon(content) : label}
      </button>`
    return html`<li>
      <a class="stet-focusable" href=${addressOf(id)} aria-current=${id === this.app.route?.id} @click=${open}>
        ${icon(FileText, 18)}
        <strong><bdi>${name}</bdi></strong>
        <span class="stet-hint"
          >${words === undefined ? '' : `${counted(words, 'word')} · `}${momentOf(updatedAt)}</span
        >
        ${excerpt ? html`<span class="stet-hint stet-excerpt" dir="auto">${excerpt}</span>` : nothing}
      </a>
      ${
        trashedAt
          ? [
              button('Restore', undefined, () =>
                this.#act(row, 'is back among your documents', library.restoreDocument),
              ),
              button('Delete for ever', Trash, () => this.#deleteForever([row])),
            ]
          : [
              button('Duplicate', Copy, () => this.#act(row, 'was duplicated', () => duplicate(this.app, id))),
              button('Move to trash', Trash, () => this.#act(row, 'is in the trash', () => trash(this.app, id))),
            ]
      }
    </li>`
  }

  #renderFoot(): TemplateResult {
    const note = this.#persisted.value === false ? EVICTION : 'Your documents are kept in this browser only.'
    return html`<div class="stet-documents-foot">
      <div>
        <p aria-live="polite">${this.progress === undefined ? this.message : ''}</p>
        ${this.progress === undefined ? nothing : html`<progress aria-label="Progress" value=${this.progress}></progress>`}
        <p class="stet-hint">${note}</p>
      </div>
      <button class="stet-button" @click=${this.#restoreBackup}>Restore a backup</button>
      <button class="stet-button" @click=${() => this.#report((onProgress) => backUp(this.app, onProgress))}>
        Back up everything
      </button>
    </div>`
  }
}
