/** The main job in Firefox, over WebDriver BiDi. Firefox has no WebMCP, so the console is the agent. */
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import path from 'node:path'
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs'
import puppeteer from 'puppeteer-core'
import { expect, onTestFinished, test } from 'vitest'
import { serveApp } from '../src/server/static.ts'

const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) =>
  ['firefox-esr', 'firefox'].map((name) => path.join(folder, name)),
)
const executablePath = process.env.FIREFOX ?? onPath.find((file) => existsSync(file))

const switchedOff = `app.normandy.enabled app.update.auto app.shield.optoutstudies.enabled browser.search.update
  browser.safebrowsing.downloads.enabled browser.safebrowsing.malware.enabled browser.safebrowsing.phishing.enabled
  browser.newtabpage.enabled browser.region.update.enabled browser.topsites.contile.enabled
  datareporting.healthreport.uploadEnabled datareporting.policy.dataSubmissionEnabled datareporting.usage.uploadEnabled
  dom.push.connection.enabled extensions.update.enabled extensions.getAddons.cache.enabled
  extensions.systemAddon.update.enabled media.gmp-manager.updateEnabled network.captive-portal-service.enabled
  network.connectivity-service.enabled network.prefetch-next toolkit.telemetry.enabled toolkit.telemetry.unified`

const PREFERENCES = {
  ...Object.fromEntries(switchedOff.split(/\s+/).map((name) => [name, false])),
  'browser.region.network.url': '',
  // No host name resolves, so nothing that is left on can leave the machine.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
}

const FILE = `# Harbour survey\n\nThe tide tables\nwere wrong.\n\n* North quay\n\nΕλληνικά and кириллица.\n\n${'A berth was sounded.\n\n'.repeat(90)}End\n`

const poll = (read) => expect.poll(read, { timeout: 60_000 })
const call = (page, method, ...args) =>
  page.$eval('stet-editor', (editor, method, args) => editor[method](...args), method, args)
const shown = (page) => page.$eval('stet-editor', (editor) => editor.innerText)

async function click(page, name) {
  await page.bringToFront()
  const find = (name) =>
    [...document.querySelectorAll('button')].find(
      (button) => (button.ariaLabel ?? button.innerText.trim()) === name && button.checkVisibility(),
    )
  await (await page.waitForFunction(find, {}, name)).click()
}

async function typeAfter(page, words, text) {
  await page.bringToFront()
  expect(await call(page, 'selectText', words)).toBe(true)
  await page.keyboard.press('ArrowRight')
  await page.keyboard.type(text)
}

async function press(page, key) {
  await page.keyboard.down('Control')
  await page.keyboard.press(key)
  await page.keyboard.up('Control')
}

/** Runs a tool as a person would in the agent panel. */
async function tool(page, name, input) {
  await page.bringToFront()
  await (await page.waitForSelector('stet-agent-panel >>> stet-agent-console >>> select')).select(name)
  await (
    (await page.$('stet-agent-console >>> textarea')) ?? (await page.$('>>> stet-agent-console >>> textarea'))
  ).evaluate((box, value) => {
    box.value = value
    box.dispatchEvent(new Event('input'))
  }, JSON.stringify(input))
  await (await page.$('>>> stet-agent-console >>> .stet-primary')).click()
  const result = await page.waitForSelector('>>> stet-agent-console >>> [aria-label="Result"] pre')
  const [text, refused] = await result.evaluate((pre) => [pre.textContent, pre.className])
  expect(refused, text).toBe('')
  return text
}

test.skipIf(!executablePath)(
  'in Firefox: two tabs write, the console proposes, the writer accepts, a PDF comes out',
  async () => {
    const server = createServer(serveApp(`${process.env.STET_DIST ?? 'dist'}/app`)).listen(0, '127.0.0.1')
    await once(server, 'listening')
    const browser = await puppeteer.launch({
      browser: 'firefox',
      executablePath,
      extraPrefsFirefox: PREFERENCES,
      defaultViewport: { width: 1600, height: 900 },
    })
    onTestFinished(() => browser.close().finally(() => server.close()))
    console.log(await browser.version())
    const errors = []
    async function openTab() {
      const page = await browser.newPage()
      page.on('pageerror', (error) => errors.push(error.message))
      await page.goto(`http://127.0.0.1:${server.address().port}/`)
      await (await page.waitForSelector('stet-editor')).evaluate((editor) => editor.ready)
      return page
    }

    const page = await openTab()
    expect(await shown(page)).toContain('Welcome to Stet')
    await page.$eval('stet-editor', (editor, text) => editor.importFile(new File([text], 'survey.md')), FILE)
    await typeAfter(page, 'North quay', '\nSouth **quay**x')
    await page.keyboard.press('Backspace')
    const other = await openTab()
    await typeAfter(other, 'were', ' badly')
    await typeAfter(page, 'The', ' printed')
    const written = FILE.replace('The', 'The printed')
      .replace('were', 'were badly')
      .replace('quay', 'quay\n* South **quay**')
    const expectInBoth = (markdown) =>
      Promise.all([page, other].map((tab) => poll(() => call(tab, 'getMarkdown')).toBe(markdown)))
    await expectInBoth(written)

    await call(page, 'selectText', 'tide tables')
    await click(page, 'Agent panel')
    await (await page.waitForSelector('>>> [role="tab"]::-p-text(Console)')).click()
    const [, blockId] = /\[(b\w+)\]/.exec(await tool(page, 'get_selection', {}))
    await tool(page, 'add_comment', { blockId, text: 'Which edition?' })
    await tool(page, 'insert_block', { afterBlockId: blockId, text: 'By forty minutes.' })
    await other.bringToFront()
    await poll(() => shown(other)).toContain('Which edition?')
    await poll(() => shown(other)).toContain('By forty minutes.')
    await expectInBoth(written)

    const accepted = written.replace('wrong.', 'wrong.\n\nBy forty minutes.')
    await click(other, 'Accept')
    await expectInBoth(accepted)
    await press(other, 'z')
    await expectInBoth(written)
    await click(other, 'Accept')
    for (const tab of [page, other]) {
      await poll(() => tab.$eval('[role="status"]', (status) => status.textContent)).toBe('Saved')
      await tab.close()
    }

    const last = await openTab()
    expect(await call(last, 'getMarkdown')).toBe(accepted)
    await poll(() => shown(last)).toContain('Which edition?')
    await last.evaluate(() => {
      const { createObjectURL } = URL
      URL.createObjectURL = (blob) => createObjectURL((window.offered = blob))
      HTMLAnchorElement.prototype.click = () => {}
    })
    await click(last, 'Export PDF')
    await last.waitForFunction(() => window.offered?.type === 'application/pdf')
    const bytes = await last.evaluate(async () => [...new Uint8Array(await window.offered.arrayBuffer())])
    const pdf = await getDocument({ data: new Uint8Array(bytes) }).promise
    const { items } = await (await pdf.getPage(1)).getTextContent()
    expect(pdf.numPages).toBeGreaterThan(1)
    expect(items.map(({ str }) => str).join('')).toMatch(
      /printed tide tables were badly wrong\.By forty minutes\..*Ελληνικά and кириллица/,
    )
    expect(errors).toEqual([])
  },
)
