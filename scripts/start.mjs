/** `npm start`: installs and builds whatever is missing or out of date, then runs `stet`. */
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'

const root = path.dirname(import.meta.dirname)

function run(command, args) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = command === 'npm' && process.platform === 'win32'
  const { status } = spawnSync(command, args, { cwd: root, stdio: 'inherit', shell })
  if (status !== 0) process.exit(status ?? 1)
}

/** Whether npm's record of `node_modules` has every package at its locked version. */
function isInstalled() {
  const record = 'node_modules/.package-lock.json'
  if (!existsSync(path.join(root, record))) return false
  const packagesIn = (file) => JSON.parse(readFileSync(path.join(root, file), 'utf8')).packages
  const installed = packagesIn(record)
  return Object.entries(packagesIn('package-lock.json')).every(
    ([name, { version, optional }]) => !name || optional || installed[name]?.version === version,
  )
}

if (!isInstalled()) {
  console.error('Installing Stet’s packages…')
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'])
}
run(process.execPath, ['scripts/build.mjs', 'app', 'node', '--if-needed'])
// npm runs a script in the package's folder, but a path among the arguments starts from the user's.
process.chdir(process.env.INIT_CWD ?? '.')
await import('../bin/stet.js')
