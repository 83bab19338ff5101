import { button, downloaded, fillDisk, idOf, leaving, menu, showDocuments, status } from './app-support.ts'
import {
  call,
  caretAfter,
  expect,
  expectMarkdown,
  markdownOf,
  open,
  ready,
  secondTab,
  select,
  test,
} from './support.ts'

test('F15: the welcome text appears once when two tabs make the first visit together', async ({ page, context }) => {
  const tabs = [page, await context.newPage()]
  await Promise.all(tabs.map(async (tab) => (await tab.goto('./'), await ready(tab), call(tab, 'saved'))))
  for (const tab of tabs) {
    await tab.reload()
    const markdown = await markdownOf(tab)
    expect([markdown.match(/^# Welcome to Stet$/gm).length, markdown.match(/Try it/g).length]).toEqual([1, 1])
  }
})

test('a new id opens empty, / comes back to the document used last, and Back works', async ({ page }) => {
  await open(page, undefined, 'plan')
  expect(await markdownOf(page)).toBe('')
  await page.keyboard.type('The plan')
  await expect(page).toHaveTitle('The plan – Stet')
  await expect(status(page)).toHaveText('Saved')
  await page.goto('./')
  await expectMarkdown(page, 'The plan\n')
  expect(idOf(page)).toBe('plan')

  await leaving(page, () => menu(page, 'New document'))
  expect(await markdownOf(page)).toBe('')
  await leaving(page, () => page.goBack())
  await expectMarkdown(page, 'The plan\n')
})

test('an invalid id gets a message and a way back', async ({ page }) => {
  await page.goto('?doc=..%2Fsecret')
  await expect(page.getByRole('heading')).toHaveText(/not a valid document address/)
  await page.getByRole('link', { name: 'Go to your documents' }).click()
  await expect(page).toHaveTitle('Welcome to Stet – Stet')
})

test('the header counts words and shows who else is here, and nothing in it shifts', async ({ page }) => {
  await open(page, 'One two three four.\n')
  const places = () =>
    page
      .locator('header :is([data-command]:not([data-command="share"]), select, [role="status"])')
      .evaluateAll((all) => all.map((each) => each.offsetLeft))
  const before = await places()
  await expect(page.getByText('4 words')).toBeVisible()
  await select(page, 'two three')
  await expect(page.getByText('2 of 4 words')).toBeVisible()

  await menu(page, 'Settings…')
  await page.getByLabel('Your name').fill('Night editor')
  const other = await secondTab(page)
  await expect(other.getByRole('img', { name: 'Also here: Night editor' })).toBeVisible()
  expect(await places()).toEqual(before)
})

test('agent access is kept for each document, and the theme for all but print', async ({ page }) => {
  const access = page.getByLabel('Agent access', { exact: true })
  await open(page, 'Words\n', 'one')
  await access.selectOption('Read')
  await menu(page, 'Settings…')
  await page.getByLabel('Theme').selectOption('Dark')
  await open(page, undefined, 'two')
  await expect(access).toHaveValue('suggest')
  await expect(page.locator('stet-editor')).toHaveCSS('background-color', 'rgb(27, 26, 25)')
  await page.emulateMedia({ media: 'print' })
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'light')
  await page.emulateMedia({ media: 'screen' })
  await open(page, undefined, 'one')
  await expect(access).toHaveValue('read')
})

test('Export PDF downloads at once, within the policy and without another origin', async ({ page, baseURL }) => {
  const requests = []
  page.on('request', (request) => requests.push(request.url()))
  await page.addInitScript(() => {
    window.violations = []
    addEventListener('securitypolicyviolation', (event) => window.violations.push(event.violatedDirective))
  })
  await open(page, '# Report\n\nWords.\n')
  const { name, buffer } = await downloaded(page, () => button(page, 'Export PDF').click())
  expect([name, buffer.subarray(0, 5).toString()]).toEqual(['Report.pdf', '%PDF-'])
  expect(requests.filter((url) => !url.replace(/^blob:/, '').startsWith(baseURL))).toEqual([])
  expect(await page.evaluate(() => window.violations)).toEqual([])

  await page.evaluate(() => document.body.append(Object.assign(document.createElement('script'), { text: 'ran = 1' })))
  await expect
    .poll(() => page.evaluate(() => [window.ran, ...window.violations]))
    .toEqual([undefined, 'script-src-elem'])
})

test('F12: a full disk shows the cause, offers a download, guards leaving, and saving resumes', async ({ page }) => {
  await open(page, 'Please\n')
  await call(page, 'saved')
  const makeRoom = await fillDisk(page)
  await caretAfter(page, 'Please')
  await page.keyboard.type(' keep me')
  await expect(status(page)).toHaveText('Not saved')
  await expect(page.getByRole('alert')).toContainText('storage is full')
  const { buffer } = await downloaded(page, () => button(page, 'Download Markdown').click())
  expect(buffer.toString()).toBe('Please keep me\n')

  await menu(page, 'New document')
  await button(page.getByRole('dialog', { name: 'Leave without saving?' }), 'Cancel').click()
  await makeRoom()
  await expect(status(page)).toHaveText('Saved')
  await expect(page.getByRole('alert')).toHaveCount(0)
  await page.reload()
  await expectMarkdown(page, 'Please keep me\n')
})

test('with storage denied the writer can type, is told, and can download a .stet file', async ({ page }) => {
  await page.addInitScript(() => {
    const deny = () => {
      throw new DOMException('Denied', 'SecurityError')
    }
    IDBFactory.prototype.open = deny
    Object.defineProperty(window, 'localStorage', { get: deny })
  })
  await open(page)
  await page.keyboard.type('In memory')
  await expect(status(page)).toHaveText('Not saved')
  expect((await downloaded(page, () => button(page, 'Download a copy').click())).name).toBe('In memory.stet')
  await expect(await showDocuments(page)).toContainText('The list cannot be read')
})

test('F14: persistence is requested, a refusal shows, and a backup is at hand', async ({ page }) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => ((window.asked = true), false)))
  await open(page)
  await page.keyboard.type('A week of edits')
  await button(page, 'This browser may clear your documents').click()
  expect(await page.evaluate(() => window.asked)).toBe(true)
  const { name } = await downloaded(page, () => button(page, 'Back up everything').click())
  expect(name).toMatch(/^Stet backup \d{4}-\d\d-\d\d\.zip$/)
  await expect(page.getByText('Backed up 1 document.')).toBeVisible()
})
