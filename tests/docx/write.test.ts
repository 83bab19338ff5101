import * as fc from 'fast-check'
import { execFileSync, spawnSync } from 'node:child_process'
import { describe, expect, it } from 'vitest'
import { withIds } from '../../src/formats/builder.ts'
import { readFile } from '../../src/formats/convert.ts'
import { readDocx } from '../../src/formats/docx/read.ts'
import { exportDocx } from '../../src/formats/docx/write.ts'
import { paragraph } from '../../src/model/block.ts'
import { textOf } from '../../src/model/inline.ts'
import { rangeIn } from '../../src/model/range.ts'
import { faultIn, fromMarkdown, markdownOf, pngUri, textsOf } from '../formats/support.ts'
import { documents } from '../markdown/arbitraries.ts'
import { acceptedTexts, partOf, quoteOf } from './support.ts'

const AGENT = { name: 'Reviewer', source: 'agent' }
const WRITER = { name: 'A & <B>', source: 'human' }
const at = Date.UTC(2024, 0, 2)
const TWO_LISTS = '1. a\n2. b\n\nBetween\n\n1. c\n2. d'

const throughWord = async (manuscript) => readDocx((await exportDocx(manuscript)).bytes)

describe('a Word export', () => {
  it.each([
    [
      'headings and marks',
      '# a\n\n###### b\n\n**a** *b* ~~c~~ <ins>d</ins> <mark>e</mark> f<sub>g</sub><sup>h</sup> `i`\\\nj',
    ],
    ['two numbered lists that each count from one', TWO_LISTS],
    ['nested lists that restart or start later', '7. a\n   1. b\n   2. c\n8. d\n   - e\n\n     3. f\n9. g\n   1. h'],
    ['items with several blocks', '- a\n\n  b\n\n  > c\n- d\n  ```\n  e\n  ```\n\nf'],
    ['to-dos', '- [x] a\n- [ ] b\n- c\n- d\n- [x] e\n\n1. [x] f'],
    ['two bulleted lists that touch', '- a\n- b\n\n* c'],
    ['quotes and callouts', '> a\n>\n> - b\n> - c\n>\n> ## d\n\n> [!TIP]\n> e\n\n> [!TIP]\n> f'],
    ['tables that touch', '| a | b |\n| :-: | --: |\n| c<br>d | |\n\n| e |\n| --- |'],
    ['links', '[a](https://a.io/?b=1&c=2#d) [b](#our-costs) [c](mailto:a@a.io)\n\n# Our costs'],
    ['footnotes, one of them used twice', 'a[^1] b[^2] c[^1]\n\n[^1]: d\n\n    - e\n\n[^2]: [f](https://a.io/f)'],
    ['code, rules and page breaks', '```\nif a:\n\n\tb\n```\n\n---\n\n<!-- pagebreak -->\n\nc'],
    ['formulas', 'a $x^{2}$\n\n$$\n\\frac{1}{\\sqrt{x}}\n$$'],
    [
      'images with captions and widths',
      `![a](${pngUri(40, 20)} "Cap")\n\nb <img src="${pngUri(8, 8)}" alt="c" width="30">`,
    ],
    [
      'words that mean something to the library',
      'CURRENT\n\nTOTAL_PAGES {default-bullet-numbering-0} &lt;/w:t> \\&amp;',
    ],
    ['right-to-left text', '# مرحبا\n\n- שלום, and English'],
  ])('keeps %s', async (_, markdown) => {
    const manuscript = await readFile('a.md', Buffer.from(markdown))
    const { bytes, losses } = await exportDocx(manuscript)
    const again = await readDocx(bytes)
    const tight = (text) => text.replace(/\n+/g, '\n')
    expect(tight(markdownOf(again))).toBe(tight(markdownOf(manuscript)))
    expect(again.images).toEqual(manuscript.images)
    expect([...losses, ...again.losses]).toEqual([])
  })

  it('gives each numbered list a numbering of its own that starts again', async () => {
    const { bytes } = await exportDocx({ blocks: fromMarkdown(TWO_LISTS) })
    const [a, b, c, d] = Array.from(partOf(bytes, 'document').matchAll(/numId w:val="(\d+)"/g), (match) => match[1])
    expect([a === b, b === c, c === d]).toEqual([true, false, true])
    expect(partOf(bytes, 'numbering')).toMatch(
      new RegExp(`<w:num w:numId="${c}"><[^>]+><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/>`),
    )
  })

  it('marks only right-to-left paragraphs as such', async () => {
    const { bytes } = await exportDocx({ blocks: fromMarkdown('שלום\n\nHello') })
    expect(partOf(bytes, 'document').match(/<w:(bidi|rtl)\/>|Hello/g)).toEqual(['<w:bidi/>', '<w:rtl/>', 'Hello'])
  })

  it.each([
    ['![Logo](https://a.io/b.png)', ['[Logo]'], /alt text/],
    ['[a](javascript:go())', ['a'], /link/],
    ['a $\\unknown$', ['a \\unknown'], /TeX source/],
    ['a\u0007b', ['ab'], /control character/],
    ['[^x]: a', ['[^x]: a'], /footnote/],
    ['```mermaid\ngraph TD\n```', ['graph TD'], /diagram/],
  ])('says what becomes of %s', async (markdown, texts, loss) => {
    const { bytes, losses } = await exportDocx({ blocks: fromMarkdown(markdown) })
    expect(textsOf(await readDocx(bytes))).toEqual(texts)
    expect(losses).toEqual([expect.stringMatching(loss)])
  })

  it('loses no word of any document', () => {
    const wordsOf = ({ blocks }) => blocks.flatMap(({ runs }) => textOf(runs).match(/word|中文|😀|é/g) ?? []).sort()
    return fc.assert(
      fc.property(documents, async (content) => {
        const blocks = withIds(content.filter(({ type }) => type !== 'math'))
        const again = await throughWord({ blocks })
        expect(faultIn(again)).toBeUndefined()
        expect(wordsOf(again)).toEqual(expect.arrayContaining(wordsOf({ blocks })))
        expect(wordsOf(again).length).toBeGreaterThanOrEqual(wordsOf({ blocks }).length)
      }),
    )
  })
})

describe('a review copy', () => {
  const blocks = fromMarkdown('Pay in 30 days\n\n| a | b |\n|---|---|\n| c | d |')
  const replacement = {
    author: AGENT,
    at,
    edit: { op: 'replace', range: rangeIn('b0', 7, 9), content: [paragraph('60')] },
  }
  const remark = (author, text) => ({ author, at, text })

  it.each([
    [
      'replies',
      { range: rangeIn('b2', 2, 3), resolved: false, remarks: [remark(WRITER, 'Why?\nSay'), remark(AGENT, 'So')] },
    ],
    ['its resolved state', { range: rangeIn('b0', 0, 3), resolved: true, remarks: [remark(WRITER, 'Done')] }],
    [
      'a range over blocks',
      {
        range: { from: { block: 'b0', offset: 4 }, to: { block: 'b1', offset: 1 } },
        resolved: false,
        remarks: [remark(AGENT, 'All')],
      },
    ],
  ])('carries a thread with %s', async (_, thread) => {
    expect((await throughWord({ blocks, threads: [thread], changes: [replacement] })).threads).toEqual([thread])
  })

  it('carries a change with its author, and its reason as a comment', async () => {
    const again = await throughWord({ blocks, changes: [{ ...replacement, reason: 'New terms' }] })
    expect(again.changes).toEqual([replacement])
    expect(again.threads.map(({ range, remarks }) => [quoteOf(again, range), remarks])).toEqual([
      ['30', [remark(AGENT, 'New terms')]],
    ])
  })

  it('gives no comment the id of a footnote, which would confuse LibreOffice', async () => {
    const threads = [{ range: rangeIn('b0', 0, 1), resolved: false, remarks: [remark(WRITER, 'Why?')] }]
    const { bytes } = await exportDocx({ blocks: fromMarkdown('a[^1][^2]\n\n[^1]: b\n\n[^2]: c'), threads })
    const [, id] = /<w:comment w:id="(\d+)"/.exec(partOf(bytes, 'comments'))
    expect(partOf(bytes, 'footnotes')).not.toContain(`w:id="${id}"`)
  })

  it('tracks only the words that a rewrite changes', async () => {
    const edit = { op: 'rewrite', block: 'b0', content: [paragraph('Pay in 60 days')] }
    expect((await throughWord({ blocks, changes: [{ author: AGENT, at, edit }] })).changes).toEqual([replacement])
  })

  it('tracks an added and a removed row', async () => {
    const edits = [
      { op: 'insert', after: 'b1', content: [{ ...blocks[2], table: 'other' }] },
      { op: 'delete', block: 'b2' },
    ]
    const again = await throughWord({ blocks, changes: edits.map((edit) => ({ author: WRITER, at, edit })) })
    expect(markdownOf(again)).toBe(markdownOf({ blocks }))
    expect(again.changes.map(({ edit }) => edit)).toMatchObject([
      { op: 'insert', content: [{ table: again.blocks[1].table }] },
      edits[1],
    ])
  })

  it('holds the same text before and after any changes', () => {
    const text = fromMarkdown('one two\n\nthree four\n\n- five six\n- seven\n\n## eight nine\n\nten')
    const content = (minLength) =>
      fc.array(fc.constantFrom(...fromMarkdown('new\n\n# one more\n\n- item')), { minLength, maxLength: 3 })
    const editOf = (block, next) =>
      fc.oneof(
        fc.record({ op: fc.constant('insert'), after: fc.constantFrom(block, next), content: content(1) }),
        fc.record({ op: fc.constant('rewrite'), block: fc.constant(block), content: content(1) }),
        fc.constantFrom({ op: 'delete', block }, { op: 'move', block, after: next }),
        fc.tuple(fc.nat(3), fc.nat(3), fc.boolean(), content(0)).map(([from, length, across, content]) => {
          const to = across ? { block: next, offset: length } : { block, offset: from + length }
          return { op: 'replace', range: { from: { block, offset: from }, to }, content }
        }),
      )
    return fc.assert(
      fc.property(editOf('b0', 'b1'), editOf('b2', 'b3'), editOf('b4', 'b5'), async (first, second, third) => {
        const edits = [first, second, third]
        const manuscript = { blocks: text, changes: edits.map((edit) => ({ author: AGENT, at, edit })) }
        const again = await throughWord(manuscript)
        expect(markdownOf(again)).toBe(markdownOf(manuscript))
        expect(acceptedTexts(again)).toEqual(acceptedTexts(manuscript))
      }),
    )
  })

  describe.skipIf(spawnSync('pandoc', ['--version']).error)('as pandoc reads it', () => {
    const pandoc = async (manuscript, ...options) =>
      execFileSync('pandoc', ['-f', 'docx', '-t', 'html', '--wrap=none', ...options], {
        input: (await exportDocx(manuscript)).bytes,
      }).toString()

    it('has either text, as the changes are accepted or rejected', async () => {
      expect(await pandoc({ blocks, changes: [replacement] }, '--track-changes=accept')).toContain('Pay in 60 days')
      expect(await pandoc({ blocks, changes: [replacement] }, '--track-changes=reject')).toContain('Pay in 30 days')
    })

    it('has real headings, lists, quotes, code, tables and footnotes', async () => {
      const markdown = `## T\n\n${TWO_LISTS}\n\n   more\n\n> q[^n]\n\n\`\`\`\nx\n\`\`\`\n\n| h |\n|---|\n| c |\n\n[^n]: n`
      const tags = (await pandoc({ blocks: fromMarkdown(markdown) })).match(
        /(?<=<)(h2|ol( start)?|li|blockquote|pre|th)\b/g,
      )
      expect(tags.join(' ')).toBe('h2 ol li li ol li li blockquote pre th ol li')
    })
  })
})
