import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { readHtml } from '../../src/formats/html/read.ts'
import { blocksToHtml } from '../../src/formats/html/write.ts'
import { concatRuns, plain } from '../../src/model/inline.ts'
import { nest } from '../../src/model/nesting.ts'
import { faultIn, fromMarkdown } from '../formats/support.ts'
import { documents, typed } from '../markdown/arbitraries.ts'

/** The blocks as a tree, without ids and without flags that have no effect where they stand. */
function structure(nodes) {
  const leaf = ({ type, level, language, align, runs }) => ({ type, level, language, align, runs })
  return nodes.map((node) => {
    if (node.node === 'block') return leaf(node.block)
    if (node.node === 'table') return node.rows.map(leaf)
    if (node.node === 'list') return { ...node, start: node.ordered && node.start, items: structure(node.items) }
    const { kind, callout, label, checked } = node.container
    return { kind, callout, label, checked, children: structure(node.children) }
  })
}

async function expectRoundTrip(blocks) {
  const read = await readHtml(blocksToHtml(blocks))
  expect(structure(nest(read.blocks))).toEqual(structure(nest(blocks)))
  expect(read.losses).toEqual([])
}

const NAMES = ['bold', 'italic', 'strike', 'underline', 'highlight', 'sub', 'sup']
const markedRun = fc
  .tuple(typed, fc.subarray(NAMES), fc.constantFrom({}, { code: true }, { math: true }, { html: true }), fc.boolean())
  .map(([text, names, kind, linked]) => {
    const link = linked && { link: { href: 'https://example.com/?a&b="' } }
    return plain(text, { ...Object.fromEntries(names.map((name) => [name, true])), ...kind, ...link })
  })

describe('copied HTML', () => {
  it('reads back as the same blocks, for every type and nesting', () =>
    fc.assert(fc.property(documents, expectRoundTrip)))

  it('reads back with the same marks, in every combination', () =>
    fc.assert(
      fc.property(fc.array(markedRun, { maxLength: 4 }), fc.boolean(), (runs, isHeading) => {
        const shape = isHeading ? { type: 'heading', level: 2 } : { type: 'paragraph' }
        return expectRoundTrip([{ ...shape, path: [], runs: concatRuns(...runs) }])
      }),
    ))

  it('keeps front matter and the whole info string of a fence', () =>
    expectRoundTrip(fromMarkdown('---\na: 1\n---\n\n```js title="x"\n\ngo()\n\n```\n')))

  it('is plain semantic markup', () => {
    expect(blocksToHtml(fromMarkdown('## Hi\n\n- **a *b***\n'))).toBe(
      '<h2 dir="auto">Hi</h2>\n<ul>\n<li dir="ltr"><strong>a <em>b</em></strong></li>\n</ul>',
    )
  })

  it('holds raw HTML as text and no link that runs code', () => {
    const html = blocksToHtml(
      fromMarkdown('<script>go()</script>\n\nA <img src=x onerror=go()> [b](javascript:go())\n'),
    )
    expect(html).not.toMatch(/<script|<img|javascript:/)
    expect(html).toContain('&lt;script&gt;go()')
  })
})

describe('the HTML reader', () => {
  const tags = 'p div b a pre code ul ol li table tr td th h1 blockquote figure figcaption sup span math svg br hr img'
  const attributes = [
    '',
    '',
    ' data-exact',
    ' data-tex="x"',
    ' colspan=3 rowspan=2',
    ' href="#n"',
    ' data-aria-level=3',
  ]
  const rarer = [
    ' role=doc-footnote id=n',
    ' style="mso-list:l0 level2"',
    ' src=a.png',
    ' style="font-family:monospace"',
  ]
  const tag = fc.constantFrom(...tags.split(' '))
  const piece = fc.oneof(
    fc.tuple(tag, fc.constantFrom(...attributes, ...rarer)).map(([name, rest]) => `<${name}${rest}>`),
    tag.map((name) => `</${name}>`),
    fc.constantFrom('word', ' ', '\n', '&nbsp;', '&#31;', '\uFFFC', '\0', '<', '<!--'),
  )

  it('gives valid blocks for any tag soup', () =>
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), async (pieces) => {
        expect(faultIn(await readHtml(pieces.join('')))).toBeUndefined()
      }),
    ))
})
