import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'

const root = path.dirname(import.meta.dirname)

/** Runs a program in the package's folder, and ends this process if it fails. */
export function run(command, args) {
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

/** Installs the locked packages, unless they are there already. */
export function install() {
  if (isInstalled()) return
  console.error('Installing Stet’s packages…')
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'])
}
