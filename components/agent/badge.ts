import { css, html, type TemplateResult } from 'lit'
import { UNNAMED } from '../../src/agent/registry.ts'

export const badgeStyles = css`
  .agent-name {
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .agent-badge {
    padding: 0 5px;
    border-radius: 4px;
    background: var(--stet-agent-soft);
    color: var(--stet-agent);
    font-size: 11px;
    font-weight: 600;
  }
`

/** An agent chooses its own name, so the name never shows without the badge. */
export function agentName(name: string): TemplateResult {
  if (name === UNNAMED) return html`<span class="agent-badge">${name}</span>`
  return html`<bdi class="agent-name">${name}</bdi> <span class="agent-badge">agent</span>`
}
