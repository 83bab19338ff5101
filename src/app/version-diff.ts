import { signatureOf } from '../document/commands/rewrite.ts'
import type { Block, BlockShape } from '../model/block.ts'
import { diffSequences, diffWords } from '../model/diff.ts'
import { readableText } from '../model/inline.ts'

/** A block of either version, or the same block in both. */
export type DiffRow =
  { kind: 'same' | 'added' | 'removed'; block: Block } | { kind: 'changed'; block: Block; before: Block }

export interface Stretch {
  kind: 'same' | 'added' | 'removed'
  text: string
}

/** What became of each block between two versions, in reading order. */
export function compareBlocks(before: readonly Block[], after: readonly Block[]): DiffRow[] {
  const rows: DiffRow[] = []
  let next = 0
  for (const hunk of diffSequences(before.map(signatureOf), after.map(signatureOf))) {
    while (next < hunk.newFrom) rows.push({ kind: 'same', block: after[next++]! })
    pair(before.slice(hunk.from, hunk.to), after.slice(hunk.newFrom, hunk.newTo), rows)
    next = hunk.newTo
  }
  while (next < after.length) rows.push({ kind: 'same', block: after[next++]! })
  return rows
}

/** Blocks keep their ids through edits, so an id in both stretches is one block that changed. */
function pair(before: readonly Block[], after: readonly Block[], rows: DiffRow[]): void {
  const places = new Map(before.map(({ id }, place) => [id, place]))
  const staying = new Set(after.map(({ id }) => id))
  let next = 0
  const removeWhile = (goesOn: () => boolean): void => {
    while (next < before.length && goesOn()) rows.push({ kind: 'removed', block: before[next++]! })
  }
  for (const block of after) {
    const place = places.get(block.id) ?? -1
    removeWhile(() => next < place || !staying.has(before[next]!.id))
    if (place < next) rows.push({ kind: 'added', block })
    else if (signatureOf(before[next++]!) === signatureOf(block)) rows.push({ kind: 'same', block })
    else rows.push({ kind: 'changed', block, before: before[place]! })
  }
  removeWhile(() => true)
}

const NAMES: Partial<Record<BlockShape['type'], string>> = { divider: '[Divider]', pagebreak: '[Page break]' }

function wordsOf({ type, runs }: Block): string {
  const named = runs.map((run) => (run.marks.image ? { text: `[Image: ${run.marks.image.alt}]`, marks: {} } : run))
  return NAMES[type] ?? readableText(named).replaceAll('\t', '  |  ')
}

/** A row's text, with the words that went and came. A changed row without any differs only in its formatting. */
export function stretchesOf(row: DiffRow): Stretch[] {
  const text = wordsOf(row.block)
  if (row.kind !== 'changed') return [{ kind: row.kind, text }]
  const old = wordsOf(row.before)
  const stretches: Stretch[] = []
  let at = 0
  for (const { from, to, newFrom, newTo } of diffWords(old, text)) {
    stretches.push(
      { kind: 'same', text: text.slice(at, newFrom) },
      { kind: 'removed', text: old.slice(from, to) },
      { kind: 'added', text: text.slice(newFrom, newTo) },
    )
    at = newTo
  }
  stretches.push({ kind: 'same', text: text.slice(at) })
  return stretches.filter((stretch) => stretch.text)
}
