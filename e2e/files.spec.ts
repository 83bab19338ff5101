import { chmodSync, lstatSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { PNG } from '../tests/support/cli.mjs'
import { loadAll, test, visit } from './local.ts'
import { call, caretAfter, expect, expectMarkdown, ready, textOf } from './support.ts'

const PLAN = '# Plan\n\nWe ship on Friday.\n\nThe budget is 10.\n\nLast words.\n'

async function edit(stet, page, text = PLAN) {
  stet.write('plan.md', text)
  const server = await stet.serve('plan.md')
  await visit(page, server.address)
  return server
}

async function typeAfter(page, words, typed) {
  await caretAfter(page, words)
  await page.keyboard.type(typed)
}

const button = (page, name) => page.getByRole('button', { name, exact: true })

test('a save touches only the edited line, and keeps the mode and the symlink', async ({ stet, page }) => {
  const text = '\uFEFFPlan\r\n====\r\n\r\n*  one\r\n*  two\r\n\r\n\r\nWe ship\r\non __Friday__.'
  stet.write('real/plan.md', text)
  chmodSync(stet.path('real/plan.md'), 0o640)
  symlinkSync('real/plan.md', stet.path('plan.md'))
  const before = statSync(stet.path('plan.md'))
  await visit(page, (await stet.serve('plan.md')).address)
  await page.reload()
  await call(await ready(page), 'saved')
  expect(statSync(stet.path('plan.md'))).toMatchObject({ ino: before.ino, mtimeMs: before.mtimeMs })
  expect(page.url()).not.toContain('key')

  await typeAfter(page, 'two', ' more')
  await expect(page.getByRole('status')).toHaveText('Saved')
  expect(stet.read('real/plan.md')).toBe(text.replace('two', 'two more'))
  expect(lstatSync(stet.path('plan.md')).isSymbolicLink()).toBe(true)
  expect(statSync(stet.path('plan.md')).mode).toBe(before.mode)
  expect(readdirSync(stet.path('real'))).toEqual(['plan.md'])
})

test('a change on disk stays marked until Keep or Revert, and Revert spares later typing', async ({ stet, page }) => {
  await edit(stet, page)
  stet.write('plan.md', PLAN.replace('Friday', 'Monday') + '\nAdded.\n')
  await expect(page.getByText('Changed on disk')).toHaveCount(2)
  await page.reload()
  await typeAfter(await ready(page), 'We', ' all')
  await button(page, 'Revert').first().click()
  await button(page, 'Keep').click()
  await expect(page.getByText('Changed on disk')).toHaveCount(0)
  await call(page, 'saved')
  expect(stet.read('plan.md')).toBe(PLAN.replace('We', 'We all') + '\nAdded.\n')
})

test('typing and a change on disk both survive a time when Stet is not running', async ({ stet, page }) => {
  const server = await edit(stet, page)
  await loadAll(page)
  await server.stop()
  await typeAfter(page, 'We', ' all')
  await typeAfter(page, 'is 1', '2')
  await expect(page.getByRole('status')).toHaveText('Not saved')
  await expect(page.getByRole('alert')).toContainText('Stet is not running')
  await page.close()

  stet.write('plan.md', PLAN.replace('Friday', 'Monday').replace('10', '15'))
  const next = await visit(await page.context().newPage(), (await stet.serve('plan.md')).address)
  await call(next, 'saved')
  expect(stet.read('plan.md')).toBe(
    '# Plan\n\nWe all ship on Monday.\n\nThe budget is 120.\n\nThe budget is 15.\n\nLast words.\n',
  )
})

test('an open tab saves again as soon as Stet is back', async ({ stet, page }) => {
  const server = await edit(stet, page)
  await loadAll(page)
  await server.stop()
  await typeAfter(page, 'Friday.', ' Or ')
  await expect(page.getByRole('status')).toHaveText('Not saved')
  stet.write('plan.md', PLAN.replace('We ship', 'They ship'))
  await stet.serve('plan.md')
  await expect(page.getByRole('status')).toHaveText('Saved')
  await page.keyboard.type('not.')
  await call(page, 'saved')
  expect(stet.read('plan.md')).toBe(PLAN.replace('We ship on Friday.', 'They ship on Friday. Or not.'))
})

test('two tabs take in a file, and each change on disk, once', async ({ stet, page, context }) => {
  stet.write('plan.md', PLAN)
  const { address } = await stet.serve('plan.md')
  const tabs = await Promise.all([page, await context.newPage()].map((tab) => visit(tab, address)))
  stet.write('plan.md', `${PLAN}\nAdded.\n`)
  for (const tab of tabs) await expectMarkdown(tab, `${PLAN}\nAdded.\n`)
  await typeAfter(tabs[0], 'Friday', '!')
  await typeAfter(tabs[1], 'Added', '?')
  for (const tab of tabs) await call(tab, 'saved')
  const both = `${PLAN.replace('Friday', 'Friday!')}\nAdded?.\n`
  for (const tab of tabs) await expectMarkdown(tab, both)
  expect(stet.read('plan.md')).toBe(both)
})

test('a file that is deleted stays open, and can be saved again', async ({ stet, page }) => {
  await edit(stet, page)
  rmSync(stet.path('plan.md'))
  await button(page, 'Deleted or moved: save it again').click()
  await call(page, 'saved')
  expect(stet.read('plan.md')).toBe(PLAN)
})

test('images beside the file show, and pasted ones are saved beside it', async ({ stet, page }) => {
  stet.write('art/a dot.png', PNG)
  await edit(stet, page, 'Look ![dot](art/a%20dot.png)\n\nHere\n\nThere\n')
  await expect(textOf(page).getByAltText('dot')).toHaveJSProperty('naturalWidth', 1)

  const paste = (asHtml) =>
    textOf(page).evaluate(
      (text, [base64, asHtml]) => {
        const clipboardData = new DataTransfer()
        const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))
        if (asHtml) clipboardData.setData('text/html', `<p>a <img src="data:image/png;base64,${base64}"></p>`)
        else clipboardData.items.add(new File([bytes], 'shot.png', { type: 'image/png' }))
        text.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }))
      },
      [PNG.toString('base64'), asHtml],
    )
  for (const words of ['Here', 'There']) {
    await caretAfter(page, words)
    await paste(words === 'There')
    await call(page, 'saved')
  }
  const links = [...stet.read('plan.md').matchAll(/\]\((plan-\w+\.png)/g)]
  expect(links.map(([, name]) => readFileSync(stet.path(name)))).toEqual([PNG, PNG])
})

test('a folder lists its Markdown files to pick from', async ({ stet, page }) => {
  stet.write('docs/plan #1.md', PLAN)
  stet.write('README.MD', 'Hello\n')
  stet.write('notes.txt', 'No')
  await page.goto((await stet.serve('.')).address)
  await expect(page.getByRole('listitem')).toHaveText(['README.MD', 'docs/plan #1.md'])
  await page.getByRole('link', { name: 'plan #1.md' }).click()
  await expectMarkdown(page, PLAN)
  await page.getByRole('link', { name: 'docs/plan #1.md' }).click()
  await expect(page.getByRole('listitem')).toHaveCount(2)
})

test('without the key the app works, and the file stays closed', async ({ stet, page }) => {
  stet.write('plan.md', PLAN)
  const { address } = await stet.serve('plan.md')
  const requests = []
  page.on('request', (request) => requests.push(request.url()))
  await visit(page, new URL(address).origin)
  await call(page, 'setMarkdown', 'Mine\n')
  expect(requests.filter((url) => url.includes('/api/'))).toEqual([])
  await page.goto(address.split('#')[0])
  await expect(page.getByRole('alert')).toContainText('does not have Stet’s key')
  await expect(page.getByText('Friday')).toHaveCount(0)
})
