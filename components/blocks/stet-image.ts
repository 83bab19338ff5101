import { consume } from '@lit/context'
import { html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { sessionContext } from '../../src/app/context.ts'
import { isRemoteImage } from '../../src/app/images.ts'
import type { Session } from '../../src/app/session.ts'
import type { ImageElement } from '../../src/editor/node-views.ts'
import { isStoredImage } from '../../src/model/address.ts'
import type { Image } from '../../src/model/inline.ts'
import { Watch } from '../watch.ts'

/** Another tab's image can reach this one a moment before its bytes reach the disk. */
const RETRIES_MS = [300, 2000]

/** An image in the text, with its caption. One from another host waits for the writer's leave. */
@customElement('stet-image')
export class StetImage extends LitElement implements ImageElement {
  @consume({ context: sessionContext }) session!: Session
  @property({ attribute: false }) image!: Image
  /** Null when there is nothing to show. */
  @state() private url?: string | null
  #allowed = new Watch(this, () => this.session.images.$remoteAllowed)
  #arrivals = new Watch(this, () => this.session.images.$arrivals)
  #asked?: string

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  protected override willUpdate(): void {
    const question = [this.image.src, this.#allowed.value, this.#arrivals.value].join()
    if (question !== this.#asked) void this.#find((this.#asked = question), RETRIES_MS)
  }

  async #find(question: string, [wait, ...later]: readonly number[]): Promise<void> {
    const url = await this.session.images.url(this.image.src)
    if (question !== this.#asked) return
    this.url = url ?? null
    if (!url && wait && isStoredImage(this.image.src)) setTimeout(() => this.#find(question, later), wait)
  }

  protected override render(): TemplateResult {
    const { alt, title, width } = this.image
    const picture = html`<img
      src=${this.url ?? nothing}
      alt=${alt}
      width=${width ?? nothing}
      draggable="false"
      referrerpolicy="no-referrer"
      @error=${() => (this.url = null)}
    />`
    const caption = title ? html`<span class="stet-caption">${title}</span>` : nothing
    return html`${this.url === null ? this.#renderAbsent() : this.url ? picture : nothing}${caption}`
  }

  #renderAbsent(): TemplateResult {
    const { src, alt } = this.image
    const { $remoteAllowed } = this.session.images
    if (!isRemoteImage(src) || this.#allowed.value)
      return html`<span class="stet-absent" title=${src}>${alt || 'Image'} (not found)</span>`
    const allow = (): void => $remoteAllowed.set(true)
    const hint = `Loads this document’s images from other hosts, such as ${new URL(src, location.href).host}`
    return html`<span class="stet-absent"
      >${alt || 'Image'} <button title=${hint} @click=${allow}>Load images</button></span
    >`
  }
}
