import { css, html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import type { Session } from '../../src/app/session.ts'
import { isLocalLink, knownRelay, linkOf, relayAddress, whyNoSharing } from '../../src/app/sharing/link.ts'
import { sharingOf, type Sharing } from '../../src/app/sharing/sharing.ts'
import { $ended, $namedRelay, type Share } from '../../src/app/sharing/stored.ts'
import { Refusal } from '../../src/model/limits.ts'
import { isRelay } from '../../src/sync/relay/socket.ts'
import { openPopover } from '../ui/popover.ts'
import { Watch } from '../watch.ts'
import './status.ts'
import { isTrouble, sentenceOf } from './wording.ts'

const styles = css`
  stet-share-panel,
  stet-share-panel form {
    display: grid;
    gap: 10px;
  }
  stet-share-panel {
    width: min(380px, 100vw - 52px);
    padding: 4px;
    h2,
    p {
      margin: 0;
      overflow-wrap: anywhere;
    }
    h2 {
      font: inherit;
      font-weight: 600;
    }
    label {
      display: grid;
      flex: 1;
      gap: 4px;
      color: var(--stet-ink-soft);
      font-size: var(--stet-small-size);
    }
    .stet-share-row {
      display: flex;
      align-items: end;
      gap: 8px;
    }
    .stet-share-end {
      padding-top: 12px;
      border-top: 1px solid var(--stet-line);
    }
    .stet-trouble {
      color: var(--stet-warning);
    }
  }
`

/** Shares the document at once if a relay is known, and shows its link or else asks for a relay. */
export function openSharing(anchor: HTMLElement, session: Session): void {
  const isOpen = document.querySelector('stet-share-panel') !== null
  const panel = Object.assign(new StetSharePanel(), { session })
  const relay = knownRelay()
  if (relay && !isOpen) void panel.attempt(() => sharingOf(session).start(relay))
  openPopover({ anchor, label: 'Sharing', content: panel, styles, placement: 'bottom-end' })
}

/** The link of a shared document with the way to end it, or the form that makes one. */
@customElement('stet-share-panel')
export class StetSharePanel extends LitElement {
  @property({ attribute: false }) session!: Session
  @state() private error?: string
  @state() private isBusy = false
  @state() private copied?: string
  #share = new Watch(this, () => this.#sharing.$share)
  #status = new Watch(this, () => this.#sharing.$status)
  #ended = new Watch(this, () => $ended)
  #wasShared?: boolean

  get #sharing(): Sharing {
    return sharingOf(this.session)
  }

  /** Runs an action, and shows its refusal. */
  async attempt(action: () => unknown): Promise<void> {
    if (this.isBusy) return
    Object.assign(this, { error: undefined, isBusy: true })
    try {
      await action()
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      this.error = error.message
    } finally {
      this.isBusy = false
    }
  }

  async #create(event: SubmitEvent): Promise<void> {
    event.preventDefault()
    await this.attempt(async () => {
      const relay = relayAddress(this.querySelector('input')!.value, new URL(location.href))
      if (relay !== knownRelay()) {
        if (!(await isRelay(relay)))
          throw new Refusal(`No relay answers at ${relay}. Check the address, and that it is running.`)
        $namedRelay.set(relay)
      }
      this.#sharing.start(relay)
    })
  }

  #copy(link: string): Promise<void> {
    return this.attempt(async () => {
      this.querySelector('input')!.select()
      await navigator.clipboard.writeText(link).catch(() => {
        throw new Refusal('The browser did not allow copying. The link is selected: copy it with the keyboard.')
      })
      this.copied = link
    })
  }

  #rename({ target }: Event): void {
    const [{ $person }, name] = [this.session, (target as HTMLInputElement).value.trim()]
    if (name) $person.set({ ...$person.get(), name })
  }

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  protected override updated(): void {
    const isShared = Boolean(this.#share.value)
    if (isShared !== this.#wasShared) this.querySelector('input')?.focus()
    this.#wasShared = isShared
  }

  protected override render(): TemplateResult {
    const [share, why] = [this.#share.value, whyNoSharing()]
    if (why)
      return html`<h2>Sharing is not available here</h2>
        <p>${why}</p>`
    return html`${share ? this.#renderLink(share) : this.#renderForm()}
    ${this.error ? html`<p class="stet-trouble" role="alert">${this.error}</p>` : nothing}`
  }

  #renderForm(): TemplateResult {
    const ended = this.#ended.value.findLast(({ document }) => document === this.session.id)
    const outcome = !ended?.isPending
      ? 'The old link no longer works, and the relay has deleted its copy.'
      : this.isBusy
        ? 'Telling the relay…'
        : 'This browser has stopped syncing, but the relay cannot be reached. The old link works until Stet, open here, has reached it.'
    return html`<h2>${ended ? 'Sharing has stopped' : 'Write with other people and devices'}</h2>
      <p class=${ended?.isPending && !this.isBusy ? 'stet-trouble' : nothing} aria-live="polite">
        ${ended ? outcome : html`A relay passes your changes on, encrypted, and cannot read them. The command <code>stet relay</code> starts one.`}
      </p>
      <form @submit=${this.#create}>
        <div class="stet-share-row">
          <label>
            Relay address
            <input
              class="stet-field"
              inputmode="url"
              autocapitalize="off"
              spellcheck="false"
              required
              placeholder="https://relay.example.com"
              value=${knownRelay() ?? ''}
            />
          </label>
          <button class="stet-button stet-primary" aria-disabled=${this.isBusy}>
            ${this.isBusy && !ended ? 'Checking…' : 'Create link'}
          </button>
        </div>
      </form>`
  }

  #renderLink(share: Share): TemplateResult {
    const [link, status] = [linkOf(share, new URL(location.href)), this.#status.value]
    const select = ({ target }: Event): void => (target as HTMLInputElement).select()
    return html`<h2>Anyone with this link can edit</h2>
      <div class="stet-share-row">
        <input class="stet-field" style="flex: 1" aria-label="Share link" readonly .value=${link} @focus=${select} />
        <button class="stet-button stet-primary" @click=${() => this.#copy(link)}>
          ${this.copied === link ? 'Copied' : 'Copy link'}
        </button>
      </div>
      <p class="stet-hint">
        The text, comments and images go through ${new URL(share.relay).host}, encrypted with a key that is only in the
        link. Version history stays here.
        ${isLocalLink(share) ? 'That relay is on this computer, so other devices cannot open the link.' : nothing}
      </p>
      <p class="stet-hint ${status && isTrouble(status) ? 'stet-trouble' : ''}">
        ${status && sentenceOf(status)}
        ${status && isTrouble(status) ? html`<button class="stet-button stet-small" @click=${() => this.#sharing.retry()}>Try now</button>` : nothing}
      </p>
      <label>
        Your name, as others see it
        <input
          class="stet-field"
          maxlength="80"
          autocomplete="name"
          value=${this.session.$person.get().name}
          @change=${this.#rename}
        />
      </label>
      <div class="stet-share-row stet-share-end">
        <button class="stet-button stet-danger" @click=${() => this.attempt(() => this.#sharing.stop())}>
          Stop sharing
        </button>
        ${share.isGuest ? html`<button class="stet-button" @click=${() => this.#sharing.leave()}>Leave</button>` : nothing}
      </div>
      <p class="stet-hint">
        Stopping ends the link for everyone and deletes the relay’s copy; each keeps their own.
        ${share.isGuest ? 'Leaving makes only your copy private.' : nothing}
      </p>`
  }
}
