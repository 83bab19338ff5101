import { locate, rangesOf, spotAt, textOfBlock, type Spot } from '../document/anchors.ts'
import { insertText, replaceText } from '../document/commands/text.ts'
import type { StetDocument } from '../document/document.ts'
import type { BlockId } from '../model/block.ts'
import { textOf, type Run } from '../model/inline.ts'
import type { Point } from '../model/range.ts'

/**
 * A block as the screen shows it while an input method composes there. Redrawing it would end the composition, so
 * others' edits to it wait, and the writer's go to the document by character instead of by offset.
 */
export class ComposingBlock {
  /** For each offset on screen, the spot that it stands for. */
  #spots: Spot[] = []

  constructor(
    private doc: StetDocument,
    readonly id: BlockId,
  ) {
    const { cells, parts } = textOfBlock(doc, id)
    for (const { from } of cells) this.#spots[from] = spotAt(doc, { block: id, offset: from })
    for (const { offset, client, clock, text, marks } of parts) {
      for (let at = 0; at < text.length; at++) this.#spots[offset + at + 1] = [client, clock + at, marks.cell]
    }
  }

  pointAt(offset: number): Point {
    const { block, offset: now } = locate(this.doc, this.#spots[offset] ?? this.#spots.at(-1)!)!
    return { block, offset: now }
  }

  replace(from: number, to: number, runs: readonly Run[]): void {
    const { doc } = this
    for (const [client, clock] of this.#spots.slice(from + 1, to + 1)) {
      for (const range of rangesOf(doc, [[client, clock, 1]])) {
        replaceText(doc, range.from.block, range.from.offset, range.to.offset, [])
      }
    }
    const start = this.pointAt(from)
    insertText(doc, start, runs)
    const added = Array.from({ length: textOf(runs).length }, (_, at) =>
      spotAt(doc, { ...start, offset: start.offset + at + 1 }),
    )
    this.#spots.splice(from + 1, to - from, ...added)
  }
}
