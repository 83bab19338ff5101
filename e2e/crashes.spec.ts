/**
 * Each activity moves a document through numbered states. The page reports the state whenever it shows Saved, the
 * browser is killed, and the next browser must find that state or a later one, whole.
 */
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { chromium } from '@playwright/test'
import { launchOptions } from '../scripts/browser.mjs'
import { isSoak, progress, report, SEED, sized } from '../soak/size.ts'
import { blockWith, importFile, switchTo, tool } from '../soak/support.ts'
import { Sandbox } from '../tests/support/cli.mjs'
import { seededRandom } from '../tests/support/simulation.ts'
import { button } from './app-support.ts'
import { call, caretAfter, expect, expectMarkdown, markdownOf, open, paragraphs, ready, test } from './support.ts'

const KILLS = sized(1, 40)
const PROSE = 'thequickbrownfoxjumpsoveralazydog'.repeat(40)
const CHANGES = 12

const typed = (state) => `Start${PROSE.slice(0, state)}\n\n`
const lettersIn = (text) => /^Start(\w*)/.exec(text)[1].length
const edition = (state) => `Edition ${state}\n\n${paragraphs(300).replaceAll('.', ` of\n*${state}*.`)}`
const accepted = (state) =>
  Array.from({ length: CHANGES }, (_, at) => `${at < state ? 'new' : 'old'}${at}x`).join(' and ')

function typing(rest) {
  return {
    stateOf: lettersIn,
    markdownAt: (state) => typed(state) + rest,
    async prepare(page) {
      await call(page, 'setMarkdown', typed(0) + rest)
      await caretAfter(page, 'Start')
    },
    act: (page) => page.keyboard.type(PROSE),
  }
}

const ACTIVITIES = {
  typing: typing('End\n'),
  import: {
    stateOf: (text) => Number(/^Edition (\d+)/.exec(text)[1]),
    markdownAt: edition,
    prepare: (page) => importFile(page, 'edition.md', edition(0)),
    async act(page) {
      for (let state = 1; ; state++)
        await importFile(page, 'edition.md', edition(state)).then(() => state % 2 && call(page, 'saved'))
    },
  },
  accept: {
    stateOf: (text) => text.split('new').length - 1,
    markdownAt: (state) => `${accepted(state)}\n`,
    async prepare(page) {
      await call(page, 'setMarkdown', accepted(0) + '\n')
      const blockId = await blockWith(page, 'old0x')
      const edit = (_, at) => ({ op: 'replace', blockId, quote: `old${at}x`, text: `new${at}x` })
      await tool(page, 'propose_edits', { edits: Array.from({ length: CHANGES }, edit) })
    },
    async act(page) {
      for (let state = 0; state < CHANGES; state++) await button(page, 'Accept').first().dispatchEvent('click')
    },
    async check(page, state) {
      const pending = await tool(page, 'get_document_state')
      expect(Number(/(\d+) pending change/.exec(pending)?.[1] ?? 0), pending).toBe(CHANGES - state)
    },
  },
  compaction: {
    ...typing(paragraphs(2000)),
    /** Leaving a document compacts its log in a worker. */
    async start(page) {
      await page.keyboard.type(PROSE.slice(0, 10))
      await call(page, 'saved')
      await Promise.all([page.waitForEvent('worker'), switchTo(page, 'elsewhere')])
    },
    act: async () => {},
  },
  'saving a file': {
    ...typing('End\n'),
    isFile: true,
    prepare: (page) => caretAfter(page, 'Start'),
    async act(page) {
      for (const [at, letters] of PROSE.match(/.{5}/g).entries()) {
        await page.keyboard.type(letters)
        if (at % 2 === 0) await call(page, 'saved')
      }
    },
  },
}

async function launch(profile, baseURL) {
  const options = { ...launchOptions(), baseURL, viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' }
  const context = await chromium.launchPersistentContext(profile, options)
  const cdp = await context.browser().newBrowserCDPSession()
  const { processInfo } = await cdp.send('SystemInfo.getProcessInfo')
  // This process holds IndexedDB's files. The others end with it.
  const { id } = processInfo.find(({ type }) => type === 'browser')
  const kill = () => (process.kill(id, 'SIGKILL'), context.close().catch(() => {}))
  return { context, page: context.pages()[0], kill }
}

/** Calls back with the first block's text whenever the page would show Saved, which in a pause it does. */
async function witness(page, onSaved) {
  await page.exposeFunction('sawSaved', onSaved)
  await page.evaluate(() => {
    const { session } = document.querySelector('stet-editor')
    const look = () => {
      const isSaved =
        session.log.$status.get() === 'saved' || document.querySelector('[role="status"]')?.textContent === 'Saved'
      if (isSaved && !session.isClosed) void window.sawSaved(session.doc.text(session.doc.idAt(0)))
    }
    new MutationObserver(look).observe(document.body, { subtree: true, childList: true, characterData: true })
    session.log.$status.subscribe(look)
  })
}

for (const [name, activity] of Object.entries(ACTIVITIES)) {
  test(`what showed as Saved survives a browser that is killed during ${name}`, async ({ baseURL }) => {
    const random = seededRandom(SEED + name.length)
    const profile = mkdtempSync(path.join(tmpdir(), 'stet-crash-'))
    const sandbox = activity.isFile ? new Sandbox() : undefined
    const survivors = []
    let browser = await launch(profile, baseURL)
    let ahead = 0
    try {
      const served = await sandbox?.serve('.')
      for (let kill = 1; kill <= KILLS; kill++) {
        const file = `crash-${kill}.md`
        sandbox?.write(file, activity.markdownAt(0))
        const address = served
          ? served.address.replace(/\?[^#]*/, `?file=${encodeURIComponent(sandbox.path(file))}`)
          : `?doc=crash-${kill}`
        await browser.page.goto(address)
        await activity.prepare(await ready(browser.page))
        await call(browser.page, 'saved')

        let saved = 0
        let onSaved
        await witness(browser.page, (text) => {
          saved = Math.max(saved, activity.stateOf(text))
          if (saved > 0) onSaved?.()
        })
        await activity.start?.(browser.page)
        const acting = activity.act(browser.page).catch(() => {})
        // Every other kill comes the moment that a Saved is reported, when a claim made too early would show.
        if (kill % 2 === 1 && !activity.start) await new Promise((resolve) => (onSaved = resolve))
        else await delay(random(activity.isFile ? 900 : 400))
        await browser.kill()
        await acting

        if (sandbox) {
          const onDisk = sandbox.read(file)
          expect(onDisk).toBe(activity.markdownAt(Math.max(activity.stateOf(onDisk), saved)))
        }
        browser = await launch(profile, baseURL)
        await browser.page.goto(address)
        const markdown = await markdownOf(browser.page)
        const found = activity.stateOf(markdown)
        expect(markdown, `kill ${kill}, with state ${saved} shown as Saved`).toBe(
          activity.markdownAt(Math.max(found, saved)),
        )
        await activity.check?.(browser.page, found)
        await call(browser.page, 'saved')
        if (sandbox) expect(sandbox.read(file)).toBe(markdown)
        ahead += Number(found > saved)
        survivors.push([address, markdown])
        progress(`Kills during ${name}`, kill, KILLS)
      }
      for (const [address, markdown] of survivors.slice(0, -1)) {
        await browser.page.goto(address)
        expect(await markdownOf(browser.page)).toBe(markdown)
      }
      report(`${ahead} of ${KILLS} documents held more than had been reported as Saved.`)
    } finally {
      await browser.context.close()
      await sandbox?.close()
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 })
    }
  })
}

test('reloading straight after a key loses nothing', async ({ page }) => {
  const letters = PROSE.slice(0, isSoak ? 30 : 2)
  await open(page, 'Start\n')
  for (const letter of letters) {
    await page.keyboard.press('Control+End')
    await page.keyboard.type(letter)
    await page.reload()
    await ready(page)
  }
  await expectMarkdown(page, `Start${letters}\n`)
})
