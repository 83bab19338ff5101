import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { wordsIn } from '../../src/app/word-count.ts'
import { toMarkdown } from '../../src/formats/markdown/serialize.ts'
import { paragraph } from '../../src/model/block.ts'
import { ATOM, concatRuns, plain, sliceRuns, textOf } from '../../src/model/inline.ts'
import { fill, replica } from '../support/documents.ts'
import { marks, typed } from './arbitraries.ts'
import { meaning, open, read, spliced } from './support.ts'

const HTML = { html: true }
const FILE = `<p align="center">
    Fast &amp; *small*, with
    <a href='/docs'>good <code>docs</code></a><br/>
    <img src="logo.png">
</p>
`

describe('an HTML block', () => {
  it('is a paragraph when it holds words, with its links, code and images', () => {
    const link = { href: '/docs' }
    expect(read(FILE)).toEqual([
      paragraph([
        { text: '<p align="center">\n', marks: HTML },
        { text: 'Fast & *small*, with ', marks: {} },
        { text: 'good ', marks: { link } },
        { text: 'docs', marks: { link, code: true } },
        { text: '\n', marks: {} },
        { text: ATOM, marks: { image: { src: 'logo.png', alt: '' } } },
        { text: '\n</p>', marks: HTML },
      ]),
    ])
  })

  it.each(['<div>\n</div>', '<!-- note -->', '<div><script>a()</script></div>', '<pre>a  b</pre>', '<div id="a\nb'])(
    'stays source when it is %j',
    (source) => expect(read(source)).toEqual([{ type: 'raw', language: 'html', path: [], runs: plain(source) }]),
  )

  it('counts its words and not its tags', () => {
    const doc = fill(replica(), ...read('<p align="center" class="a b">Two words</p>'))
    expect(wordsIn(doc, doc.start.block)).toBe(2)
  })

  it.each([
    ['a word', 'Fast', 'Quick', undefined, 'Quick'],
    ['typed syntax', 'Fast', '<i> *a*', undefined, '&lt;i&gt; *a*'],
    ['bold', 'Fast', 'Fast', { bold: true }, '<strong>Fast</strong>'],
    ['a link', 'Fast', 'Fast', { link: { href: '/a?b&c' } }, '<a href="/a?b&amp;c">Fast</a>'],
  ])('changes one line for %s', (_, words, text, set, written) => {
    for (const file of [FILE, FILE.replaceAll('\n', '\r\n'), FILE.replace(/^(?=.)/gm, '> ')]) {
      expect(open(file).replace(words, text, set).save()).toBe(file.replace(words, written))
    }
  })

  it('becomes Markdown after its first tag when it gains maths', () => {
    const saved = open('<div>\nA square\n</div>\n').replace('square', 'x^2', { math: true }).save()
    expect(saved).toBe('<div>\n\nA $x^2$ </div>\n')
  })

  it('keeps its tags when words are typed before them, or it is split', () => {
    const file = open('<div>\nOne two\n</div>\n')
    const [block] = file.blocks
    file.blocks[0] = spliced(block, 0, 0, 'See ', {})
    expect(file.save().replaceAll('\n', ' ')).toBe('See <div> One two </div> ')
    const halves = [sliceRuns(block.runs, 0, 9), sliceRuns(block.runs, 10)].map((runs) => paragraph(runs))
    expect(toMarkdown(halves)).toBe('<div>\nOne\n\ntwo </div>\n')
  })

  it('returns typed and marked text as it was, in any container', async () => {
    const path = fc.array(fc.constantFrom('quote', 'bullet'), { maxLength: 2 })
    await fc.assert(
      fc.property(fc.array(fc.tuple(typed, marks), { maxLength: 3 }), path, (parts, kinds) => {
        const words = parts.map(([text, set]) => plain(text, set))
        const runs = concatRuns(plain('<div>\n', HTML), plain('A'), ...words, plain('.'), plain('\n</div>', HTML))
        const blocks = [{ ...paragraph(runs), path: kinds.map((kind) => ({ kind, starts: true })) }, paragraph('After')]
        const written = toMarkdown(blocks)
        expect(meaning(read(written)), written).toEqual(meaning(blocks))
      }),
    )
  })

  it('keeps a word typed anywhere, in a tag too', async () => {
    await fc.assert(
      fc.property(fc.nat(textOf(read(FILE)[0].runs).length), (offset) => {
        const file = open(FILE)
        file.blocks[0] = spliced(file.blocks[0], offset, offset, 'Zebra')
        expect(file.save()).toContain('Zebra')
        expect(file.save().replace('Zebra', '')).toMatch(/center[^]*Fast[^]*small[^]*good[^]*logo\.png/)
      }),
    )
  })
})
