import { encode } from 'fast-png'
import { OPS } from 'pdfjs-dist/legacy/build/pdf.mjs'
import { describe, expect, it } from 'vitest'
import { paragraph } from '../../src/model/block.ts'
import { ATOM, plain } from '../../src/model/inline.ts'
import { print, times } from './print.ts'
import { hasProgram, png, runOn, specimen } from './support.ts'

const rolesOf = (node) => (node.children ? [node.role, ...node.children.flatMap(rolesOf)] : [])
const altsOf = (node) => (node.children ? [node.alt ?? [], ...node.children.map(altsOf)].flat() : [])

/** The arguments of each use of an operator on the first page. */
async function uses({ pdf }, operator) {
  const { fnArray, argsArray } = await (await pdf.getPage(1)).getOperatorList()
  return argsArray.filter((_, index) => fnArray[index] === operator)
}

describe('the file', () => {
  it.skipIf(!hasProgram('qpdf'))('passes qpdf --check', async () => {
    const images = new Map([['a.png', { type: 'image/png', bytes: png(8, 8, [0, 0, 0, 128]) }]])
    const { bytes } = await print(`${specimen}\n![Chart](a.png)`, { images, settings: { contents: true } })
    expect(runOn(bytes, 'qpdf', '--check', 'FILE')).toMatchObject({ status: 0, stderr: '' })
  })

  it.each([
    ['Plan (draft) \\ 2', 'en-GB'],
    ['Počet člunů ਍ 🙂', 'en-GB'],
    ['春天来了', 'zh'],
    ['这个国家的繁體字', 'zh'],
    ['這個國家', 'zh-Hant'],
    ['港の拡張について', 'ja'],
    ['صباح الخير', 'ar'],
  ])('has the title %s and the language %s', async (Title, Language) => {
    const { pdf } = await print([{ type: 'heading', level: 1, path: [], runs: plain(Title) }])
    expect((await pdf.getMetadata()).info).toMatchObject({ Title, Language })
    expect((await pdf.getOutline())[0].title).toBe(Title)
  })

  it('takes its title from the front matter, if that has one', async () => {
    const { pdf } = await print('---\nowner: ops\ntitle: "Tides: a study"\n---\n\n## Abstract')
    expect((await pdf.getMetadata()).info.Title).toBe('Tides: a study')
  })

  it('has a bookmark for each heading, nested by level', async () => {
    const { pdf, pageOf } = await print('# Top\n\n### Deep\n\n<!-- pagebreak -->\n\n## Later\n\n# Next')
    const read = (items) =>
      Promise.all(items.map(async (item) => [item.title, await pageOf(item.dest), ...(await read(item.items))]))
    expect(await read(await pdf.getOutline())).toEqual([
      ['Top', 1, ['Deep', 1], ['Later', 2]],
      ['Next', 2],
    ])
  })

  it('is tagged for screen readers', async () => {
    const { pdf, pages } = await print(
      '# Title\n\n1. [Item](https://example.com)\n\n> Quote $x^2$\n\n|A|B|\n|-|-|\n||2|',
    )
    expect((await pdf.getMarkInfo()).get('Marked')).toBe(true)
    expect(rolesOf(pages[0].tree).join(' ')).toBe(
      'Root Document H1 L LI Lbl LBody P Link BlockQuote P Formula Table TR TH TH TR TD TD',
    )
    expect(altsOf(pages[0].tree)).toEqual(['x^2'])
  })

  it('keeps text that looks like PDF syntax as text', async () => {
    const text = ') Tj ET endstream endobj /JS (app.alert(1)) \\'
    const { lines, pages } = await print([paragraph(plain(text, { link: { href: `https://example.com/?${text}` } }))])
    expect(lines).toEqual([text])
    expect(pages[0].annotations.map(({ url }) => url)).toEqual([new URL(`https://example.com/?${text}`).href])
  })
})

describe('a link', () => {
  it('leads to its address or its heading', async () => {
    const { pages, pageOf } = await print(
      `[site](https://example.com/a) and [**be**low](#costs)\n\n${times(40, () => 'Filler')}\n\n## Costs`,
    )
    const [site, below, ...others] = pages[0].annotations
    expect([site.url, await pageOf(below.dest), others]).toEqual(['https://example.com/a', 2, []])
    const heading = pages[1].body.find(({ text }) => text === 'Costs')
    expect(pages[1].height - below.dest[3]).toSatisfy((top) => top < heading.y && top > heading.y - 40)
    expect(site.rect[0]).toBeCloseTo(pages[0].body[0].x)
  })

  it('can be clicked on each of its lines', async () => {
    const [{ annotations, lines }] = (await print(`[${times(60, () => 'word', ' ')}](https://example.com/ü)`)).pages
    expect(annotations.map(({ url }) => url)).toEqual(lines.map(() => 'https://example.com/%C3%BC'))
  })

  it('is plain text, and reported, when it would run code or leads nowhere', async () => {
    const { text, pages, losses } = await print('[one](javascript:alert(1)) [two](file:///etc) [three](#nowhere)')
    expect([text, pages[0].annotations, losses.length]).toEqual(['one two three', [], 2])
  })
})

describe('a block', () => {
  it('of code keeps its indentation, expands its tabs and is coloured', async () => {
    const printed = await print('```js\nif (a) {\n\tgo("x") // why\n}\n```')
    expect(printed.lines).toEqual(['if (a) {', 'go("x") // why', '}'])
    const drawn = (await uses(printed, OPS.showText)).flatMap(([glyphs]) => glyphs.map(({ unicode }) => unicode ?? ''))
    expect(drawn.join('')).toContain('{    go')
    expect(new Set((await uses(printed, OPS.setFillRGBColor)).flat()).size).toBeGreaterThan(4)
  })

  it('of a list shows its number, bullet or box', async () => {
    const { lines } = await print('9. nine\n10. ten\n    - inner\n\n- [x] done\n- [ ] open')
    expect(lines.map((line) => line.replace(/\s/g, ''))).toEqual(['9.nine', '10.ten', '◦inner', '[x]done', '[]open'])
  })

  it('of maths is drawn with paths, and copies as its TeX', async () => {
    const printed = await print('$$\n\\frac{a}{b}\n$$')
    expect(await uses(printed, OPS.constructPath)).toHaveLength(3)
    expect([printed.text, printed.losses]).toEqual(['\\frac{a}{b}', []])
  })

  it('that cannot be drawn prints as its source, and is reported', async () => {
    const { lines, losses } = await print('$$\n\\frac{a\n$$\n\n```mermaid\ngraph TD\n```')
    expect(lines).toEqual(['\\frac{a', 'graph TD'])
    expect(losses).toEqual([expect.stringContaining('Missing close brace'), expect.stringContaining('only a browser')])
  })

  it('of an unknown type prints its text', async () => {
    const { text, losses } = await print([{ type: 'timeline', path: [], runs: plain('In May') }])
    expect([text, losses.length]).toEqual(['In May', 1])
  })
})

describe('an image', () => {
  const printImage = (bytes, image = {}) =>
    print([paragraph([{ text: ATOM, marks: { image: { src: 'a', alt: 'A chart', ...image } } }])], {
      images: new Map(bytes ? [['a', { type: 'image/png', bytes }]] : []),
    })

  it('keeps its pixels, fits the page, and has its caption and alt text', async () => {
    const printed = await printImage(png(1600, 400), { title: 'Depths' })
    expect((await uses(printed, OPS.paintImageXObject)).map(([, ...size]) => size)).toEqual([[1600, 400]])
    expect((await uses(printed, OPS.transform))[0].slice(0, 4).map(Math.round)).toEqual([455, 0, 0, 114])
    expect([printed.text, altsOf(printed.pages[0].tree)]).toEqual(['Depths', ['A chart']])
  })

  it('takes the width that the writer gave it', async () => {
    expect((await uses(await printImage(png(800, 400), { width: 200 }), OPS.transform))[0].slice(0, 4)).toEqual([
      150, 0, 0, 75,
    ])
  })

  it('keeps its colours when it has 16 bits and transparency', async () => {
    const data = new Uint16Array([0xc812, 0x1e34, 0x5056, 0x8000])
    const printed = await printImage(encode({ width: 1, height: 1, depth: 16, data }))
    const [[id]] = await uses(printed, OPS.paintImageXObject)
    const { objs } = await printed.pdf.getPage(1)
    expect([...(await new Promise((resolve) => objs.get(id, resolve))).data]).toEqual([0xc8, 0x1e, 0x50, 0x80])
  })

  it('is made smaller when it is taller than a page', async () => {
    const printed = await printImage(png(100, 5000))
    expect(printed.pageCount).toBe(1)
    expect((await uses(printed, OPS.transform))[0][3]).toBeLessThan(700)
  })

  it.each([
    ['absent', undefined],
    ['cut short', png(300, 300).slice(0, 60)],
    ['no image', new Uint8Array(40)],
  ])('prints as its description, and is reported, when it is %s', async (_, bytes) => {
    const { text, losses } = await printImage(bytes)
    expect([text, losses]).toEqual(['[A chart]', [expect.stringContaining('its description')]])
  })
})
