/**
 * Times each agent tool over WebMCP on a long document, while the writer types between the calls.
 *
 *   node bench/tools.mjs [--blocks 20000] [--runs 15] [--peer-bench ../shared/peer-bench]
 *
 * A time is that of `executeTool` in the page. Each tool's first call is shown apart, since the very first loads the
 * tools' code and some build an index. Exits with 1 if a median is over the target.
 */
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { chromium } from '@playwright/test'
import { launchOptions } from '../scripts/browser.mjs'
import { serve } from '../scripts/serve.mjs'

const { values: options } = parseArgs({
  options: {
    blocks: { type: 'string', default: '20000' },
    runs: { type: 'string', default: '15' },
    'peer-bench': { type: 'string', default: '../shared/peer-bench' },
  },
})
const { generate } = await import(pathToFileURL(path.resolve(options['peer-bench'], 'lib/document.mjs')))

const TARGET_MS = 50
/** Lets saving and counting after the import finish. */
const SETTLE_MS = 4000
const TARGETS = 40

const times = new Map()
const idIn = (text) => /\[(\w+)\]/.exec(text)[1]

async function time(page, name, input, label = name) {
  const { result, milliseconds } = await page.evaluate(
    async ([name, input]) => {
      const tool = (await document.modelContext.getTools()).find((candidate) => candidate.name === name)
      const start = performance.now()
      const json = await document.modelContext.executeTool(tool, input)
      return { milliseconds: performance.now() - start, result: JSON.parse(json) }
    },
    [name, input],
  )
  if (result.isError) throw new Error(result.content[0].text)
  times.set(label, [...(times.get(label) ?? []), milliseconds])
  return result.content[0].text
}

async function round(page, run) {
  const since = /^revision: (\S+)/m.exec(await time(page, 'get_document_state', {}))[1]
  await page.keyboard.type('x')
  await time(page, 'get_changes', { since })
  await time(page, 'get_selection', {})
  await time(page, 'search_document', { query: 'e' }, 'search_document, common')
  const ids = (await time(page, 'search_document', { query: 'Landmark' })).match(/(?<=^\[)b\w+/gm)
  const blockId = ids[run % ids.length]
  await time(page, 'get_document_state', { fromBlockId: blockId }, 'get_document_state, last page')
  await time(page, 'check_document', {})
  const commentId = idIn(await time(page, 'add_comment', { blockId, quote: 'Landmark', text: `Comment ${run}` }))
  await time(page, 'reply_comment', { commentId, text: 'Reply' })
  await time(page, 'resolve_comment', { commentId })
  await time(page, 'insert_block', { afterBlockId: blockId, text: `Paragraph ${run}` })
  const edits = ids.map((id) => ({ op: 'replace', blockId: id, quote: 'Landmark', text: `Beacon ${run}` }))
  await time(page, 'propose_edits', { edits: edits.slice(0, 1) })
  const suggestionId = idIn(await time(page, 'propose_edits', { edits }, `propose_edits, ${edits.length} edits`))
  await time(page, 'wait_for_review', { suggestionId })
  await time(page, 'withdraw_suggestion', { suggestionId })
}

const server = await serve()
const browser = await chromium.launch(launchOptions())
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' })
  await page.goto(`${server.url}?doc=bench`)
  const landmarks = Array.from({ length: TARGETS }, (_, n) => `\n\nLandmark ${n} stands here.`).join('')
  const markdown = `Typed here.\n\n${generate(Number(options.blocks) - TARGETS - 1)}${landmarks}`
  await page.locator('stet-editor').evaluate(async (editor, text) => {
    await editor.ready
    await editor.setMarkdown(text)
    await editor.selectText('here')
  }, markdown)
  await page.waitForTimeout(SETTLE_MS)
  for (let run = 0; run <= Number(options.runs); run++) await round(page, run)
} finally {
  await browser.close()
  server.close()
}

const rows = [...times].map(([label, [first, ...rest]]) => {
  const sorted = rest.toSorted((a, b) => a - b)
  const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)]
  if (median > TARGET_MS) process.exitCode = 1
  return [label, { 'first ms': Math.round(first), 'median ms': Math.round(median), 'worst ms': Math.round(worst) }]
})
console.table(Object.fromEntries(rows))
