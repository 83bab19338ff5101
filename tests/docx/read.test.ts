import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { readDocx } from '../../src/formats/docx/read.ts'
import { paragraph } from '../../src/model/block.ts'
import { Refusal } from '../../src/model/limits.ts'
import { rangeIn } from '../../src/model/range.ts'
import { faultIn, markdownOf, textsOf } from '../formats/support.ts'
import { accepted, acceptedTexts, docx, p, quoteOf, r, track } from './support.ts'

const style = (id, name, rest = '') => `<w:style w:styleId="${id}"><w:name w:val="${name}"/>${rest}</w:style>`
const styled = (id, content) => p(content, `<w:pStyle w:val="${id}"/>`)
const item = (numId, level, text) =>
  p(r(text), `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${numId}"/></w:numPr>`)
const field = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`
const cell = (content, properties = '') => `<w:tc><w:tcPr>${properties}</w:tcPr>${content}</w:tc>`
const row = (cells, properties = '') => `<w:tr><w:trPr>${properties}</w:trPr>${cells}</w:tr>`
const ended = (kind, content) => p(content, `<w:rPr>${track(kind)}</w:rPr>`)
const [ins, del] = ['ins', 'del'].map((kind) => (text, author) => track(kind, r(text), author))
const math = (text) => `<m:r><m:t>${text}</m:t></m:r>`

const PARTS = {
  styles:
    style('berschrift2', 'heading 2', '<w:rPr><w:b/></w:rPr>') +
    style('Mine', 'Mine', '<w:basedOn w:val="berschrift2"/>') +
    style('Loop', 'Loop', '<w:basedOn w:val="Loop"/>') +
    style('Fett', 'Strong', '<w:rPr><w:b/></w:rPr>') +
    style('Code', 'HTML Preformatted') +
    style('Zitat', 'Quote', '<w:rPr><w:i/></w:rPr>'),
  numbering:
    '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"/><w:lvl w:ilvl="1"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum>' +
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>' +
    '<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>',
  endnotes: `<w:endnote w:id="5">${p(r(' Late'))}</w:endnote>`,
  comments: `<w:comment w:id="1" w:author="Editor">${p(r('Why?'))}</w:comment>`,
}
const { comments, ...UNCOMMENTED } = PARTS
const read = (body, parts = UNCOMMENTED) => readDocx(docx(body, parts))

describe('reading a Word file', () => {
  it.each([
    [
      'knows headings in any language, and styles based on them',
      styled('berschrift2', r('a')) + styled('Mine', r('b')),
      '## a\n\n## b',
    ],
    ['survives a style that is based on itself', styled('Loop', r('a')), 'a'],
    [
      'takes marks from character styles',
      p(r('a', '<w:rStyle w:val="Fett"/>') + r(' b', '<w:rStyle w:val="Fett"/><w:b w:val="0"/>')),
      '**a** b',
    ],
    ['does not make a quote italic for its look', styled('Zitat', r('a')) + styled('Zitat', r('b')), '> a\n>\n> b'],
    [
      'joins lines of code',
      styled('Code', r('a')) + styled('Code', '') + styled('Code', r('  b')),
      '```\na\n\n  b\n```',
    ],
    ['does not take a manuscript in Courier for code', p(r('a', '<w:rFonts w:ascii="Courier New"/>')), 'a'],
    [
      'counts on after an interruption, and restarts where Word does',
      item(1, 0, 'a') + item(1, 1, 'b') + p(r('c')) + item(1, 0, 'd') + p(r('e')) + item(2, 0, 'f'),
      '1. a\n   - b\n\nc\n\n2. d\n\ne\n\n1. f',
    ],
    ['drops empty paragraphs that only make space', p(r('a')) + p('') + p(r(' ')) + p(r('b')), 'a\n\nb'],
    [
      'reads a link that is a field',
      p(
        `${field('begin')}<w:r><w:instrText> HYPERLINK "https://a.io/b" </w:instrText></w:r>${field('separate')}${r('a')}${field('end')}${r(' b')}`,
      ),
      '[a](https://a.io/b) b',
    ],
    [
      'points a link to a bookmark at its heading',
      p(`<w:hyperlink w:anchor="_Toc1">${r('a')}</w:hyperlink>`) +
        styled('Mine', `<w:bookmarkStart w:name="_Toc1"/>${r('Our costs')}`),
      '[a](#our-costs)\n\n## Our costs',
    ],
    ['reads endnotes as footnotes', p(`${r('a')}<w:r><w:endnoteReference w:id="5"/></w:r>`), 'a[^1]\n\n[^1]: Late'],
    [
      'reads text in content controls',
      `<w:sdt><w:sdtContent>${p(`<w:smartTag>${r('a')}</w:smartTag>`)}</w:sdtContent></w:sdt>`,
      'a',
    ],
    [
      'splits a paragraph at a page break',
      p(`${r('a')}<w:r><w:br w:type="page"/></w:r>${r('b')}`),
      'a\n\n<!-- pagebreak -->\n\nb',
    ],
    [
      'turns an equation into TeX',
      p(
        `${r('a ')}<m:oMath><m:f><m:num>${math('1')}</m:num><m:den><m:sSup><m:e>${math('x')}</m:e><m:sup>${math('2')}</m:sup></m:sSup></m:den></m:f></m:oMath>`,
      ),
      'a $\\frac{1}{x^{2}}$',
    ],
  ])('%s', async (_, body, markdown) => {
    const imported = await read(body)
    expect(markdownOf(imported)).toBe(markdown)
    expect(imported.losses).toEqual([])
  })

  const box = `<w:txbxContent>${p(r('boxed'))}</w:txbxContent>`
  it.each([
    [
      'a text box, whose words it keeps once',
      p(
        `${r('a')}<w:r><mc:AlternateContent><mc:Choice><w:drawing>${box}</w:drawing></mc:Choice><mc:Fallback><w:pict>${box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>`,
      ),
      ['a', 'boxed'],
      /text box/,
    ],
    ['a chart', p(`${r('a')}<w:r><w:drawing><c:chart/></w:drawing></w:r>`), ['a'], /chart/],
    ['hidden text', p(r('a') + r('b', '<w:vanish/>')), ['a'], /Hidden/],
    [
      'a link that runs code',
      p(`<w:fldSimple w:instr='HYPERLINK "javascript:go()"'>${r('a')}</w:fldSimple>`),
      ['a'],
      /link/,
    ],
    [
      'merged cells',
      `<w:tbl>${row(cell(p(r('a')), '<w:gridSpan w:val="2"/>') + cell(p(r('b'))))}</w:tbl>`,
      ['a\u001F\u001Fb'],
      /Merged/,
    ],
  ])('tells the writer about %s', async (_, body, texts, loss) => {
    const imported = await read(body)
    expect(textsOf(imported)).toEqual(texts)
    expect(imported.losses).toEqual([expect.stringMatching(loss)])
  })

  it('tells the writer about a page header', async () => {
    expect((await read(p(r('a')), { header: p(r('Draft')) })).losses).toEqual([expect.stringMatching(/header/)])
  })

  it('refuses a small file that unpacks to millions of tags', async () => {
    await expect(read('<p/>'.repeat(5_000_000))).rejects.toThrow(/Too many tags/)
  })

  it('expands no entity that a file defines', async () => {
    await expect(read(p(r('&secret;')))).rejects.toThrow(Refusal)
  })
})

describe('tracked changes in a Word file', () => {
  it('arrive as proposals with their author, beside the old text', async () => {
    const imported = await read(p(r('Pay in ') + del('30') + ins('60') + r(' days')))
    expect(textsOf(imported)).toEqual(['Pay in 30 days'])
    expect(imported.changes).toEqual([
      {
        author: { name: 'Editor', source: 'human' },
        at: Date.UTC(2024, 0, 2, 3, 4),
        edit: { op: 'replace', range: rangeIn('b0', 7, 9), content: [paragraph('60')] },
      },
    ])
  })

  it.each([
    ['by two authors', p(del('a') + ins('b', 'Other')), ['a'], ['b'], 'replace replace'],
    ['a split paragraph', ended('ins', r('a')) + p(r('b')), ['ab'], ['a', 'b'], 'replace'],
    ['joined paragraphs', ended('del', r('a') + del('x')) + p(del('y') + r('b')), ['ax', 'yb'], ['ab'], 'replace'],
    ['a paragraph typed before another', ended('ins', ins('a')) + p(r('b')), ['b'], ['a', 'b'], 'insert'],
    [
      'paragraphs typed after another',
      ended('ins', r('a')) + ended('ins', ins('b')) + p(ins('c')),
      ['a'],
      ['a', 'b', 'c'],
      'insert',
    ],
    ['text typed into an empty paragraph', p(r('a')) + p(ins('b')), ['a'], ['a', 'b'], 'insert'],
    ['a deleted paragraph', ended('del', del('a')) + p(r('b')), ['a', 'b'], ['b'], 'delete'],
    ['a move', p(track('moveFrom', r('a')) + r('b') + track('moveTo', r('a'))), ['ab'], ['ba'], 'replace replace'],
    [
      'table rows',
      `<w:tbl>${row(cell(p(r('a'))))}${row(cell(p(r('b'))), track('del'))}${row(cell(p(r('c'))), track('ins'))}</w:tbl>`,
      ['a', 'b'],
      ['a', 'c'],
      'delete insert',
    ],
    [
      'a paragraph split in a cell',
      `<w:tbl>${row(cell(ended('ins', r('a')) + p(r('b'))))}</w:tbl>`,
      ['ab'],
      ['a\nb'],
      'replace',
    ],
  ])('may be %s', async (_, body, before, after, operations) => {
    const imported = await read(body)
    expect(textsOf(imported)).toEqual(before)
    expect(acceptedTexts(imported)).toEqual(after)
    expect(imported.changes.map(({ edit }) => edit.op).join(' ')).toBe(operations)
  })

  it('may split a list item, which then gives two items', async () => {
    const numbered = '<w:numPr><w:numId w:val="1"/></w:numPr>'
    const imported = await read(p(r('a'), `${numbered}<w:rPr>${track('ins')}</w:rPr>`) + p(ins('x') + r('b'), numbered))
    expect(markdownOf(imported)).toBe('1. ab')
    expect(markdownOf(accepted(imported))).toBe('1. a\n2. xb')
  })

  it('may be of formatting alone', async () => {
    const imported = await read(p(r('a', `<w:b/>${track('rPrChange', '<w:rPr><w:i/></w:rPr>')}`)))
    expect(markdownOf(imported)).toBe('*a*')
    expect(markdownOf({ blocks: imported.changes[0].edit.content })).toBe('**a**')
  })

  it('are reported as applied when they change a style', async () => {
    const imported = await read(p(r('a'), `<w:pStyle w:val="Mine"/>${track('pPrChange', '<w:pPr/>')}`))
    expect(markdownOf(imported)).toBe('## a')
    expect(imported.losses).toEqual([expect.stringMatching(/was applied/)])
  })

  it('do not shift a comment that follows them', async () => {
    const body = p(`${ins('new ')}${r('a ')}<w:commentRangeStart w:id="1"/>${r('word')}<w:commentRangeEnd w:id="1"/>`)
    const imported = await read(body, { comments })
    expect(imported.threads.map(({ range }) => quoteOf(imported, range))).toEqual(['word'])
  })
})

describe('the Word reader', () => {
  const joined = (arbitrary) => fc.array(arbitrary, { maxLength: 4 }).map((parts) => parts.join(''))
  const some = (...choices) => fc.constantFrom(...choices)
  const piece = some(
    r('word'),
    r(' '),
    r('\uFFFC', `<w:b/>${track('rPrChange')}`),
    '<w:commentRangeStart w:id="1"/>',
    '<w:commentRangeEnd w:id="1"/>',
    '<w:r><w:br/><w:br w:type="page"/></w:r>',
    '<w:r><w:endnoteReference w:id="5"/></w:r>',
    `<m:oMathPara><m:oMath>${math('x')}</m:oMath></m:oMathPara>`,
    field('begin'),
    field('end'),
  )
  const inline = fc.oneof(
    piece,
    fc.tuple(some('ins', 'del'), joined(piece)).map(([kind, content]) => track(kind, content)),
  )
  const properties = some(
    ...['Code', 'Zitat', 'Mine', 'Caption'].map((id) => `<w:pStyle w:val="${id}"/>`),
    ...['ins', 'del'].map((kind) => `<w:rPr>${track(kind)}</w:rPr>`),
    '<w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>',
    '<w:pBdr><w:bottom w:val="single"/></w:pBdr>',
  )
  const paragraphs = fc.tuple(joined(inline), joined(properties)).map((parts) => p(...parts))
  const tableOf = (content) =>
    joined(fc.tuple(joined(content.map(cell)), some('', track('ins'), track('del'))).map((parts) => row(...parts))).map(
      (rows) => `<w:tbl>${rows}</w:tbl>`,
    )
  const body = joined(fc.oneof(paragraphs, paragraphs, tableOf(joined(fc.oneof(paragraphs, tableOf(paragraphs))))))

  it('gives valid blocks and ranges for any mix of elements', () =>
    fc.assert(
      fc.property(body, async (xml) => {
        expect(faultIn(await read(xml, PARTS))).toBeUndefined()
      }),
    ))

  it('reads a file with damaged bytes or refuses it', () => {
    const file = docx(item(1, 0, 'a') + p(ins('b')), PARTS)
    return fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(file.length - 1), fc.nat(255)), { maxLength: 3 }), async (damage) => {
        const bytes = file.slice()
        for (const [index, value] of damage) bytes[index] = value
        const result = await readDocx(bytes).then(faultIn, (error) => (error instanceof Refusal ? undefined : error))
        expect(result).toBeUndefined()
      }),
    )
  })
})
