/**
 * Times what writers do, on each shape of document at two sizes and on real files. It flags what grows faster than
 * its input (`!`) or blocks the page for over 100 ms (the longest task, in brackets).
 *
 *   node bench/wide.mjs [--shapes prose,table] [--actions key,find] [--corpus ../shared/corpus]
 */
import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { chromium } from '@playwright/test'
import { launchOptions } from '../scripts/browser.mjs'
import { serve } from '../scripts/serve.mjs'
import { ACTIONS } from './actions.mjs'
import { SHAPES } from './shapes.mjs'

const { values: options } = parseArgs({
  options: {
    shapes: { type: 'string', default: [...Object.keys(SHAPES), 'corpus'].join() },
    actions: { type: 'string', default: Object.keys(ACTIONS).join() },
    corpus: { type: 'string', default: '../shared/corpus' },
  },
})

const BLOCKING_MS = 100
const MOST_GROWTH = 12
/** Below this, a ratio of two times is noise. */
const NOISE_MS = 50
const SETTLE_MS = 400
/** These make the document, so they always run. */
const PREPARING = ['import md', 'review', 'type']

/** Runs in the page. `timed` lasts until the frame after the action; `longest` is the longest task meanwhile. */
function installTimer() {
  const tasks = []
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()))
  observer.observe({ type: 'longtask' })
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
  window.timer = {
    start: () => void (window.timer.from = performance.now()),
    async stop() {
      await painted()
      const { from } = window.timer
      const ms = performance.now() - from
      const during = [...tasks, ...observer.takeRecords()].filter(
        ({ startTime, duration }) => startTime + duration > from,
      )
      return { ms, longest: Math.max(0, ...during.map(({ duration }) => duration)) }
    },
  }
}

async function measure(browser, url, shape, markdown) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' })
  await context.addInitScript(installTimer)
  const page = await context.newPage()
  await page.goto(`${url}?doc=bench#top`)
  const editor = page.locator('stet-editor')
  await editor.evaluate((element) => element.selectText(''))
  const results = {}
  const timed = async (action) => {
    await page.waitForTimeout(SETTLE_MS)
    await page.evaluate(() => window.timer.start())
    await action()
    return page.evaluate(() => window.timer.stop())
  }
  for (const [name, action] of Object.entries(ACTIONS)) {
    if (!PREPARING.includes(name) && !options.actions.split(',').includes(name)) continue
    results[name] = await action({ page, editor, timed, shape, markdown })
    if (results[name]) process.stderr.write(` ${name} ${cell(results[name])},`)
  }
  process.stderr.write('\n')
  await context.close()
  return results
}

function cell(result, smaller) {
  if (!result) return ''
  const { ms, longest } = result
  const grows = smaller && ms > NOISE_MS && ms > smaller.ms * MOST_GROWTH
  return `${ms.toFixed(ms < 20 ? 1 : 0)}${grows ? '!' : ''}${longest > BLOCKING_MS ? ` (${longest.toFixed(0)})` : ''}`
}

const server = await serve()
const { url } = server
const browser = await chromium.launch(launchOptions())
const columns = new Map()
for (const shape of options.shapes.split(',')) {
  const files = ['rust-rfc-2094-nll.md', 'pride-and-prejudice.txt'].map((file) =>
    path.join(options.corpus, 'markdown', file),
  )
  if (shape === 'corpus' && !files.every(existsSync)) continue
  console.error(`${shape}…`)
  const inputs = shape === 'corpus' ? files.map((file) => readFileSync(file, 'utf8')) : [1, 10].map(SHAPES[shape])
  columns.set(shape, [])
  for (const markdown of inputs) columns.get(shape).push(await measure(browser, url, shape, markdown))
}
await browser.close()
server.close()

console.log(`| ms, small → large | ${[...columns.keys()].join(' | ')} |\n|---|${'--:|'.repeat(columns.size)}`)
for (const name of Object.keys(ACTIONS)) {
  const cells = [...columns.values()].map(([small, large]) =>
    small[name] ? `${cell(small[name])} → ${cell(large[name], small[name])}` : '',
  )
  if (cells.some(Boolean)) console.log(`| ${name} | ${cells.join(' | ')} |`)
}
