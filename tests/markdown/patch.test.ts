import { describe, expect, it } from 'vitest'
import { paragraph } from '../../src/model/block.ts'
import { concatRuns, joinCells, plain, sliceRuns, textOf } from '../../src/model/inline.ts'
import { open, read } from './support.ts'

const item = (text, kind = 'bullet') => ({ ...paragraph(text), path: [{ kind, starts: true }] })

describe('changing one word', () => {
  it.each([
    ['front matter above it', '---\nowner: ops\ntags: [a, b]\n---\n\nword\n'],
    ['a comment beside it', 'word\n\n<!-- check figures -->\n\nTwo\n'],
    ['wrapping and spelling', 'A _light_ &amp; __heavy__ \\#1\n  [link][r] with a word  \nand [r].\n\n[r]: /a\n'],
    ['a reference link around it', 'See [the word here][r] and\nmore.\n\n[r]: /a\n'],
    ['emphasis around it', 'An _odd word_ and *other* one\n'],
    ['CRLF, a BOM and no final line end', '\uFEFFone\r\ntwo word\r\nthree\r\n\r\n\r\nend'],
    ['mixed line ends', 'one\r\ntwo word\nthree\r\n\nend\r'],
    ['a lazy quote', '>one\nword two\n> three\n'],
    ['markers, numbers and tabs', '1)\tone\n1)\ttwo\n\t+  word\n\t   wraps\n7)\tthree\n'],
    ['a closed heading', '##  A word ##\ntext\n'],
    ['an underlined heading', 'A word\n======\n'],
    ['a table without edges', 'a|b\n-|:-\nword|\\*|extra\n'],
    ['a fence', '- a\n\n  ~~~~ js\n  one\n  \n  word\n  ~~~~~\n'],
    ['indented code', '      one\n\n    word\n'],
    ['a footnote', 'a[^1]\n\n[^1]:\n    one\n    word\n'],
    ['a callout', '> [!note]\n> word\n'],
    ['an image tag', 'word <img height=9 src=a.png width=8>\n'],
    ['the rest of the front matter', '---\na: word\nb: 2\n...\ntext\n'],
    ['the rest of the HTML', ' <div>\n   word\n </div>\n'],
  ])('keeps %s', (_, text) => {
    expect(open(text).replace('word', 'term').save()).toBe(text.replace('word', 'term'))
  })

  it('keeps the columns of a table that is laid out', () => {
    const table = (cell) => `| Name   | N |\n|--------|--:|\n| ${cell} | 1 |\n`
    expect(open(table('Pear  ')).replace('Pear', 'Fig').save()).toBe(table('Fig   '))
  })

  it('escapes what the edit brings to the start of a wrapped line', () => {
    expect(open('one\ntwo three\nfour\n').replace('two', '1.').save()).toBe('one\n1\\. three\nfour\n')
  })

  it('keeps two lines when the words replaced span both', () => {
    expect(open('a one\ntwo b\n').replace('one two', 'six ten').save()).toBe('a six\nten b\n')
  })

  it('marks words as the file does', () => {
    expect(open('_a_\n\none\ntwo\n').replace('two', 'two', { italic: true }).save()).toBe('_a_\n\none\n_two_\n')
  })

  it('finds nothing to change after an edit is taken back', () => {
    const text = '*  a   b\n'
    expect(open(text).replace('b', 'c').replace('c', 'b').save()).toBe(text)
  })
})

describe('changing the structure', () => {
  it('writes new blocks in the conventions of the file', () => {
    const text = 'Title\r\n=====\r\n\r\n* a\r\n\r\n~~~\r\nb\r\n~~~\r\n'
    const added = read('## Next\n\n- c\n\n```\nd\ne\n```')
    expect(
      open(text)
        .insert(3, ...added)
        .save(),
    ).toBe(`${text}\r\nNext\r\n----\r\n\r\n* c\r\n\r\n~~~\r\nd\r\ne\r\n~~~\r\n`)
  })

  it('adds an item like its neighbours, and renumbers no other', () => {
    expect(open('-  x\n\ntext\n\n+   a\n').insert(2, item('new')).save()).toBe('-  x\n\ntext\n\n+   new\n+   a\n')
    expect(open('1. a\n2. b\n').insert(1, item('new', 'ordered')).save()).toBe('1. a\n2. new\n2. b\n')
    expect(open('1. a\n1. b\n').insert(2, item('new', 'ordered')).save()).toBe('1. a\n1. b\n1. new\n')
    expect(open('- a\n\n- b\n').insert(1, item('new')).save()).toBe('- a\n\n- new\n\n- b\n')
  })

  it('ticks a box', () => {
    const path = [{ kind: 'bullet', starts: true, checked: true }]
    expect(open('* [X] a\n* [ ] _b_\n  c\n').change('b', { path }).save()).toBe('* [X] a\n* [x] _b_\n  c\n')
  })

  it('indents an item with its wrapping', () => {
    const path = [{ kind: 'bullet' }, { kind: 'bullet', starts: true }]
    expect(open('* a\n* b\n  c\n').change('b', { path }).save()).toBe('* a\n  * b\n    c\n')
  })

  it('changes the level of a heading', () => {
    expect(open('# _a_ #\n').change('a', { level: 3 }).save()).toBe('### _a_ ###\n')
  })

  it('deletes only the lines of a block', () => {
    expect(open('a\nb\n\ngone\n\n\n# c\n').remove('gone').save()).toBe('a\nb\n\n\n# c\n')
    expect(open('\uFEFFgone\n\na').remove('gone').save()).toBe('\uFEFFa')
    expect(open('a\n\n* b\n* gone\n* c\n').remove('gone').save()).toBe('a\n\n* b\n* c\n')
  })

  it('moves a block as it is written, also when cut and pasted', () => {
    const [moved, pasted] = [open('_a_\nb\n\nc\n'), open('_a_\nb\n\nc\n')]
    moved.blocks.reverse()
    pasted.insert(2, pasted.blocks[0]).blocks.shift()
    expect([moved.save(), pasted.save()]).toEqual(['c\n\n_a_\nb\n', 'c\n\n_a_\nb\n'])
  })

  it('splits and joins wrapped paragraphs without rewrapping them', () => {
    const [whole, apart] = [
      'The first line.\nThe _second_ line\nand the third.\n',
      'The first line.\n\nThe _second_ line\nand the third.\n',
    ]
    const split = open(whole)
    const { runs } = split.blocks[0]
    const at = textOf(runs).indexOf('The second')
    expect(
      split
        .change('first', { runs: sliceRuns(runs, 0, at) })
        .insert(1, paragraph(sliceRuns(runs, at)))
        .save(),
    ).toBe(apart)
    const joined = open(apart)
    joined.change('first', { runs: concatRuns(joined.blocks[0].runs, plain(' '), joined.blocks.pop().runs) })
    expect(joined.save()).toBe(whole)
  })

  it('adds a row, and moves the dashes when the header goes', () => {
    const text = 'a | b\n--|--\nc | d\n'
    const file = open(text)
    expect(file.insert(2, { ...file.blocks[1], runs: joinCells([plain('e'), plain('|')]) }).save()).toBe(
      `${text}| e | \\| |\n`,
    )
    expect(open(text).remove('a').save()).toBe('c | d\n| --- | --- |\n')
  })

  it('closes a fence that was left open before adding to the file', () => {
    expect(open('_a_\n\n```\nb\n').insert(2, paragraph('c')).save()).toBe('_a_\n\n```\nb\n```\n\nc\n')
  })

  it('does not let a new rule turn the top of the file into front matter', () => {
    const file = open('---\na\n\nb\n\nc\n').insert(4, ...read('***'))
    expect(read(file.save()).map(({ type }) => type)).toEqual(file.blocks.map(({ type }) => type))
  })

  it('gives a file of blank lines back, and writes into it', () => {
    expect(open('\r\n').insert(0, paragraph()).save()).toBe('\r\n')
    expect(open('\r\n').insert(0, paragraph('a')).save()).toBe('a\r\n')
  })
})
