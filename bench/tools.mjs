/**
 * Times each agent tool, over WebMCP and over `stet mcp`, while the writer types between the calls.
 *
 *   node bench/tools.mjs [--blocks 2000,20000] [--runs 15] [--peer-bench ../shared/peer-bench]
 *
 * A time is that of `executeTool` in the page, or of the SDK client's call to a `stet mcp` that has the document open
 * as a file. A cell is the median, with the slowest and the first call, which loads code and may build an index.
 * Exits with 1 if a median is over the target.
 */
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { chromium } from '@playwright/test'
import { launchOptions } from '../scripts/browser.mjs'
import { serve } from '../scripts/serve.mjs'
import { Sandbox } from '../tests/support/cli.mjs'

const { values: options } = parseArgs({
  options: {
    blocks: { type: 'string', default: '2000,20000' },
    runs: { type: 'string', default: '15' },
    'peer-bench': { type: 'string', default: '../shared/peer-bench' },
  },
})
const { generate } = await import(pathToFileURL(path.resolve(options['peer-bench'], 'lib/document.mjs')))

const TARGET_MS = 50
/** Lets saving and counting after the import finish. */
const SETTLE_MS = 4000
const LANDMARKS = 40
const PDF_RUNS = 2

const idIn = (text) => /\[(\w+)\]/.exec(text)[1]

/** Each way opens the document in the page, and returns how to call a tool and how to stop. */
const WAYS = {
  async WebMCP(page, markdown) {
    const server = await serve()
    await page.goto(`${server.url}?doc=bench`)
    await page.locator('stet-editor').evaluate((editor, text) => editor.setMarkdown(text), markdown)
    const execute = async ([name, input]) => {
      const tool = (await document.modelContext.getTools()).find((candidate) => candidate.name === name)
      const start = performance.now()
      const { content, isError } = JSON.parse(await document.modelContext.executeTool(tool, input))
      return { ms: performance.now() - start, text: content[0].text, isError }
    }
    return { call: (name, input) => page.evaluate(execute, [name, input]), close: () => server.close() }
  },
  async bridge(page, markdown) {
    const stet = new Sandbox()
    stet.write('bench.md', markdown)
    const agent = await stet.mcp('bench', 'bench.md')
    await page.goto(agent.address)
    await page.getByText('Typed here.').first().waitFor()
    const call = async (name, input) => {
      const start = performance.now()
      return { ...(await agent.call(name, input)), ms: performance.now() - start }
    }
    return { call, close: () => stet.close() }
  },
}

async function round(page, time, run) {
  const since = /^revision: (\S+)/m.exec(await time('get_document_state', {}))[1]
  await page.keyboard.type('x')
  await time('get_changes', { since })
  await time('get_selection', {})
  await time('search_document', { query: 'e' }, 'search_document, common')
  const ids = (await time('search_document', { query: 'Landmark' })).match(/(?<=^\[)b\w+/gm)
  const blockId = ids[run % ids.length]
  await time('get_document_state', { fromBlockId: blockId }, 'get_document_state, last page')
  await time('check_document', { waitMs: 0 })
  await time('reveal', { blockId })
  await time('request_export', { format: 'md' })
  const commentId = idIn(await time('add_comment', { blockId, quote: 'Landmark', text: `Comment ${run}` }))
  await time('reply_comment', { commentId, text: 'Reply' })
  await time('resolve_comment', { commentId })
  await time('insert_block', { afterBlockId: blockId, text: `Paragraph ${run}` })
  const edits = ids.map((id) => ({ op: 'replace', blockId: id, quote: 'Landmark', text: `Beacon ${run}` }))
  await time('propose_edits', { edits: edits.slice(0, 1) })
  const suggestionId = idIn(await time('propose_edits', { edits }, `propose_edits, ${edits.length} edits`))
  await time('wait_for_review', { suggestionId })
  await time('withdraw_suggestion', { suggestionId })
}

/** These lay the whole document out, so the target is not for them. */
async function pdfRound(page, time) {
  await page.keyboard.type('x')
  await time('check_document', { waitMs: 20_000 }, 'PDF: check_document')
  await time('snapshot_page', { page: 1 }, 'PDF: snapshot_page')
}

async function measure(browser, open, blocks) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' })
  const landmarks = Array.from({ length: LANDMARKS }, (_, n) => `\n\nLandmark ${n} stands here.`).join('')
  const { call, close } = await open(page, `Typed here.\n\n${generate(blocks - LANDMARKS - 1)}${landmarks}`)
  const times = new Map()
  const time = async (name, input, label = name) => {
    const { ms, text, isError } = await call(name, input)
    if (isError) throw new Error(text)
    times.set(label, [...(times.get(label) ?? []), ms])
    return text
  }
  try {
    await page.locator('stet-editor').evaluate((editor) => editor.selectText('here'))
    await page.waitForTimeout(SETTLE_MS)
    for (let run = 0; run <= Number(options.runs); run++) await round(page, time, run)
    for (let run = 0; run <= PDF_RUNS; run++) await pdfRound(page, time)
  } finally {
    await page.close()
    await close()
  }
  return times
}

const browser = await chromium.launch(launchOptions())
const table = {}
try {
  for (const [way, open] of Object.entries(WAYS)) {
    for (const blocks of options.blocks.split(',')) {
      for (const [label, [first, ...rest]] of await measure(browser, open, Number(blocks))) {
        const sorted = rest.toSorted((a, b) => a - b)
        const [median, slowest] = [sorted[sorted.length >> 1], sorted.at(-1)]
        if (median > TARGET_MS && !label.startsWith('PDF')) process.exitCode = 1
        const cell = `${Math.round(median)} (${Math.round(slowest)}, ${Math.round(first)})`
        table[label] = { ...table[label], [`${way}, ${blocks}`]: cell }
      }
    }
  }
} finally {
  await browser.close()
}
console.log('ms: median (slowest, first)')
console.table(table)
