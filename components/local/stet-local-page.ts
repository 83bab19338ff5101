import { css, html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import FileText from 'lucide/dist/esm/icons/file-text.mjs'
import { queryFor, type FolderListing } from '../../src/model/bridge.ts'
import { adoptStyles } from '../theme.ts'
import { icon } from '../ui/icon.ts'

const MOST_SHOWN = 500

const styles = css`
  stet-app:has(> stet-local-page) > :is(stet-header, main) {
    display: none;
  }
  stet-local-page main {
    box-sizing: border-box;
    max-width: 680px;
    margin: 12dvh auto 48px;
    padding: 0 24px;
    overflow-wrap: anywhere;
    h1 {
      margin: 0 0 4px;
      font: 600 30px / 1.25 var(--stet-font-text);
    }
    p {
      margin: 0 0 20px;
      color: var(--stet-ink-soft);
    }
    input {
      width: 100%;
    }
    ul {
      margin: 12px 0 20px;
      padding: 0;
      list-style: none;
    }
    li a {
      display: flex;
      align-items: center;
      gap: 10px;
      padding: 9px 10px;
      border-radius: var(--stet-radius);
      color: var(--stet-ink-soft);
      text-decoration: none;
      &:hover {
        background: var(--stet-hover);
      }
      b {
        color: var(--stet-ink);
        font-weight: 500;
      }
    }
  }
`

/** What stands in the editor's place: a folder's files to pick from, or the reason why a path cannot be opened. */
@customElement('stet-local-page')
export class StetLocalPage extends LitElement {
  @property() folder?: string
  @property({ attribute: false }) listing?: FolderListing
  @property() problem?: string
  @state() private filter = ''

  override connectedCallback(): void {
    super.connectedCallback()
    adoptStyles(this, styles)
  }

  get #name(): string {
    return this.folder?.split(/[\\/]/).findLast(Boolean) ?? '/'
  }

  #addressOf(name: string): string {
    const separator = this.folder!.startsWith('/') ? '/' : '\\'
    return queryFor('file', [this.folder!.replace(/[\\/]$/, ''), ...name.split('/')].join(separator))
  }

  #openFirst(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.isComposing) this.querySelector<HTMLElement>('li a')?.click()
  }

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  protected override updated(): void {
    document.title = this.listing ? `${this.#name} – Stet` : 'Stet'
    if (document.activeElement === document.body) this.querySelector('input')?.focus()
  }

  protected override render(): TemplateResult {
    if (this.listing) return this.#renderFolder(this.listing)
    return html`<main>
      <h1>This cannot be opened</h1>
      <p role="alert">${this.problem}</p>
      <a class="stet-button" href="./">Go to your documents</a>
    </main>`
  }

  #renderFolder({ files, truncated }: FolderListing): TemplateResult {
    const typed = this.filter.trim()
    const matches = files.filter((name) => name.toLowerCase().includes(typed.toLowerCase()))
    const fresh = /\.(md|markdown)$/i.test(typed) ? typed : `${typed}.md`
    return html`<main>
      <h1 dir="auto">${this.#name}</h1>
      <p>${this.folder}</p>
      <input
        class="stet-field"
        type="search"
        aria-label="Find a file"
        placeholder="Find a file, or name a new one"
        @input=${({ target }: Event) => (this.filter = (target as HTMLInputElement).value)}
        @keydown=${this.#openFirst}
      />
      <ul>
        ${matches.slice(0, MOST_SHOWN).map((name) => this.#renderFile(name))}
        ${typed && !files.includes(fresh) ? this.#renderFile(fresh, 'New file: ') : nothing}
      </ul>
      ${files.length === 0 ? html`<p>This folder has no Markdown files yet.</p>` : nothing}
      ${matches.length > MOST_SHOWN ? html`<p>${matches.length - MOST_SHOWN} more. Type to narrow the list.</p>` : nothing}
      ${truncated ? html`<p>The folder is too large to list in full. Run stet on a folder within it.</p>` : nothing}
    </main>`
  }

  #renderFile(name: string, prefix = ''): TemplateResult {
    const cut = name.lastIndexOf('/') + 1
    const label = html`<span>${prefix}${name.slice(0, cut)}<b>${name.slice(cut)}</b></span>`
    return html`<li><a class="stet-focusable" href=${this.#addressOf(name)}>${icon(FileText)}${label}</a></li>`
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'stet-local-page': StetLocalPage
  }
}
