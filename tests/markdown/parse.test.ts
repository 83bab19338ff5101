import { describe, expect, it } from 'vitest'
import { decodeText } from '../../src/formats/decode.ts'
import { looksLikeMarkdown, parseFragment, parseInline, parseRows } from '../../src/formats/markdown/parse.ts'
import { ATOM, CELL, plain, textOf } from '../../src/model/inline.ts'
import { LIMITS, Refusal } from '../../src/model/limits.ts'
import { read } from './support.ts'

const marked = (text) => read(text)[0].runs.map(({ text, marks }) => [text, marks])
const outline = (text) => read(text).map(({ type, language, runs }) => [type, language, textOf(runs)])
const paths = (text) => read(text).map(({ path }) => path)

describe('reading blocks', () => {
  it('gives no blocks for an empty file', () => {
    expect(['', '\uFEFF', ' \n\n'].flatMap(read)).toEqual([])
  })

  it('tells a list in a quote from a quote in a list', () => {
    const [quote, bullet] = ['quote', 'bullet'].map((kind) => ({ kind, starts: true }))
    expect(paths('> - a\n\n- > b')).toEqual([
      [quote, bullet],
      [bullet, quote],
    ])
  })

  it('records the start, looseness and boxes of lists, and where a new one begins', () => {
    expect(paths('3. a\n\n   b\n1) [x] c\n2) [ ]')).toEqual([
      [{ kind: 'ordered', starts: true, start: 3, loose: true }],
      [{ kind: 'ordered' }],
      [{ kind: 'ordered', starts: true, newList: true, checked: true }],
      [{ kind: 'ordered', starts: true, checked: false }],
    ])
  })

  it('reads callouts and footnotes as containers', () => {
    expect(paths('> [!Tip]\n> a\n>\n> b\n\n[^n]: c\n\n    d')).toEqual([
      [{ kind: 'quote', starts: true, callout: 'tip' }],
      [{ kind: 'quote', callout: 'tip' }],
      [{ kind: 'footnote', starts: true, label: 'n' }],
      [{ kind: 'footnote', label: 'n' }],
    ])
  })

  it('makes a block of each row', () => {
    expect(read('a | b\n:-|-:\n`x\\|y`').map(({ table, align, runs }) => [table, align, textOf(runs)])).toEqual([
      ['t0', ['left', 'right'], `a${CELL}b`],
      ['t0', ['left', 'right'], `x|y${CELL}`],
    ])
  })

  it('keeps what has no block type as raw source', () => {
    expect(outline('+++\na = 1\n+++\n<script>x()</script>\n\n<div>\n</div>')).toEqual([
      ['raw', 'toml', 'a = 1'],
      ['raw', 'html', '<script>x()</script>'],
      ['raw', 'html', '<div>\n</div>'],
    ])
  })

  it('reads maths, diagrams and page breaks', () => {
    expect(outline('$$\na\n$$\n$$ b $$\n```math\nc\n```\n```mermaid\nd\n```\n<!-- pagebreak -->')).toEqual([
      ['math', undefined, 'a'],
      ['math', undefined, 'b'],
      ['math', undefined, 'c'],
      ['code', 'mermaid', 'd'],
      ['pagebreak', undefined, ''],
    ])
  })

  it('does not take two rules for front matter', () => {
    expect(read('---\n\nText\n\n---\n').map(({ type }) => type)).toEqual(['divider', 'paragraph', 'divider'])
  })
})

describe('reading text', () => {
  it('joins wrapped lines and keeps line breaks', () => {
    expect(marked('a\nb  \nc\\\nd<br>\ne')).toEqual([['a b\nc\nd\ne', {}]])
  })

  it('reads the tags of marks, and keeps other HTML as source', () => {
    expect(marked('<u>a</u><mark>b</mark><sub>c</sub><kbd>d')).toEqual([
      ['a', { underline: true }],
      ['b', { highlight: true }],
      ['c', { sub: true }],
      ['<kbd>', { html: true }],
      ['d', {}],
    ])
  })

  it('reads images, with a caption or a width', () => {
    expect(marked('![*A*](stet:12 "Cap")')).toEqual([[ATOM, { image: { src: 'stet:12', alt: 'A', title: 'Cap' } }]])
    expect(marked('<img width=80 src="a&amp;b.png">')).toEqual([
      [ATOM, { image: { src: 'a&b.png', alt: '', width: 80 } }],
    ])
  })

  it.each(['$5 and $10', 'from $5-$10', 'US$5, US$6', '$ x $'])('does not take %s for maths', (text) => {
    expect(marked(text)).toEqual([[text, {}]])
  })

  it('reads no Markdown inside maths', () => {
    expect(marked('$a_*b*_\\{$')).toEqual([['a_*b*_\\{', { math: true }]])
  })

  it('links a bare address without its final punctuation', () => {
    expect(marked('(https://a.io/_b_/c).')).toEqual([
      ['(', {}],
      ['https://a.io/_b_/c', { link: { href: 'https://a.io/_b_/c', bare: true } }],
      [').', {}],
    ])
  })

  it('refers to a footnote only when the file defines it, in any letter case', () => {
    expect(marked('[^a-z][^N]\n\n[^n]: Note')).toEqual([
      ['[^a-z]', {}],
      [ATOM, { footnote: 'n' }],
    ])
  })
})

describe('reading what an agent or the clipboard gives', () => {
  it('refers to footnotes defined elsewhere, and knows no front matter', () => {
    expect(parseFragment('[^x]')[0].runs).toEqual(plain(ATOM, { footnote: 'x' }))
    expect(parseFragment('---\na: b\n---').map(({ type }) => type)).toEqual(['divider', 'heading'])
  })

  it('keeps the spaces around inline text', () => {
    expect(parseInline(' 1. *a* ')).toEqual([...plain(' 1. '), ...plain('a', { italic: true }), ...plain(' ')])
  })

  it('reads bare rows, filling short ones', () => {
    expect(parseRows('| a\\|b | **c** |\r\n| - |\n', 2)).toEqual([
      [plain('a|b'), plain('c', { bold: true })],
      [plain('-'), []],
    ])
  })

  it.each(['text', '', '| a | b | c |', '| a | b |\n| --- | --- |', '| a | b |\ntext'])(
    'takes %j for no rows',
    (text) => {
      expect(parseRows(text, 2)).toBeUndefined()
    },
  )

  it.each([
    '# Title',
    '- a\r\n- b',
    '1. a\n2. b',
    'a **b** c',
    '[a](/b)',
    '```\na\n```',
    '| a |\n| --- |',
    '> a',
    'run `x`',
  ])('takes %j for Markdown', (text) => expect(looksLikeMarkdown(text)).toBe(true))

  it.each([
    '2 * 3 * 4',
    'snake_case_name',
    '- just this',
    '#hashtag',
    'a[0](x y)',
    'https://a.io',
    '2**3**4',
    'items[0](x)',
  ])('takes %j for plain text', (text) => expect(looksLikeMarkdown(text)).toBe(false))
})

describe('input past a limit', () => {
  it.each(['> ', '- ', '[^a]: '])('reads %j nested to the limit and refuses it deeper', (marker) => {
    const [deepest] = read(`${marker.repeat(LIMITS.nesting)}word`)
    expect([deepest.path.length, textOf(deepest.runs)]).toEqual([LIMITS.nesting, 'word'])
    for (const depth of [LIMITS.nesting + 1, 50_000])
      expect(() => read(`${marker.repeat(depth)}word`)).toThrow(/nesting/)
  })

  it('does not count an embedded image as text', () => {
    const src = `data:image/png;base64,${'A'.repeat(2 * LIMITS.blockCharacters)}`
    const images = read(`![](${src})\n\n<img src="${src}" width="9">`).map(({ runs }) => runs[0].marks.image)
    expect(images.map((image) => image.src === src)).toEqual([true, true])
  })

  it('keeps every word of deeply nested brackets', () => {
    const text = `${'['.repeat(5000)}word${']'.repeat(5000)}`
    expect(marked(text)).toEqual([[text, {}]])
  })

  it.each([
    ['columns', () => `${'|a'.repeat(101)}\n${'|-'.repeat(101)}`],
    ['rows', () => `|a\n|-\n${'|b\n'.repeat(LIMITS.tableRows)}`],
    ['characters in one block', () => 'a'.repeat(LIMITS.blockCharacters + 1)],
    ['blocks', () => '***\n'.repeat(LIMITS.blocks + 1)],
    ['lines', () => '\n'.repeat(6_000_000)],
  ])('refuses too many %s', (what, text) => {
    expect(() => read(text())).toThrow(`Too many ${what}`)
  })
})

describe('decoding a file', () => {
  it('keeps the byte order mark', () => {
    expect(decodeText(Buffer.from('\uFEFFé'))).toBe('\uFEFFé')
  })

  it.each([
    ['another encoding', Buffer.from('café', 'latin1')],
    ['UTF-16', Buffer.from('\uFEFFtext', 'utf16le')],
    ['binary', Buffer.from('PK\x03\x04\0\0')],
  ])('refuses %s and says so', (cause, bytes) => {
    expect(() => decodeText(bytes)).toThrow(Refusal)
    expect(() => decodeText(bytes)).toThrow(cause)
  })
})

it('reads a file of very many lines, which it first checks against the limits, as it reads a short one', () => {
  const text = '> [!NOTE]\n> - a\n>\n>   b[^1]\n\n[^1]: c\n    d\n\n| e |\n| - |\n| [f] |\n\n[f]: /g\n\n```\nh\n```\n'
  expect(read(text + '\n'.repeat(500_001))).toEqual(read(text))
})
