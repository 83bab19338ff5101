import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { readFile, writeFile } from '../../src/formats/convert.ts'
import { forReaders } from '../../src/formats/for-readers.ts'
import { Losses } from '../../src/formats/losses.ts'
import { acceptedTexts, quoteOf } from '../docx/support.ts'
import { faultIn, markdownOf, marked, outlineOf, textsOf } from '../formats/support.ts'

const folder = join(process.env.STET_CORPUS, 'docx')
const open = (name) => readFile(name, readFileSync(join(folder, name)))

describe('a real Word file', () => {
  it('keeps nested lists, a continued item and a second list', async () => {
    const lists = await open('lists.docx')
    expect(outlineOf(lists)).toBe('h2 1 1 11 11 - - -- --- --- - -')
    expect(lists.blocks[9].path[2].starts).toBeUndefined()
    expect(lists.blocks.slice(-2).map(({ path }) => path[0].newList)).toEqual([undefined, true])
  })

  it('keeps three tables apart', async () => {
    const tables = await open('tables.docx')
    expect(outlineOf(tables)).toBe('h2 row4 row4 row4 row4 row2 row2 row2 row2')
    expect(new Set(tables.blocks.slice(1).map(({ table }) => table)).size).toBe(3)
    expect(textsOf(tables).at(-1).match(/\n/g)).toHaveLength(2)
  })

  it('keeps a picture', async () => {
    const { blocks, images } = await open('tiny-picture.docx')
    expect(images.get(blocks[0].runs[0].marks.image.src).type).toBe('image/png')
  })

  it('keeps footnotes', async () => {
    expect(markdownOf(await open('footnotes.docx'))).toMatch(
      /^Ouch\[\^1\]\.\[\^2\]\n+\[\^1\]: A tachyon.*\n+\[\^2\]: Fin\.$/,
    )
  })

  it('keeps a comment on a word and one at a point', async () => {
    const file = await open('comments.docx')
    expect(file.threads.map(({ range }) => quoteOf(file, range))).toEqual(['Ouch', ''])
    expect(file.threads[1].remarks[0].text).toBe('Fin.')
  })

  it('brings tracked changes as proposals', async () => {
    const [insertion, deletion] = [
      await open('track-changes-insertion.docx'),
      await open('track-changes-deletion.docx'),
    ]
    expect(textsOf(insertion)[0]).not.toContain('two exciting')
    expect(acceptedTexts(insertion)[0]).toContain('with two exciting insertions')
    expect(deletion.changes.map(({ edit }) => quoteOf(deletion, edit.range))).toEqual(['n excessively modified'])
  })

  it('keeps marks that overlap inside words', async () => {
    expect(marked(await open('mixed.docx'))).toMatchObject({
      italic: ['morning', 'rmour-lik'],
      sup: ['troubled', 'mou'],
      sub: ['dreams', 'li'],
    })
  })

  it.each(readdirSync(folder))('%s is the same after going out and in again', async (name) => {
    const first = await open(name)
    const second = await readFile(name, (await writeFile('docx', first)).bytes)
    expect(faultIn(first)).toBeUndefined()
    const content = ({ blocks, losses, ...rest }) => ({ ...rest, markdown: markdownOf({ blocks }) })
    expect(content(second)).toEqual(content(first))
  })
})

describe('a real Markdown file', () => {
  const markdown = join(process.env.STET_CORPUS, 'markdown')
  const prose = ({ blocks }) =>
    blocks
      .filter(({ type, path }) => type !== 'math' && path[0]?.kind !== 'footnote')
      .flatMap(({ runs }) => runs.map(({ text, marks }) => (marks.math ? '' : (marks.image?.alt ?? text))))
      .join('')
      .replace(/Image|[^\p{L}\p{N}]/gu, '')

  it.each(readdirSync(markdown))('%s keeps every word for readers through Word and HTML', async (name) => {
    const first = await readFile(name, readFileSync(join(markdown, name)))
    for (const format of ['docx', 'html']) {
      const second = await readFile(`a.${format}`, (await writeFile(format, first)).bytes)
      expect(prose(second)).toBe(prose(forReaders(first, new Losses())))
    }
  })
})
