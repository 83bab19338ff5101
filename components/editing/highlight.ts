import { css } from 'lit'
import type { BlockId } from '../../src/model/block.ts'
import { textOf } from '../../src/model/inline.ts'
import { adoptStyles } from '../theme.ts'
import type { Editing } from './editing.ts'

const styles = css`
  .stet-held {
    background: var(--stet-selection);
  }
  stet-block[data-held]::after {
    content: '';
    position: absolute;
    inset: 0 -6px;
    background: var(--stet-selection);
    opacity: 0.6;
    pointer-events: none;
  }
`

/** Keeps the selected words marked while the focus is in a panel. Returns a function that ends it. */
export function holdSelection({ surface, doc, page }: Editing): () => void {
  adoptStyles(page, styles)
  return surface.decorate(({ id, runs }) => {
    const { anchor, head } = surface.$selection.get()
    const [start, end] = doc.compare(anchor, head) <= 0 ? [anchor, head] : [head, anchor]
    const rank = doc.rankOf(id)
    if (rank < doc.rankOf(start.block) || rank > doc.rankOf(end.block)) return []
    const [from, to] = [id === start.block ? start.offset : 0, id === end.block ? end.offset : textOf(runs).length]
    return from < to ? [{ kind: 'inline', from, to, attrs: { class: 'stet-held' } }] : []
  }).remove
}

/** Marks the blocks that a menu or a drag is about. Returns a function that ends it. */
export function holdBlocks({ surface, page }: Editing, ids: readonly BlockId[]): () => void {
  adoptStyles(page, styles)
  const held = new Set(ids)
  return surface.decorate(({ id }) => (held.has(id) ? [{ kind: 'block', attrs: { 'data-held': '' } }] : [])).remove
}
