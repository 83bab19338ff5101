import { once } from 'node:events'
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { serveApp } from '../src/server/static.ts'
import { expectWorkingEditor, HOST_PAGE } from './host-page.ts'
import { expect, test } from './support.ts'

const folder = mkdtempSync(path.join(tmpdir(), 'stet-host-'))
const server = createServer(serveApp(folder))

test.describe.configure({ mode: 'default' })

test.beforeAll(async () => {
  for (const part of ['element', 'app/pdf-assets']) {
    cpSync(path.join(process.env.STET_DIST ?? 'dist', part), path.join(folder, 'vendor', part), { recursive: true })
  }
  writeFileSync(path.join(folder, 'index.html'), HOST_PAGE)
  await once(server.listen(0, '127.0.0.1'), 'listening')
})

test.afterAll(() => {
  server.close()
  rmSync(folder, { recursive: true })
})

test.beforeEach(({ page }) => page.goto(`http://127.0.0.1:${server.address().port}/`))

const load = (page) => page.evaluate(() => import('/vendor/element/index.js').then(() => undefined))

test('two editors work in a plain page, PDF export included, and leave its styles alone', async ({ page }) => {
  const hostStyles = () =>
    page.evaluate(() =>
      [...document.querySelectorAll('html, body, #host, #host *')].map((element) => {
        const style = getComputedStyle(element)
        const names = [...style].filter((name) => !/(size|height|width|origin)$/.test(name) || name === 'font-size')
        return names.map((name) => `${name}: ${style.getPropertyValue(name)}`)
      }),
    )
  const before = await hostStyles()
  await load(page)
  await expectWorkingEditor(page)
  expect(await hostStyles()).toEqual(before)
  await expect(page.locator('#one').getByText('typed')).toHaveCSS('color', 'rgb(0, 0, 128)')
  await expect(page).toHaveTitle('Host')
})

test('a removed editor leaves nothing behind, and its text is there when it returns', async ({ page }) => {
  await load(page)
  await page.evaluate(async () => {
    const editor = document.body.appendChild(Object.assign(document.createElement('stet-editor'), { doc: 'brief' }))
    await editor.setMarkdown('Kept $x^2$\n\n```js\nlet a\n```\n')
    await editor.selectText('Kept')
    await editor.saved()
    globalThis.parts = [editor, editor.session, editor.session.ydoc].map((part) => new WeakRef(part))
    editor.remove()
    // The browser itself holds on to whatever had the selection last.
    await document.querySelector('#one').setMarkdown('Elsewhere')
    await document.querySelector('#one').selectText('Elsewhere')
  })
  const living = () =>
    page.requestGC().then(() => page.evaluate(() => globalThis.parts.map((part) => Boolean(part.deref()))))
  await expect.poll(living).toEqual([false, false, false])
  const again = await page.evaluate(() =>
    document.body.appendChild(Object.assign(document.createElement('stet-editor'), { doc: 'brief' })).getMarkdown(),
  )
  expect(again).toContain('Kept')
})
