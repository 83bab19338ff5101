/** Commands that are given the wanted result and change only what differs, so that anchors and others' typing survive. */
import { isProse, isSource, ownType, sameContent, type BlockContent, type BlockId } from '../../model/block.ts'
import { diffRuns, diffSequences } from '../../model/diff.ts'
import { CELL, cellsOf, patchBetween, sameValue, sliceRuns, textOf, type Run } from '../../model/inline.ts'
import type { Edit } from '../../model/manuscript.ts'
import { continuing } from '../../model/nesting.ts'
import { rangeIn } from '../../model/range.ts'
import type { StetDocument } from '../document.ts'
import { deleteBlocks, moveBlocks, reshape } from './blocks.ts'
import { insertBlocks } from './insert-blocks.ts'
import { replaceRange } from './ranges.ts'
import { format, replaceText } from './text.ts'

/** Makes the text between two offsets read as `runs`. In a row, cell is matched with cell. */
function rewriteText(doc: StetDocument, block: BlockId, from: number, to: number, runs: readonly Run[]): void {
  const cells = cellsOf(sliceRuns(doc.block(block)!.runs, from, to))
  const wanted = cellsOf(runs)
  const spill = wanted.splice(cells.length).flatMap((cell) => [{ text: ' ', marks: {} }, ...cell])
  wanted.at(-1)!.push(...spill)
  doc.change(() => {
    let end = to
    for (const [at, before] of [...cells.entries()].reverse()) {
      const [after, start] = [wanted[at] ?? [], end - textOf(before).length]
      for (const hunk of diffRuns(before, after).reverse()) {
        const added = sliceRuns(after, hunk.newFrom, hunk.newTo)
        if (hunk.marksOnly) {
          const patch = patchBetween(sliceRuns(before, hunk.from, hunk.to)[0]!.marks, added[0]!.marks)
          format(doc, rangeIn(block, start + hunk.from, start + hunk.to), patch)
        } else replaceText(doc, block, start + hunk.from, start + hunk.to, added)
      }
      end = start - CELL.length
    }
  })
}

/** Whether a block can be turned into the other in place. */
function canBecome(block: BlockContent, wanted: BlockContent): boolean {
  if (block.type === 'row' || wanted.type === 'row') return sameValue(block.align, wanted.align)
  return isProse(block) === isProse(wanted) && isSource(block) === isSource(wanted)
}

function rewriteInPlace(doc: StetDocument, id: BlockId, wanted: BlockContent): void {
  rewriteText(doc, id, 0, doc.text(id).length, wanted.runs)
  reshape(doc, [id], { ...ownType(wanted), path: wanted.path })
}

/** Gives a block the shape and text of the first of `content`; the rest follow it. */
export function rewriteBlock(doc: StetDocument, id: BlockId, content: readonly BlockContent[]): void {
  const [block, first] = [doc.block(id)!, content[0]]
  const rowsStay = block.type === 'row' && first?.type === 'row'
  const joined = content.map((next, at) =>
    rowsStay && next.type === 'row' && next.table === first.table
      ? { ...next, table: block.table, path: at === 0 ? block.path : continuing(block.path) }
      : next,
  )
  doc.change(() => {
    if (first && (rowsStay || canBecome(block, first))) {
      rewriteInPlace(doc, id, joined[0]!)
      insertBlocks(doc, id, joined.slice(1))
    } else {
      insertBlocks(doc, id, joined)
      if (doc.has(id)) deleteBlocks(doc, [id])
    }
  })
}

export function applyEdit(doc: StetDocument, edit: Edit): void {
  if (edit.op === 'insert') insertBlocks(doc, edit.after, edit.content)
  else if (edit.op === 'delete') deleteBlocks(doc, [edit.block])
  else if (edit.op === 'move') moveBlocks(doc, [edit.block], edit.after)
  else if (edit.op === 'rewrite') rewriteBlock(doc, edit.block, edit.content)
  else {
    const { range, content } = edit
    const { from, to } = range
    const inline = from.block === to.block && content.length === 1 && isProse(content[0]!) && from.offset < to.offset
    if (inline) rewriteText(doc, from.block, from.offset, to.offset, content[0]!.runs)
    else replaceRange(doc, range, content)
  }
}

const sortedKeys = (_: string, value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value) ? Object.fromEntries(Object.entries(value).sort()) : value

/** Many blocks share one path, and many runs one set of marks. */
const spellings = new WeakMap<object, string>()

function spelled(value: object): string {
  if (!spellings.has(value)) spellings.set(value, JSON.stringify(value, sortedKeys))
  return spellings.get(value)!
}

/** Equal for blocks that read the same. */
export function signatureOf({ type, path, level, language, label, align, runs }: BlockContent): string {
  const parts = [JSON.stringify([type, level, language, label, align]), spelled(path)]
  for (const { text, marks } of runs) parts.push(spelled(marks), `${text.length}`, text)
  return parts.join(' ')
}

/** For each wanted block, the present block that it is, or is an edit of. */
function match(present: readonly BlockContent[], wanted: readonly BlockContent[]): (number | undefined)[] {
  const matches: (number | undefined)[] = []
  let next = 0
  for (const hunk of diffSequences(present.map(signatureOf), wanted.map(signatureOf))) {
    while (next < hunk.from) matches.push(next++)
    for (const block of wanted.slice(hunk.newFrom, hunk.newTo)) {
      matches.push(next < hunk.to && canBecome(present[next]!, block) ? next++ : undefined)
    }
    next = hunk.to
  }
  while (next < present.length) matches.push(next++)
  return matches
}

/** Makes the document read as `wanted`, and returns the id of each of those blocks. */
export function rewriteAll(doc: StetDocument, wanted: readonly BlockContent[]): BlockId[] {
  const present = [...doc.blocks()]
  // A wanted table is the present table of its first matched row; no other may be.
  const tables = new Map<string | undefined, string | undefined>()
  const taken = new Set<string | undefined>()
  const kept = match(present, wanted).map((index, at) => {
    const [block, { type, table }] = [present[index ?? -1], wanted[at]!]
    if (!block || type !== 'row') return block
    if (!tables.has(table) && !taken.has(block.table)) taken.add(tables.set(table, block.table).get(table))
    return tables.get(table) === block.table ? block : undefined
  })
  const staying = new Set(kept)
  return doc.change(() => {
    kept.forEach((block, at) => block && !sameContent(block, wanted[at]!) && rewriteInPlace(doc, block.id, wanted[at]!))
    deleteBlocks(
      doc,
      present.filter((block) => !staying.has(block)).map(({ id }) => id),
    )
    const ids: BlockId[] = []
    while (ids.length < wanted.length) {
      const id = kept[ids.length]?.id
      if (id && doc.has(id)) {
        ids.push(id)
        continue
      }
      let end = ids.length + 1
      while (end < wanted.length && !kept[end]) end++
      const added = wanted
        .slice(ids.length, end)
        .map((block) => ({ ...block, table: tables.get(block.table) ?? block.table }))
      for (const made of insertBlocks(doc, ids.at(-1) ?? null, added)) ids.push(made)
    }
    return ids
  })
}
