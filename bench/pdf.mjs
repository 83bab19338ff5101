/**
 * Times "Export PDF", from the click to the download, beside Chromium's print of Stet's own HTML export.
 *
 *   node bench/pdf.mjs [--runs 5] [--hover 0] [--novel FILE] [--peer-bench ../shared/peer-bench]
 *
 * The first export of a fresh page includes loading the worker, HarfBuzz and the fonts. Chromium's time
 * is `page.pdf()` alone, on a page that has already been laid out. Exits with 1 if a target is missed.
 * With `--hover`, the pointer rests on the button for that many milliseconds first, which starts the worker.
 */
import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { chromium } from '@playwright/test'
import { launchOptions } from '../scripts/browser.mjs'
import { serve } from '../scripts/serve.mjs'

const { values: options } = parseArgs({
  options: {
    hover: { type: 'string', default: '0' },
    runs: { type: 'string', default: '5' },
    novel: { type: 'string', default: '../shared/corpus/markdown/pride-and-prejudice.txt' },
    'peer-bench': { type: 'string', default: '../shared/peer-bench' },
  },
})
const { generate } = await import(pathToFileURL(path.resolve(options['peer-bench'], 'lib/document.mjs')))

/** Lets saving and indexing after the import finish. */
const SETTLE_MS = 1500
const PAPER = {
  format: 'A4',
  margin: { top: '1in', bottom: '1in', left: '0.97in', right: '0.97in' },
  printBackground: true,
}

/** Gives the print about as many pages as Stet's file has. */
const SAME_TYPE = ':root, body { font-size: 10.25pt !important; line-height: 1.52 !important }'

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]
const pagesIn = (bytes) => bytes.toString('latin1').match(/\/Type\s*\/Page\b/g).length

/** The most memory that any of the browser's page processes has held, in MB. Linux only. */
async function peakMemory(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo')
  const files = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => `/proc/${id}/status`)
  const peaks = files.filter(existsSync).map((file) => /VmHWM:\s*(\d+)/.exec(readFileSync(file, 'utf8'))[1] / 1024)
  return peaks.length > 0 ? Math.max(...peaks) : NaN
}

async function timeStet(browser, url, markdown) {
  const context = await browser.newContext({
    locale: 'en-GB',
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'block',
  })
  const page = await context.newPage()
  await page.goto(`${url}?doc=bench`)
  const editor = page.locator('stet-editor')
  await editor.evaluate(
    (element, text) => element.ready.then(() => element.setMarkdown(text)).then(() => element.saved()),
    markdown,
  )
  await page.waitForTimeout(SETTLE_MS)
  await page.evaluate(() => {
    window.longestTask = 0
    new PerformanceObserver((list) => {
      window.longestTask = Math.max(window.longestTask, ...list.getEntries().map(({ duration }) => duration))
    }).observe({ type: 'longtask' })
  })
  const box = await page.getByRole('button', { name: 'Export PDF' }).boundingBox()
  const click = async () => {
    const downloading = page.waitForEvent('download', { timeout: 300_000 })
    const start = performance.now()
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2)
    const download = await downloading
    return { ms: performance.now() - start, bytes: readFileSync(await download.path()) }
  }
  if (Number(options.hover) > 0) {
    await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2)
    await page.waitForTimeout(Number(options.hover))
  }
  const { ms, bytes } = await click()
  const longestTask = await page.evaluate(() => window.longestTask)
  const memory = await peakMemory(browser)
  const { ms: again } = await click()
  const html = await editor.evaluate(async (element) => (await element.exportAs('html')).text())
  await context.close()
  return { ms, again, size: bytes.length, pages: pagesIn(bytes), longestTask, memory, html }
}

async function timeChromium(browser, html, extras) {
  const page = await browser.newPage()
  await page.setContent(html.replace('</style>', `${SAME_TYPE}</style>`))
  await page.evaluate(() => document.body.offsetHeight)
  const start = performance.now()
  const bytes = await page.pdf({ ...PAPER, ...extras })
  const ms = performance.now() - start
  await page.close()
  return { ms, size: bytes.length, pages: pagesIn(bytes) }
}

const summary = (runs) =>
  Object.fromEntries(Object.keys(runs[0] ?? {}).map((key) => [key, median(runs.map((run) => run[key]))]))

async function compare(browser, url, markdown, withPeer) {
  const [stet, peer, tagged] = [[], [], []]
  for (let run = 0; run < Number(options.runs); run++) {
    const { html, ...figures } = await timeStet(browser, url, markdown)
    stet.push(figures)
    if (withPeer) peer.push(await timeChromium(browser, html))
    if (withPeer) tagged.push(await timeChromium(browser, html, { tagged: true, outline: true }))
  }
  return { stet: summary(stet), peer: summary(peer), tagged: summary(tagged) }
}

const server = await serve()
const browser = await chromium.launch(launchOptions())
const results = {}
const ROUTES = { stet: 'Stet', peer: 'Print', tagged: 'Print with tags and bookmarks' }
const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`)
const shown = (value, unit = 1) => (value === undefined ? '' : Math.round(value / unit).toLocaleString('en'))
try {
  const documents = {
    'Three pages': generate(32),
    '2,000 blocks': generate(2000),
    ...(existsSync(options.novel) && { Novel: readFileSync(options.novel, 'utf8') }),
    '20,000 blocks': generate(20_000),
  }
  console.log(`Chromium ${browser.version()}, median of ${options.runs}\n`)
  printRow(['Document', 'Route', 'Pages', 'First, ms', 'Again, ms', 'KB', 'Longest task, ms', 'Page memory, MB'])
  printRow(Array(8).fill('---'))
  for (const [name, markdown] of Object.entries(documents)) {
    results[name] = await compare(browser, server.url, markdown, name !== '20,000 blocks')
    for (const [route, { pages, ms, again, size, longestTask, memory }] of Object.entries(results[name])) {
      const task = longestTask === 0 ? 'under 50' : shown(longestTask)
      if (pages)
        printRow([name, ROUTES[route], shown(pages), shown(ms), shown(again), shown(size, 1000), task, shown(memory)])
    }
  }
} finally {
  await browser.close()
  server.close()
}

const [small, large] = [results['2,000 blocks'].stet, results['20,000 blocks'].stet]
const atMost = (what, value, limit) => [`${what}: ${value.toFixed(2)} (at most ${limit})`, !(value > limit)]
const targets = [
  ...['2,000 blocks', 'Novel']
    .filter((name) => results[name])
    .flatMap((name) => {
      const { stet, peer } = results[name]
      return [
        atMost(`${name}, time over the print's`, stet.ms / peer.ms, 0.5),
        atMost(`${name}, size over the print's`, stet.size / peer.size, 1),
      ]
    }),
  atMost('Three pages, ms', results['Three pages'].stet.ms, 500),
  atMost('Ten times the pages, time ratio', large.ms / small.ms, 12),
  atMost('20,000 blocks, MB', large.memory, 1024),
]
console.log()
for (const [text, isMet] of targets) console.log(`${isMet ? 'met   ' : 'MISSED'} ${text}`)
process.exitCode = targets.every(([, isMet]) => isMet) ? 0 : 1
