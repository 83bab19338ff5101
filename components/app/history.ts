import { html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { live } from 'lit/directives/live.js'
import type { VersionDetails } from '../../src/archive/archive.ts'
import type { Session } from '../../src/app/session.ts'
import { compareBlocks, type DiffRow } from '../../src/app/version-diff.ts'
import { blocksOfVersion, restoreVersion, saveVersion } from '../../src/app/versions.ts'
import { counted } from '../../src/model/words.ts'
import { onLibraryChange } from '../../src/storage/library.ts'
import { deleteVersion, listVersions, renameVersion } from '../../src/storage/versions.ts'
import { confirmDialog, openDialog } from '../ui/dialog.ts'
import './diff.ts'
import { historyStyles } from './history.styles.ts'
import type { StetApp } from './stet-app.ts'
import { messageOf, momentOf } from './wording.ts'

const VIEWS = { since: 'Changes since then', within: 'Changes in this version', text: 'The text as it was' }
type View = keyof typeof VIEWS

export function showHistory(app: StetApp, session: Session): void {
  const done = (): void => {
    dialog.close()
    session.surface?.focus()
  }
  const content = html`<stet-history .session=${session} @stet-done=${done}></stet-history>`
  const dialog = openDialog({ owner: app, title: 'Version history', size: 'large', content, styles: historyStyles })
  session.onClose(dialog.close)
}

/**
 * A document's versions: name one, compare, restore.
 * @event stet-done - A version has been restored.
 */
@customElement('stet-history')
export class StetHistory extends LitElement {
  @property({ attribute: false }) session!: Session
  @state() private versions?: VersionDetails[]
  @state() private chosen?: VersionDetails
  @state() private view: View = 'since'
  @state() private rows?: DiffRow[]
  @state() private error = ''
  #comparisons = 0
  #stop?: () => void

  override connectedCallback(): void {
    super.connectedCallback()
    this.#stop = onLibraryChange(({ id, kind }) => id === this.session.id && kind === 'versions' && void this.#load())
    void this.#load()
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#stop?.()
  }

  async #attempt(work: () => Promise<unknown>): Promise<void> {
    this.error = ''
    await work().catch((error) => (this.error = messageOf(error)))
  }

  #load(): Promise<void> {
    return this.#attempt(async () => {
      const versions: VersionDetails[] = (this.versions = await listVersions(this.session.id))
      const same = versions.find(({ id }) => id === this.chosen?.id)
      const { fingerprint } = this.session.doc
      if (same) this.chosen = same
      else await this.#choose(versions.find((version) => version.fingerprint !== fingerprint) ?? versions[0])
    })
  }

  #choose(version: VersionDetails | undefined, view = this.view): Promise<void> {
    const comparison = ++this.#comparisons
    Object.assign(this, { chosen: version, view, rows: undefined })
    return this.#attempt(async () => {
      if (!version) return
      const { id, doc } = this.session
      const blocks = await blocksOfVersion(id, version.id)
      const earlier = view === 'within' && this.versions!.find(({ at }) => at < version.at)
      const before = view !== 'within' ? blocks : earlier ? await blocksOfVersion(id, earlier.id) : []
      if (comparison === this.#comparisons)
        this.rows = compareBlocks(before, view === 'since' ? [...doc.blocks()] : blocks)
    })
  }

  #save(event: Event): Promise<void> {
    event.preventDefault()
    const form = event.target as HTMLFormElement
    return this.#attempt(async () => {
      await saveVersion(this.session, { name: form.querySelector('input')!.value.trim() || 'Saved by you' })
      form.reset()
    })
  }

  #restore({ id, name, at }: VersionDetails): Promise<void> {
    return this.#attempt(async () => {
      const { session } = this
      const before = session.doc.fingerprint
      await restoreVersion(session, id)
      const after = session.doc.fingerprint
      // After a further edit, one undo would take back that edit instead.
      const run = (): void =>
        void (session.doc.fingerprint === after
          ? session.doc.history.undo()
          : session.notify({ text: 'The text has changed since. The version history has it as it was before.' }))
      const action = before === after ? undefined : { label: 'Undo', run }
      session.notify({ text: `Restored “${name ?? momentOf(at)}”.`, action })
      this.dispatchEvent(new Event('stet-done'))
    })
  }

  async #delete({ id }: VersionDetails): Promise<void> {
    const text = 'The document itself stays as it is. This cannot be undone.'
    if (await confirmDialog({ owner: this, title: 'Delete this version?', text, action: 'Delete' })) {
      await this.#attempt(() => deleteVersion(this.session.id, id))
    }
  }

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  protected override render(): TemplateResult {
    return html`<div class="stet-versions">
        <form @submit=${this.#save}>
          <label for="stet-version-name" class="stet-hint">Save the present text as a version</label>
          <input class="stet-field" dir="auto" maxlength="120" id="stet-version-name" placeholder="Name" />
          <button class="stet-button" aria-label="Save version">Save</button>
        </form>
        <ul aria-label="Versions">
          ${this.versions?.map((version) => this.#renderVersion(version))}
        </ul>
      </div>
      <div class="stet-version">
        ${this.error ? html`<p class="stet-history-error" role="alert">${this.error}</p>` : nothing}
        ${this.chosen ? this.#renderChosen(this.chosen) : this.versions && renderEmpty()}
      </div>`
  }

  #renderVersion(version: VersionDetails): TemplateResult {
    const { name, reason, at, words } = version
    const facts = [name ? momentOf(at) : reason, words !== undefined && counted(words, 'word')]
    return html`<li>
      <button
        class="stet-focusable"
        aria-current=${version.id === this.chosen?.id}
        @click=${() => this.#choose(version)}
      >
        ${name ? html`<strong dir="auto">${name}</strong>` : html`<span>${momentOf(at)}</span>`}
        <span class="stet-hint">${facts.filter(Boolean).join(' · ')}</span>
      </button>
    </li>`
  }

  #renderChosen(version: VersionDetails): TemplateResult {
    const valueOf = (event: Event): string => (event.target as HTMLInputElement).value
    const rename = (event: Event): unknown =>
      this.#attempt(() => renameVersion(this.session.id, version.id, valueOf(event)))
    return html`<div class="stet-version-bar">
        <input
          class="stet-field"
          dir="auto"
          maxlength="120"
          aria-label="Name of this version"
          title="Rename this version"
          placeholder=${momentOf(version.at)}
          .value=${live(version.name ?? '')}
          @change=${rename}
        />
        <select
          class="stet-field"
          aria-label="Show"
          @change=${(event: Event) => this.#choose(version, valueOf(event) as View)}
        >
          ${Object.entries(VIEWS).map(([view, label]) => html`<option value=${view} ?selected=${view === this.view}>${label}</option>`)}
        </select>
        <button class="stet-button stet-quiet" aria-label="Delete this version" @click=${() => this.#delete(version)}>
          Delete
        </button>
        <button
          class="stet-button stet-primary"
          aria-label="Restore this version"
          @click=${() => this.#restore(version)}
        >
          Restore
        </button>
      </div>
      <stet-diff
        class="stet-focusable"
        role="region"
        aria-label=${VIEWS[this.view]}
        tabindex="0"
        .rows=${this.rows}
        .whole=${this.view === 'text'}
      ></stet-diff>`
  }
}

function renderEmpty(): TemplateResult {
  return html`<p class="stet-empty">
    No versions yet. Stet keeps one every few minutes while you write, and before an import or a restore. Name one to
    keep it for good.
  </p>`
}
