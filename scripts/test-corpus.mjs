import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import path from 'node:path'

const [folder, ...rest] = process.argv.slice(2)
if (!folder || !existsSync(folder)) {
  console.error('Usage: npm run test:corpus -- DIR, where DIR holds markdown/, spec/, clipboard/ and docx/.')
  process.exit(2)
}
const env = { ...process.env, STET_CORPUS: path.resolve(folder) }
const vitest = path.resolve('node_modules/vitest/vitest.mjs')
process.exit(spawnSync(process.execPath, [vitest, 'run', ...rest], { stdio: 'inherit', env }).status ?? 1)
