import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'

/** Serves the build in `$STET_DIST`, or `dist`, as `npm start` does, on a free port. */
export async function serve() {
  const cli = pathToFileURL(path.resolve(process.env.STET_DIST ?? 'dist', 'node/cli.js'))
  const state = mkdtempSync(path.join(tmpdir(), 'stet-state-'))
  const script = `import(${JSON.stringify(cli)}).then(({ main }) => main(['--no-open', '--port', '0']))`
  const env = { ...process.env, STET_STATE_DIR: state }
  const child = spawn(process.execPath, ['-e', script], { env, stdio: ['ignore', 'pipe', 'inherit'] })
  const [printed] = await once(child.stdout, 'data')
  const close = () => {
    child.kill()
    rmSync(state, { recursive: true, force: true })
  }
  process.once('exit', close)
  return { url: /http:\/\/[\d.:]+/.exec(printed)[0] + '/', close }
}
