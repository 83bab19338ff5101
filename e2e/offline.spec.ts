import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import path from 'node:path'
import { button, downloaded, listed, showDocuments } from './app-support.ts'
import { caretAfter, expect, expectMarkdown, ready, test } from './support.ts'

const APP = path.join(process.env.STET_DIST ?? 'dist', 'app')
const BASE = '/some/folder/'
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm', '.svg': 'image/svg+xml' }

/** A plain file server with the app under a path. `release` renames every script, as a new version would. */
async function serve() {
  const scripts = new Set(readdirSync(path.join(APP, 'assets')).filter((name) => name.endsWith('.js')))
  let prefix = ''
  const server = createServer((request, response) => {
    const name = new URL(request.url, 'http://localhost').pathname.slice(BASE.length) || 'index.html'
    if (name.startsWith('api/')) return response.end('live')
    try {
      if (prefix && scripts.has(path.basename(name))) throw new Error('Gone with the old version.')
      let body = readFileSync(path.join(APP, name.replace(prefix, '')))
      if (prefix && /^(index\.html|sw\.js|assets\/.*\.js)$/.test(name)) {
        body = String(body).replace(/[\w.-]{1,80}\.js\b/g, (script) => (scripts.has(script) ? prefix + script : script))
        body = body.replace(/("url":"\.\/","size":\d+,"hash":")/, `$1${prefix}`)
      }
      response
        .writeHead(200, { 'content-type': TYPES[path.extname(name)] ?? '', 'cache-control': 'no-store' })
        .end(body)
    } catch {
      response.writeHead(404).end()
    }
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  return {
    url: `http://127.0.0.1:${server.address().port}${BASE}`,
    release: () => (prefix = 'next-'),
    stop: () => (server.close(), server.closeAllConnections()),
  }
}

const cachedUrls = (page) =>
  page.evaluate(async () => {
    const [name] = await caches.keys()
    return name ? (await (await caches.open(name)).keys()).map(({ url }) => url) : []
  })

test.use({ serviceWorkers: 'allow' })

let server
test.beforeEach(async () => (server = await serve()))
test.afterEach(() => server.stop())

test('under any path it is installable, and then writes and exports a PDF with no server', async ({ page }) => {
  const files = JSON.parse(/\[.*\]/.exec(readFileSync(path.join(APP, 'sw.js'), 'utf8'))[0])
  await page.goto(`${server.url}?doc=trip`)
  await expect
    .poll(async () => (await cachedUrls(page)).length, { timeout: 100_000, intervals: [250] })
    .toBe(files.length)
  const { errors, data } = await (await page.context().newCDPSession(page)).send('Page.getAppManifest')
  expect([errors, JSON.parse(data).display]).toEqual([[], 'standalone'])
  const askServer = () =>
    page.evaluate(() =>
      fetch('api/state').then(
        (response) => response.text(),
        () => 'failed',
      ),
    )
  expect(await askServer()).toBe('live')

  server.stop()
  expect(await askServer()).toBe('failed')
  await page.goto(server.url)
  await ready(page)
  await page.keyboard.type('On a train')
  const { buffer } = await downloaded(page, () => button(page, 'Export PDF').click())
  expect(buffer.subarray(0, 5).toString()).toBe('%PDF-')
  await page.reload()
  await expectMarkdown(page, 'On a train\n')
})

test('an open tab keeps working through an update, and takes it without losing an edit', async ({ page }) => {
  await page.goto(`${server.url}?doc=draft`)
  await page.waitForFunction(() => navigator.serviceWorker.controller)
  server.release()
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()))
  await expect(page.getByText('A new version of Stet is ready.')).toBeVisible()

  await page.keyboard.type('Before')
  await expect(listed(await showDocuments(page))).toHaveText(['Before'])
  await page.keyboard.press('Escape')
  await caretAfter(page, 'Before')
  await page.keyboard.type(' the update')
  await Promise.all([page.waitForEvent('load'), button(page, 'Reload').click()])
  await expect(page.locator('script[src]:not([async])')).toHaveAttribute('src', /next-/)
  await expectMarkdown(page, 'Before the update\n')
})
