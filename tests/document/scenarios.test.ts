import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { anchorOn, inherit, locate, rangesOf, spotAt } from '../../src/document/anchors.ts'
import { authorOf, authorshipOf } from '../../src/document/authorship.ts'
import { deleteBlocks, joinBlock, moveBlocks, splitBlock } from '../../src/document/commands/blocks.ts'
import { insertBlocks } from '../../src/document/commands/insert-blocks.ts'
import { deleteRange } from '../../src/document/commands/ranges.ts'
import { addColumn, addRow, removeColumn } from '../../src/document/commands/tables.ts'
import { format, insertText } from '../../src/document/commands/text.ts'
import { addedBy } from '../../src/document/footprint.ts'
import { paragraph } from '../../src/model/block.ts'
import { plain } from '../../src/model/inline.ts'
import { find, open, reloaded, replica, replicas, row, sync, texts } from '../support/documents.ts'

const type = (doc, point, text, marks = {}) => insertText(doc, point, plain(text, marks))
const before = (doc, words) => find(doc, words).from
const after = (doc, words) => find(doc, words).to
const bolded = (doc) =>
  [...doc.blocks()].map(({ runs }) => runs.map(({ text, marks }) => (marks.bold ? `*${text}*` : text)).join(''))

// Yjs and the order keys break ties by client id, so every race runs in both orders.
describe.each([[[1, 2]], [[2, 1]]])('two replicas with the client ids %j', (clients) => {
  /** Both replicas act while apart; returns what they then agree on. */
  function race(blocks, first, second, read = texts) {
    const [a, b] = replicas(clients, ...blocks)
    first(a)
    second(b)
    sync(a, b)
    expect(read(a)).toEqual(read(b))
    return read(a)
  }

  test('two splits of one paragraph keep each word once and in order', () => {
    const split = (word) => (doc) => splitBlock(doc, before(doc, word))
    expect(race(['north east south'], split('east'), split('south'))).toEqual(['north ', 'east ', 'south'])
  })

  test('typing survives a join', () => {
    const join = (doc) => joinBlock(doc, doc.idAt(1))
    expect(race(['sun', 'moon'], join, (doc) => type(doc, after(doc, 'moon'), '!'))).toEqual(['sunmoon!'])
  })

  test('typing survives a move, and two moves leave one copy', () => {
    const move = (doc) => moveBlocks(doc, [doc.idAt(1)], null)
    expect(race(['a', 'b'], move, (doc) => (type(doc, after(doc, 'b'), '!'), move(doc)))).toEqual(['b!', 'a'])
  })

  test('a deleted block stays for text that was typed into it meanwhile', () => {
    const remove = (doc) => deleteBlocks(doc, [doc.idAt(1)])
    expect(race(['one', 'two'], remove, (doc) => type(doc, after(doc, 'tw'), 'new'))).toEqual(['one', 'new'])
  })

  test('runs of blocks that are typed at one place do not interleave', () => {
    const run = (letter) => (doc) =>
      [1, 2, 3].reduce((id, n) => insertBlocks(doc, id, [paragraph(letter + n)])[0], doc.idAt(0))
    expect(race(['<', '>'], run('a'), run('b')).join('')).toMatch(/^<(a1a2a3b1b2b3|b1b2b3a1a2a3)>$/)
  })

  test('bold crosses a split', () => {
    const bold = (doc) => format(doc, find(doc, 'abbc'), { bold: true })
    expect(race(['aabbcc'], bold, (doc) => splitBlock(doc, after(doc, 'aab')), bolded)).toEqual(['a*ab*', '*bc*c'])
  })

  test('clearing bold in both leaves no stray mark', () => {
    const clear = (words) => (doc) => format(doc, find(doc, words), { bold: null })
    const start = paragraph([...plain('abcd', { bold: true }), ...plain('e')])
    expect(race([start, 'next'], clear('abcd'), clear('b'), bolded)).toEqual(['abcde', 'next'])
  })

  test('a new row and a new column both stay', () => {
    const column = (doc) => (addColumn(doc, doc.idAt(0), 1), type(doc, { block: doc.idAt(0), offset: 2 }, 'x'))
    const line = (doc) => type(doc, { block: addRow(doc, doc.idAt(0), 'below'), offset: 1 }, 'y')
    expect(race([row('a', 'b')], column, line)).toEqual(['a|x|b', '||y'])
  })

  test('text typed into a column that was removed meanwhile is kept', () => {
    const remove = (doc) => removeColumn(doc, doc.idAt(0), 1)
    expect(race([row('a', 'b', 'c')], remove, (doc) => type(doc, after(doc, 'b'), '!'))).toEqual(['a|!c'])
  })

  test('deleting every block between them leaves an empty paragraph to type in', () => {
    const remove = (rank) => (doc) => deleteBlocks(doc, [doc.idAt(rank)])
    expect(race(['a', 'b'], remove(0), remove(1))).toEqual([''])
  })

  test("undoing a block's creation keeps what the other typed into it", () => {
    const [a, b] = replicas(clients, 'one')
    insertBlocks(a, a.idAt(0), [paragraph('mine')])
    sync(a, b)
    type(b, after(b, 'mine'), 'yours')
    a.history.undo()
    sync(a, b)
    expect(texts(a)).toEqual(['one', 'yours'])
  })

  test('known limit: words that both delete and both bring back appear twice', () => {
    const deleteAndUndo = (words) => (doc) => (deleteRange(doc, find(doc, words)), doc.history.undo())
    expect(race(['one two three'], deleteAndUndo('one two'), deleteAndUndo('two three'))).toEqual(['one twotwo three'])
  })
})

describe('an anchor', () => {
  test('follows its words through split, move and join', () => {
    const [a, b] = replicas(2, 'aa Friday b', 'two')
    const anchor = JSON.parse(JSON.stringify(anchorOn(b, find(b, 'Friday'))))
    const [, tail] = splitBlock(a, before(a, 'Friday'))
    moveBlocks(a, [tail], a.idAt(2))
    joinBlock(a, tail)
    sync(a, b)
    expect(texts(b)).toEqual(['aa ', 'twoFriday b'])
    expect(rangesOf(b, anchor)).toEqual([find(b, 'Friday')])
  })

  test('is on its words again after delete and undo, in every replica and after a reload', () => {
    const [a, b] = replicas(2, 'Ship on Friday.', 'End')
    const [anchor, spot] = [anchorOn(b, find(b, 'Friday')), spotAt(b, after(b, 'Fri'))]
    deleteBlocks(a, [a.idAt(0)])
    expect(rangesOf(a, anchor)).toEqual([])
    a.history.undo()
    sync(a, b)
    for (const doc of [a, b, reloaded(b)]) {
      expect([rangesOf(doc, anchor), locate(doc, spot)]).toEqual([[find(doc, 'Friday')], after(doc, 'Fri')])
    }
  })

  test('goes along with words that are cut and pasted', () => {
    const doc = open('Ship on Friday.', 'End')
    const [anchor, cut] = [anchorOn(doc, find(doc, 'Friday')), anchorOn(doc, find(doc, 'on Friday'))]
    deleteRange(doc, find(doc, 'on Friday'))
    inherit(
      doc,
      cut,
      addedBy(doc, () => type(doc, doc.end, 'on Friday')),
    )
    expect(rangesOf(doc, anchor)).toEqual([{ from: { block: doc.idAt(1), offset: 6 }, to: doc.end }])
  })
})

describe('a document', () => {
  test('writes nothing until it is edited', () => {
    const doc = replica()
    doc.setPerson({ id: 'a', name: 'Ann' })
    expect([texts(doc), Y.encodeStateAsUpdate(doc.ydoc)]).toEqual([[''], Y.encodeStateAsUpdate(new Y.Doc())])
  })

  test('sends and undoes a command of many writes as one', () => {
    const doc = open('one two')
    const updates = []
    doc.ydoc.on('update', (update) => updates.push(update))
    doc.change(() => type(doc, { block: splitBlock(doc, before(doc, 'two'))[1], offset: 0 }, '!'))
    expect([texts(doc), updates.length]).toEqual([['one ', '!two'], 1])
    doc.history.undo()
    expect(texts(doc)).toEqual(['one two'])
  })

  test('is unchanged by a command that throws half-way', () => {
    const doc = open('one two')
    expect(() =>
      doc.change(() => (deleteRange(doc, find(doc, 'one')), type(doc, { block: 'bnone', offset: 0 }, 'x'))),
    ).toThrow(RangeError)
    expect([texts(doc), doc.history.undo()]).toEqual([['one two'], false])
  })

  test('keeps no deleted word, link or alt text', () => {
    const image = plain('\uFFFC', { image: { src: 'a.png', alt: 'secret' } })
    const doc = open(
      paragraph([...plain('keep '), ...plain('secret', { link: { href: '/secret' } }), ...image, ...plain(' more')]),
    )
    format(doc, find(doc, ' more'), { link: { href: '/secret-too' } })
    deleteRange(doc, { from: after(doc, 'keep'), to: doc.end })
    expect(Buffer.from(Y.encodeStateAsUpdate(doc.ydoc)).includes('secret')).toBe(false)
    doc.history.undo()
    expect(doc.block(doc.idAt(0)).runs[1]).toEqual({ text: 'secret', marks: { link: { href: '/secret' } } })
  })

  test('never cuts an emoji in half', () => {
    const doc = open('a😀b')
    type(doc, { block: doc.idAt(0), offset: 2 }, '!')
    expect(texts(reloaded(doc))).toEqual(['a😀!b'])
  })

  test('carries along a block type and a mark that it does not know', () => {
    const strange = { type: 'timeline', path: [], runs: plain('1990', { glow: 3 }) }
    const doc = open('a', strange, 'b')
    type(doc, doc.start, '!')
    moveBlocks(doc, [doc.idAt(1)], null)
    expect(reloaded(doc).block(doc.idAt(0))).toMatchObject(strange)
  })

  test('knows who made each block and wrote each word, through delete and undo', () => {
    const [a, b] = replicas(2)
    a.setPerson({ id: 'a', name: 'Ann' })
    b.setPerson({ id: 'b', name: 'Bo' })
    const agent = { name: 'Editor', source: 'agent', suggestion: 's1' }
    const [id] = a.change(() => insertBlocks(a, null, [paragraph('one')]), { credit: agent })
    type(a, a.end, ' two')
    sync(a, b)
    type(b, b.end, ' three')
    deleteBlocks(b, [id])
    b.history.undo()
    expect(authorOf(b, id)).toEqual(agent)
    expect(authorshipOf(reloaded(b), id).map(({ to, by }) => [to, by.name])).toEqual([
      [3, 'Editor'],
      [7, 'Ann'],
      [13, 'Bo'],
    ])
  })

  test('reports one changed block for a key, however long it is', () => {
    const doc = open(...Array.from({ length: 3000 }, (_, n) => `Block ${n}.`))
    const neighbour = doc.block(doc.idAt(1501))
    type(doc, after(doc, 'Block 1500.'), 'x')
    expect(doc.$change.get()).toMatchObject({ changed: new Set([doc.idAt(1500)]), structural: false })
    expect(doc.block(doc.idAt(1501))).toBe(neighbour)
  })
})
