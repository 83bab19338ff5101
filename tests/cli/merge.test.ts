import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { DiskChanges } from '../../src/app/local/disk-changes.ts'
import { mergeBlocks } from '../../src/app/local/merge.ts'
import { replaceAll } from '../../src/document/commands/ranges.ts'
import { rewriteAll } from '../../src/document/commands/rewrite.ts'
import { StetDocument } from '../../src/document/document.ts'
import { parseMarkdown } from '../../src/formats/markdown/parse.ts'
import { toMarkdown } from '../../src/formats/markdown/serialize.ts'
import { rangeIn } from '../../src/model/range.ts'
import { Review } from '../../src/review/review.ts'

const blocksOf = (text) => parseMarkdown(text).blocks
const tidy = (text) => toMarkdown(blocksOf(text))

function open(text) {
  const doc = new StetDocument()
  replaceAll(doc, blocksOf(text))
  const changes = new DiskChanges(doc)
  const markdown = () => toMarkdown([...doc.blocks()])
  const type = (ours) => rewriteAll(doc, blocksOf(ours))
  const fromDisk = (base, theirs) => changes.take(mergeBlocks(blocksOf(base), [...doc.blocks()], blocksOf(theirs)))
  return { doc, changes, markdown, type, fromDisk }
}

describe('a change on disk', () => {
  const table = (...rows) => `|a|b|\n|-|-|\n${rows.map((row) => `|${row}|\n`).join('')}`

  it.each([
    ['joins typing in the same paragraph', 'red fox runs', 'big red fox runs', 'red fox walks', 'big red fox walks'],
    [
      'follows typing that changed the same words',
      'Pay 10 now',
      'Pay 12 now',
      'Pay 15 now',
      'Pay 12 now\n\nPay 15 now',
    ],
    ['is made once when both sides made it', 'Pay 10', 'Pay 12\n\nNew', 'Pay 12\n\nNew', 'Pay 12\n\nNew'],
    ['does not delete a block that was edited', 'A\n\nb c', 'A\n\nb c d', 'A', 'A\n\nb c d'],
    ['brings back a deleted block that it edited', 'A\n\nb c', 'A', 'A\n\nb c d', 'A\n\nb c d'],
    ['leaves a deleted block deleted', 'A\n\nB\n\nC', 'A\n\nC', 'A\n\nB\n\nC\n\nD', 'A\n\nC\n\nD'],
    ['moves a block with the typing in it', 'a z\n\nB\n\nC', 'a z y\n\nB\n\nC', 'B\n\nC\n\na z', 'B\n\nC\n\na z y'],
    [
      'joins a tick with an edit of the item',
      '- [ ] buy milk',
      '- [ ] buy oat milk',
      '- [x] buy milk',
      '- [x] buy oat milk',
    ],
    ['joins edits of one table', table('1|2'), table('9|2', '3|4'), table('1|8', '5|6'), table('9|8', '3|4', '5|6')],
  ])('%s', (_, base, ours, theirs, merged) => {
    const { type, fromDisk, markdown } = open(base)
    type(ours)
    fromDisk(base, theirs)
    expect(markdown()).toBe(tidy(merged))
  })

  it('keeps a comment when its block is removed and then returns, from disk or by Revert', () => {
    const [whole, cut] = ['One\n\nShip on Friday\n\nTwo', 'One\n\nTwo']
    const { doc, changes, fromDisk } = open(whole)
    const review = new Review(doc)
    const { id } = review.comments.add({ name: 'A', source: 'human' }, rangeIn(doc.idAt(1), 8, 14), 'Which?')
    const expectComment = () => expect(review.comments.in(doc.idAt(1)).map((thread) => thread.id)).toEqual([id])
    fromDisk(whole, cut)
    fromDisk(cut, whole)
    expect(changes.ids()).toEqual([])
    expectComment()
    fromDisk(whole, cut)
    changes.revert(changes.ids())
    expectComment()
  })

  it('is reverted together with those before it, sparing what was typed between them', () => {
    const { changes, fromDisk, type, markdown } = open('one two three four five')
    fromDisk('one two three four five', 'ONE two three four five')
    type('ONE two 3 four five')
    fromDisk('ONE two 3 four five', 'ONE two 3 four FIVE')
    changes.revert(changes.ids())
    expect(markdown()).toBe('one two 3 four five\n')
  })
})

describe('any edits on both sides', () => {
  const edit = fc.record({ op: fc.constantFrom('add', 'swap', 'insert', 'delete', 'move'), at: fc.nat(), to: fc.nat() })
  const edits = fc.array(edit, { maxLength: 5 })
  const starts = fc.array(fc.constantFrom('', '', '# ', '- ', '> ', '|'), { minLength: 1, maxLength: 7 })
  const linesOf = (marks) => marks.map((mark, n) => ({ mark, words: [`a${n}`, `b${n}`, `c${n}`] }))
  const textOf = (lines) =>
    lines
      .map(({ mark, words }, at) => {
        const continuesTable = mark === '|' && lines[at - 1]?.mark === '|'
        const line = mark + words.join(' ')
        return continuesTable ? `\n${line}|` : `\n\n${line}${mark === '|' ? '|\n|-|' : ''}`
      })
      .join('')

  function edited(base, steps, side) {
    const lines = structuredClone(base)
    for (const [n, { op, at, to }] of steps.entries()) {
      const [word, index] = [`${side}${n}`, at % lines.length]
      if (op === 'insert' || lines.length === 0) lines.splice(at % (lines.length + 1), 0, { mark: '', words: [word] })
      else if (op === 'delete') lines.splice(index, 1)
      else if (op === 'move') lines.splice(to % lines.length, 0, ...lines.splice(index, 1))
      else lines[index].words.splice(to % 4, op === 'swap' ? 1 : 0, word)
    }
    return textOf(lines)
  }

  it('lose no word that either side added', () =>
    fc.assert(
      fc.property(starts.map(linesOf), edits, edits, (lines, ourSteps, theirSteps) => {
        const [base, ours, theirs] = [textOf(lines), edited(lines, ourSteps, 'our'), edited(lines, theirSteps, 'their')]
        const { type, fromDisk, markdown } = open(base)
        type(ours)
        fromDisk(base, theirs)
        const added = `${ours} ${theirs}`.match(/(our|their)\d/g) ?? []
        expect(markdown().split(/\s+/)).toEqual(expect.arrayContaining(added))
      }),
    ))

  it('give the file’s text when only the file changed, and the former text on Revert', () =>
    fc.assert(
      fc.property(starts.map(linesOf), edits, (lines, steps) => {
        const [base, theirs] = [textOf(lines), edited(lines, steps, 'their')]
        const { changes, fromDisk, markdown } = open(base)
        fromDisk(base, theirs)
        expect(markdown()).toBe(tidy(theirs))
        changes.revert(changes.ids())
        expect(markdown()).toBe(tidy(base))
        expect(changes.ids()).toEqual([])
      }),
    ))
})
