import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { anchorOn, rangesOf } from '../../src/document/anchors.ts'
import { deleteRange, insertContent, sliceOf } from '../../src/document/commands/ranges.ts'
import { rewriteAll, signatureOf } from '../../src/document/commands/rewrite.ts'
import { RankedList } from '../../src/document/ranked-list.ts'
import { paragraph } from '../../src/model/block.ts'
import { concatRuns } from '../../src/model/inline.ts'
import { find, open, row, texts } from '../support/documents.ts'

const word = fc.constantFrom('one', 'two ', ' three', '😀', '中', '.')
const runs = fc
  .array(fc.record({ text: word, marks: fc.constantFrom({}, { bold: true }, { link: { href: '/a' } }) }), {
    maxLength: 5,
  })
  .map(concatRuns)
const block = fc.oneof(
  runs.map(paragraph),
  runs.map((runs) => ({ type: 'heading', level: 2, path: [], runs })),
  runs.map((runs) => ({ ...paragraph(runs), path: [{ kind: 'bullet', starts: true }] })),
  word.map((text) => ({ ...paragraph(text), type: 'code' })),
  fc.tuple(word, word).map((cells) => row(...cells)),
  fc.constant({ ...paragraph(), type: 'divider' }),
)
const blocks = fc.array(block, { minLength: 1, maxLength: 8 })
const contentOf = (doc) => [...doc.blocks()].map(signatureOf)
const lettersOf = (doc) => texts(doc).join('').replace(/[|\s]/g, '')

test('any document can be rewritten into any other, as one undo step', async () => {
  await fc.assert(
    fc.property(blocks, blocks, (before, after) => {
      const doc = open(...before)
      const ids = rewriteAll(doc, after)
      expect([contentOf(doc), doc.ids()]).toEqual([after.map(signatureOf), ids])
      doc.history.undo()
      expect(contentOf(doc)).toEqual(before.map(signatureOf))
    }),
  )
})

test('a rewrite leaves anchors on the words that stay', () => {
  const doc = open('We ship on Friday.', 'End')
  const anchor = anchorOn(doc, find(doc, 'Friday'))
  rewriteAll(doc, [paragraph('They sail on Friday!'), paragraph('End')])
  expect(rangesOf(doc, anchor)).toEqual([find(doc, 'Friday')])
})

test('cutting any range and pasting it back keeps every letter, and undo restores the document', async () => {
  await fc.assert(
    fc.property(blocks, fc.array(fc.nat(), { minLength: 4, maxLength: 4 }), (content, picks) => {
      const doc = open(...content)
      const pointFor = (rank, at) => {
        const id = doc.idAt(rank % doc.count)
        const characters = [...doc.text(id)]
        return { block: id, offset: characters.slice(0, at % (characters.length + 1)).join('').length }
      }
      const [from, to] = [pointFor(picks[0], picks[1]), pointFor(picks[2], picks[3])].sort((a, b) => doc.compare(a, b))
      const [letters, slice] = [lettersOf(doc), sliceOf(doc, { from, to })]
      insertContent(doc, deleteRange(doc, { from, to }), slice)
      expect([...lettersOf(doc)].sort()).toEqual([...letters].sort())
      while (doc.history.undo());
      expect(contentOf(doc)).toEqual(content.map(signatureOf))
    }),
  )
})

test('a ranked list agrees with a sorted array across its chunks', async () => {
  const keys = fc.uniqueArray(fc.nat(99_999), { minLength: 1200, maxLength: 1500 })
  await fc.assert(
    fc.property(fc.noShrink(keys), (numbers) => {
      const list = new RankedList()
      const items = numbers.map((number) => ({ key: `${number}` }))
      for (const item of items) list.insert(item)
      list.at(600)
      for (const item of items.splice(0, 700)) list.remove(item)
      items.sort((a, b) => (a.key < b.key ? -1 : 1))
      expect(items.map((_, rank) => list.at(rank))).toEqual(items)
      expect(items.map(({ key }) => list.rankOf(key))).toEqual([...items.keys()])
    }),
    { numRuns: 10 },
  )
})
