/** Sets everything up, runs Vitest, Web Test Runner and Playwright, and adds up their results. */
import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { install, run } from './install.mjs'

install()
const { ensureBrowser } = await import('./browser.mjs')
ensureBrowser()
run(process.execPath, ['scripts/build.mjs', 'app', 'node', 'element', '--if-needed'])

const folder = mkdtempSync(path.join(tmpdir(), 'stet-test-'))
const report = path.join(folder, 'report.json')
const RUNNERS = [
  {
    args: ['node_modules/vitest/vitest.mjs', 'run', '--reporter=default', '--reporter=json', `--outputFile=${report}`],
    count: (json) => [json.numPassedTests, json.numFailedTests, json.numPendingTests],
  },
  { args: ['node_modules/@web/test-runner/dist/bin.js'], count: (json) => json },
  {
    args: ['node_modules/@playwright/test/cli.js', 'test', '--reporter=dot,json'],
    count: ({ stats }) => [stats.expected, stats.unexpected + stats.flaky, stats.skipped],
  },
]

let [passed, failed, skipped] = [0, 0, 0]
for (const { args, count } of RUNNERS) {
  rmSync(report, { force: true })
  const env = { ...process.env, STET_REPORT: report, PLAYWRIGHT_JSON_OUTPUT_FILE: report }
  const { status } = spawnSync(process.execPath, args, { stdio: 'inherit', env })
  const [good, bad, left] = existsSync(report) ? count(JSON.parse(readFileSync(report, 'utf8'))) : [0, 0, 0]
  passed += good
  // A runner that fails outside any test counts as one failure.
  failed += bad || Number(status !== 0)
  skipped += left
}
rmSync(folder, { recursive: true })
if (skipped > 0) console.log(`\n${skipped} skipped: each needs pandoc, qpdf, Redis, Linux or a user other than root.`)
console.log(`\n${passed} passed, ${failed} failed`)
process.exit(failed > 0 ? 1 : 0)
