import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import * as Y from 'yjs'
import { recordFixture } from '../soak/fixture.ts'
import { blankPage, readRows, rowsFromJson, writeRows } from '../soak/rows.ts'
import { blockWith, importFile, runCommand, tool } from '../soak/support.ts'
import { StetDocument } from '../src/document/document.ts'
import { paragraph } from '../src/model/block.ts'
import { FORMAT_VERSION } from '../src/model/format.ts'
import { plain } from '../src/model/inline.ts'
import { entryOf } from '../src/storage/entries.ts'
import { open as documentWith } from '../tests/support/documents.ts'
import { button, listed, menu, showDocuments, status } from './app-support.ts'
import {
  call,
  caretAfter,
  expect,
  expectMarkdown,
  markdownOf,
  open,
  secondTab,
  select,
  test,
  textOf,
} from './support.ts'

const FIXTURES = new URL('../tests/fixtures/', import.meta.url)
const UPGRADED = [['head', 'test', 'upgraded'], { format: FORMAT_VERSION + 1, at: 1 }]

/** What soak/fixture.ts put in the document, as the writer and an agent find it. */
async function expectHarbour(page, markdown) {
  expect(await markdownOf(page)).toBe(markdown)
  await expect(page.locator('stet-image img')).toHaveJSProperty('naturalWidth', 1)
  for (const words of ['Which edition?', 'The 1998 one.', 'Mind the tide.'])
    await expect(page.getByText(words, { exact: true })).toBeVisible()
  await expect(page.getByText('Settled already.', { exact: true })).toBeHidden()
  expect(await tool(page, 'get_document_state')).toMatch(/Checker.*\n.*Accepted words|Accepted words.*Checker/)

  await expect(button(page, 'Accept')).toHaveCount(2)
  await button(page, 'Accept all').click()
  await expectMarkdown(page, markdown.replace('wrong', 'late').replace('| 4 ', '| 5 '))

  await menu(page, 'Version history…')
  await page.getByRole('button', { name: /^First draft/ }).click()
  await button(page, 'Restore this version').click()
  await expect(textOf(page)).toContainText('Words of the first draft.')
}

if (process.env.STET_NEW_FIXTURE) {
  test('records a fixture', async ({ page }) => {
    const folder = new URL(`${process.env.STET_NEW_FIXTURE}/`, FIXTURES)
    const files = await recordFixture(page)
    mkdirSync(folder)
    for (const [name, content] of Object.entries(files)) writeFileSync(new URL(name, folder), content)
  })
}

for (const fixture of readdirSync(FIXTURES).filter((name) => name.startsWith('format-'))) {
  const read = (name) => readFileSync(new URL(`${fixture}/${name}`, FIXTURES))

  test(`the stored profile of ${fixture} opens with its review and history`, async ({ context, page }) => {
    const { rows, items } = rowsFromJson(read('profile.json').toString())
    const blank = await blankPage(context)
    await writeRows(blank, rows)
    await blank.evaluate((items) => void Object.assign(localStorage, items), items)
    await page.goto('./')
    await expectHarbour(page, read('harbour.md').toString())
    await expect(listed(await showDocuments(page))).toHaveText(['Harbour survey', 'Second document'])
  })

  test(`the .stet file of ${fixture} opens with its review and history`, async ({ page }) => {
    await importFile(await open(page), 'harbour.stet', read('harbour.stet'))
    await expectHarbour(page, read('harbour.md').toString())
  })
}

async function store(context, doc, ...more) {
  const blank = await blankPage(context)
  const rows = await writeRows(blank, [
    [['head', 'test', 'first'], { format: FORMAT_VERSION, at: 1 }],
    [['log', 'test', 1, 'first'], entryOf([Y.encodeStateAsUpdate(doc.ydoc)])],
    ...more,
  ])
  return { blank, rows }
}

test('a document in a newer format can be read and exported, and nothing is written to it', async ({
  context,
  page,
}) => {
  const { blank, rows } = await store(context, documentWith('From the future'), UPGRADED)
  await open(page)
  await expect(page.getByRole('alert').first()).toContainText('newer version of Stet')
  await caretAfter(page, 'future')
  await page.keyboard.type('!')
  await expect(call(page, 'setMarkdown', 'Other')).rejects.toThrow('newer version')
  const comment = await page.webmcp.callTool('add_comment', { blockId: await blockWith(page, 'future'), text: 'Hello' })
  expect(comment.isError).toBe(true)
  await runCommand(page, 'history')
  await page.getByLabel('Save the present text as a version').press('Enter')
  expect(await markdownOf(page)).toBe('From the future\n')
  await page.reload()
  expect(await markdownOf(page)).toBe('From the future\n')
  expect(await readRows(blank)).toEqual(rows)
})

test('a tab that was open during an upgrade writes nothing more, and says so', async ({ context, page }) => {
  await open(page, 'Before\n')
  await call(page, 'saved')
  const blank = await blankPage(context)
  const rows = await writeRows(blank, [UPGRADED])
  await caretAfter(page, 'Before')
  await page.keyboard.type('!')
  await expect(status(page)).toHaveText('Not saved')
  await expect(page.getByRole('alert').first()).toContainText('newer version of Stet')
  await expect(button(page, 'Download a copy')).toBeVisible()
  expect(await markdownOf(page)).toBe('Before!\n')
  expect(await readRows(blank)).toEqual(rows)
})

test('an unknown block type, mark, field and record survive editing (F16)', async ({ context, page }) => {
  const marked = [...plain('Above '), { text: 'glowing', marks: { glow: 'amber' } }, ...plain(' teh end')]
  const timeline = { type: 'timeline', path: [{ kind: 'column', span: 2 }], runs: plain('1901 to 1910') }
  const doc = documentWith(paragraph(marked), timeline, 'Below')
  const ids = doc.ids()
  doc.change((writer) => {
    writer.override(doc.index.head(ids[2]), 'tint', 'sea')
    writer.set(doc.index.head(ids[0]).strand, 'future/note', '"kept"')
    writer.set(doc.ydoc.getMap('future'), 'record', '"kept"')
    writer.set(doc.ydoc.getMap('review'), 'vote/one', '{"up":true}')
  })
  const { blank } = await store(context, doc)

  await open(page)
  await expect(page.locator('stet-block[data-type="unknown"]')).toContainText('1901 to 1910')
  await caretAfter(page, 'Above')
  await page.keyboard.type(' all')
  await select(page, 'all glowing')
  await page.keyboard.press('Control+b')
  await caretAfter(page, 'Below')
  await page.keyboard.type(' it')
  await page.keyboard.press('Control+Alt+2')
  await page.keyboard.press('Control+a')
  await page.keyboard.press('Control+a')
  await page.keyboard.press('Backspace')
  await page.keyboard.press('Control+z')
  const blockId = await blockWith(page, 'glowing')
  await tool(page, 'propose_edits', { edits: [{ op: 'replace', blockId, text: 'Above **all glowing** the end' }] })
  await button(page, 'Accept').click()
  await expect(textOf(await secondTab(page))).toContainText('the end1901 to 1910Below it')
  for (const format of ['md', 'html', 'docx', 'stet']) await call(page, 'exportAs', format)
  await call(page, 'saved')

  const ydoc = new Y.Doc()
  for (const [, { updates }] of await readRows(blank, 'log')) for (const update of updates) Y.applyUpdate(ydoc, update)
  const stored = new StetDocument(ydoc)
  const [above, middle] = stored.blocks()
  expect(above.runs).toContainEqual({ text: 'glowing', marks: { glow: 'amber', bold: true } })
  expect(middle).toMatchObject(timeline)
  const { strand } = stored.index.head(ids[2])
  expect([strand.text.getAttribute(`set/${ids[2]}/tint`), strand.text.getAttribute('future/note')]).toEqual([
    '"sea"',
    '"kept"',
  ])
  expect([ydoc.getMap('future').get('record'), ydoc.getMap('review').get('vote/one')]).toEqual([
    '"kept"',
    '{"up":true}',
  ])
})
