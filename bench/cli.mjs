/**
 * Times the built `stet` command: its start, a call over the bridge, a 10-page export as a whole process, and each
 * conversion once on 2,000 and on 20,000 blocks.
 *
 *   node bench/cli.mjs [--runs 9]
 *
 * The bridge's cost is the time of `get_selection` from the SDK's client, so it includes the tool's own work.
 * Exits with 1 if a median misses its target.
 */
import { readFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { chromium } from '@playwright/test'
import { launchOptions } from '../scripts/browser.mjs'
import { Sandbox } from '../tests/support/cli.mjs'
import { SHAPES } from './shapes.mjs'

const { values } = parseArgs({ options: { runs: { type: 'string', default: '9' } } })
const runs = Number(values.runs)
const SENTENCE =
  'The harbour master keeps **tide tables** for every week, and *checks* them against the [gauge](#top). '
const section = (n) =>
  `## Section ${n}\n\n${`${SENTENCE.repeat(5)}\n\n`.repeat(3)}- One\n- Two\n\n| a | b |\n|-|-|\n| 1 | 2 |\n`

/** `work` may return a clean-up, which is not timed. */
async function measure(name, targetMs, count, work) {
  const times = []
  while (times.length < count) {
    const start = performance.now()
    const cleanUp = await work()
    times.push(performance.now() - start)
    await cleanUp?.()
  }
  const median = times.sort((a, b) => a - b)[Math.floor(count / 2)]
  console.log(`| ${name} | ${median.toFixed(1)} ms | ${times.at(-1).toFixed(1)} ms | ${targetMs} ms |`)
  if (median > targetMs) process.exitCode = 1
}

const stet = new Sandbox()

async function convert(from, to) {
  const start = performance.now()
  const { code, stderr } = await stet.run('export', from, '-o', to)
  if (code !== 0) throw new Error(stderr)
  return performance.now() - start
}

async function compareSizes() {
  const conversions = [
    ...['md', 'html', 'docx', 'pdf', 'stet'].map((to) => ['md', to]),
    ...['html', 'docx', 'stet'].map((from) => [from, 'md']),
  ]
  for (const scale of [1, 10]) stet.write(`${scale}.md`, SHAPES.prose(scale))
  console.log('\n| `stet export`, ms | 2,000 blocks | 20,000 blocks |\n|-|-|-|')
  for (const [from, to] of conversions) {
    const times = []
    for (const scale of [1, 10]) times.push(await convert(`${scale}.${from}`, `${to === 'md' ? 'out' : scale}.${to}`))
    console.log(`| ${from} → ${to} | ${times.map(Math.round).join(' | ')} |`)
  }
}

let browser
try {
  stet.write('report.md', Array.from({ length: 18 }, (_, n) => section(n)).join('\n'))
  console.log(
    `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n\n| | Median | Slowest | Target |\n|-|-|-|-|`,
  )
  await measure('`stet FILE.md` is listening', 500, runs, async () => (await stet.serve('report.md')).stop)
  await measure('`stet export` to PDF', 1500, runs, async () => void (await convert('report.md', 'report.pdf')))

  const agent = await stet.mcp('bench', 'report.md')
  browser = await chromium.launch(launchOptions())
  await (await browser.newPage()).goto(agent.address)
  const call = async () => {
    const { isError, text } = await agent.call('get_selection')
    if (isError) throw new Error(text)
  }
  await call()
  await measure('A call over the bridge', 10, 50 * runs, call)
  console.log(
    `\nThe PDF has ${readFileSync(stet.path('report.pdf'), 'latin1').match(/\/Type\s*\/Page\b/g).length} pages.`,
  )
  await browser.close()
  await compareSizes()
} finally {
  await browser?.close()
  await stet.close()
}
