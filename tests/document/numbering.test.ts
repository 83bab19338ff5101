import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { deleteBlocks, moveBlocks, reshape, splitBlock } from '../../src/document/commands/blocks.ts'
import { Numbering } from '../../src/document/numbering.ts'
import { paragraph } from '../../src/model/block.ts'
import { open } from '../support/documents.ts'

const item = (starts) => ({ kind: 'ordered', starts })
const path = fc.constantFrom([item(true)], [item(true)], [item(false)], [item(false), item(true)], [])
const EDITS = [
  (doc, id) => splitBlock(doc, { block: id, offset: 1 }),
  (doc, id) => deleteBlocks(doc, [id]),
  (doc, id, other) => id !== other && moveBlocks(doc, [id], other),
  (doc, id, _, path) => reshape(doc, [id], { path }),
  (doc) => doc.history.undo(),
]

const numbersOf = (doc, numbering) =>
  [...doc.blocks()].map(({ id, path }) => path.map((_, depth) => numbering().of(id, depth)))

test('kept list numbers equal those counted afresh, after any edit', async () => {
  const edit = fc.tuple(fc.constantFrom(...EDITS), fc.nat(), fc.nat(), path)
  await fc.assert(
    fc.property(fc.array(path, { minLength: 2, maxLength: 12 }), fc.array(edit), (paths, edits) => {
      const doc = open(...paths.map((path) => ({ ...paragraph('text'), path })))
      for (const [apply, at, to, path] of edits) {
        const id = doc.idAt(at % doc.count)
        if (doc.text(id)) apply(doc, id, doc.idAt(to % doc.count), path)
        expect(numbersOf(doc, () => doc.numbering)).toEqual(numbersOf(doc, () => new Numbering(doc)))
      }
    }),
  )
})
