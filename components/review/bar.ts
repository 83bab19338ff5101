import { html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property } from 'lit/decorators.js'
import { styleMap } from 'lit/directives/style-map.js'
import ChevronDown from 'lucide/dist/esm/icons/chevron-down.mjs'
import ChevronUp from 'lucide/dist/esm/icons/chevron-up.mjs'
import ListFilter from 'lucide/dist/esm/icons/list-filter.mjs'
import X from 'lucide/dist/esm/icons/x.mjs'
import { reviewViewOf } from '../../src/app/review.ts'
import { counted } from '../../src/model/words.ts'
import { icon } from '../ui/icon.ts'
import { openMenu } from '../ui/menu.ts'
import { Watch } from '../watch.ts'
import type { ColouredAuthor } from './authorship.ts'
import { iconButton } from './card.ts'
import { authorsOf, isChange, type Desk, type Filter } from './desk.ts'
import { authorLabel } from './words.ts'

const KINDS: [Filter['kind'], label: string][] = [
  ['open', 'Everything open'],
  ['changes', 'Changes only'],
  ['comments', 'Comments only'],
  ['resolved', 'Resolved comments'],
]

/** How much there is to review, the way to what is off screen, and which modes are on. */
@customElement('stet-review-bar')
export class StetReviewBar extends LitElement {
  @property({ attribute: false }) desk!: Desk
  /** Given while "Who wrote this" is on. */
  @property({ attribute: false }) authors?: readonly ColouredAuthor[]
  #counts = new Watch(this, () => this.desk.review.$counts)
  #filter = new Watch(this, () => this.desk.$filter)
  #active = new Watch(this, () => this.desk.$active)
  #suggesting = new Watch(this, () => reviewViewOf(this.desk.session).$suggesting)

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  override render(): TemplateResult {
    const { desk, authors } = this
    const { commands } = desk.session
    const { pending, outdated, comments, resolved, decided } = this.#counts.value
    const hasReview = pending + outdated + comments + resolved + decided > 0
    return html`${hasReview ? this.#navigation() : nothing}
    ${
      this.#suggesting.value
        ? html`<div class="stet-bar-row stet-mode">
            <span>Your edits become suggestions</span>
            ${iconButton('Stop suggesting', X, () => commands.run('suggesting'))}
          </div>`
        : nothing
    }
    ${
      authors
        ? html`<div class="stet-bar-row">
            <ul class="stet-legend" aria-label="Who wrote this">
              ${authors.map(
                (author) =>
                  html`<li
                    class="stet-written stet-written-by-${author.source}"
                    style=${styleMap({ '--hue': author.hue })}
                  >
                    ${authorLabel(author)}
                  </li>`,
              )}
            </ul>
            ${iconButton('Hide who wrote this', X, () => commands.run('authorship'))}
          </div>`
        : nothing
    }`
  }

  #summary(): string {
    const { pending, outdated, comments, resolved } = this.#counts.value
    const { kind, author } = this.#filter.value
    let [changes, threads] = [kind === 'comments' ? 0 : pending + outdated, kind === 'changes' ? 0 : comments]
    if (author !== undefined) {
      const items = this.desk.items()
      changes = items.filter(isChange).length
      threads = items.length - changes
    }
    const parts = [changes > 0 && counted(changes, 'change'), threads > 0 && counted(threads, 'comment')]
    const text =
      kind === 'resolved' ? `${author === undefined ? resolved : threads} resolved` : parts.filter(Boolean).join(', ')
    return (text || 'Nothing to review') + (author === undefined ? '' : ` by ${author}`)
  }

  #navigation(): TemplateResult {
    const { desk } = this
    const { kind, author } = this.#filter.value
    const filtered = kind !== 'open' || author !== undefined
    return html`<div class="stet-bar-row">
      <button
        class="stet-button stet-quiet stet-small stet-summary ${filtered ? 'stet-filtered' : ''}"
        aria-haspopup="menu"
        title="Filter the review"
        @click=${this.#openFilter}
      >
        ${icon(ListFilter, 14)}<span>${this.#summary()}</span>
      </button>
      ${iconButton('Previous item', ChevronUp, () => desk.step(-1), 'Shift+F8')}
      ${iconButton('Next item', ChevronDown, () => desk.step(1), 'F8')}
      ${
        this.#active.value === undefined
          ? nothing
          : html`<span class="stet-when-narrow"
              >${iconButton('Close card', X, () => desk.$active.set(undefined))}</span
            >`
      }
    </div>`
  }

  #openFilter = ({ currentTarget }: MouseEvent): void => {
    const { desk } = this
    const { review, $filter } = desk
    const now = $filter.get()
    const choose = (patch: Partial<Filter>) => (): void => $filter.set({ ...now, ...patch })
    const everything = [...review.comments.all(), ...review.suggestions.open()]
    const names = [...new Set(everything.flatMap(authorsOf).map(({ name }) => name))].sort()
    const byAuthor = [undefined, ...names].map((author) => ({
      label: author ?? 'Anyone',
      radio: true,
      checked: now.author === author,
      run: choose({ author }),
    }))
    openMenu({
      anchor: currentTarget as Element,
      label: 'Filter the review',
      items: [
        ...KINDS.map(([kind, label]) => ({ label, radio: true, checked: now.kind === kind, run: choose({ kind }) })),
        'separator',
        (names.length > 1 || now.author !== undefined) && { label: 'By', items: byAuthor },
        { label: 'Timeline of suggestions', run: () => desk.session.commands.run('timeline') },
      ],
    })
  }
}
