import { html, LitElement, type PropertyValues, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import type { ExportedPdf } from '../../src/formats/pdf/job.ts'
import type { PdfReader } from '../../src/formats/pdf/reader.ts'

/** The pages of a PDF, one below the other. Only those near the screen are drawn. */
@customElement('stet-pdf-preview')
export class StetPdfPreview extends LitElement {
  @property({ attribute: false }) pdf?: ExportedPdf

  @state() private reader?: PdfReader
  @state() private error?: string

  readonly #near = new Set<Element>()
  readonly #observer = new IntersectionObserver((entries) => entries.forEach((entry) => this.#follow(entry)), {
    root: this,
    rootMargin: '100% 0px',
  })

  protected override createRenderRoot(): this {
    return this
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback()
    this.#observer.disconnect()
    this.#show(undefined)
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has('pdf')) void this.#open(this.pdf)
    if (!changed.has('reader') || !this.isConnected) return
    // Observing afresh reports every page again, so each old picture stays until its new one is ready.
    this.#observer.disconnect()
    this.#near.clear()
    for (const page of this.querySelectorAll('.stet-pdf-page')) this.#observer.observe(page)
  }

  #show(reader: PdfReader | undefined): void {
    void this.reader?.close()
    this.reader = reader
  }

  async #open(pdf: ExportedPdf | undefined): Promise<void> {
    try {
      const reader = pdf && (await (await import('../../src/formats/pdf/reader.ts')).openPdf(pdf.bytes))
      if (pdf !== this.pdf || !this.isConnected) return await reader?.close()
      this.error = undefined
      this.#show(reader)
    } catch (error) {
      this.error = (error as Error).message
    }
  }

  async #follow({ target, isIntersecting }: IntersectionObserverEntry): Promise<void> {
    const { reader } = this
    if (!isIntersecting || !reader) {
      this.#near.delete(target)
      return target.replaceChildren()
    }
    this.#near.add(target)
    try {
      const width = Math.round(target.clientWidth * Math.max(devicePixelRatio, 1.5))
      const picture = await reader.draw(Number((target as HTMLElement).dataset.page), width)
      if (reader !== this.reader || !this.#near.has(target)) return
      const canvas = Object.assign(document.createElement('canvas'), { width: picture.width, height: picture.height })
      canvas.getContext('2d')!.drawImage(picture, 0, 0)
      target.replaceChildren(canvas)
    } catch (error) {
      // Closing a reader rejects whatever it was drawing.
      if (reader === this.reader) this.error = (error as Error).message
    }
  }

  protected override render(): TemplateResult {
    const { pageCount = 0, aspectRatio } = this.reader ?? {}
    const page = (_: unknown, index: number): TemplateResult =>
      html`<div
        class="stet-pdf-page"
        role="img"
        aria-label="Page ${index + 1}"
        data-page=${index + 1}
        style="aspect-ratio: ${aspectRatio}"
      ></div>`
    return html`${this.error && html`<p class="stet-pdf-error">The preview could not be drawn: ${this.error}</p>`}
    ${Array.from({ length: pageCount }, page)}`
  }
}
