import { spawnSync } from 'node:child_process'
import { statSync } from 'node:fs'

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0

/** Runs an npm command, and ends the process if it fails. */
export function npm(...args) {
  const { status } = spawnSync(`npm ${args.join(' ')}`, { stdio: 'inherit', shell: true })
  if (status !== 0) process.exit(status ?? 1)
}

/** Installs the locked packages, unless they are there already. */
export function install() {
  if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) npm('ci', '--ignore-scripts')
}
