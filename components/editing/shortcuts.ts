import { css, html, type TemplateResult } from 'lit'
import { IS_APPLE } from '../../src/editor/keys/keymap.ts'
import { openDialog } from '../ui/dialog.ts'
import type { Editing } from './editing.ts'
import { keyCaps } from './key-names.ts'

type Row = [title: string, keys: unknown]

/** Keys that are part of typing, and so are no commands. */
const TYPING_KEYS: [title: string, ...bindings: string[]][] = [
  ['Add a block', '/'],
  ['Line break', 'Shift-Enter'],
  ['Indent, or next cell', 'Tab'],
  ['Outdent, or previous cell', 'Shift-Tab'],
  ['Tick a to-do, or leave code or a table', 'Mod-Enter'],
  ['Paste as plain text', 'Mod-Shift-v'],
  ['Start of the document', IS_APPLE ? 'Mod-ArrowUp' : 'Mod-Home'],
  ['End of the document', IS_APPLE ? 'Mod-ArrowDown' : 'Mod-End'],
  ['Follow a link', 'Mod-Click'],
]

const MARKDOWN: [title: string, ...typed: string[]][] = [
  ['Heading', '#', '##', '###'],
  ['Bulleted list', '-'],
  ['Numbered list', '1.'],
  ['To-do', '[]'],
  ['Quote', '>'],
  ['Callout', '[!note]'],
  ['Code block', '```'],
  ['Maths block', '$$'],
  ['Divider', '---'],
  ['Bold', '**text**'],
  ['Italic', '*text*'],
  ['Strikethrough', '~~text~~'],
  ['Highlight', '==text=='],
  ['Inline code', '`text`'],
  ['Inline maths', '$x^2$'],
  ['Link', '[text](address)'],
]

const styles = css`
  .stet-shortcuts.stet-dialog {
    --width: 800px;
  }
  .stet-sheet {
    columns: 320px;
    column-gap: 40px;
    outline: none;
    section {
      padding-bottom: 14px;
      break-inside: avoid;
    }
    h3 {
      margin: 0;
      padding: 6px 0;
      border-bottom: 1px solid var(--stet-line);
      font: 600 var(--stet-ui-size) var(--stet-font-ui);
    }
    dl {
      margin: 4px 0 0;
      > div {
        display: flex;
        align-items: center;
        justify-content: space-between;
        gap: 12px;
        min-height: 28px;
      }
    }
    dd {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      justify-content: end;
      gap: 3px 6px;
      margin: 0;
      > span {
        display: flex;
        gap: 3px;
      }
    }
    kbd,
    code {
      box-sizing: border-box;
      min-width: 22px;
      padding: 1px 5px;
      border-radius: 4px;
      background: var(--stet-hover);
      font: 12px / 19px var(--stet-font-ui);
      text-align: center;
    }
    code {
      font-family: var(--stet-font-code);
    }
  }
`

function renderBindings(bindings: readonly string[]): unknown {
  return bindings.map(
    (binding, at) =>
      html`${at > 0 ? html`<span class="stet-hint">or</span>` : ''}
        <span>${keyCaps(binding).map((cap) => html`<kbd>${cap}</kbd>`)}</span>`,
  )
}

function renderSection([name, rows]: [string, Row[]]): TemplateResult {
  return html`<section>
    <h3>${name}</h3>
    <dl>
      ${rows.map(
        ([title, keys]) =>
          html`<div>
            <dt>${title}</dt>
            <dd>${keys}</dd>
          </div>`,
      )}
    </dl>
  </section>`
}

/** Shows the keys of every command that has some, as this platform names them, and the Markdown shortcuts. */
export function showShortcuts({ session, page }: Editing): void {
  const sections = new Map<string, Row[]>([
    ['Typing', TYPING_KEYS.map(([title, ...keys]) => [title, renderBindings(keys)])],
  ])
  for (const { title, keys, group = 'Other' } of session.commands.$all.get()) {
    if (keys)
      sections.set(group, [...(sections.get(group) ?? []), [title.replace('…', ''), renderBindings([keys].flat())]])
  }
  sections.set(
    'Markdown as you type',
    MARKDOWN.map(([title, ...typed]) => [title, typed.map((text) => html`<code>${text}</code>`)]),
  )
  const content = html`<div class="stet-sheet" tabindex="0">${[...sections].map(renderSection)}</div>`
  openDialog({ owner: page, title: 'Keyboard shortcuts', className: 'stet-shortcuts', content, styles })
}
