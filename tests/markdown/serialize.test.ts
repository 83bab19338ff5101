import { describe, expect, it } from 'vitest'
import { blockToMarkdown, inlineToMarkdown, toMarkdown } from '../../src/formats/markdown/serialize.ts'
import { paragraph } from '../../src/model/block.ts'
import { plain } from '../../src/model/inline.ts'
import { read } from './support.ts'

const write = (...runs) => toMarkdown([paragraph(runs.flat())]).slice(0, -1)
const [bold, italic] = [{ bold: true }, { italic: true }]

describe('writing without an original', () => {
  it.each([
    '# Title\n\nSome *light*, **heavy**, ~~old~~ and `coded` [words](/a "T").\n',
    '- a\n  - [x] b\n- c\n\n* another list\n\n7. d\n8. e\n',
    '- loose\n\n  more\n\n- items\n',
    '> [!WARNING]\n> Mind $x^2$\n>\n> ```js\n> a\n>\n> b\n> ```\n',
    '| a | b |\n| :-: | --- |\n| `x\\|y` | one<br>two |\n',
    '---\nkey: value\n---\n\nNoted[^1].\n\n[^1]: A note\n\n    in two parts\n',
    '<mark>a</mark> <ins>b</ins> H<sub>2</sub>O\n\n<!-- pagebreak -->\n\n$$\nx\n$$\n',
    '![Alt](stet:12ab "Caption") <img src="a.png" alt="" width="80">\n',
    'https://a.io and <https://b.io>, me@a.io\n',
    'a\n\n&nbsp;\n\nb\n\n-\n- [ ]\n',
  ])('gives %j back', (text) => {
    expect(toMarkdown(read(text))).toBe(text)
  })

  it.each([
    '2 * 3',
    'snake_case_name',
    'a < b > c',
    'R&D',
    '$5 and $10',
    'see [1]',
    'C:\\dir',
    '#1',
    '1.5 l',
    '~5',
    'a | b',
    'https://a.io/_b_/c',
  ])('needs no escape in %j', (text) => expect(write(plain(text))).toBe(text))

  it.each([
    ['1. one', '1\\. one'],
    ['# one', '\\# one'],
    ['a <b> in [1]', 'a \\<b> in [1]'],
    ['*a* snake_case', '\\*a\\* snake_case'],
    ['a ~b~', 'a \\~b~'],
  ])('escapes only the syntax in %j', (text, written) => {
    expect(write(plain(text))).toBe(written)
  })

  it('escapes brackets that a definition elsewhere would turn into a link', () => {
    expect(toMarkdown([paragraph('[a] [b'), ...read('[a]: /a')])).toMatch(/^\\\[a] /)
  })

  it('leaves the spaces at the edges of emphasis outside it', () => {
    expect(write(plain('a'), plain(' b ', bold), plain('c'))).toBe('a **b** c')
  })

  it('marks part of a word, and uses tags where stars would not be read', () => {
    expect(write(plain('un'), plain('do', italic), plain('ne'))).toBe('un*do*ne')
    expect(write(plain('这是'), plain('「重点」', bold), plain('吗'))).toBe('这是<strong>「重点」</strong>吗')
  })

  it('keeps indentation, and drops the lone space that a split leaves', () => {
    expect(toMarkdown([paragraph('north '), paragraph(' east'), paragraph('  south')])).toBe(
      'north\n\neast\n\n&#32; south\n',
    )
  })

  it('writes nothing for empty paragraphs at the end', () => {
    expect(toMarkdown([paragraph()])).toBe('')
    expect(toMarkdown([paragraph('a'), paragraph()])).toBe('a\n')
  })

  it('keeps the text of unknown types and marks, and of HTML that is no longer a tag', () => {
    expect(toMarkdown([{ type: 'timeline', path: [], runs: plain('a *b*', { glow: 1 }) }])).toBe('a \\*b\\*\n')
    expect(write(plain('x '), plain('<kbd *a*', { html: true }))).toBe('x \\<kbd \\*a\\*')
  })
})

describe('writing one block for an agent', () => {
  it('shows the markers that the block opens and the indentation that it continues', () => {
    const blocks = read('1. a\n2. - [x] b\n\n   c\n\n> d\n>\n> e\n\n| f | g |\n|-|-|')
    expect(blocks.map((block, index) => blockToMarkdown(block, blocks[index - 1], index + 1))).toEqual([
      '1. a',
      '2. - [x] b',
      '   c',
      '> d',
      '> e',
      '| f | g |',
    ])
  })

  it('keeps the spaces around inline text and escapes no block syntax in it', () => {
    expect(inlineToMarkdown([...plain(' 1. '), ...plain('a', bold), ...plain(' ')])).toBe(' 1. **a** ')
  })
})
