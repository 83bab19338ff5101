import type * as Y from 'yjs'
import type { BlockIndex } from './block-index.ts'
import { stretchesOf, type Stretch } from './characters.ts'
import type { Span } from './layout.ts'

/** Living characters that stand for a span's, from `offset` within it. */
export interface Survivor extends Stretch {
  text: string
  offset: number
}

/** What lives of a span: its own characters, and the heirs of those that were deleted. */
export function survivorsOf(ydoc: Y.Doc, index: BlockIndex, span: Span): Survivor[] {
  const survivors: Survivor[] = []
  const waiting: [Span, offset: number][] = [[span, 0]]
  for (const [wanted, start] of waiting) {
    for (const stretch of stretchesOf(ydoc, wanted)) {
      const [client, clock, length] = stretch.span
      const offset = start + clock - wanted[1]
      if (stretch.text !== undefined) {
        survivors.push({ ...stretch, text: stretch.text, offset })
        continue
      }
      for (const [owner, first, count, heir, heirClock] of index.strandOf(stretch.strand)?.notes.heirs ?? []) {
        const [from, to] = [Math.max(clock, first), Math.min(clock + length, first + count)]
        if (owner === client && from < to)
          waiting.push([[heir, heirClock + from - first, to - from], offset + from - clock])
      }
    }
  }
  return survivors.sort((a, b) => a.offset - b.offset)
}
