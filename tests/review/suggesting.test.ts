import { describe, expect, it } from 'vitest'
import { paragraph } from '../../src/model/block.ts'
import { suggestTyping } from '../../src/review/suggesting.ts'
import { find, texts } from '../support/documents.ts'
import { alone, WRITER } from './support.ts'

/** Presses keys after some words. `<` is Backspace, `>` is Delete and `¶` is Enter. */
function press({ doc, review }, after, keys) {
  let caret = find(doc, after).to
  for (const key of keys) {
    const { block, offset } = caret
    const previous = offset > 0 ? { block, offset: offset - 1 } : doc.endOf(doc.before(block) ?? block)
    const typing = {
      '<': { range: { from: previous, to: caret }, content: [], direction: 'backward' },
      '>': { range: { from: caret, to: { block, offset: offset + 1 } }, content: [], direction: 'forward' },
      '¶': { range: { from: caret, to: caret }, content: [paragraph(), paragraph()] },
    }[key] ?? { range: { from: caret, to: caret }, content: [paragraph(key)] }
    caret = suggestTyping(review, WRITER, typing)
  }
}

describe('typing in Suggesting mode', () => {
  it.each([
    ['one', ' and', ['one and two', 'three']],
    ['one', '<<<1', ['1 two', 'three']],
    ['one', '>>>>!', ['one!', 'three']],
    ['one', 'sx😀<<', ['ones two', 'three']],
    ['one', 's<<', ['on two', 'three']],
    ['one', '.¶And', ['one.', 'And two', 'three']],
    ['one', '¶<s', ['ones two', 'three']],
    ['th', '<<<<', ['one twree']],
  ])('after "%s", %s is one change that gives %j', (after, keys, expected) => {
    const tab = alone('one two', 'three')
    press(tab, after, keys)
    const open = tab.suggestions.open()
    expect([texts(tab.doc), open.length]).toEqual([['one two', 'three'], 1])
    tab.accept(open[0].id)
    expect(texts(tab.doc)).toEqual(expected)
  })

  it('starts an item with each Enter in a list', () => {
    const path = [{ kind: 'bullet', starts: true }]
    const tab = alone({ ...paragraph('one'), path })
    press(tab, 'one', '¶a¶b')
    tab.accept(tab.suggestions.open()[0].id)
    expect([...tab.doc.blocks()]).toMatchObject(['one', 'a', 'b'].map((text) => ({ ...paragraph(text), path })))
  })

  it('leaves nothing when it is deleted again or undone', () => {
    const tab = alone('one two')
    press(tab, 'one', 'ab<<')
    expect(tab.suggestions.all()).toEqual([])
    press(tab, 'two', 'c')
    tab.doc.history.undo()
    expect(tab.suggestions.all()).toEqual([])
  })

  it("leaves an agent's change beside it alone", () => {
    const tab = alone('one two')
    tab.propose(tab.replace('one', '1'))
    press(tab, 'one', 'st')
    tab.accept(...tab.suggestions.open().map(({ id }) => id))
    expect(texts(tab.doc)).toEqual(['1st two'])
  })
})
