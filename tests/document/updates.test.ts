import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { replaceMatches } from '../../src/editor/find/replace.ts'
import { applyUpdate } from '../../src/model/updates.ts'
import { open, reloaded, texts } from '../support/documents.ts'

const WORDS = 40
const picks = fc.array(fc.uniqueArray(fc.nat(WORDS - 1), { minLength: 20 }), { minLength: 8, maxLength: 12 })

test('scattered edits in bulk give the right text here and in another replica, and undo takes them back', () => {
  fc.assert(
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
