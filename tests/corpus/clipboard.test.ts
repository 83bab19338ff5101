import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { readClipboard } from '../../src/formats/paste.ts'
import { cellsOf, textOf } from '../../src/model/inline.ts'
import { faultIn, marked, outlineOf, textsOf } from '../formats/support.ts'

const folder = join(process.env.STET_CORPUS, 'clipboard')
const capture = (name) => readFileSync(join(folder, name), 'utf8')
const paste = (name) =>
  readClipboard({ html: capture(`${name}.html`), text: name.startsWith('vscode') ? capture(`${name}.txt`) : '' })

const STRUCTURES = {
  apple: 'p p p - - -- - 1 1 1 row3 row3 row3 p',
  excel: 'row2 row2',
  'google-docs-code-blocks': 'p code p code p',
  'google-docs-inline-formatting': 'p p p',
  'google-docs-lists': 'p p - - - -- -- --- --- ---1 - p 1 1 1 11 11 111 111 111- 1 p - -',
  'google-docs-tables': 'p row5 row5 row5 row5',
  'google-sheets': 'row3 row3',
  'libreoffice-writer': 'p h1 p',
  notion: 'h1 h2 h3 h4 h5 h6 p p p p p - -- --1 --1 -- - 1 1 p p row3 row3 row3 p',
  'slack-quote': '>',
  'vscode-markdown': 'h1 p h2 p - - h3 >',
  'web-page-chrome-windows': 'p',
  'word-desktop-local-image': 'p',
  'word-desktop-nested-list': '1 1 11 111 11 111 1',
  'word-mac-2011-mixed': 'p h1 p',
  'word-online-headings': 'h1 h2 h3 h4 h5 h6',
  'word-online-nested-list': '1 11 11- 11 1',
}

const MARKS = {
  'google-docs-inline-formatting': {
    bold: ['is bold and italic'],
    italic: ['and italic or just italic'],
    underline: ['underlined'],
    strike: ['struck through'],
    link: ['linked (to GitHub)'],
    sup: ['is superscript'],
    sub: ['is subscript'],
  },
  'google-docs-lists': { strike: ['This is'] },
  'google-sheets': {
    bold: ['Surface', 'sdfvsfs'],
    italic: ['MWP_WORK_LS_COMPOSER'],
    underline: ['77349'],
    strike: ['XDS_RICH_TEXT_AREA'],
  },
  'slack-quote': { link: ['link'] },
  'web-page-chrome-windows': { link: ['X'] },
  'word-mac-2011-mixed': {
    bold: ['Gregor Samsa', 'armour-like', 'back'],
    italic: ['morning', 'rmour-lik', 'ac'],
    sup: ['troubled', 'mou'],
    sub: ['dreams', 'li'],
  },
  'libreoffice-writer': {
    bold: ['Gregor Samsa', 'armour-like ', 'ac'],
    italic: ['morning', 'rmour-lik', 'back'],
    sup: ['troubled', 'mou'],
    sub: ['dreams', 'li'],
  },
  excel: {},
  'google-docs-code-blocks': {},
  'google-docs-tables': {},
  'vscode-markdown': {},
  'word-desktop-local-image': {},
  'word-desktop-nested-list': {},
  'word-online-headings': {},
  'word-online-nested-list': {},
}

describe('a real clipboard capture', () => {
  const names = readdirSync(folder).flatMap((file) => /(.*)\.html$/.exec(file)?.[1] ?? [])

  it.each(names)('%s pastes with the right structure', async (name) => {
    const pasted = await paste(name)
    expect(outlineOf(pasted)).toBe(STRUCTURES[name])
    expect(faultIn(pasted)).toBeUndefined()
    expect(pasted.losses).toHaveLength(name === 'word-desktop-local-image' ? 1 : 0)
    expect(textsOf(pasted).join()).not.toMatch(/mso-|font-|Fragment|notionvc|\u00A0|\uFFFC/)
  })

  it.each(Object.entries(MARKS))('%s has these marks and no others', async (name, marks) => {
    expect(marked(await paste(name))).toEqual(marks)
  })

  it('has no list markers in its text', async () => {
    expect(textsOf(await paste('word-desktop-nested-list')).join(' ')).toBe('A1 B1 C2 D4 E2 F3 G1')
  })

  it('counts each level of the lists of Word Online from one', async () => {
    const containers = (await paste('word-online-nested-list')).blocks.flatMap(({ path }) => path)
    expect(containers.filter(({ start, newList }) => start ?? newList)).toEqual([])
  })

  it('keeps ticks, line breaks, indents and column alignment', async () => {
    const lists = await paste('google-docs-lists')
    expect(lists.blocks.slice(-2).map(({ path }) => path[0].checked)).toEqual([true, false])
    expect(textsOf(lists).filter((text) => text.includes('\n'))).toHaveLength(2)
    expect(textsOf(await paste('notion'))).toContain('Paragraph\nWith Hard Break')
    expect(textsOf(await paste('libreoffice-writer')).join()).not.toContain('\n')
    expect(textsOf(await paste('google-docs-code-blocks'))[3]).toMatch(/\n {2}doSomething.*\n\}\n\n\/\//)
    const lastRow = (await paste('google-docs-tables')).blocks.at(-1)
    expect(lastRow.align).toEqual([null, null, 'right', 'center', null])
    expect(textOf(cellsOf(lastRow.runs)[4])).toContain('🤷')
  })
})
