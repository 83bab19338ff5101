/**
 * Runs peer-bench with Stet beside BlockNote, Tiptap and Lexical. Options go to peer-bench, as in
 * `--sizes 100,2000 --editors tiptap --rounds 5`. `$PEER_BENCH` says where it is.
 */
import { execSync, spawnSync } from 'node:child_process'
import { chmodSync, cpSync, existsSync, readdirSync } from 'node:fs'
import path from 'node:path'

const source = process.env.PEER_BENCH ?? '../shared/peer-bench'
// It installs the peers and builds them, so it runs from a copy.
const copy = path.resolve('node_modules/.cache/peer-bench')
if (!existsSync(source)) throw new Error(`peer-bench is not at ${source}. Set PEER_BENCH to its folder.`)
if (!existsSync(path.join(copy, 'node_modules'))) {
  cpSync(source, copy, { recursive: true })
  for (const file of ['.', ...readdirSync(copy, { recursive: true })]) chmodSync(path.join(copy, file), 0o755)
  execSync('npm install --ignore-scripts', { cwd: copy, stdio: 'inherit' })
}
const [adapter, out] = ['bench/adapter.mjs', 'bench/results/peers.json'].map((file) => path.resolve(file))
const args = ['run.mjs', '--adapter', adapter, '--out', out, ...process.argv.slice(2)]
process.exit(spawnSync(process.execPath, args, { cwd: copy, stdio: 'inherit' }).status ?? 1)
