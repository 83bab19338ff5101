/**
 * How long a key takes to reach the other devices through `stet relay` on loopback, and the relay's memory.
 * `node bench/relay.mjs [--seconds 15] [--dist dist]`; it takes about a minute.
 */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, loadavg, tmpdir } from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { runnerImport } from 'vite'

const SCENARIOS = [
  { documents: 1, clients: 50 },
  { documents: 200, clients: 2 },
]
const TARGET_MS = 50

const { values } = parseArgs({
  options: { seconds: { type: 'string', default: '15' }, dist: { type: 'string', default: 'dist' } },
})
const { typeTogether } = (await runnerImport('./bench/relay-clients.ts', { logLevel: 'silent' })).module

/** The built command, in a process that answers a message with what it has used. */
async function startRelay(data) {
  const script = `
    process.on('message', () => process.send({ rss: process.memoryUsage.rss(), ...process.resourceUsage() }))
    process.on('disconnect', () => process.exit())
    const { main } = await import(${JSON.stringify(pathToFileURL(path.resolve(values.dist, 'node/cli.js')))})
    await main(${JSON.stringify(['relay', '--port', '0', '--data', data])})`
  const child = spawn(process.execPath, ['--input-type=module', '-e', script], { stdio: ['ignore', 'pipe', 2, 'ipc'] })
  const [printed] = await once(child.stdout, 'data', { signal: AbortSignal.timeout(30_000) })
  const usage = async () => (child.send('usage'), (await once(child, 'message'))[0])
  return { url: /http:\S+/.exec(printed)[0], usage, stop: () => (child.kill(), once(child, 'exit')) }
}

const megabytes = (bytes) => Math.round(bytes / 2 ** 20)
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}\n`)
console.log(
  '| Documents × clients | Keys | Median | 95th | 99th | Converged | Relay memory, idle → peak | Relay CPU | Clients’ CPU |',
)
console.log('|---|---|---|---|---|---|---|---|---|')
for (const scenario of SCENARIOS) {
  const data = mkdtempSync(path.join(tmpdir(), 'stet-relay-'))
  const relay = await startRelay(data)
  try {
    const idle = await relay.usage()
    const { keys, delays, converged, relayCores, clientCores } = await typeTogether(
      relay,
      scenario,
      Number(values.seconds),
    )
    const at = (share) => delays[Math.floor(delays.length * share)]
    const memory = `${megabytes(idle.rss)} → ${megabytes((await relay.usage()).maxRSS * 1024)} MB`
    const times = [0.5, 0.95, 0.99].map((share) => `${at(share).toFixed(1)} ms`)
    const cores = [relayCores, clientCores].map((count) => `${count.toFixed(2)} cores`)
    const cells = [
      `${scenario.documents} × ${scenario.clients}`,
      keys,
      ...times,
      converged ? 'yes' : 'NO',
      memory,
      ...cores,
    ]
    console.log(`| ${cells.join(' | ')} |`)
    if (!converged || !(at(0.95) < TARGET_MS)) process.exitCode = 1
  } finally {
    await relay.stop()
    rmSync(data, { recursive: true, force: true })
  }
}
if (process.exitCode) console.log(`\nThe target, convergence with a 95th percentile under ${TARGET_MS} ms, was missed.`)
