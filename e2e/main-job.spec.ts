import { readFile } from 'node:fs/promises'
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs'
import { call, caretAfter, caretBefore, expect, markdownOf, ready, select, test, textOf } from './support.ts'

const FILE = [
  '# Harbour survey',
  'The tide tables\nwere wrong.',
  '* North quay\n* South quay',
  'Ελληνικά and кириллица print too.',
  ...Array.from({ length: 90 }, (_, n) => `Berth ${n} was sounded twice.`),
].join('\n\n')

async function tool(page, name, input = {}) {
  const { content, isError } = await page.webmcp.callTool(name, input)
  expect(isError, content[0].text).toBeFalsy()
  return content[0].text
}

const idsOf = (page) => page.locator('stet-block').evaluateAll((blocks) => blocks.map(({ dataset }) => dataset.id))
const button = (page, name) => page.getByRole('button', { name, exact: true })
const inEach = (tabs, check) => Promise.all(tabs.map(check))

test('write in two tabs, an agent comments and proposes, the writer accepts, a PDF comes out', async ({
  page,
  context,
}) => {
  await test.step('the writer opens a Markdown file and edits it', async () => {
    await page.goto('./')
    await expect(textOf(page)).toContainText('Welcome to Stet')
    const dataTransfer = await page.evaluateHandle((text) => {
      const data = new DataTransfer()
      data.items.add(new File([text], 'survey.md'))
      return data
    }, FILE)
    await textOf(page).dispatchEvent('drop', { dataTransfer })
    await expect(textOf(page)).toContainText('Harbour survey')
    await caretAfter(page, 'survey')
    await page.keyboard.type(' 2')
    expect(await markdownOf(page)).toBe(FILE.replace('survey', 'survey 2'))
  })

  const other = await context.newPage()
  const tabs = [page, other]
  await test.step('a second tab shows the same blocks, and both type in one paragraph', async () => {
    await other.goto(page.url())
    await ready(other)
    expect(await idsOf(other)).toEqual(await idsOf(page))
    await Promise.all([caretBefore(page, 'tide'), caretBefore(other, 'wrong')])
    await Promise.all([page.keyboard.type('printed '), other.keyboard.type('badly ')])
    await inEach(tabs, async (tab) => {
      await expect(textOf(tab)).toContainText('The printed tide tables were badly wrong.')
      await expect(tab.locator('.stet-caret')).toHaveAttribute('data-name', 'Writer')
    })
  })

  let blockId
  await test.step('an agent reads, comments on the selected block, and resolves the comment', async () => {
    await select(page, 'tide tables')
    ;[, blockId] = /\[(b\w+)\]/.exec(await tool(page, 'get_selection'))
    expect(await tool(page, 'get_document_state')).toContain(`[${blockId}] The printed tide tables`)
    const [, commentId] = /\[(c\w+)\]/.exec(await tool(page, 'add_comment', { blockId, text: 'Which edition?' }))
    await inEach(tabs, (tab) => expect(tab.getByText('Which edition?', { exact: true })).toBeInViewport())
    await tool(page, 'resolve_comment', { commentId })
    await inEach(tabs, (tab) => expect(tab.getByText('Which edition?', { exact: true })).toBeHidden())
    await tool(page, 'add_comment', { blockId, text: 'Cite the notice.' })
  })

  const unchanged = await markdownOf(page)
  await test.step('a proposed block changes nothing until Accept, and undo makes it pending again', async () => {
    await tool(page, 'insert_block', { text: 'Unwanted.', afterBlockId: blockId })
    await button(other, 'Reject').click()
    await inEach(tabs, (tab) => expect(textOf(tab)).not.toContainText('Unwanted.'))
    await tool(page, 'insert_block', { text: 'By forty minutes.', afterBlockId: blockId, agentName: 'Checker' })
    await inEach(tabs, async (tab) => {
      await expect(textOf(tab)).toContainText('By forty minutes.')
      expect(await markdownOf(tab)).toBe(unchanged)
    })
    await button(page, 'Accept').click()
    await inEach(tabs, (tab) =>
      expect.poll(() => markdownOf(tab)).toBe(unchanged.replace('wrong.', 'wrong.\n\nBy forty minutes.')),
    )
    expect(await tool(other, 'get_document_state')).toMatch(/Checker.*\n.*By forty minutes|By forty minutes.*Checker/)
    await page.keyboard.press('Control+z')
    await inEach(tabs, async (tab) => {
      await expect.poll(() => markdownOf(tab)).toBe(unchanged)
      await expect(button(tab, 'Accept')).toBeVisible()
    })
  })

  const last = await context.newPage()
  await test.step('both tabs close, and a new one shows everything', async () => {
    await inEach(tabs, (tab) => call(tab, 'saved').then(() => tab.close()))
    await last.goto('./')
    await ready(last)
    expect(await markdownOf(last)).toBe(unchanged)
    await expect(last.getByText('Cite the notice.', { exact: true })).toBeVisible()
    await expect(button(last, 'Accept')).toBeVisible()
  })

  await test.step('Export PDF downloads pages of real text, without the review', async () => {
    const [download] = await Promise.all([last.waitForEvent('download'), button(last, 'Export PDF').click()])
    const pdf = await getDocument({ data: new Uint8Array(await readFile(await download.path())) }).promise
    const pages = Array.from(
      { length: pdf.numPages },
      async (_, n) => (await (await pdf.getPage(n + 1)).getTextContent()).items,
    )
    const text = (await Promise.all(pages))
      .flat()
      .map(({ str }) => str)
      .join('')
    expect(pdf.numPages).toBeGreaterThan(1)
    expect(text).toMatch(/The printed tide tables were badly wrong\..*Ελληνικά and кириллица.*Berth 89 was/)
    expect(text).not.toMatch(/forty|notice/)
  })
})
