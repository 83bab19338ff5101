import { blankPage, readRows, writeRows } from '../soak/rows.ts'
import { progress, SEED, sized } from '../soak/size.ts'
import { importFile } from '../soak/support.ts'
import { PNG } from '../tests/support/cli.mjs'
import { seededRandom } from '../tests/support/simulation.ts'
import { button, downloaded, fillDisk, status } from './app-support.ts'
import { call, caretAfter, expect, expectMarkdown, markdownOf, open, paragraphs, secondTab, test } from './support.ts'

const PICTURE = `![Dot](data:image/png;base64,${PNG.toString('base64')})\n`

async function storageCommand(page, method, more) {
  const cdp = await page.context().newCDPSession(page)
  await cdp.send(`Storage.${method}`, { origin: new URL(page.url()).origin, ...more })
  return cdp
}

const clearStorage = (page) => storageCommand(page, 'clearDataForOrigin', { storageTypes: 'indexeddb,local_storage' })
const closeConnections = (page) => page.evaluate(() => window.connections.forEach((database) => database.close()))

async function denyStorage(page) {
  await page.evaluate(() => void (window.isDenied = true))
  await closeConnections(page)
  return () => page.evaluate(() => void (window.isDenied = false))
}

test.beforeEach(({ context }) =>
  context.addInitScript(() => {
    const { open } = IDBFactory.prototype
    window.connections = []
    IDBFactory.prototype.open = function (...args) {
      if (window.isDenied) throw new DOMException('Denied', 'SecurityError')
      const request = open.apply(this, args)
      request.addEventListener('success', () => window.connections.push(request.result))
      return request
    }
  }),
)

/** What a new tab finds in IndexedDB alone: the page gets no chance to leave anything behind, or to answer a hello. */
async function afterCrash(page) {
  const cdp = await page.context().newCDPSession(page)
  await Promise.all([page.waitForEvent('crash'), void cdp.send('Page.crash').catch(() => {})])
  await page.close()
  return open(await page.context().newPage())
}

test("when the browser's own quota is full, the writer is told and can download, and saving resumes (F12)", async ({
  page,
}) => {
  const blank = await blankPage(page.context())
  const cdp = await storageCommand(blank, 'overrideQuotaForOrigin', { quotaSize: 1 })
  await importFile(await open(page), 'a.md', PICTURE)
  await page.keyboard.type('keep me ')
  await expect(status(page)).toHaveText('Not saved')
  await expect(page.getByRole('alert')).toContainText('storage is full')
  await expect.poll(() => call(page, 'saved').catch(String)).toContain('storage is full')
  const { buffer } = await downloaded(page, () => button(page, 'Download Markdown').click())
  expect(buffer.toString()).toBe(`keep me ${PICTURE}`)

  await cdp.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin })
  await expect(status(page)).toHaveText('Saved')
  await expectMarkdown(await afterCrash(page), `keep me ${PICTURE}`)
})

test('typing after the connection was closed is there once the page says Saved (F13)', async ({ page }) => {
  await open(page, 'It is\n')
  await caretAfter(page, 'is')
  await call(page, 'saved')
  await closeConnections(page)
  await page.keyboard.type(' still here')
  await expect(status(page)).toHaveText('Saved')
  await expectMarkdown(await afterCrash(page), 'It is still here\n')
})

test('storage that is cleared under an idle tab is written again, with unseen images and the Markdown original', async ({
  page,
}) => {
  const markdown = `Title\n=====\n\n* wrapped\n  line\n\n${paragraphs(200)}\n${PICTURE}\n${paragraphs(200)}`
  await importFile(await open(page), 'a.md', markdown)
  await call(page, 'saved')
  await page.clock.install()
  await open(page)
  await page.clock.runFor(3000)
  // This waits its turn behind the tab's own reading.
  await readRows(page)
  await clearStorage(page)
  // A read that meets the end of the clearing fails.
  await expect(async () => expect(await readRows(page, 'image')).toHaveLength(1)).toPass()
  await expect(status(page)).toHaveText('Saved')
  expect(await markdownOf(await afterCrash(page))).toBe(markdown)
})

test('a damaged entry costs nothing, is reported, and is kept for recovery', async ({ page }) => {
  await open(page, 'One\n')
  await caretAfter(page, 'One')
  await page.keyboard.type(' two')
  await call(page, 'saved')
  const blank = await blankPage(page.context())
  await page.close()
  const [[key, entry]] = await readRows(blank, 'log')
  entry.updates[0][5] ^= 0xff
  await writeRows(blank, [[key, entry]])

  const reopened = await secondTab(blank)
  await expect(reopened.getByRole('alert')).toContainText('restored from its spare copy')
  expect(await markdownOf(reopened)).toBe('One two\n')
  expect((await readRows(blank, 'damaged')).map(([, value]) => value)).toEqual([{ entry }])
})

test('any run of faults between keys ends in Saved, with nothing missing', async ({ page }) => {
  const random = seededRandom(SEED)
  const rounds = sized(1, 40)
  let text = 'Start'
  await open(page, `${text}\n`)
  for (let round = 1; round <= rounds; round++) {
    await caretAfter(page, text)
    for (let step = 0; step < 4; step++) {
      const mend = await [fillDisk, denyStorage, closeConnections, clearStorage][random(4)](page)
      const word = ` r${round}s${step}`
      await page.keyboard.type(word)
      text += word
      if (typeof mend !== 'function') continue
      await expect(status(page)).toHaveText('Not saved')
      await expect(button(page, 'Download a copy')).toBeVisible()
      if (random(3) === 0) await clearStorage(page)
      await mend()
    }
    await expect(status(page)).toHaveText('Saved')
    page = await afterCrash(page)
    expect(await markdownOf(page)).toBe(`${text}\n`)
    progress('Rounds of faults', round, rounds)
  }
})
