import { css, html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { repeat } from 'lit/directives/repeat.js'
import type { Activity, Via } from '../../src/agent/activity.ts'
import type { Registry } from '../../src/agent/registry.ts'
import { Watch } from '../watch.ts'
import { agentName } from './badge.ts'
import { panelStyles } from './styles.ts'

const WAYS: Record<Via, string> = { webmcp: 'WebMCP', mcp: 'stet mcp', console: 'console', test: 'test' }

function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.max(Math.round(milliseconds), 1)} ms` : `${(milliseconds / 1000).toFixed(1)} s`
}

/** The latest calls, newest first. Each opens to its arguments and result. */
@customElement('stet-agent-activity')
export class StetAgentActivity extends LitElement {
  static override styles = [
    panelStyles,
    css`
      ol {
        margin: 0;
        padding: 0;
        list-style: none;
      }
      li + li {
        border-top: 1px solid var(--stet-line);
      }
      summary {
        display: grid;
        grid-template-columns: minmax(0, 1fr) auto;
        gap: 1px 8px;
        margin: 0 -6px;
        padding: 8px 6px;
        border-radius: var(--stet-radius);
        cursor: pointer;
        &:hover {
          background: var(--stet-hover);
        }
        code {
          font-size: 13px;
          font-weight: 600;
        }
        .line {
          grid-column: 1 / -1;
          overflow: hidden;
          text-overflow: ellipsis;
          white-space: nowrap;
        }
        .result {
          color: var(--stet-ink);
        }
        .refused {
          color: var(--stet-removed);
        }
      }
      .stack {
        gap: 4px;
        padding-bottom: 10px;
      }
    `,
  ]

  @property({ attribute: false }) registry!: Registry
  /** Only an open entry draws its long texts. */
  @state() private opened: ReadonlySet<number> = new Set()
  #activity = new Watch(this, () => this.registry.$activity)

  #toggled(id: number, { target }: Event): void {
    const others = [...this.opened].filter((other) => other !== id)
    this.opened = new Set((target as HTMLDetailsElement).open ? [...others, id] : others)
  }

  protected override render(): TemplateResult {
    const entries = this.#activity.value
    if (entries.length === 0)
      return html`<p class="stet-hint">No calls yet. Each one that this tab answers shows here.</p>`
    return html`<ol aria-label="Calls">
      ${repeat(
        entries,
        ({ id }) => id,
        (entry) => this.#renderEntry(entry),
      )}
    </ol>`
  }

  #renderEntry({ id, tool, input, via, agentName: name, at, outcome }: Activity): TemplateResult {
    const kind = outcome?.isError ? 'refused' : ''
    return html`<li>
      <details @toggle=${(event: Event) => this.#toggled(id, event)}>
        <summary class="stet-focusable">
          <code>${tool}</code>
          <span class="stet-hint">${outcome ? duration(outcome.milliseconds) : 'waiting…'}</span>
          <span class="stet-hint line">${agentName(name)} · ${WAYS[via]} · ${new Date(at).toLocaleTimeString()}</span>
          ${input === '{}' ? nothing : html`<span class="stet-hint line">${input.slice(0, 100)}</span>`}
          ${outcome && html`<span class="stet-hint line result ${kind}">${kind && 'Refused: '}${outcome.text.split('\n', 1)}</span>`}
        </summary>
        ${
          this.opened.has(id)
            ? html`<div class="stack">
                <p class="stet-hint">Arguments</p>
                <pre tabindex="0">${input}</pre>
                ${
                  outcome &&
                  html`<p class="stet-hint">Result</p>
                    <pre tabindex="0" class=${kind}>${outcome.text}</pre>`
                }
              </div>`
            : nothing
        }
      </details>
    </li>`
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'stet-agent-activity': StetAgentActivity
  }
}
