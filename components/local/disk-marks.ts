import { css, html, render } from 'lit'
import type { DiskChanges } from '../../src/app/local/disk-changes.ts'
import type { Session } from '../../src/app/session.ts'
import type { BlockDecoration } from '../../src/editor/decorations.ts'
import type { Block, BlockContent, BlockId } from '../../src/model/block.ts'
import { diffWords } from '../../src/model/diff.ts'
import { readableText, sliceRuns, textOf } from '../../src/model/inline.ts'
import { adoptStyles } from '../theme.ts'

const MOST_REMOVED_SHOWN = 12

/** Removed words are drawn by CSS, so that they cannot be selected or taken for part of the text. */
const styles = css`
  stet-block[data-from-disk] {
    background: var(--stet-warning-soft);
    box-shadow:
      -10px 0 0 var(--stet-warning-soft),
      10px 0 0 var(--stet-warning-soft),
      -12px 0 0 var(--stet-warning);
  }
  .stet-disk-added {
    text-decoration: underline 2px var(--stet-warning);
    text-underline-offset: 3px;
  }
  .stet-disk-removed::before {
    content: attr(data-text);
    margin-inline-end: 0.15em;
    color: var(--stet-removed);
    text-decoration: line-through;
  }
  div.stet-disk-removed {
    padding-block: 4px;
    white-space: pre-wrap;
  }
  .stet-disk-card {
    display: flex;
    align-items: center;
    gap: 6px;
    padding-block: 8px 4px;
    font: var(--stet-small-size) / 1.45 var(--stet-font-ui);
    white-space: normal;
    user-select: none;
    b {
      margin-right: auto;
      color: var(--stet-warning);
      font-weight: 600;
    }
  }
  @media print {
    .stet-disk-card,
    .stet-disk-removed {
      display: none;
    }
    stet-block[data-from-disk],
    .stet-disk-added {
      background: none;
      box-shadow: none;
      text-decoration: none;
    }
  }
`

function struck(tag: 'span' | 'div', text: string): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className: 'stet-disk-removed' })
  element.dataset.text = text
  return element
}

function wordMarks(before: BlockContent, block: Block): BlockDecoration[] {
  return diffWords(textOf(before.runs), textOf(block.runs)).flatMap(({ from, to, newFrom, newTo }) => {
    const removed = readableText(sliceRuns(before.runs, from, to))
    const marks: BlockDecoration[] = []
    const key = `disk ${newFrom} ${removed}`
    if (removed) marks.push({ kind: 'widget', offset: newFrom, side: -1, key, render: () => struck('span', removed) })
    if (newFrom < newTo) marks.push({ kind: 'inline', from: newFrom, to: newTo, attrs: { class: 'stet-disk-added' } })
    return marks
  })
}

/** Highlights what has changed on disk, with Keep and Revert for each run of neighbouring changes. */
export function showDiskChanges(session: Session, changes: DiskChanges): void {
  const { doc } = session
  const surface = session.surface!
  /** The removed blocks, by the block after which they stood. */
  let removed = new Map<BlockId | null, BlockId[]>()
  const isMarked = (id: BlockId | undefined): id is BlockId => id !== undefined && changes.records.get(id) !== undefined
  const removedAfter = (id: BlockId | null): BlockId[] => removed.get(id) ?? []

  function runFrom(first: BlockId | undefined, previous: BlockId | null): BlockId[] {
    const ids = [removedAfter(previous)]
    for (let id = first; isMarked(id); id = doc.after(id)) ids.push([id], removedAfter(id))
    return ids.flat()
  }

  function card(ids: () => BlockId[]): HTMLElement {
    const element = Object.assign(document.createElement('div'), { className: 'stet-disk-card' })
    const decide = (verb: 'keep' | 'revert') => (): void => {
      changes[verb](ids())
      surface.focus()
    }
    render(
      html`<b>Changed on disk</b>
        <button class="stet-button stet-small" @click=${decide('keep')}>Keep</button>
        <button class="stet-button stet-small" @click=${decide('revert')}>Revert</button>`,
      element,
    )
    return element
  }

  /** What stands between two blocks: a card where a run starts, and the blocks that were removed there. */
  function gap(kind: 'before' | 'after', previous: BlockId | null, next: BlockId | undefined): BlockDecoration[] {
    const gone = removedAfter(previous)
    const startsRun = !isMarked(previous ?? undefined) && (gone.length > 0 || isMarked(next))
    if (!startsRun && gone.length === 0) return []
    const draw = (): HTMLElement => {
      const lines = gone
        .slice(0, MOST_REMOVED_SHOWN)
        .map((id) => readableText(changes.records.get(id)?.before?.runs ?? []))
      if (gone.length > lines.length) lines.push(`… and ${gone.length - lines.length} more`)
      const element = document.createElement('div')
      if (startsRun) element.append(card(() => runFrom(next, previous)))
      element.append(...lines.map((line) => struck('div', line || '…')))
      return element
    }
    return [{ kind, key: `disk ${previous} ${next} ${startsRun} ${gone.length} ${gone[0]}`, render: draw }]
  }

  const decorator = surface.decorate((block) => {
    if (changes.$count.get() === 0) return []
    const change = changes.records.get(block.id)
    const marks = gap('before', doc.before(block.id) ?? null, block.id)
    if (!doc.after(block.id)) marks.push(...gap('after', block.id, undefined))
    if (change) marks.push({ kind: 'block', attrs: { 'data-from-disk': '' } })
    return change?.before ? [...marks, ...wordMarks(change.before, block)] : marks
  })

  const refresh = (): void => {
    removed = changes.removedByPlace()
    decorator.refresh()
  }
  // Records are reported before the blocks of the same transaction have been drawn.
  session.onClose(changes.records.listen(() => queueMicrotask(() => session.isClosed || refresh())))
  session.onClose(doc.$change.listen(({ structural }) => structural && changes.$count.get() > 0 && refresh()))
  adoptStyles(surface.dom, styles)
  refresh()
}
