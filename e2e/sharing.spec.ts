import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { blockWith, tool } from '../soak/support.ts'
import { startRelay } from '../src/server/relay/index.ts'
import { PNG, Sandbox } from '../tests/support/cli.mjs'
import { loadAll, visit } from './local.ts'
import { call, caretAfter, expect, expectMarkdown, markdownOf, test as base, textOf } from './support.ts'

const appDir = `${process.env.STET_DIST ?? 'dist'}/app`

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  relay: async ({}, use) => {
    const data = mkdtempSync(join(tmpdir(), 'stet-relay-'))
    let running = await startRelay({ port: 0, data, appDir })
    const { url, port } = running
    const files = () =>
      readdirSync(data, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && entry.parentPath.startsWith(join(data, 'rooms')))
        .map(({ parentPath, name }) => readFileSync(join(parentPath, name)))
    const wipe = () => rmSync(data, { recursive: true, force: true })
    const start = async () => void (running = await startRelay({ port, data, appDir }))
    await use({ url, files, wipe, start, stop: () => running.close() })
    await running.close()
    wipe()
  },
  /** Opens an address in a browser with storage of its own. */
  device: async ({ browser }, use) => {
    const [contexts, errors] = [[], []]
    await use(async (address) => {
      const context = await browser.newContext()
      contexts.push(context.on('weberror', (error) => errors.push(error.error().stack)))
      return loadAll(await visit(await context.newPage(), address))
    })
    for (const context of contexts) await context.close()
    expect(errors).toEqual([])
  },
})

const button = (page, name) => page.getByRole('button', { name, exact: true })
const linkBox = (page) => page.getByRole('textbox', { name: 'Share link' })
const says = (page, state) => expect(page.locator('.stet-sync')).toHaveText(state)
const notices = (page) => page.locator('stet-notices')

async function write(page, address, markdown) {
  await call(await visit(page, address), 'setMarkdown', markdown)
}

/** The relay serves the app too, so all of that is loaded before a test may stop it. */
async function share(page) {
  await loadAll(page)
  await button(page, 'Share').click()
  const link = await linkBox(page).inputValue()
  await says(page, 'Synced')
  await page.keyboard.press('Escape')
  return link
}

async function stopSharing(page) {
  await button(page, 'Share').click()
  await button(page, 'Stop sharing').click()
}

async function typeAfter(page, words, text) {
  await caretAfter(page, words)
  await page.keyboard.type(text)
}

/** The addresses, headers and frames that leave a page. */
function watch(page) {
  const sent = { sockets: [], bytes: [] }
  page.on('request', (request) => sent.bytes.push(Buffer.from(request.url() + JSON.stringify(request.headers()))))
  page.on('websocket', (socket) => {
    sent.sockets.push(socket.url())
    socket.on('framesent', ({ payload }) => sent.bytes.push(Buffer.from(payload)))
  })
  return sent
}

test('a link gives live editing, presence, images and an agent’s suggestions', async ({ page, relay, device }) => {
  const sent = watch(page)
  const picture = `![Dot](data:image/png;base64,${PNG.toString('base64')})`
  await write(page, `${relay.url}/?doc=plan`, `Marmalade ships on Friday.\n\n${picture}\n`)
  await expect(button(page, 'Share')).toBeVisible()
  expect(sent.sockets).toEqual([])
  const link = await share(page)
  await expect(page.getByRole('status')).toHaveText('Saved')

  const guest = await device(link)
  await expect(guest.getByRole('img', { name: 'Dot' })).toHaveJSProperty('naturalWidth', 1)
  expect(guest.url()).not.toContain('#')
  await expect(page.getByRole('img', { name: /^Also here/ })).toBeVisible()
  await typeAfter(guest, 'Marmalade', ' jam')
  await expect(textOf(page)).toContainText('Marmalade jam')

  const blockId = await blockWith(guest, 'Friday')
  await tool(guest, 'add_comment', { blockId, text: 'Confidential remark' })
  await tool(guest, 'propose_edits', { edits: [{ op: 'replace', blockId, quote: 'Friday', text: 'Monday' }] })
  await expect(page.getByText('Confidential remark')).toBeVisible()
  await button(page, 'Accept').click()
  await expect.poll(() => markdownOf(guest)).toContain('Marmalade jam ships on Monday.')

  await says(page, 'Synced')
  const seen = Buffer.concat([...sent.bytes, ...relay.files()])
  for (const word of ['Marmalade', 'Confidential', 'Monday', 'IHDR', link.split('=')[1]]) {
    expect(seen.includes(word), word).toBe(false)
  }
})

test('offline edits merge, and refill a wiped relay', async ({ page, relay, device }) => {
  await write(page, `${relay.url}/?doc=plan`, 'north south\n')
  const link = await share(page)
  const guest = await device(link)
  await call(guest, 'saved')
  await guest.reload()
  await loadAll(guest)
  await says(guest, 'Synced')
  await typeAfter(guest, 'north', ' east')
  await expectMarkdown(page, 'north east south\n')
  await caretAfter(page, 'south')

  await relay.stop()
  relay.wipe()
  await page.keyboard.type(' west')
  await guest.keyboard.type('ern')
  await says(page, 'Offline')
  await expect(page.getByRole('status')).toHaveText('Saved')
  await relay.start()
  for (const each of [page, guest, await device(link)]) await expectMarkdown(each, 'north eastern south west\n')
})

test('Stop sharing ends the link, also on a relay that is then wiped', async ({ page, relay, device }) => {
  await write(page, `${relay.url}/?doc=plan`, 'Ours\n')
  const link = await share(page)
  const guest = await device(link)
  await expectMarkdown(guest, 'Ours\n')
  await stopSharing(page)
  await expect(notices(guest)).toContainText('Your copy stays in this browser')
  expect(relay.files()).toEqual([])
  await expect(linkBox(page)).toHaveCount(0)
  await page.keyboard.press('Escape')
  await typeAfter(page, 'Ours', ' alone')
  const stranger = await device(link)
  await expect(notices(stranger)).toContainText('Ask for a new link')
  expect(await markdownOf(stranger)).toBe('')

  await relay.stop()
  relay.wipe()
  await relay.start()
  const second = await share(page)
  expect(second).not.toBe(link)
  await expect(notices(await device(link))).toContainText('no longer works')
  await expectMarkdown(await device(second), 'Ours alone\n')
  await expectMarkdown(await visit(guest, link), 'Ours\n')
})

test('a stop reaches a relay that was down at the time', async ({ page, relay, device }) => {
  await write(page, `${relay.url}/?doc=plan`, 'Ours\n')
  const link = await share(page)
  await relay.stop()
  await stopSharing(page)
  await expect(page.getByRole('dialog')).toContainText('The old link works until')
  await page.goto('about:blank')
  await relay.start()
  await visit(page, `${relay.url}/?doc=another`)
  await expect.poll(relay.files).toEqual([])
  await expect(notices(await device(link))).toContainText('no longer works')
})

test('a link never touches a private document of the same id, and opens one copy', async ({ page, relay, device }) => {
  await write(page, `${relay.url}/?doc=diary`, 'Shared\n')
  const link = await share(page)
  const guest = await device(`${relay.url}/?doc=diary`)
  await call(guest, 'setMarkdown', 'Private\n')
  await call(guest, 'saved')
  const tab = await visit(await guest.context().newPage(), link.replace('/#', '/?doc=diary#'))
  const otherTab = await visit(await guest.context().newPage(), link)
  expect(otherTab.url()).toBe(tab.url())
  await typeAfter(tab, 'Shared', ' twice')
  for (const each of [page, otherTab]) await expectMarkdown(each, 'Shared twice\n')
  expect(await markdownOf(guest)).toBe('Private\n')
  expect((await visit(await page.context().newPage(), link)).url()).toBe(page.url())

  await button(tab, 'Share').click()
  await button(tab, 'Leave').click()
  await expect(otherTab.locator('.stet-sync')).toHaveCount(0)
  await expectMarkdown(await device(link), 'Shared twice\n')
})

test('an app from elsewhere asks for a relay once', async ({ page, relay, device }) => {
  await write(page, '?doc=first', 'First\n')
  await button(page, 'Share').click()
  const address = page.getByRole('textbox', { name: 'Relay address' })
  await relay.stop()
  await address.fill(relay.url)
  await address.press('Enter')
  await expect(page.getByRole('alert')).toContainText('No relay answers')
  await relay.start()
  await address.press('Enter')
  await expectMarkdown(await device(await linkBox(page).inputValue()), 'First\n')
  await write(page, '?doc=second', 'Second\n')
  await expectMarkdown(await device(await share(page)), 'Second\n')
})

test('a file under stet mcp is shared like any other document', async ({ page, relay, device }) => {
  const sandbox = new Sandbox()
  try {
    sandbox.write('plan.md', 'Ship on Friday.\n')
    const agent = await sandbox.mcp('Editor', 'plan.md')
    await visit(page, agent.address)
    await button(page, 'Share').click()
    await page.getByRole('textbox', { name: 'Relay address' }).fill(relay.url)
    await button(page, 'Create link').click()
    const guest = await device(await linkBox(page).inputValue())
    const [, blockId] = /\[(b\w+)\]/.exec((await agent.call('search_document', { query: 'Friday' })).text)
    await agent.call('propose_edits', { edits: [{ op: 'replace', blockId, quote: 'Friday', text: 'Monday' }] })
    await button(guest, 'Accept').click()
    await expect.poll(() => sandbox.read('plan.md')).toBe('Ship on Monday.\n')
  } finally {
    await sandbox.close()
  }
})

test('a link that is cut or wrong says so, and takes no typing', async ({ page, relay }) => {
  await visit(page, `${relay.url}/#share=cut`)
  await expect(notices(page)).toContainText('not whole')
  await visit(page, `${relay.url}/#share=${'A'.repeat(43)}`)
  await expect(notices(page)).toContainText('no document for this link')
  await textOf(page).click()
  await page.keyboard.type('x')
  await expect(notices(page)).toContainText('has not arrived')
  expect([await markdownOf(page), relay.files()]).toEqual(['', []])
})

test('a page without WebCrypto explains why it cannot share', async ({ page, relay }) => {
  await page.addInitScript(() => delete Crypto.prototype.subtle)
  const sent = watch(page)
  await write(page, `${relay.url}/?doc=plan`, 'Text\n')
  await button(page, 'Share').click()
  await expect(page.getByRole('dialog')).toContainText('plain HTTP')
  await visit(page, `${relay.url}/#share=${'A'.repeat(43)}`)
  await expect(notices(page)).toContainText('plain HTTP')
  expect(sent.sockets).toEqual([])
})
