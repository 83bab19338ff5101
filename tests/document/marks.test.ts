import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { replaceText } from '../../src/document/commands/text.ts'
import { replaceMatches } from '../../src/editor/find/replace.ts'
import { paragraph } from '../../src/model/block.ts'
import { open, reloaded } from '../support/documents.ts'

const ADDRESSES = ['/first', '/second', '/third']
const marks = fc.constantFrom({}, { bold: true }, ...ADDRESSES.map((href) => ({ link: { href } })))
const runs = fc.array(fc.record({ text: fc.constantFrom('a', 'b', 'aba'), marks }), { maxLength: 6 })
const step = fc.oneof(fc.record({ at: fc.nat(), length: fc.nat(5), runs }), fc.constantFrom('replace', 'undo'))

const lettersOf = (some) => some.flatMap(({ text, marks }) => [...text].map((letter) => ({ text: letter, marks })))

test('letters keep their marks through edits, replacing and undo, and only living letters keep an address', async () => {
  await fc.assert(
    fc.property(runs, fc.array(step, { maxLength: 12 }), (first, steps) => {
      const doc = open(paragraph([{ text: '>', marks: {} }, ...first]))
      const id = doc.idAt(0)
      const states = [lettersOf(doc.block(id).runs)]
      for (const each of steps) {
        const letters = states.at(-1)
        if (each === 'undo') {
          if (states.length === 1) continue
          doc.history.undo()
          states.pop()
        } else if (each === 'replace') {
          const matches = letters.flatMap(({ text }, from) => (text === 'a' ? { from, to: from + 1 } : []))
          if (matches.length === 0) continue
          replaceMatches(doc, [[id, matches]], 'c')
          states.push(letters.map((letter) => (letter.text === 'a' ? { ...letter, text: 'c' } : letter)))
        } else {
          const from = each.at % (letters.length + 1)
          const to = Math.min(from + each.length, letters.length)
          if (from === to && each.runs.length === 0) continue
          replaceText(doc, id, from, to, each.runs)
          states.push(letters.toSpliced(from, to - from, ...lettersOf(each.runs)))
        }
        for (const read of [doc, reloaded(doc)]) expect(lettersOf(read.block(id).runs)).toEqual(states.at(-1))
        const stored = new TextDecoder().decode(Y.encodeStateAsUpdate(doc.ydoc))
        expect(ADDRESSES.filter((href) => stored.includes(href))).toEqual(
          ADDRESSES.filter((href) => states.at(-1).some((letter) => letter.marks.link?.href === href)),
        )
      }
    }),
    { numRuns: 300 },
  )
})
