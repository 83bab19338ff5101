/** Builds Stet and runs benchmarks: `npm run bench` for all, or `npm run bench -- NAME [its options]` for one. */
import { spawnSync } from 'node:child_process'
import { install, run } from '../scripts/install.mjs'

const BENCHMARKS = ['peers', 'keys', 'wide', 'tools', 'pdf', 'cli', 'relay']

const [name, ...options] = process.argv.slice(2)
if (name && !BENCHMARKS.includes(name)) {
  console.error(`There is no benchmark "${name}". Choose from ${BENCHMARKS.join(', ')}.`)
  process.exit(2)
}
install()
const { ensureBrowser, findBrowser } = await import('../scripts/browser.mjs')
ensureBrowser()
run(process.execPath, ['scripts/build.mjs', 'app', 'node', '--if-needed'])

for (const benchmark of name ? [name] : BENCHMARKS) {
  console.log(`\n## ${benchmark}\n`)
  const env = { ...process.env, CHROMIUM: findBrowser() }
  const { status } = spawnSync(process.execPath, [`bench/${benchmark}.mjs`, ...options], { stdio: 'inherit', env })
  if (status !== 0) process.exitCode = 1
}
