/**
 * What a key costs in documents of several sizes, and with 500 comments and 500 pending changes. The documents take
 * turns, so that a slow spell of the machine falls on all of them. Exits with 1 if a ratio misses its target.
 *
 *   node bench/keys.mjs [--rounds 5] [--peer-bench ../shared/peer-bench]
 */
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { chromium } from '@playwright/test'
import { launchOptions } from '../scripts/browser.mjs'
import { serve } from '../scripts/serve.mjs'
import { ACTIONS, addReview } from './actions.mjs'

const { values: options } = parseArgs({
  options: {
    rounds: { type: 'string', default: '5' },
    'peer-bench': { type: 'string', default: '../shared/peer-bench' },
  },
})
const { generate, MARKERS } = await import(pathToFileURL(path.resolve(options['peer-bench'], 'lib/document.mjs')))

const ITEMS = 500
/** `most` is the highest ratio to the case that `over` names. */
const CASES = {
  '100 blocks': { blocks: 100 },
  '20,000 blocks': { blocks: 20_000, over: '100 blocks', most: 1.5 },
  '200,000 blocks': { blocks: 200_000, over: '100 blocks', most: 1.5 },
  '2,000 blocks': { blocks: 2000, over: '100 blocks', most: 1.5 },
  '2,000 blocks, reviewed': { blocks: 2000, reviewed: true, over: '2,000 blocks', most: 1.25 },
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

async function prepare(browser, url, { blocks, reviewed }) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' })
  const editor = page.locator('stet-editor')
  await page.goto(`${url}?doc=bench#top`)
  const markdown = generate(blocks).replace(MARKERS.middle, 'Needle')
  await editor.evaluate((element, text) => element.setMarkdown(text).then(() => element.saved()), markdown)
  if (reviewed) await addReview(editor, ITEMS)
  await page.reload()
  const opens = await editor.evaluate((element) => element.ready.then(() => performance.now()))
  // The word count and the list's search text are worked out after opening.
  await page.waitForTimeout(2000 + blocks / 20)
  return { page, editor, opens, key: [] }
}

const server = await serve()
const browser = await chromium.launch(launchOptions())
const tabs = {}
for (const [name, setting] of Object.entries(CASES)) tabs[name] = await prepare(browser, server.url, setting)
for (let round = 1; round <= Number(options.rounds); round++) {
  console.error(`Round ${round}…`)
  for (const tab of Object.values(tabs)) tab.key.push((await ACTIONS.key(tab)).ms)
}
await browser.close()
server.close()

console.log('| Document | Opens, ms | Key, ms of CPU | Ratio |\n|---|--:|--:|---|')
for (const [name, { over, most }] of Object.entries(CASES)) {
  const ratio = over && median(tabs[name].key) / median(tabs[over].key)
  const verdict = over ? `${ratio.toFixed(2)} × ${over} (at most ${most})` : ''
  console.log(`| ${name} | ${tabs[name].opens.toFixed(0)} | ${median(tabs[name].key).toFixed(1)} | ${verdict} |`)
  if (ratio > most) process.exitCode = 1
}
