import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit'
import { customElement, property, state } from 'lit/decorators.js'
import { stretchesOf, type DiffRow } from '../../src/app/version-diff.ts'
import { isListItem, isSource, type Block } from '../../src/model/block.ts'
import { counted } from '../../src/model/words.ts'

const PAGE = 300

/** The differences between two versions, word by word. Unchanged blocks are folded, but for one on each side. */
@customElement('stet-diff')
export class StetDiff extends LitElement {
  /** Absent while they are being worked out. */
  @property({ attribute: false }) rows?: readonly DiffRow[]
  /** Folds nothing. */
  @property({ attribute: false }) whole = false
  @state() private limit = PAGE

  protected override createRenderRoot(): HTMLElement {
    return this
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('rows')) this.limit = PAGE
  }

  protected override render(): unknown {
    const { rows, limit } = this
    if (!rows) return html`<p class="stet-empty">Comparing…</p>`
    if (!this.whole && rows.every(({ kind }) => kind === 'same')) return html`<p class="stet-empty">No differences.</p>`
    const shown = this.whole ? rows : fold(rows)
    const more = html`<button class="stet-button" @click=${() => (this.limit += PAGE)}>Show more</button>`
    return html`${shown.slice(0, limit).map(renderRow)}${shown.length > limit ? more : nothing}`
  }
}

/** A number stands for that many unchanged blocks. */
function fold(rows: readonly DiffRow[]): (DiffRow | number)[] {
  const shown: (DiffRow | number)[] = []
  for (const [index, row] of rows.entries()) {
    const last = shown.at(-1)
    if ([rows[index - 1], row, rows[index + 1]].some((near) => near && near.kind !== 'same')) shown.push(row)
    else if (typeof last === 'number') shown[shown.length - 1] = last + 1
    else shown.push(1)
  }
  return shown
}

function markerOf({ path }: Block): string {
  const item = path.at(-1)
  if (!item?.starts || !isListItem(item)) return ''
  return item.checked === undefined ? '• ' : item.checked ? '☑ ' : '☐ '
}

function renderRow(row: DiffRow | number): TemplateResult {
  if (typeof row === 'number') return html`<p class="stet-hint stet-folded">${counted(row, 'unchanged block')}</p>`
  const { block, kind } = row
  const stretches = stretchesOf(row)
  const words = stretches.map(({ kind, text }) =>
    kind === 'added' ? html`<ins>${text}</ins>` : kind === 'removed' ? html`<del>${text}</del>` : text,
  )
  const isRestyled = kind === 'changed' && stretches.every((stretch) => stretch.kind === 'same')
  const note = isRestyled ? html` <span class="stet-hint">Formatting changed</span>` : nothing
  return html`<div
    class="stet-diff-row"
    dir="auto"
    data-kind=${kind}
    data-type=${isSource(block) ? 'source' : block.type}
    style="padding-inline-start: ${12 + block.path.length * 16}px"
  >
    <span>${markerOf(block)}${words}${note}</span>
  </div>`
}
