import { html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { download, fileNameOf, manuscriptOf } from '../../src/app/export.ts'
import type { Session } from '../../src/app/session.ts'
import { FORMATS } from '../../src/formats/convert.ts'
import { exportPdf, type ExportedPdf } from '../../src/formats/pdf/browser.ts'
import { lastPdfSettings, rememberPdfSettings } from '../../src/formats/pdf/remembered.ts'
import type { PdfSettings } from '../../src/formats/pdf/settings.ts'
import './preview.ts'

/** How long the text must rest before the preview follows someone else's typing. */
const QUIET_MS = 600

type Switch = 'pageNumbers' | 'runningTitle' | 'contents'

function sizeOf({ length }: Uint8Array): string {
  return length < 1e6 ? `${Math.ceil(length / 1e3)} KB` : `${(length / 1e6).toFixed(1)} MB`
}

/**
 * The settings of the PDF, with the file that they give. All but Review copy are remembered.
 * @fires done - The file was downloaded, or the writer cancelled.
 */
@customElement('stet-pdf-options')
export class StetPdfOptions extends LitElement {
  @property({ attribute: false }) session!: Session

  @state() private settings = lastPdfSettings()
  @state() private reviewCopy = false
  @state() private result?: ExportedPdf
  /** Absent when `result` or `error` is up to date. */
  @state() private progress?: number
  @state() private error?: string
  @state() private wantsDownload = false

  #running?: AbortController
  #timer?: ReturnType<typeof setTimeout>
  #stopListening?: () => void

  protected override createRenderRoot(): this {
    return this
  }

  override connectedCallback(): void {
    super.connectedCallback()
    this.#stopListening = this.session.doc.$change.listen(() => {
      // A download takes the text as it was at the click, however busy the other writers are.
      if (this.wantsDownload) return
      clearTimeout(this.#timer)
      this.#timer = setTimeout(() => this.#export(), QUIET_MS)
    })
    void this.#export()
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#stopListening?.()
    this.#cancel()
  }

  #cancel(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#running?.abort()
  }

  async #export(): Promise<void> {
    this.#cancel()
    const { signal } = (this.#running = new AbortController())
    const onProgress = (fraction: number): void => void (signal.aborted || (this.progress = fraction))
    onProgress(0)
    try {
      const manuscript = await manuscriptOf(this.session, { reviewCopy: this.reviewCopy })
      const result = await exportPdf(manuscript, this.settings, { signal, onProgress })
      signal.throwIfAborted()
      Object.assign(this, { result, error: undefined, progress: undefined })
      if (this.wantsDownload) this.#download()
    } catch (error) {
      if (signal.aborted) return
      Object.assign(this, {
        result: undefined,
        error: (error as Error).message,
        progress: undefined,
        wantsDownload: false,
      })
    }
  }

  #download(): void {
    this.wantsDownload = true
    if (this.#timer !== undefined || this.error !== undefined) {
      this.error = undefined
      return void this.#export()
    }
    if (this.progress !== undefined || !this.result) return
    const blob = new Blob([this.result.bytes as BlobPart], { type: FORMATS.pdf.mediaType })
    download(blob, fileNameOf(this.session, 'pdf'))
    this.#close()
  }

  #close(): void {
    this.dispatchEvent(new Event('done'))
  }

  #change(change: Partial<PdfSettings>): void {
    rememberPdfSettings(change)
    this.settings = { ...this.settings, ...change }
    void this.#export()
  }

  #renderChoice<Name extends keyof PdfSettings>(
    label: string,
    name: Name,
    choices: readonly (readonly [PdfSettings[Name], string])[],
  ): TemplateResult {
    const choose = (event: Event): void =>
      this.#change({ [name]: choices[(event.target as HTMLSelectElement).selectedIndex]![0] })
    return html`<div class="stet-pdf-choice">
      <label for="stet-pdf-${name}">${label}</label>
      <select id="stet-pdf-${name}" class="stet-field" @change=${choose}>
        ${choices.map(([value, text]) => html`<option ?selected=${value === this.settings[name]}>${text}</option>`)}
      </select>
    </div>`
  }

  #renderSwitch(label: string, name: Switch): TemplateResult {
    const toggle = (): void => this.#change({ [name]: !this.settings[name] })
    return html`<label><input type="checkbox" .checked=${this.settings[name]} @change=${toggle} />${label}</label>`
  }

  #toggleReviewCopy(): void {
    this.reviewCopy = !this.reviewCopy
    void this.#export()
  }

  #renderOutcome(): TemplateResult | typeof nothing {
    const { error, progress, result } = this
    if (progress !== undefined) return html`<progress aria-label="Making the PDF" .value=${progress}></progress>`
    if (error !== undefined) return html`<p class="stet-pdf-error" role="alert">${error}</p>`
    if (!result) return nothing
    const pages = `${result.pageCount.toLocaleString()} ${result.pageCount === 1 ? 'page' : 'pages'}`
    return html`${result.losses.map((loss) => html`<p class="stet-pdf-loss">${loss}</p>`)}
      <p class="stet-hint">${pages}, ${sizeOf(result.bytes)}</p>`
  }

  protected override render(): TemplateResult {
    return html`<div class="stet-pdf-settings">
        ${this.#renderChoice('Paper', 'paper', [
          ['a4', 'A4'],
          ['letter', 'Letter'],
        ])}
        ${this.#renderChoice('Orientation', 'landscape', [
          [false, 'Portrait'],
          [true, 'Landscape'],
        ])}
        ${this.#renderChoice('Margins', 'margins', [
          ['narrow', 'Narrow'],
          ['normal', 'Normal'],
          ['wide', 'Wide'],
        ])}
        <hr />
        ${this.#renderSwitch('Page numbers', 'pageNumbers')} ${this.#renderSwitch('Running title', 'runningTitle')}
        ${this.#renderSwitch('Table of contents', 'contents')}
        <hr />
        <label>
          <input
            type="checkbox"
            aria-describedby="stet-pdf-review"
            .checked=${this.reviewCopy}
            @change=${this.#toggleReviewCopy}
          />Review copy
        </label>
        <p class="stet-hint" id="stet-pdf-review">Adds comments and pending suggestions, to this file only.</p>
        <div class="stet-pdf-outcome" aria-live="polite">${this.#renderOutcome()}</div>
        <div class="stet-actions">
          <button type="button" class="stet-button" @click=${this.#close}>Cancel</button>
          <button type="button" class="stet-button stet-primary" @click=${this.#download}>
            ${this.wantsDownload ? 'Preparing…' : 'Download'}
          </button>
        </div>
      </div>
      <stet-pdf-preview
        class="stet-focusable"
        role="region"
        tabindex="0"
        aria-label="Preview"
        aria-busy=${this.progress !== undefined}
        .pdf=${this.result}
      ></stet-pdf-preview>`
  }
}
