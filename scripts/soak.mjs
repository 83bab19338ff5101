/** Runs the long forms of the trials, one at a time: `npm run soak -- [TRIAL...] [--size 0.1] [--seed N]`. */
import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { ensureBrowser } from './browser.mjs'

const SEEDS = 10_000
/** The three convergence tests of tests/document and the two of tests/review each take `$STET_RUNS` seeds. */
const SEEDED_TESTS = 5
const STORAGE_SEEDS = 1500

process.chdir(path.dirname(import.meta.dirname))
const { values, positionals } = parseArgs({
  options: { size: { type: 'string', default: '1' }, seed: { type: 'string', default: process.env.STET_SEED ?? '1' } },
  allowPositionals: true,
})
const size = Number(values.size)

const vitest = (...args) => ['node_modules/vitest/vitest.mjs', 'run', '--maxWorkers=1', '--reporter=verbose', ...args]
const seeded = (runs, ...files) => ({ args: vitest('--testTimeout=0', ...files), runs: Math.ceil(runs * size) })
const inChromium = (name) => ({
  args: [
    'node_modules/@playwright/test/cli.js',
    'test',
    `e2e/${name}.spec.ts`,
    '--workers=1',
    '--timeout=0',
    '--reporter=list',
  ],
  needsBuild: true,
})
const soakFiles = readdirSync('soak').filter((file) => file.endsWith('.soak.ts'))

const TRIALS = {
  ...Object.fromEntries(
    ['crashes', 'storage-faults', 'many-tabs', 'format', 'inert', 'inert-limits', 'age'].map((name) => [
      name,
      inChromium(name),
    ]),
  ),
  model: seeded(SEEDS / SEEDED_TESTS, 'tests/document', 'tests/review'),
  storage: seeded(STORAGE_SEEDS, 'tests/storage', 'tests/sync'),
  ...Object.fromEntries(
    soakFiles.map((file) => [
      file.split('.')[0],
      { args: vitest('--config=soak/vitest.config.ts', file), needsBuild: true },
    ]),
  ),
}

const names = positionals.length > 0 ? positionals : Object.keys(TRIALS)
if (!(size > 0) || names.some((name) => !Object.hasOwn(TRIALS, name))) {
  console.error(`Usage: npm run soak -- [TRIAL...] [--size 0.1] [--seed N]\nTrials: ${Object.keys(TRIALS).join(', ')}`)
  process.exit(2)
}

function succeeds(args, more) {
  const env = { ...process.env, STET_SOAK: String(size), STET_SEED: values.seed, ...more }
  return spawnSync(process.execPath, args, { stdio: 'inherit', env }).status === 0
}

if (names.some((name) => TRIALS[name].needsBuild) && !process.env.STET_DIST) {
  ensureBrowser()
  if (!succeeds(['scripts/build.mjs', 'app', 'node', '--if-needed'])) process.exit(1)
}

const results = names.map((name, at) => {
  console.log(`\nTrial ${at + 1} of ${names.length}: ${name}`)
  const { args, runs } = TRIALS[name]
  const start = Date.now()
  const passed = succeeds(args, runs && { STET_RUNS: String(runs) })
  if (!passed) process.exitCode = 1
  return `${passed ? 'passed' : 'FAILED'}  ${name} (${Math.round((Date.now() - start) / 1000)} s)`
})
console.log(`\n${results.join('\n')}`)
