/**
 * Builds the parts of the package side by side: `node scripts/build.mjs [PART...] [--if-needed] [--out DIR]`.
 * The parts are `app`, `node` (the command and `stet-editor/formats`), `element` and `types`.
 */
import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { parseArgs } from 'node:util'

const root = path.dirname(import.meta.dirname)
const SOURCES = ['src', 'components', 'public', 'scripts', 'index.html', 'package.json', 'package-lock.json']
const CONFIGS = ['tsconfig.json', 'vite.config.ts', 'vite.package.config.ts']

const { values, positionals } = parseArgs({
  options: { 'if-needed': { type: 'boolean' }, out: { type: 'string', default: path.join(root, 'dist') } },
  allowPositionals: true,
})
const out = path.resolve(values.out)

const vite = (...args) => ['node_modules/vite/bin/vite.js', 'build', '--logLevel=warn', '--emptyOutDir', ...args]
const PARTS = {
  app: vite('--outDir'),
  element: vite('--config=vite.package.config.ts', '--mode=element', '--outDir'),
  node: vite('--config=vite.package.config.ts', '--mode=node', '--outDir'),
  types: ['scripts/build-types.mjs'],
}

function hashOfSources() {
  const hash = createHash('sha256')
  const add = (name) => {
    const file = path.join(root, name)
    if (!existsSync(file)) return
    if (statSync(file).isFile()) hash.update(name).update(readFileSync(file))
    else for (const entry of readdirSync(file).sort()) add(`${name}/${entry}`)
  }
  for (const name of [...SOURCES, ...CONFIGS]) add(name)
  return hash.digest('hex')
}

const sources = hashOfSources()
const stampOf = (part) => path.join(out, `.${part}-sources`)
const isBuilt = (part) =>
  existsSync(path.join(out, part)) && existsSync(stampOf(part)) && readFileSync(stampOf(part), 'utf8') === sources

async function build(part) {
  rmSync(stampOf(part), { force: true })
  const env = { ...process.env, NODE_ENV: 'production', STET_DIST: out }
  // Standard output stays clear for `npm pack`, which prints the tarball's name there.
  const child = spawn(process.execPath, [...PARTS[part], path.join(out, part)], { cwd: root, env, stdio: [0, 2, 2] })
  const [code] = await once(child, 'exit')
  if (code === 0) writeFileSync(stampOf(part), sources)
  else process.exitCode = 1
}

const wanted = positionals.length > 0 ? positionals : Object.keys(PARTS)
const parts = wanted.filter((part) => !(values['if-needed'] && isBuilt(part)))
if (parts.length > 0) {
  console.error(`Building Stet (${parts.join(', ')})…`)
  mkdirSync(out, { recursive: true })
  await Promise.all(parts.map(build))
}
