import type { BlockId } from '../model/block.ts'
import { anchorOn, rangesOf, type TextAnchor } from './anchors.ts'
import type { StetDocument } from './document.ts'
import type { Span } from './layout.ts'
import { livingParts } from './revert.ts'

/** What a command added, as JSON, so that any replica can take it out again. */
export interface Footprint {
  spans: Span[]
  blocks: BlockId[]
  splits: BlockId[]
}

export function footprintOf(doc: StetDocument, command: () => void): Footprint {
  return doc.change((writer) => {
    const start = writer.writes.length
    command()
    const footprint: Footprint = { spans: [], blocks: [], splits: [] }
    for (const write of writer.writes.slice(start)) {
      if (write.kind === 'added') footprint.spans.push(write.span)
      if (write.kind !== 'set' || !write.founds) continue
      footprint[write.name.endsWith('/undone') ? 'splits' : 'blocks'].push(write.founds)
    }
    return footprint
  })
}

/** Removes what was added, and keeps whatever has been typed there since. Any number of replicas may do so. */
export function retract(doc: StetDocument, { spans, blocks, splits }: Footprint): void {
  doc.change((writer) => {
    const piecesOf = (ids: BlockId[]) => ids.flatMap((id) => doc.index.piece(id) ?? [])
    const [hidden, undone] = [piecesOf(blocks), piecesOf(splits)]
    writer.remove(livingParts(doc, spans))
    for (const piece of hidden) writer.override(piece, 'hidden', true)
    for (const piece of undone) writer.override(piece, 'undone', true)
  })
}

/** The living characters that a command added, in document order. */
export function addedBy(doc: StetDocument, command: () => void): TextAnchor {
  return rangesOf(doc, footprintOf(doc, command).spans).flatMap((range) => anchorOn(doc, range))
}
