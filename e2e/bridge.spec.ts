import { existsSync } from 'node:fs'
import { loadAll, test, visit } from './local.ts'
import { call, caretAfter, expect, ready } from './support.ts'

const PLAN = '# Plan\n\nWe ship on Friday.\n'

const idOf = ({ text }, words) => new RegExp(`\\[(b\\w+)\\] [^\\n]*${words}`).exec(text)[1]
const button = (page, name) => page.getByRole('button', { name, exact: true })

async function connect(stet, page, text = PLAN) {
  stet.write('plan.md', text)
  const agent = await stet.mcp('test-agent', 'plan.md')
  await visit(page, agent.address)
  return { ...agent, blockId: idOf(await agent.call('get_document_state'), 'Friday') }
}

test('an agent opens a file and proposes, and only Accept changes the file', async ({ stet, page }) => {
  stet.write('docs/plan.md', PLAN)
  const agent = await stet.mcp('test-agent')
  await visit(page, agent.address)
  const blockId = idOf(await agent.call('open_document', { path: 'docs/plan.md' }), 'Friday')
  const edits = [{ op: 'replace', blockId, quote: 'Friday', text: 'Monday' }]
  const [, suggestionId] = /\[(s\w+)\]/.exec((await agent.call('propose_edits', { edits })).text)
  await expect(page.locator('stet-margin').getByText('test-agent').first()).toBeVisible()
  await call(page, 'saved')
  expect(stet.read('docs/plan.md')).toBe(PLAN)

  const review = agent.call('wait_for_review', { suggestionId, waitMs: 20_000 })
  await page.reload()
  await button(page, 'Accept').click()
  expect((await review).text).toContain('accepted')
  await call(page, 'saved')
  expect(stet.read('docs/plan.md')).toBe(PLAN.replace('Friday', 'Monday'))
})

test('comments and suggestions are there the next time, through a change on disk', async ({ stet, page, context }) => {
  const first = await connect(stet, page)
  await first.call('add_comment', { blockId: first.blockId, quote: 'Friday', text: 'Which one?' })
  await first.call('insert_block', { text: 'Next steps' })
  await call(page, 'saved')
  await page.close()
  await first.client.close()
  expect(stet.read('plan.md')).toBe(PLAN)

  stet.write('plan.md', '# Plan\n\nFirst a word.\n\nWe hope to ship on Friday.\n')
  const second = await stet.mcp('test-agent', 'plan.md')
  await visit(await context.newPage(), second.address)
  const state = await second.call('get_document_state')
  expect(idOf(state, 'hope to ship')).toBe(first.blockId)
  expect(state.text).toMatch(/"Friday"[^]*Which one\?[^]*Next steps/)
})

test('comments reach a browser that has never had the file', async ({ stet, page }) => {
  const text = 'Plan\n====\n\n\nWe ship on Friday.\n'
  const first = await connect(stet, page, text)
  await first.call('add_comment', { blockId: first.blockId, quote: 'Friday', text: 'Which one?' })
  await call(page, 'saved')
  await loadAll(page)
  await first.client.close()

  // Another port is another origin, with storage of its own.
  stet.port = 0
  await visit(page, (await stet.serve('plan.md')).address)
  await expect(page.locator('stet-margin').getByText('Which one?')).toBeVisible()
  await expect(page.getByText('Changed on disk')).toHaveCount(0)
  await caretAfter(page, 'We')
  await page.keyboard.type(' all')
  await call(page, 'saved')
  expect(stet.read('plan.md')).toBe(text.replace('We', 'We all'))
})

test('a new path opens empty, and the file appears with the first Accept', async ({ stet, page }) => {
  const agent = await connect(stet, page)
  expect((await agent.call('open_document', { path: 'new/draft.md' })).text).toContain('does not exist yet')
  await agent.call('insert_block', { text: '# Draft' })
  await call(page, 'saved')
  expect(existsSync(stet.path('new'))).toBe(false)
  await button(page, 'Accept').click()
  await call(page, 'saved')
  expect(stet.read('new/draft.md')).toBe('# Draft\n')
})

test('a document in the browser is closed to each client until the writer allows it', async ({ stet, page }) => {
  const [agent, other] = [await stet.mcp('test-agent'), await stet.mcp('other-agent')]
  await call(await visit(page, agent.address), 'setMarkdown', '# Diary\n')
  const refused = other.call('get_document_state')
  await button(page, 'Not now').click()
  expect(await refused).toEqual({ isError: true, text: expect.not.stringContaining('Diary') })

  const asking = agent.call('get_document_state')
  await button(page, 'Allow').click()
  await asking
  await call(page, 'saved')
  await page.reload()
  expect((await agent.call('get_document_state')).text).toContain('Diary')
})

test('a tool above the access level stays listed, and refuses by naming the level', async ({ stet, page }) => {
  const agent = await connect(stet, page)
  const { tools } = await agent.client.listTools()
  await page.getByLabel('Agent access').selectOption('Read')
  const result = await agent.call('insert_block', { text: 'More' })
  expect(result).toEqual({ isError: true, text: expect.stringMatching(/is Read.*needs Suggest/) })
  expect((await agent.client.listTools()).tools).toEqual(tools)
})

test('calls stay on their document, or say that it has changed', async ({ stet, page, context }) => {
  const agent = await connect(stet, page)
  stet.write('other.md', 'Other words.\n')
  const second = await visit(await context.newPage(), agent.address.replace('plan.md', 'other.md'))
  await expect.poll(async () => (await agent.call('get_document_state')).text).toMatch(/now in .*other\.md[^]*Friday/)

  await page.close()
  await expect.poll(async () => (await agent.call('list_documents')).text).not.toContain('plan.md" (open)')
  const lost = await agent.call('insert_block', { text: 'For the plan' })
  expect(lost).toEqual({ isError: true, text: expect.stringContaining('The document has changed') })
  const { text } = await agent.call('get_document_state')
  expect(text).toMatch(/The document has changed[^]*Other words/)
  expect(text).not.toContain('For the plan')
  await expect(button(second, 'Accept')).toHaveCount(0)
})

test('agents and stet share one port, and carry on when its holder ends', async ({ stet, page }) => {
  stet.write('plan.md', PLAN)
  const server = await stet.serve('plan.md')
  const agents = await Promise.all([stet.mcp('one'), stet.mcp('two')])
  await loadAll(await visit(page, server.address))
  const blockId = idOf(await agents[0].call('get_document_state'), 'Friday')
  await server.stop()
  for (const [index, agent] of agents.entries()) {
    await expect
      .poll(async () => (await agent.call('add_comment', { blockId, text: `Note ${index}` })).isError)
      .toBe(false)
  }
  await expect(page.locator('stet-margin').getByText('Note 1', { exact: true })).toBeVisible()
  await agents[0].client.close()
  await expect.poll(async () => (await agents[1].call('get_document_state')).text).toMatch(/one \(agent\)/)
  await call(await ready(page), 'setMarkdown', 'Still saved.\n')
  await call(page, 'saved')
  expect(stet.read('plan.md')).toBe('Still saved.\n')
})
