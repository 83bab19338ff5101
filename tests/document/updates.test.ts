import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { replaceMatches } from '../../src/editor/find/replace.ts'
import { applyCompacted, applyUpdate } from '../../src/model/updates.ts'
import { open, reloaded, texts } from '../support/documents.ts'

const WORDS = 40
const picks = fc.array(fc.uniqueArray(fc.nat(WORDS - 1), { minLength: 20 }), { minLength: 8, maxLength: 12 })

test('scattered edits in bulk give the right text here and in another replica, and undo takes them back', async () => {
  await fc.assert(
    fc.property(picks, fc.constantFrom('', 'new'), (blocks, word) => {
      const textWith = (picked) =>
        Array.from({ length: WORDS }, (_, at) => (picked.includes(at) ? word : 'old')).join(' ')
      const doc = open(...blocks.map(() => textWith([])))
      const [other, plain] = [reloaded(doc), reloaded(doc)]
      doc.ydoc.on('update', (update) => (applyUpdate(other.ydoc, update), Y.applyUpdate(plain.ydoc, update)))
      const matchesOf = (picked) => picked.toSorted((a, b) => a - b).map((at) => ({ from: at * 4, to: at * 4 + 3 }))

      replaceMatches(
        doc,
        blocks.map((picked, at) => [doc.idAt(at), matchesOf(picked)]),
        word,
      )
      for (const each of [doc, other]) expect(texts(each)).toEqual(blocks.map(textWith))
      doc.history.undo()
      for (const each of [doc, other]) expect(texts(each)).toEqual(blocks.map(() => textWith([])))
      expect(Y.encodeStateVector(other.ydoc)).toEqual(Y.encodeStateVector(plain.ydoc))
      expect(other.fingerprint).toBe(plain.fingerprint)
    }),
    { numRuns: 20 },
  )
})

test('a compacted update gives the same document as it does through Yjs alone', async () => {
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(3),
    fc.oneof(fc.string({ maxLength: 80, size: 'max' }), fc.constantFrom('é', '中文')),
  )
  await fc.assert(
    fc.property(fc.array(edit), (edits) => {
      const [written, loaded] = [new Y.Doc(), new Y.Doc()]
      const text = written.getText()
      for (const [at, removed, added] of edits) {
        const from = at % (text.length + 1)
        text.delete(from, Math.min(removed, text.length - from))
        text.insert(from, added)
      }
      applyCompacted(loaded, Y.encodeStateAsUpdate(written), null)
      expect(loaded.getText().toString()).toBe(text.toString())
      expect(Y.equalSnapshots(Y.snapshot(loaded), Y.snapshot(written))).toBe(true)
    }),
  )
})
