import {
  call,
  caretAfter,
  expect,
  expectMarkdown,
  markdownOf,
  open,
  paragraphs,
  secondTab,
  select,
  test,
  textOf,
} from './support.ts'

/** Calls a tool as a WebMCP client does. */
const invoke = (page, name, input = {}) => page.webmcp.callTool(name, input)

async function ask(page, name, input) {
  const { content, isError } = await invoke(page, name, input)
  expect(isError, content[0].text).toBeFalsy()
  return content[0].text
}

const idIn = (text) => /\[(\w+)\]/.exec(text)[1]
const revisionIn = (text) => /^revision: (\S+)$/m.exec(text)[1]
const blockWith = async (page, query) => /^\[(b\w+)\]/m.exec(await ask(page, 'search_document', { query }))[1]
const toolNames = async (page) => (await page.webmcp.tools()).map(({ name }) => name)
const button = (page, name) => page.getByRole('button', { name, exact: true })
const waiting = async (page, tool) => {
  await button(page, 'Agent panel').click()
  await expect(page.locator('stet-agent-activity summary', { hasText: tool })).toContainText('waiting')
}

test('an agent comments and proposes, the writer decides, and the agent learns why', async ({ page }) => {
  await open(page, '# Plan\n\nWe ship on **Friday**.\n\nCosts are low.\n')
  const other = await secondTab(page)
  await select(page, 'Friday')
  const selection = await ask(page, 'get_selection')
  expect(selection).toContain('Selected: "Friday"')
  await ask(page, 'add_comment', { blockId: idIn(selection), quote: 'ship', text: 'By sea?', agentName: 'Bo' })
  await expect(other.getByText('By sea?')).toBeVisible()

  const edits = [
    { op: 'replace', blockId: idIn(selection), quote: 'Friday', text: 'Monday', reason: 'Holiday' },
    { op: 'delete', blockId: await blockWith(other, 'costs') },
  ]
  const suggestionId = idIn(await ask(page, 'propose_edits', { edits, agentName: 'Bo' }))
  expect(await markdownOf(other)).toContain('**Friday**')
  const verdict = ask(page, 'wait_for_review', { suggestionId, waitMs: 20_000 })
  await other.getByRole('textbox', { name: 'Note to agent' }).fill('The costs stay.')
  await button(other, 'Accept').first().click()
  await expect(button(other, 'Reject')).toHaveCount(1)
  await button(other, 'Reject').click()
  await verdict
  await expectMarkdown(page, '# Plan\n\nWe ship on **Monday**.\n\nCosts are low.\n')
  expect(await ask(page, 'wait_for_review', { suggestionId })).toMatch(
    /1\. accepted[^]*2\. rejected[^]*The costs stay\./,
  )
})

test('a listening agent shows in another tab and hears what is typed there', async ({ page }) => {
  await open(page, 'Draft\n')
  const other = await secondTab(page)
  await button(other, 'Agent panel').click()
  await expect(other.getByText('No agent is listening')).toBeVisible()
  const since = revisionIn(await ask(page, 'get_document_state'))
  const news = ask(page, 'get_changes', { since, waitMs: 20_000 })
  await expect(other.getByText('An agent is listening')).toBeVisible()
  await caretAfter(other, 'Draft')
  await other.keyboard.insertText(' two')
  await news
  expect(await ask(page, 'get_changes', { since })).toMatch(/^\[b\w+\] Draft two$/m)
})

test('lowering access answers an open wait, withdraws the tools, and is kept', async ({ page }) => {
  await open(page, 'Draft\n')
  const suggestionId = idIn(await ask(page, 'insert_block', { text: 'More' }))
  const verdict = invoke(page, 'wait_for_review', { suggestionId, waitMs: 20_000 })
  await waiting(page, 'wait_for_review')
  const access = page.getByRole('combobox', { name: 'Agent access' })
  await access.selectOption('Read')
  expect((await verdict).content[0].text).toContain('Agent access is Read')
  await expect.poll(() => toolNames(page)).toHaveLength(8)
  await open(page)
  expect(await toolNames(page)).toHaveLength(8)
  await access.selectOption('Off')
  await expect.poll(() => toolNames(page)).toEqual([])
  await access.selectOption('Suggest')
  await expect.poll(() => toolNames(page)).toHaveLength(15)
})

test('reveal shows a far block, and typing goes on where it was', async ({ page }) => {
  await open(page, paragraphs(600))
  await caretAfter(page, 'Paragraph 2.')
  await ask(page, 'reveal', { blockId: await blockWith(page, 'Paragraph 500.') })
  await expect(page.locator('.stet-pointed')).toHaveText('Paragraph 500.')
  await expect(page.locator('.stet-pointed')).toBeInViewport()
  await expect(textOf(page)).toBeFocused()
  await page.keyboard.type('!')
  await expect.poll(() => markdownOf(page)).toContain('Paragraph 2.!')
})

test("only the writer's click downloads an export", async ({ page }) => {
  await open(page, '# Plan\n')
  const downloads = []
  page.on('download', (download) => downloads.push(download.suggestedFilename()))
  await ask(page, 'request_export', { format: 'md' })
  await ask(page, 'request_export', { format: 'md' })
  await expect(button(page, 'Download .md')).toHaveCount(1)
  expect(downloads).toEqual([])
  await button(page, 'Download .md').click()
  await expect.poll(() => downloads).toEqual(['Plan.md'])
  await expect(button(page, 'Download .md')).toHaveCount(0)
})

test('every tool answers in a tab that gets no frames', async ({ page }) => {
  await open(page, '# One\n\nText\n\n<!-- pagebreak -->\n\n# Two\n')
  await page.evaluate(() => {
    window.requestAnimationFrame = window.requestIdleCallback = () => 0
    Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: 'hidden' } })
  })
  const since = revisionIn(await ask(page, 'get_document_state'))
  const blockId = await blockWith(page, 'text')
  const commentId = idIn(await ask(page, 'add_comment', { blockId, text: 'Hm' }))
  const suggestionId = idIn(await ask(page, 'propose_edits', { edits: [{ op: 'delete', blockId }] }))
  const inputs = {
    get_selection: {},
    get_changes: { since, waitMs: 1 },
    reveal: { blockId },
    request_export: { format: 'pdf' },
    reply_comment: { commentId, text: 'Well' },
    resolve_comment: { commentId },
    insert_block: { text: 'More' },
    wait_for_review: { suggestionId, waitMs: 1 },
    withdraw_suggestion: { suggestionId },
  }
  for (const [name, input] of Object.entries(inputs)) await ask(page, name, input)
  await expect.poll(() => ask(page, 'check_document')).toMatch(/2 pages[^]*page 1: "One"[^]*page 2: "Two"/)
  const image = async () => (await invoke(page, 'snapshot_page', { page: 2 })).content[1]?.data ?? ''
  await expect.poll(async () => Buffer.from(await image(), 'base64').toString('latin1', 1, 4)).toBe('PNG')
  expect(await call(page, 'getMarkdown')).toBe('# One\n\nText\n\n<!-- pagebreak -->\n\n# Two\n')
})

test('without WebMCP the panel says how to connect, and the console is the agent', async ({ page }) => {
  await page.addInitScript(() => {
    delete Document.prototype.modelContext
    delete Navigator.prototype.modelContext
  })
  await open(page, 'Draft\n')
  await button(page, 'Agent panel').click()
  await expect(page.getByRole('tabpanel')).toContainText(/--enable-features=WebMCP[^]*stet mcp/)
  await page.getByRole('tab', { name: 'Console' }).click()
  await page.getByRole('combobox', { name: 'Tool' }).selectOption('insert_block')
  await page.getByRole('textbox', { name: 'Arguments' }).fill('{ "text": "By hand" }')
  await button(page, 'Run').click()
  await button(page, 'Accept').click()
  await expectMarkdown(page, 'Draft\n\nBy hand\n')
})

test('a second editor on the page offers tools only when allowed, and under its own names', async ({ page }) => {
  await open(page, 'First\n')
  const add = (id, access) =>
    page.evaluate(
      async ([id, access]) => {
        const editor = document.createElement('stet-editor')
        editor.setAttribute('doc', id)
        if (access) editor.setAttribute('agent-access', access)
        await document.body.appendChild(editor).ready
        await editor.setMarkdown(id)
      },
      [id, access],
    )
  await add('silent')
  await add('second', 'read')
  await expect.poll(() => toolNames(page)).toHaveLength(15 + 8)
  expect(await ask(page, 'get_document_state')).toContain('First')
  expect(await ask(page, 'get_document_state_2')).toContain('second')
  await ask(page, 'request_export_2', { format: 'html' })
  await expect(button(page.locator('[doc="second"]'), 'Download .html')).toBeVisible()
  await page.locator('[doc="second"]').evaluate((editor) => editor.remove())
  await expect.poll(() => toolNames(page)).toHaveLength(15)
})
