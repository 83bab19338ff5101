import { css, html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property } from 'lit/decorators.js'
import FileText from 'lucide/dist/esm/icons/file-text.mjs'
import Folder from 'lucide/dist/esm/icons/folder-open.mjs'
import type { FileSync } from '../../src/app/local/file-sync.ts'
import type { Session } from '../../src/app/session.ts'
import { queryFor, type DiskFile } from '../../src/model/bridge.ts'
import { counted } from '../../src/model/words.ts'
import { icon } from '../ui/icon.ts'
import { ui } from '../ui/styles.ts'
import { Watch } from '../watch.ts'

/** The file's name in the header, and whatever has happened to the file on disk. */
@customElement('stet-file-bar')
export class StetFileBar extends LitElement {
  static override styles = [
    ui,
    css`
      :host {
        display: flex;
        align-items: center;
        gap: 4px;
        min-width: 0;
        margin-right: 8px;
        white-space: nowrap;
      }
      .name {
        display: flex;
        align-items: center;
        gap: 6px;
        min-width: 0;
        max-width: 240px;
        color: var(--stet-ink-soft);
        font-size: var(--stet-small-size);
        text-decoration: none;
        bdi {
          overflow: hidden;
          text-overflow: ellipsis;
        }
      }
      @media (width < 1400px) {
        .news ~ .name bdi {
          display: none;
        }
      }
      .news {
        flex: none;
        border-color: var(--stet-warning);
        background: var(--stet-warning-soft);
      }
    `,
  ]

  @property({ attribute: false }) session!: Session
  @property({ attribute: false }) sync!: FileSync
  @property({ attribute: false }) file!: DiskFile
  @property() path = ''
  #isGone = new Watch(this, () => this.sync.$isGone)
  #count = new Watch(this, () => this.sync.changes.$count)
  #shown = -1

  #showNext(): void {
    const { doc, surface } = this.session
    const { changes } = this.sync
    const places = changes.ids().map((id) => (doc.has(id) ? id : changes.placeOf(changes.records.get(id)!)))
    const ranks = new Set(places.map((id) => (id ? doc.rankOf(id) : 0)).sort((a, b) => a - b))
    const starts = [...ranks].filter((rank) => !ranks.has(rank - 1))
    this.#shown = starts.find((rank) => rank > this.#shown) ?? starts[0]!
    surface!.reveal(doc.idAt(this.#shown)!)
  }

  async #openMenu({ currentTarget }: Event): Promise<void> {
    const { changes } = this.sync
    const items = [
      { label: 'Show the next', run: () => this.#showNext() },
      { label: 'Keep all', run: () => changes.keep(changes.ids()) },
      { label: 'Revert all', run: () => changes.revert(changes.ids()) },
    ]
    const { openMenu } = await import('../ui/menu.ts')
    openMenu({ anchor: currentTarget as Element, owner: this, label: 'Changes from disk', items })
  }

  protected override render(): TemplateResult {
    const { name, folder } = this.file
    const count = this.#count.value
    const changes = html`<button class="stet-button stet-small news" aria-haspopup="menu" @click=${this.#openMenu}>
      ${counted(count, 'change')} from disk
    </button>`
    const gone = html`<button class="stet-button stet-small news" @click=${() => this.sync.restore()}>
      Deleted or moved: save it again
    </button>`
    const label = folder
      ? html`<a class="stet-button stet-quiet name" href=${queryFor('folder', folder)} title="All files in ${folder}"
          >${icon(Folder, 14)}<bdi>${name}</bdi></a
        >`
      : html`<span class="name" title=${this.path}>${icon(FileText, 14)}<bdi>${name}</bdi></span>`
    return html`${count > 0 ? changes : nothing} ${this.#isGone.value ? gone : nothing} ${label}`
  }
}
