import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { exportPdf, measurePdf } from '../../src/formats/pdf/node.ts'
import { defaultPdfSettings } from '../../src/formats/pdf/settings.ts'
import { paragraph } from '../../src/model/block.ts'
import { blocksOf, print, SETTINGS, times } from './print.ts'
import { A4, linesOf, specimen, squeezed, strayText } from './support.ts'

const words = (word, count) => times(count, () => word, ' ')
const table = (rows) =>
  [rows[0], rows[0].map(() => '-'), ...rows.slice(1)].map((row) => `|${row.join('|')}|`).join('\n')
const range = (length, make) => Array.from({ length }, (_, index) => make(index))

describe('page breaks', () => {
  it('leave no widow, no orphan and no heading at the foot of a page', async () => {
    const section = (n) =>
      `## Heading${n}\n\n${words(`p${n}a`, 20 + ((n * 37) % 90))}\n\n${words(`p${n}b`, 15 + ((n * 53) % 140))}`
    const { pages } = await print(times(120, section))
    const paragraphOf = (line) => line.split(' ')[0]
    let splits = 0
    pages.slice(1).forEach(({ lines: next }, index) => {
      const { lines } = pages[index]
      expect(lines.at(-1)).not.toMatch(/^Heading/)
      if (paragraphOf(lines.at(-1)) !== paragraphOf(next[0])) return
      splits++
      expect([lines.at(-2), next[1]].map(paragraphOf)).toEqual([next[0], next[0]].map(paragraphOf))
    })
    expect(splits).toBeGreaterThan(3)
  })

  it('come where the writer put one, and add no blank page at either end', async () => {
    const pageBreak = { type: 'pagebreak', path: [], runs: [] }
    const { pages } = await print([pageBreak, paragraph('One'), pageBreak, paragraph('Two'), pageBreak, paragraph()])
    expect(pages.map(({ lines }) => lines)).toEqual([['One'], ['Two']])
  })

  it('give an empty document one page', async () => {
    expect((await print([paragraph()])).pages.map(({ lines }) => lines)).toEqual([[]])
  })
})

describe('the margins', () => {
  it.each([
    ['a long address', `See https://example.com/${'a'.repeat(700)}?x=1 now`],
    ['a long line of code', '```js\n' + `const x = [${words('"item",', 80)}]\n${' '.repeat(300)}deep\n` + '```'],
    ['thirty levels of nesting', times(30, (n) => `${'  '.repeat(n)}- level${n} ${words('text', 9)}`, '\n')],
    ['a wide table', table(range(3, (row) => range(9, (column) => `r${row}column${column}`)))],
    ['a long formula', `$$\n${times(80, (n) => `x_{${n}}`, '+')}\n$$`],
    ['a heading of a thousand words', `# ${words('title', 1000)}`],
  ])('hold %s', async (_, markdown) => {
    const { pages, text } = await print(markdown)
    expect(strayText(pages)).toEqual([])
    const letters = (source) => source.replace(/^```js/, '').replace(/[^a-z0-9]/g, '')
    expect(letters(text)).toBe(letters(markdown))
  })
})

describe('a table', () => {
  it('repeats its header on each page, once for screen readers', async () => {
    const rows = range(120, (n) => [`row${n}`, words('cell', 1 + (n % 30))])
    const { pages, text } = await print(table([['Name', 'Detail'], ...rows]), { settings: { runningTitle: false } })
    expect(pages.length).toBeGreaterThan(3)
    for (const { furniture, lines } of pages.slice(1)) {
      expect(squeezed(linesOf(furniture)[0])).toBe('NameDetail')
      expect(lines[0]).toMatch(/^row/)
    }
    expect(squeezed(text)).toBe(squeezed(`NameDetail${rows.flat().join('')}`))
  })

  it('splits a row that is taller than a page', async () => {
    const { pages, text } = await print(
      table([
        ['A', 'B'],
        [words('left', 1500), words('right', 900)],
      ]),
    )
    expect([text.match(/left/g).length, text.match(/right/g).length]).toEqual([1500, 900])
    expect(strayText(pages)).toEqual([])
  })

  it('is printed in parts when its columns cannot fit, and says so', async () => {
    const rows = range(3, (row) => range(100, (column) => `r${row}c${column}.`))
    const { pages, text, losses } = await print(table(rows))
    expect(text.match(/r\dc\d+\./g).sort()).toEqual(rows.flat().sort())
    expect(strayText(pages)).toEqual([])
    expect(losses).toEqual([expect.stringContaining('in parts')])
  })

  it('aligns its columns', async () => {
    const { body } = (await print('|Item|Total cost|\n|-|-:|\n|a|1|\n|b|1,000,000|')).pages[0]
    const [short, long] = ['1', '1,000,000'].map((text) => body.find((item) => item.text === text))
    expect(short.x + short.width).toBeCloseTo(long.x + long.width, 0)
  })
})

describe('a footnote', () => {
  it('stands at the foot of the page that refers to it, numbered in reading order', async () => {
    const body = times(60, (n) => `${words('text', 20 + ((n * 31) % 60))} ref${n}x[^n${n}]`)
    const { pages } = await print(
      `${body}\n\n${times(60, (n) => `[^n${59 - n}]: note${59 - n}x ${words('more', n % 40)}`)}`,
    )
    for (const { lines, notes } of pages) {
      const references = [...lines.join('\n').matchAll(/ref(\d+)x(\d+)/g)].map(([, n, number]) => [n, number])
      expect(
        [
          ...linesOf(notes)
            .join('\n')
            .matchAll(/(\d+) *note(\d+)x/g),
        ].map(([, number, n]) => [n, number]),
      ).toEqual(references)
      for (const [n, number] of references) expect(Number(number)).toBe(Number(n) + 1)
      expect(notes.at(-1).y).toBeGreaterThan(A4.bottom - 10)
    }
    expect(strayText(pages)).toEqual([])
  })

  it('continues on the next page when it is long', async () => {
    const { pages } = await print(`${words('text', 300)} here[^a]\n\nAfter.\n\n[^a]: ${words('note', 3000)}`)
    expect(pages[0].lines.at(-1)).toMatch(/here1$/)
    expect(pages[0].notes.length).toBeGreaterThan(0)
    expect(
      pages
        .flatMap(({ notes }) => linesOf(notes))
        .join(' ')
        .match(/note/g),
    ).toHaveLength(3000)
    expect(strayText(pages)).toEqual([])
  })

  it('is printed when nothing refers to it, or only another footnote does', async () => {
    const { pages } = await print('Text[^a]\n\n[^a]: First[^b]\n\n[^b]: Second[^a]\n\n[^c]: Unused')
    expect(linesOf(pages[0].notes).map(squeezed)).toEqual(['1First2', '2Second1', '3Unused'])
  })
})

describe('the settings', () => {
  it('choose Letter or A4 by locale', () => {
    const papers = ['en-US', 'en', 'fr-CA', 'en-GB', 'de', 'zh-Hant-TW', 'en-US@posix'].map(
      (tag) => defaultPdfSettings(tag).paper,
    )
    expect(papers).toEqual(['letter', 'letter', 'letter', 'a4', 'a4', 'a4', 'letter'])
  })

  it('set the paper and the margins', async () => {
    const [page] = (await print('Text', { settings: { paper: 'letter', landscape: true, margins: 'narrow' } })).pages
    expect([page.width, page.height, page.body[0].x]).toEqual([792, 612, 42])
  })

  it('put in or leave out page numbers and the running title', async () => {
    const markdown = '# Report\n\n<!-- pagebreak -->\n\nMore'
    const furnitureOf = async (settings) =>
      (await print(markdown, { settings })).pages.map((page) => linesOf(page.furniture))
    expect(await furnitureOf({})).toEqual([['1'], ['Report', '2']])
    expect(await furnitureOf({ pageNumbers: false, runningTitle: false })).toEqual([[], []])
  })

  it('add a table of contents whose numbers and links lead to the headings', async () => {
    const markdown = `# Report\n\n${times(70, (n) => `${n % 3 ? '###' : '##'} Part${n}x\n\n${words('text', 150)}`)}`
    const { pages, lines, pageOf } = await print(markdown, { settings: { contents: true } })
    const actual = range(70, (n) => pages.findIndex((page) => page.lines.includes(`Part${n}x`)) + 1)
    expect(lines.slice(1, 71).map(squeezed)).toEqual(actual.map((page, n) => `Part${n}x${page}`))
    expect(await pageOf(pages[1].annotations.at(-1).dest)).toBe(actual.at(-1))
  })
})

describe('an export', () => {
  it('has the pages that measuring it gives', async () => {
    const markdown = times(6, () => specimen)
    const { pages, headingPages } = await print(markdown)
    expect(await measurePdf({ blocks: blocksOf(markdown) }, SETTINGS)).toEqual({
      pageCount: pages.length,
      headingPages,
    })
    const costs = blocksOf(markdown).filter(({ type, runs }) => type === 'heading' && runs[0].text === 'Costs')
    expect(costs.map(({ id }) => headingPages.get(id))).toEqual(
      pages.flatMap(({ lines }, n) => (lines.includes('Costs') ? n + 1 : [])),
    )
  })

  it('reports growing progress, and stops when it is cancelled', async () => {
    const manuscript = { blocks: blocksOf(times(4000, (n) => words(`word${n}`, 30))) }
    const fractions = []
    await exportPdf(manuscript, {}, { onProgress: (fraction) => fractions.push(fraction) })
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b))
    expect([fractions[0] < 1, fractions.at(-1)]).toEqual([true, 1])

    const controller = new AbortController()
    const options = { signal: controller.signal, onProgress: () => controller.abort() }
    await expect(exportPdf(manuscript, {}, options)).rejects.toMatchObject({ name: 'AbortError' })
  })

  it('has every word of any document, in order and inside the margins', async () => {
    const word = fc.stringMatching(/^[a-zéжλ(\\)]{1,12}$|^[a-z/]{60,130}$/)
    const marks = fc.record(
      { bold: fc.constant(true), code: fc.constant(true), sup: fc.constant(true) },
      { requiredKeys: [] },
    )
    const run = fc.record({
      text: fc.array(word, { minLength: 1, maxLength: 60, size: 'max' }).map((list) => `${list.join(' ')} `),
      marks,
    })
    const container = fc.record(
      { kind: fc.constantFrom('quote', 'bullet', 'ordered'), starts: fc.constant(true) },
      { requiredKeys: ['kind'] },
    )
    const block = fc.record({
      type: fc.constantFrom('paragraph', 'paragraph', 'heading', 'code', 'row'),
      level: fc.integer({ min: 1, max: 6 }),
      path: fc.array(container, { maxLength: 4 }),
      runs: fc.array(run, { maxLength: 3 }),
    })
    const letters = (text) => text.replace(/[^a-zéжλ(\\)/]/g, '')
    const property = fc.property(fc.array(block, { maxLength: 14 }), async (blocks) => {
      const { pages, text } = await print(blocks)
      expect(letters(text)).toBe(letters(blocks.flatMap(({ runs }) => runs.map((each) => each.text)).join('')))
      expect(strayText(pages)).toEqual([])
    })
    await fc.assert(property, { numRuns: Math.ceil((fc.readConfigureGlobal().numRuns ?? 100) / 4) })
  })
})
