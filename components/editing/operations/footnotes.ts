import { insertBlocks } from '../../../src/document/commands/insert-blocks.ts'
import { insertText } from '../../../src/document/commands/text.ts'
import type { StetDocument } from '../../../src/document/document.ts'
import { paragraph, type BlockId } from '../../../src/model/block.ts'
import { ATOM, plain } from '../../../src/model/inline.ts'
import type { Point } from '../../../src/model/range.ts'

/** The label of the footnote whose text this block is part of. */
export function footnoteAround(doc: StetDocument, id: BlockId): string | undefined {
  return doc.shape(id)!.path.find(({ kind }) => kind === 'footnote')?.label
}

/** Every reference, with the point just after it. */
function* references(doc: StetDocument): Generator<[label: string, after: Point]> {
  for (const block of doc.ids()) {
    if (!doc.text(block).includes(ATOM)) continue
    let offset = 0
    for (const { text, marks } of doc.block(block)!.runs) {
      offset += text.length
      if (marks.footnote !== undefined) yield [marks.footnote, { block, offset }]
    }
  }
}

export function referenceTo(doc: StetDocument, label: string): Point | undefined {
  for (const [own, after] of references(doc)) if (own.toLowerCase() === label.toLowerCase()) return after
  return undefined
}

/** Adds a reference at the point and an empty footnote at the end, and returns the place to write it. */
export function insertFootnote(doc: StetDocument, point: Point): Point {
  const taken = new Set([...doc.ids().map((id) => footnoteAround(doc, id)), ...new Map(references(doc)).keys()])
  let number = 1
  while (taken.has(String(number))) number++
  const label = String(number)
  return doc.change(() => {
    insertText(doc, point, plain(ATOM, { footnote: label }))
    const [block] = insertBlocks(doc, doc.end.block, [
      { ...paragraph(), path: [{ kind: 'footnote', label, starts: true }] },
    ])
    return { block: block!, offset: 0 }
  })
}
