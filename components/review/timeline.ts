import { css, html, nothing, type TemplateResult } from 'lit'
import { guard } from 'lit/directives/guard.js'
import Pause from 'lucide/dist/esm/icons/pause.mjs'
import Play from 'lucide/dist/esm/icons/play.mjs'
import { isOpen, type Change, type Stamp, type Suggestion } from '../../src/model/review.ts'
import { counted } from '../../src/model/words.ts'
import { openDialog } from '../ui/dialog.ts'
import { icon } from '../ui/icon.ts'
import type { Desk } from './desk.ts'
import { excerptOf } from './excerpt.ts'
import { noteBox } from './suggestion-card.ts'
import { authorLabel, nameOf, timeLabel } from './words.ts'

const STEP_MS = 1200

/** A suggestion being made, or one of its changes being decided. */
interface Moment extends Stamp {
  suggestion: Suggestion
  change?: Change
}

const styles = css`
  .stet-timeline {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(180px, 280px) minmax(0, 1fr);
    height: 100%;
    @media (width < 640px) {
      grid-template: auto minmax(0, 1fr) minmax(0, 3fr) / minmax(0, 1fr);
    }
    > :is(ol, section) {
      display: grid;
      align-content: start;
      margin: 0;
      overflow: auto;
    }
    > ol {
      padding: 8px;
      background: var(--stet-sunken);
      list-style: none;
    }
    > ol button {
      display: grid;
      justify-content: stretch;
      gap: 2px;
      width: 100%;
      padding: 8px 10px;
      text-align: start;
    }
    > section {
      gap: 10px;
      padding: 16px 20px;
    }
    .stet-card {
      position: static;
      content-visibility: auto;
      contain-intrinsic-height: auto 80px;
    }
    .stet-excerpt {
      display: block;
    }
  }
  .stet-replay {
    display: flex;
    grid-column: 1 / -1;
    align-items: center;
    gap: 12px;
    padding: 10px 20px;
    border-bottom: 1px solid var(--stet-line);
    input {
      flex: 1;
      min-width: 0;
    }
  }
  .stet-verdict {
    margin-inline-end: auto;
    color: var(--stet-ink-soft);
    font-size: var(--stet-small-size);
    font-weight: 600;
    &::first-letter {
      text-transform: uppercase;
    }
    &[data-state='accepted'] {
      color: var(--stet-added);
    }
    &[data-state='rejected'] {
      color: var(--stet-removed);
    }
  }
  .stet-no-timeline {
    padding: 48px 20px;
    text-align: center;
  }
`

function momentsOf(suggestions: readonly Suggestion[]): Moment[] {
  const moments = suggestions.flatMap((suggestion): Moment[] => [
    { suggestion, author: suggestion.author, at: suggestion.at },
    // Another device's clock may be behind.
    ...suggestion.changes.flatMap((change) =>
      change.decided ? { suggestion, change, ...change.decided, at: Math.max(change.decided.at, suggestion.at) } : [],
    ),
  ])
  return moments.sort((a, b) => a.at - b.at)
}

const captionOf = ({ author, suggestion, change }: Moment): string =>
  change
    ? `${nameOf(author)} ${change.state === 'withdrawn' ? 'withdrew' : change.state} change ${change.number}`
    : `${nameOf(author)} suggested ${counted(suggestion.changes.length, 'change')}`

function tally({ changes }: Suggestion): string {
  const states = [...new Set(changes.map(({ state }) => state))]
  return states.map((state) => `${changes.filter((change) => change.state === state).length} ${state}`).join(', ')
}

/** Replays every suggestion and every decision on it, in the order in which they were made. */
export function openTimeline(desk: Desk, owner: Element): void {
  const { suggestions } = desk.review
  let all = suggestions.all()
  let moments = momentsOf(all)
  /** While replaying, the last moment that has happened. */
  let position: number | undefined
  let chosen = all.at(-1)?.id
  let timer: ReturnType<typeof setInterval> | undefined

  const draw = (): void => dialog.update(content())
  const pause = (): void => void (timer = void clearInterval(timer))
  const seek = (to: number): void => {
    position = Math.min(to, moments.length - 1)
    chosen = moments[position]?.suggestion.id
    if (position === moments.length - 1) pause()
    draw()
    for (const shown of dialog.element.querySelectorAll('[data-active], [aria-pressed="true"]'))
      shown.scrollIntoView({ block: 'nearest' })
  }
  const togglePlay = (): void => {
    if (timer) return (pause(), draw())
    timer = setInterval(() => seek(position! + 1), STEP_MS)
    seek(position === undefined || position === moments.length - 1 ? 0 : position + 1)
  }
  const choose = (id: string): void => {
    pause()
    ;[position, chosen] = [undefined, id]
    draw()
  }

  function changeRow(change: Change, happened: ReadonlySet<string | undefined> | undefined): TemplateResult {
    const isPast = position !== undefined && position < moments.length - 1
    const state = !isPast || happened!.has(change.id) ? change.state : 'proposed'
    const show = (): void => {
      dialog.close()
      desk.visit(change)
    }
    const restore = (): void => void desk.attempt(() => suggestions.restore(change.id))
    const by = change.decided && state === change.state ? ` by ${nameOf(change.decided.author)}` : ''
    return html`<div class="stet-card" ?data-active=${moments[position ?? -1]?.change === change}>
      <div class="stet-card-head">
        <span class="stet-verdict" data-state=${state}>${state}${by}${change.amended ? ', amended' : ''}</span>
        ${isOpen(change) ? html`<button class="stet-button stet-small" @click=${show}>Show</button>` : nothing}
        ${state === 'rejected' ? html`<button class="stet-button stet-small" @click=${restore}>Reconsider</button>` : nothing}
      </div>
      ${guard([change.was, change.content], () => excerptOf(change))}
      ${change.reason ? html`<p class="stet-reason" dir="auto">${change.reason}</p>` : nothing}
    </div>`
  }

  function content(): TemplateResult {
    const suggestion = all.find(({ id }) => id === chosen) ?? all.at(-1)
    if (!suggestion)
      return html`<div class="stet-no-timeline stet-hint">Nothing has been suggested in this document yet.</div>`
    const at = Math.min(position ?? Infinity, moments.length - 1)
    const happened = new Set(moments.slice(0, at + 1).map(({ change }) => change?.id))
    const slide = (event: Event): void => (pause(), seek((event.target as HTMLInputElement).valueAsNumber))
    return html`<div class="stet-timeline">
      <div class="stet-replay">
        <button class="stet-button" @click=${togglePlay}>
          ${icon(timer ? Pause : Play)}${timer ? 'Pause' : 'Replay'}
        </button>
        <input
          type="range"
          aria-label="Moment"
          aria-valuetext=${captionOf(moments[at]!)}
          max=${moments.length - 1}
          .value=${`${at}`}
          @input=${slide}
        />
        <span class="stet-hint">${at + 1} of ${moments.length}</span>
      </div>
      <ol aria-label="Suggestions">
        ${all.map(
          (own) =>
            html`<li>
              <button class="stet-button stet-quiet" aria-pressed=${own === suggestion} @click=${() => choose(own.id)}>
                <span class="stet-card-head">${authorLabel(own.author)}${timeLabel(own.at)}</span>
                <span class="stet-hint stet-one-line">${tally(own)}</span>
              </button>
            </li>`,
        )}
      </ol>
      <section class="stet-focusable" tabindex="0" aria-label="The suggestion">
        <div class="stet-card-head">
          <strong>${captionOf(position === undefined ? { ...suggestion, suggestion } : moments[at]!)}</strong>
          ${timeLabel(position === undefined ? suggestion.at : moments[at]!.at)}
        </div>
        ${suggestion.rationale ? html`<p class="stet-remark-text" dir="auto">${suggestion.rationale}</p>` : nothing}
        ${suggestion.author.source === 'agent' ? noteBox(desk, suggestion, 'Note to agent') : nothing}
        ${suggestion.changes.map((change) => changeRow(change, happened))}
      </section>
    </div>`
  }

  const stop = desk.review.$update.listen(() => {
    moments = momentsOf((all = suggestions.all()))
    draw()
  })
  const onClose = (): void => (pause(), stop())
  const dialog = openDialog({
    owner,
    title: 'Timeline of suggestions',
    size: 'large',
    styles,
    content: content(),
    onClose,
  })
}
