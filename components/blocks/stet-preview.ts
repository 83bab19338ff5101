import { css, html, LitElement, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { unsafeHTML } from 'lit/directives/unsafe-html.js'

/** A diagram is slow to lay out, so it waits for a pause in the typing. */
const DIAGRAM_PAUSE_MS = 300

type Drawing = { svg: string } | { error: string }

/** Maths or a diagram, drawn from its source. The renderers load when the first one appears. */
@customElement('stet-preview')
export class StetPreview extends LitElement {
  static override styles = css`
    :host {
      display: block;
      padding: 10px 0;
      overflow-x: auto;
      text-align: center;
      white-space: normal;
      cursor: pointer;
    }
    :host([inline]) {
      display: inline;
      padding: 0;
    }
    svg {
      max-width: 100%;
    }
    .note {
      color: var(--stet-ink-soft);
      font: var(--stet-small-size) / 1.5 var(--stet-font-ui);
    }
    .error {
      color: var(--stet-removed);
    }
  `

  /** `code` is a Mermaid diagram. */
  @property() kind: 'math' | 'code' = 'math'
  @property() source = ''
  @property({ type: Boolean, reflect: true }) inline = false
  @state() private drawing?: Drawing

  protected override willUpdate(changed: Map<string, unknown>): void {
    if (changed.has('source') || changed.has('kind')) void this.#draw(this.source)
  }

  async #draw(source: string): Promise<void> {
    if (this.kind === 'code' && this.drawing) await new Promise((resolve) => setTimeout(resolve, DIAGRAM_PAUSE_MS))
    if (source !== this.source || !source.trim()) return
    const drawing = await this.#render(source).catch((error: Error) => ({ error: error.message }))
    if (source === this.source) this.drawing = drawing
  }

  async #render(source: string): Promise<Drawing> {
    if (this.kind === 'math') return (await import('../../src/formats/render/math.ts')).renderMath(source, !this.inline)
    const { colorScheme } = getComputedStyle(this)
    const dark =
      colorScheme === 'dark' || (colorScheme.includes('dark') && matchMedia('(prefers-color-scheme: dark)').matches)
    return (await import('../../src/formats/render/diagram.ts')).renderDiagram(source, { dark })
  }

  protected override render(): TemplateResult {
    const { drawing, source, inline } = this
    if (!source.trim())
      return html`<span class="note">${this.kind === 'math' ? 'Empty equation' : 'Empty diagram'}</span>`
    if (!drawing) return inline ? html`${source}` : html`<span class="note">Drawing…</span>`
    if ('svg' in drawing) return html`${unsafeHTML(drawing.svg)}`
    return html`<span class="note error" title=${drawing.error}>${inline ? source : drawing.error}</span>`
  }
}
