import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { ENTRIES } from '../../components/editing/catalogue.ts'
import { filtered } from '../../components/editing/filter.ts'
import { keyName } from '../../components/editing/key-names.ts'
import { addressFrom } from '../../components/editing/operations/addresses.ts'
import { insertFootnote, referenceTo } from '../../components/editing/operations/footnotes.ts'
import { changeImage, imageIn } from '../../components/editing/operations/images.ts'
import { insertImage } from '../../components/editing/operations/insert.ts'
import { dropBlocks, wholeUnits } from '../../components/editing/operations/moving.ts'
import { cellOf, TABLE_ACTIONS } from '../../components/editing/operations/tables.ts'
import { insertText } from '../../src/document/commands/text.ts'
import { kindOf } from '../../src/editor/actions/kinds.ts'
import { paragraph } from '../../src/model/block.ts'
import { ATOM, plain } from '../../src/model/inline.ts'
import { Refusal } from '../../src/model/limits.ts'
import { find, open, replica, replicas, row, sync, texts } from '../support/documents.ts'

const item = (text, depth = 0) => ({
  ...paragraph(text),
  path: [...Array(depth).fill({ kind: 'bullet' }), { kind: 'bullet', starts: true }],
})
const idOf = (doc, words) => find(doc, words).from.block
const outline = (doc) => doc.ids().map((id, at) => '-'.repeat(doc.shape(id).path.length) + texts(doc)[at])
const drag = (doc, words, after) => dropBlocks(doc, wholeUnits(doc, [idOf(doc, words)]), after && idOf(doc, after))

describe('dragging', () => {
  it('takes a list item’s children along', () => {
    const doc = open(item('a'), item('b', 1), item('c'))
    drag(doc, 'a', 'c')
    expect(outline(doc)).toEqual(['-c', '-a', '--b'])
  })

  it('takes an item out of its parent, and puts a block between children inside theirs', () => {
    const doc = open('p', item('a'), item('b', 1), item('c', 1))
    drag(doc, 'c', null)
    drag(doc, 'p', 'a')
    expect(outline(doc)).toEqual(['-c', '-a', '-p', '--b'])
  })

  it('moves a table by its header, keeps a row in its table, and lets nothing in between rows', () => {
    const doc = open('p', row('h'), row('1'), row('2'), 'q')
    drag(doc, '2', null)
    expect(texts(doc)).toEqual(['p', 'h', '2', '1', 'q'])
    drag(doc, 'p', '2')
    expect(texts(doc)).toEqual(['h', '2', '1', 'p', 'q'])
    drag(doc, 'h', 'q')
    expect(texts(doc)).toEqual(['p', 'q', 'h', '2', '1'])
  })

  it('keeps what another tab typed in the block meanwhile', () => {
    const [a, b] = replicas(2, 'one', 'two')
    drag(a, 'one', 'two')
    insertText(b, find(b, 'one').to, plain('!'))
    sync(a, b)
    expect(texts(b)).toEqual(['two', 'one!'])
  })

  it('never loses a block or parts a table, and undoes in one step', async () => {
    await fc.assert(
      fc.property(fc.nat(8), fc.nat(3), fc.nat(9), (from, more, gap) => {
        const doc = open('p', item('a'), item('b', 1), item('c', 2), row('h'), row('1'), row('2'), item('d'), 'q')
        const [ids, before] = [doc.ids(), outline(doc)]
        dropBlocks(doc, wholeUnits(doc, ids.slice(from, from + more + 1)), ids[gap] ?? null)
        expect(doc.ids().toSorted()).toEqual(ids.toSorted())
        expect(texts(doc).join('')).toMatch(/h(12|21)/)
        doc.history.undo()
        expect(outline(doc)).toEqual(before)
      }),
    )
  })
})

describe('a table action on the cell “c”', () => {
  it.each([
    ['row-add-above', ['a|b', '|', 'c|d', 'e|f']],
    ['row-add-below', ['a|b', 'c|d', '|', 'e|f']],
    ['row-move-up', ['c|d', 'a|b', 'e|f']],
    ['row-move-down', ['a|b', 'e|f', 'c|d']],
    ['row-delete', ['a|b', 'e|f']],
    ['column-add-left', ['|a|b', '|c|d', '|e|f']],
    ['column-add-right', ['a||b', 'c||d', 'e||f']],
    ['column-move-right', ['b|a', 'd|c', 'f|e']],
    ['column-delete', ['b', 'd', 'f']],
    ['table-delete', ['']],
  ])('%s', (id, expected) => {
    const doc = open(row('a', 'b'), row('c', 'd'), row('e', 'f'))
    doc.change(() => TABLE_ACTIONS.find((action) => action.id === id).run(doc, cellOf(doc, find(doc, 'c').from)))
    expect(texts(doc)).toEqual(expected)
  })
})

describe('adding from the catalogue', () => {
  it.each(ENTRIES.filter(({ kind }) => kind))('$title makes that kind after the text', ({ insert, kind }) => {
    const doc = open('words')
    const { block } = doc.change(() => insert(doc, doc.end))
    expect([texts(doc), kindOf(doc.shape(block))]).toEqual([['words', ''], kind])
  })

  it.each(ENTRIES.filter(({ insert }) => insert))('$title leaves a caret in an empty document', ({ insert }) => {
    const doc = replica()
    expect(doc.has(doc.change(() => insert(doc, doc.start)).block)).toBe(true)
  })

  it('gives a footnote the first free number, and undoes it with its reference', () => {
    const doc = open(paragraph([...plain('a'), ...plain(ATOM, { footnote: '1' })]), 'b')
    const { block } = insertFootnote(doc, doc.end)
    expect(doc.shape(block).path).toEqual([{ kind: 'footnote', label: '2', starts: true }])
    expect(referenceTo(doc, '2')).toEqual({ block: idOf(doc, 'b'), offset: 2 })
    doc.history.undo()
    expect(texts(doc)).toEqual([`a${ATOM}`, 'b'])
  })

  it('changes one field of an image and keeps the others', () => {
    const doc = open('words')
    const { anchor: from, head: to } = insertImage(doc, doc.end, { src: 'a.png', alt: 'A', title: 'T' })
    changeImage(doc, { from, to }, { width: 200, title: undefined })
    expect(imageIn(doc, { from, to })).toStrictEqual({ src: 'a.png', alt: 'A', width: 200 })
  })
})

describe('what is typed', () => {
  it.each([
    ['h2', 'Heading 2'],
    ['todo', 'To-do list'],
    ['num', 'Numbered list'],
    ['math', 'Maths block'],
    ['mermaid', 'Diagram'],
    ['page b', 'Page break'],
    ['usr', undefined],
    ['-', undefined],
  ])('after a slash, %s finds %s', (query, title) => expect(filtered(ENTRIES, query)[0]?.title).toBe(title))

  it.each([
    [' example.com/a b ', 'https://example.com/a%20b'],
    ['ada@example.com', 'mailto:ada@example.com'],
    ['localhost:3000/a', 'http://localhost:3000/a'],
    ['notes.md#costs', 'notes.md#costs'],
    ['../notes', '../notes'],
    ['tel:+441234', 'tel:+441234'],
    ['Part 1: costs', undefined],
  ])('as a link, %s means %s', (typed, href) => expect(addressFrom(typed)).toBe(href))

  it.each(['javascript:alert(1)', ' JavaScript:void(0)', 'data:text/html,a', 'file:///a', 'https://'])(
    '%s is refused',
    (typed) => expect(() => addressFrom(typed)).toThrow(Refusal),
  )
})

it('names keys as each platform does', () => {
  expect([keyName('Mod-Alt-Shift-s', true), keyName('Mod-Alt-Shift-s', false)]).toEqual(['⌥⇧⌘S', 'Ctrl+Alt+Shift+S'])
  expect(keyName('Mod--', false)).toBe('Ctrl+-')
})
