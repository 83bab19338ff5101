import { html, type TemplateResult } from 'lit'
import type { WebMcpStatus } from '../../src/agent/webmcp.ts'

const PROMPT = `Review the document that is open in Stet. Propose edits for what you can fix, and comment on the rest. \
Then keep calling get_changes with waitMs, and answer my @agent requests.`

const MCP_CONFIGURATION = `{
  "mcpServers": {
    "stet": {
      "command": "stet",
      "args": ["mcp"]
    }
  }
}`

const WEBMCP: Record<WebMcpStatus, TemplateResult> = {
  ready: html`This browser has WebMCP, so an agent that works in it finds this page’s tools by itself.`,
  failed: html`This browser has WebMCP, but it refused some tools. The page may already use their names.`,
  absent: html`This browser does not offer WebMCP. In Chrome or Chromium, turn on
    <code>chrome://flags/#enable-webmcp-testing</code>, or start it with <code>--enable-features=WebMCP</code>, and
    reload.`,
}

/** How to connect an agent, with or without WebMCP. */
export function renderConnect(status: WebMcpStatus, copy: (text: string) => void): TemplateResult {
  const copyable = (label: string, text: string): TemplateResult =>
    html`<pre tabindex="0">${text}</pre>
      <button class="stet-button stet-small" @click=${() => copy(text)}>${label}</button>`
  return html`<div class="stack">
    <h3>An agent in this browser</h3>
    <p>${WEBMCP[status]}</p>
    <h3>An MCP client, with any browser</h3>
    <p>
      Add <code>stet mcp</code> to your client as a server on stdio. It offers the tools of the tab that it opens. To
      get the <code>stet</code> command, run <code>npm link</code> in your clone of Stet.
    </p>
    ${copyable('Copy configuration', MCP_CONFIGURATION)}
    <h3>Something to ask</h3>
    ${copyable('Copy this prompt', PROMPT)}
  </div>`
}
