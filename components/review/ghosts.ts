import { atom } from 'nanostores'
import type { StetDocument } from '../../src/document/document.ts'
import type { Look } from '../../src/editor/looks.ts'
import type { BlockElement } from '../../src/editor/node-views.ts'
import type { Surface } from '../../src/editor/surface.ts'
import { isSource, type BlockContent, type BlockId, type BlockShape } from '../../src/model/block.ts'
import { cellsOf } from '../../src/model/inline.ts'
import { continuesList, continuesTable, sharedDepth } from '../../src/model/nesting.ts'
import { element, proposedText } from './runs.ts'

function numbersAt(doc: StetDocument, id: BlockId): (number | undefined)[] {
  return doc.shape(id)!.path.map(({ kind }, depth) => (kind === 'ordered' ? doc.numbering.of(id, depth) : undefined))
}

/** How the blocks would sit among their neighbours: numbered on from a list, or as wide as a table's columns. */
function looksOf(surface: Surface, blocks: readonly BlockContent[], after: BlockId | null): Look[] {
  const { doc } = surface
  const nextId = after === null ? doc.idAt(0) : doc.after(after)
  const [above, below] = [after, nextId].map((id) => (id ? doc.shape(id) : undefined))
  const tableWidths = after && (surface.elementOf(after) as BlockElement | undefined)?.look?.row?.widths
  let counted = after ? numbersAt(doc, after) : []
  return blocks.map((block, at) => {
    const [previous, next]: (BlockShape | undefined)[] = [blocks[at - 1] ?? above, blocks[at + 1] ?? below]
    const opensFrom = sharedDepth(previous, block)
    counted = block.path.map(({ start = 1 }, depth) => {
      if (depth < opensFrom) return counted[depth]
      return continuesList(previous, block, depth) ? (counted[depth] ?? 0) + 1 : start
    })
    const look: Look = { opensFrom, closesFrom: next ? sharedDepth(block, next) : 0, numbers: counted }
    if (block.type !== 'row') return look
    const widths = (block.table === above?.table && tableWidths) || cellsOf(block.runs).map(() => 1)
    return {
      ...look,
      row: { first: !continuesTable(previous, block), last: !next || !continuesTable(block, next), widths },
    }
  })
}

function contentOf(block: BlockContent): HTMLElement {
  const { type, level = 1, runs, align } = block
  const tag = type === 'row' ? 'div' : type === 'heading' ? `h${level}` : isSource(block) ? 'pre' : 'p'
  const cells = cellsOf(runs).map((cell, column) => {
    const made = Object.assign(element('div', 'stet-cell', ...proposedText(cell)), { role: 'cell', dir: 'auto' })
    made.dataset.align = align?.[column] ?? ''
    return made
  })
  const text = type === 'row' ? cells : runs.length > 0 ? proposedText(runs) : [element('br', '')]
  return element(tag, 'stet-content', ...text)
}

/** Blocks that are only proposed, drawn by the element that would draw them once accepted. */
export function ghostOf(
  surface: Surface,
  blocks: readonly BlockContent[],
  after: BlockId | null,
  className: string,
): HTMLElement {
  const looks = looksOf(surface, blocks, after)
  const drawn = blocks.map((block, at) => {
    const content = contentOf(block)
    // A diagram stays source, since drawing it could load images.
    const shown = atom({ ...block, id: '', language: block.language?.replace(/^mermaid$/, 'mermaid source') })
    const made = Object.assign(element('stet-block', '', content), { shown, content, look: looks[at] })
    // Shows the source of a formula as well as its picture.
    made.dataset.current = ''
    return made
  })
  const ghost = element('div', `stet-ghost ${className}`, element('span', 'stet-unseen', 'Suggested: '), ...drawn)
  return Object.assign(ghost, { role: 'insertion' })
}
