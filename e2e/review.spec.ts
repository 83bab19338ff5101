import AxeBuilder from '@axe-core/playwright'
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

const DRAFT = '# Plan\n\nWe ship on Friday.\n\nThe budget is 10.\n'

async function tool(page, name, input = {}) {
  const result = await page.webmcp.callTool(name, input)
  expect(result.isError, result.content[0].text).toBeFalsy()
  return result.content[0].text
}

async function blockOf(page, words) {
  return /\[(b\w+)\]/.exec(await tool(page, 'search_document', { query: words }))[1]
}

const replace = async (page, quote, text) => ({ op: 'replace', blockId: await blockOf(page, quote), quote, text })
const button = (page, name) => page.getByRole('button', { name, exact: true })

const distance = async (a, b) => Math.abs((await a.boundingBox()).y - (await b.boundingBox()).y)

async function proposeTwo(page) {
  const edits = [await replace(page, 'Friday', 'Monday'), await replace(page, 'budget', 'cost')]
  return /\[(s\w+)\]/.exec(await tool(page, 'propose_edits', { edits, rationale: 'Two fixes' }))[1]
}

test('a proposed block shows in both tabs, is the agent’s once accepted, and is pending after Ctrl+Z', async ({
  page,
}) => {
  await open(page, DRAFT)
  const other = await secondTab(page)
  await tool(page, 'insert_block', { text: '## Next steps' })
  for (const tab of [page, other]) await expect(textOf(tab).getByRole('insertion')).toContainText('Next steps')
  expect(await markdownOf(page)).toBe(DRAFT)

  await button(page, 'Accept').click()
  await expectMarkdown(other, `${DRAFT}\n## Next steps\n`)
  await expect(other.locator('.stet-by-agent')).toHaveText('Next steps')
  await page.keyboard.press('ControlOrMeta+z')
  await expectMarkdown(other, DRAFT)
  await expect(button(other, 'Accept')).toBeVisible()

  await call(page, 'saved')
  await other.close()
  await open(page)
  await button(page, 'Reject').click()
  await expect(textOf(page).getByRole('insertion')).toHaveCount(0)
  expect(await markdownOf(page)).toBe(DRAFT)
})

test('the agent learns what was refused and why, from a note that was never sent', async ({ page }) => {
  await open(page, DRAFT)
  const suggestionId = await proposeTwo(page)
  await page.getByRole('textbox', { name: 'Note to agent' }).fill('Friday is fixed.')
  await button(page, 'Reject').first().click()
  await button(page, 'Accept all').click()
  await expectMarkdown(page, DRAFT.replace('budget', 'cost'))
  expect(await tool(page, 'wait_for_review', { suggestionId })).toMatch(/rejected[^]*accepted[^]*Friday is fixed\./)
})

test('changes across a long document are cleared from the keyboard', async ({ page }) => {
  await open(page, paragraphs(600))
  const numbers = [3, 4, 250, 251, 599]
  const edits = []
  for (const n of numbers) edits.push(await replace(page, `Paragraph ${n}.`, `Section ${n}.`))
  await tool(page, 'propose_edits', { edits })
  await caretAfter(page, 'Paragraph 0.')
  await page.keyboard.press('F8')
  for (const [at, key] of [...'araaa'].entries()) {
    const card = page.locator('stet-change-card:focus')
    await expect(card).toContainText(`Section ${numbers[at]}.`)
    await expect(card).toBeInViewport({ ratio: 1 })
    await page.keyboard.press(key)
  }
  await expect(page.getByText('Nothing to review')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+z')
  await expect(page.locator('stet-change-card:focus')).toContainText('Section 599.')
  expect((await markdownOf(page)).match(/Section \d+/g)).toEqual(['Section 3', 'Section 250', 'Section 251'])
})

test('in a crowd, a clicked change gets its card beside it, and undo stays there', async ({ page }) => {
  await open(page, paragraphs(100))
  const edits = []
  for (let n = 0; n < 12; n++) edits.push(await replace(page, `Paragraph ${n}.`, `Section ${n}.`))
  await tool(page, 'propose_edits', { edits })
  const [words, card] = [page.locator('.stet-inserted').last(), page.locator('stet-change-card').last()]
  await words.click()
  await expect.poll(() => distance(card, words)).toBeLessThan(16)

  await caretAfter(page, 'Paragraph 99.')
  await expect(button(page, 'Accept')).toHaveCount(12)
  await button(page, 'Accept').first().click()
  await page.keyboard.press('ControlOrMeta+z')
  await expect(button(page, 'Accept')).toHaveCount(12)
  await expect(page.locator('.stet-inserted').first()).toBeInViewport()
})

test('a comment stands level with its words and follows cut and paste (F10)', async ({ page }) => {
  await open(page, DRAFT)
  await select(page, 'Friday')
  await page.keyboard.press('ControlOrMeta+Alt+m')
  await expect(page.getByRole('textbox', { name: 'Comment', exact: true })).toBeFocused()
  await page.keyboard.type('Sure?\n')
  const [card, words] = [page.getByRole('group', { name: /^Comment by/ }), page.locator('.stet-commented')]
  await select(page, 'We ship on Friday.')
  await page.keyboard.press('ControlOrMeta+x')
  await expect(card).toContainText('has been deleted')
  await caretAfter(page, 'is 10.')
  await page.keyboard.press('ControlOrMeta+v')
  await expect(words).toHaveText('Friday')
  await expect.poll(() => distance(card, words)).toBeLessThan(16)
})

test('in Suggesting mode typing changes nothing until it is accepted', async ({ page }) => {
  await open(page, DRAFT)
  await caretAfter(page, 'Friday')
  await page.keyboard.press('ControlOrMeta+Alt+Shift+s')
  for (let count = 0; count < 3; count++) await page.keyboard.press('Backspace')
  await page.keyboard.type('endz')
  await page.keyboard.press('Backspace')
  await page.keyboard.type('s')
  await expect(textOf(page).getByRole('deletion')).toHaveText('day')
  await expect(textOf(page).getByRole('insertion')).toHaveText('ends')
  expect(await markdownOf(page)).toBe(DRAFT)
  await button(page, 'Accept').click()
  await expectMarkdown(page, DRAFT.replace('Friday', 'Friends'))
})

test('the review has no accessibility faults in light or dark', async ({ page }) => {
  await open(page, DRAFT)
  await proposeTwo(page)
  await tool(page, 'insert_block', { text: '- [A link](https://example.com)' })
  await tool(page, 'add_comment', { blockId: await blockOf(page, 'ship'), quote: 'ship', text: 'Or sail?' })
  await caretAfter(page, 'bud')
  await page.keyboard.type('d')
  await expect(page.getByRole('group', { name: /^Outdated change/ })).toContainText('buddget')
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme })
    expect((await new AxeBuilder({ page }).include('stet-editor').analyze()).violations).toEqual([])
  }
})

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true })

  test('changes are decided one at a time by touch, and a rejection can be taken back', async ({ page }) => {
    await open(page, DRAFT)
    await proposeTwo(page)
    await button(page, 'Next item').tap()
    await expect(button(page, 'Accept')).toBeInViewport({ ratio: 1 })
    await button(page, 'Accept').tap()
    await button(page, 'Reject').tap()
    await page.locator('stet-notices').getByRole('button', { name: 'Undo' }).tap()
    await expect(page.getByRole('button', { name: '1 change' })).toBeVisible()
    expect(await markdownOf(page)).toBe(DRAFT.replace('Friday', 'Monday'))
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
  })
})
