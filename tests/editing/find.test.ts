import * as fc from 'fast-check'
import { describe, expect, it, vi } from 'vitest'
import { anchorOn, rangesOf } from '../../src/document/anchors.ts'
import { deleteBlocks, splitBlock } from '../../src/document/commands/blocks.ts'
import { insertText } from '../../src/document/commands/text.ts'
import { matcherFor } from '../../src/editor/find/matcher.ts'
import { replaceMatches } from '../../src/editor/find/replace.ts'
import { Search } from '../../src/editor/find/search.ts'
import { paragraph } from '../../src/model/block.ts'
import { ATOM, plain } from '../../src/model/inline.ts'
import { LIMITS, Refusal } from '../../src/model/limits.ts'
import { find, open, reloaded, replicas, row, sync, texts } from '../support/documents.ts'

const found = (text, query) => matcherFor(query)(text).map(({ from, to }) => text.slice(from, to))
const replaceAll = (doc, text, replacement, options) =>
  replaceMatches(doc, new Search(doc, { text, ...options }).matches, replacement)

describe('a query', () => {
  it.each([
    ['ignores case', 'Tide tide TIDE', { text: 'tide' }, ['Tide', 'tide', 'TIDE']],
    ['minds case when asked', 'Tide tide', { text: 'Tide', matchCase: true }, ['Tide']],
    ['is never a pattern', 'a.c abc (a.c) [x]', { text: 'a.c)' }, ['a.c)']],
    ['keeps offsets after a letter whose lower case is longer', 'İİ tide', { text: 'tide' }, ['tide']],
    ['finds whole words in any alphabet', 'été étés, кот котик', { text: 'été', wholeWord: true }, ['été']],
    ['takes punctuation for the edge of a word', 'C++ and C++17', { text: 'C++', wholeWord: true }, ['C++', 'C++']],
    ['finds whole words in text without spaces', '春天来了', { text: '春天', wholeWord: true }, ['春天']],
    ['finds both Unicode forms of an accent', 'caf\u00e9 cafe\u0301', { text: 'café' }, ['caf\u00e9', 'cafe\u0301']],
    ['does not part a letter from its accent', 'cafe\u0301', { text: 'cafe' }, []],
    ['finds curly quotes and hard spaces', 'it’s\u00a0here', { text: "it's here" }, ['it’s\u00a0here']],
    ['finds no image', `a${ATOM}`, { text: ATOM }, []],
    ['finds no half of an emoji', '😀', { text: '\ud83d' }, []],
    ['finds nothing when empty', 'tide', { text: '' }, []],
  ])('%s', (_, text, query, expected) => expect(found(text, query)).toEqual(expected))
})

describe('a search', () => {
  it('goes round both ends of the document, and numbers its matches', () => {
    const doc = open('a tide', 'none', 'tide, tide')
    const search = new Search(doc, { text: 'tide' })
    expect(search.after(doc.end)).toEqual(find(doc, 'tide'))
    expect(search.before(doc.start).to).toEqual(doc.end)
    expect(search.numberOf(search.before(doc.start))).toBe(3)
  })

  it('reads only the changed block after a key', () => {
    const doc = open(...Array(500).fill('tide'))
    const search = new Search(doc, { text: 'tide' })
    insertText(doc, doc.start, plain('tide '))
    const reads = vi.spyOn(doc, 'text')
    search.update(doc.$change.get())
    expect([search.count, reads.mock.calls.length]).toEqual([501, 1])
  })

  it('agrees with a fresh one after any edits', async () => {
    const edit = fc.tuple(
      fc.constantFrom('type', 'split', 'delete', 'undo'),
      fc.nat(),
      fc.nat(),
      fc.constantFrom('a', 'b', 'ab'),
    )
    await fc.assert(
      fc.property(fc.array(edit, { maxLength: 12 }), (edits) => {
        const doc = open('abab', 'ba', 'aab')
        const search = new Search(doc, { text: 'ab' })
        doc.$change.listen((change) => search.update(change))
        for (const [kind, rank, offset, text] of edits) {
          const block = doc.idAt(rank % doc.count)
          const point = { block, offset: offset % (doc.text(block).length + 1) }
          if (kind === 'type') insertText(doc, point, plain(text))
          else if (kind === 'split') splitBlock(doc, point)
          else if (kind === 'delete') deleteBlocks(doc, [block])
          else doc.history.undo()
        }
        const fresh = new Search(doc, { text: 'ab' })
        expect([search.count, search.matches]).toEqual([fresh.count, fresh.matches])
      }),
    )
  })
})

describe('replacing every match', () => {
  it('gives what a string would, in one undo step', async () => {
    const text = (maxLength, minLength = 0) =>
      fc.string({ unit: fc.constantFrom('a', 'b', ' ', '$', '😀'), minLength, maxLength })
    await fc.assert(
      fc.property(text(12), text(8), text(8), text(3, 1), text(4), (prose, left, right, query, replacement) => {
        const doc = open(prose, row(left, right))
        const before = texts(doc)
        replaceAll(doc, query, replacement)
        expect(texts(reloaded(doc))).toEqual(before.map((own) => own.replaceAll(query, () => replacement)))
        doc.history.undo()
        expect(texts(doc)).toEqual(before)
      }),
    )
  })

  it('keeps the formatting of each word', () => {
    const link = { href: 'https://example.com' }
    const doc = open(paragraph([...plain('Acme', { bold: true }), ...plain(' '), ...plain('Corp', { link })]))
    replaceAll(doc, 'Acme Corp', 'Acme Limited')
    expect(doc.block(doc.start.block).runs).toEqual([
      ...plain('Acme', { bold: true }),
      ...plain(' '),
      ...plain('Limited', { link }),
    ])
  })

  it('leaves a comment on the words that stay', () => {
    const doc = open('Ship on Friday')
    const anchor = anchorOn(doc, find(doc, 'Friday'))
    replaceAll(doc, 'on Friday', 'before Friday')
    expect(rangesOf(doc, anchor)).toEqual([find(doc, 'Friday')])
  })

  it('keeps what another tab typed meanwhile', () => {
    const [a, b] = replicas(2, 'low tide')
    replaceAll(a, 'low', 'high')
    insertText(b, b.end, plain(' today'))
    sync(a, b)
    expect([texts(a), texts(b)]).toEqual([['high tide today'], ['high tide today']])
  })

  it('is refused whole when a block would grow too long', () => {
    const doc = open('x', 'x x x')
    expect(() => replaceAll(doc, 'x', 'y'.repeat(LIMITS.blockCharacters / 2))).toThrow(Refusal)
    expect(texts(doc)).toEqual(['x', 'x x x'])
  })
})
