import { css, html, LitElement, nothing, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { live } from 'lit/directives/live.js'
import type { Registry } from '../../src/agent/registry.ts'
import { textResult, type ToolResult } from '../../src/agent/result.ts'
import type { Schema } from '../../src/agent/schema.ts'
import type { ToolDefinition } from '../../src/agent/tool.ts'
import type { BlockId } from '../../src/model/block.ts'
import { Watch } from '../watch.ts'
import { panelStyles } from './styles.ts'

/** A starting point for a value: its required fields, filled in where something is `known`. */
function exampleOf(schema: Schema, known: Record<string, unknown>, name = ''): unknown {
  if (known[name] !== undefined) return known[name]
  if (schema.type !== 'object') return schema.enum?.[0] ?? schema.minimum ?? ''
  return Object.fromEntries(
    schema.required!.map((field) => [field, exampleOf(schema.properties![field]!, known, field)]),
  )
}

/** Lists the tools in scope, and runs any by hand through the registry that agents use. */
@customElement('stet-agent-console')
export class StetAgentConsole extends LitElement {
  static override styles = [
    panelStyles,
    css`
      label {
        display: grid;
        gap: 4px;
        font-weight: 500;
      }
      textarea.stet-field {
        font: 12px / 1.5 var(--stet-font-code);
        resize: vertical;
      }
      dl {
        margin: 4px 0 0;
      }
      dd {
        margin: 0 0 4px 12px;
      }
      img {
        width: 100%;
        border: 1px solid var(--stet-line);
      }
    `,
  ]

  @property({ attribute: false }) registry!: Registry
  /** Gives the block that examples refer to. */
  @property({ attribute: false }) currentBlock?: () => BlockId
  @state() private chosen = ''
  @state() private draft?: string
  @state() private result?: ToolResult
  @state() private running?: AbortController
  #tools = new Watch(this, () => this.registry.$offered)

  #choose({ target }: Event): void {
    this.chosen = (target as HTMLSelectElement).value
    this.draft = this.result = undefined
  }

  /** Ids and the revision come from the latest results that have them. */
  #example({ inputSchema }: ToolDefinition): string {
    const results = this.registry.$activity.get().map(({ outcome }) => outcome?.text ?? '')
    const latest = (pattern: RegExp): string | undefined => results.map((text) => pattern.exec(text)?.[1]).find(Boolean)
    const blockId = this.currentBlock?.()
    const known = {
      blockId,
      edits: [{ op: 'replace', blockId, quote: '', text: '', reason: '' }],
      commentId: latest(/\[(c\w{7})\]/),
      suggestionId: latest(/\[(s\w{7})\]/),
      since: latest(/^revision: (\S+)/m),
    }
    return JSON.stringify(exampleOf(inputSchema, known), null, 2)
  }

  async #run({ name }: ToolDefinition): Promise<void> {
    if (this.running) return this.running.abort()
    this.draft = this.renderRoot.querySelector('textarea')!.value
    let input: unknown
    try {
      input = JSON.parse(this.draft.trim() || '{}')
    } catch (error) {
      this.result = textResult(`The arguments are not JSON. ${(error as Error).message}`, true)
      return
    }
    const { signal } = (this.running = new AbortController())
    this.result = await this.registry.invoke(name, input, { via: 'console', agentName: 'Console', signal })
    this.running = undefined
  }

  #onKey(event: KeyboardEvent, tool: ToolDefinition): void {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return
    event.preventDefault()
    event.stopPropagation()
    void this.#run(tool)
  }

  protected override render(): TemplateResult {
    const tools = this.#tools.value
    const tool = tools.find(({ name }) => name === this.chosen) ?? tools[0]
    if (!tool) return html`<p class="stet-hint">No tool is in scope while access is Off.</p>`
    const [text, ...images] = this.result?.content ?? []
    return html`<div class="stack">
      <label>
        Tool
        <select class="stet-field" @change=${this.#choose}>
          ${tools.map(({ name }) => html`<option .selected=${live(name === tool.name)}>${name}</option>`)}
        </select>
      </label>
      <p class="stet-hint">${tool.description}</p>
      ${renderParameters(tool.inputSchema)}
      <label>
        Arguments
        <textarea
          class="stet-field"
          rows="7"
          spellcheck="false"
          .value=${this.draft ?? this.#example(tool)}
          @input=${({ target }: Event) => (this.draft = (target as HTMLTextAreaElement).value)}
          @keydown=${(event: KeyboardEvent) => this.#onKey(event, tool)}
        ></textarea>
      </label>
      <button class="stet-button stet-primary" @click=${() => this.#run(tool)}>${this.running ? 'Stop' : 'Run'}</button>
      <div class="stack" role="group" aria-label="Result" aria-live="polite">
        ${text && html`<pre tabindex="0" class=${this.result!.isError ? 'refused' : ''}>${text.text}</pre>`}
        ${images.map(({ mimeType, data }) => html`<img alt="The page that was asked for" src="data:${mimeType};base64,${data}" />`)}
      </div>
    </div>`
  }
}

function renderFields({ properties = {}, required = [] }: Schema): TemplateResult {
  return html`<dl>
    ${Object.entries(properties).map(
      ([name, { description, items }]) =>
        html`<dt><code>${name}${required.includes(name) ? '' : '?'}</code></dt>
          <dd>${description}${items && renderFields(items)}</dd>`,
    )}
  </dl>`
}

function renderParameters(schema: Schema): unknown {
  if (Object.keys(schema.properties!).length === 0) return nothing
  return html`<details class="stet-hint">
    <summary class="stet-focusable">Parameters</summary>
    ${renderFields(schema)}
  </details>`
}

declare global {
  interface HTMLElementTagNameMap {
    'stet-agent-console': StetAgentConsole
  }
}
