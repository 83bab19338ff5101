/** Installs the last commit as a user would, in temporary folders. */
import { expect, test } from '@playwright/test'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { serveApp } from '../src/server/static.ts'
import { freePort } from '../tests/support/cli.mjs'
import { expectWorkingEditor, HOST_PAGE } from './host-page.ts'

const repository = path.dirname(import.meta.dirname)
const root = mkdtempSync(path.join(tmpdir(), 'stet-package-'))
const clone = path.join(root, 'clone')
const env = { ...process.env, STET_STATE_DIR: path.join(root, 'state') }
const stops = []
let tarball

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' })

function project(name, ...packages) {
  const folder = path.join(root, name)
  mkdirSync(folder)
  writeFileSync(path.join(folder, 'package.json'), '{ "type": "module" }')
  run(folder, 'npm', 'install', ...packages)
  return folder
}

/** Starts a server on a free port, and resolves to its address once that answers. */
async function start(cwd, command, ...args) {
  const port = await freePort()
  const child = spawn(command, [...args, '--port', String(port)], { cwd, env, stdio: 'ignore', detached: true })
  stops.push(() => child.exitCode === null && process.kill(-child.pid))
  const address = `http://127.0.0.1:${port}/`
  const answers = () =>
    fetch(address).then(
      ({ ok }) => ok,
      () => false,
    )
  await expect.poll(async () => child.exitCode ?? (await answers()), { timeout: 600_000 }).not.toBe(false)
  return address
}

async function expectWorkingApp(page, address) {
  await page.goto(address)
  expect(await page.locator('stet-editor').evaluate((editor) => editor.getMarkdown())).toContain('Stet')
}

async function expectWorkingPackage(page, folder) {
  expect(readdirSync(path.join(folder, 'node_modules')).filter((name) => name[0] !== '.')).toEqual(['stet-editor'])
  writeFileSync(path.join(folder, 'a.md'), '# Title\n\n$x^2$ 春\n')
  run(folder, 'node_modules/.bin/stet', 'export', 'a.md', '-o', 'a.pdf')
  expect(readFileSync(path.join(folder, 'a.pdf'), 'latin1')).toMatch(/^%PDF-[^]*%%EOF/)
  const script = `import 'stet-editor'; import { convert } from 'stet-editor/formats'
    process.stdout.write((await convert('<h1>Title</h1>', 'html', 'md')).bytes)`
  expect(run(folder, 'node', '--input-type=module', '-e', script)).toBe('# Title\n')
  await expectWorkingApp(page, await start(folder, 'node_modules/.bin/stet', '--no-open'))
}

test.describe.configure({ mode: 'serial' })
test.afterEach(() => stops.splice(0).forEach((stop) => stop()))
test.afterAll(() => rmSync(root, { recursive: true, force: true }))

test('npm start serves the app from a fresh clone', async ({ page }) => {
  run(root, 'git', 'clone', repository, clone)
  await expectWorkingApp(page, await start(clone, 'npm', 'start', '--', '--no-open'))
})

test('the tarball gives the command, the converters, a manifest and an element for a plain page', async ({ page }) => {
  tarball = path.join(clone, run(clone, 'npm', 'pack').trim().split('\n').at(-1))
  const folder = project('plain', tarball)
  await expectWorkingPackage(page, folder)
  const read = (name) => JSON.parse(readFileSync(path.join(folder, 'node_modules/stet-editor', name), 'utf8'))
  expect(read(read('package.json').customElements).modules[0].declarations[0].tagName).toBe('stet-editor')

  const script = '<script type="module" src="node_modules/stet-editor/dist/element/index.js"></script>'
  writeFileSync(path.join(folder, 'index.html'), HOST_PAGE + script)
  const server = createServer(serveApp(folder)).listen(0, '127.0.0.1')
  stops.push(() => server.close())
  await once(server, 'listening')
  await page.goto(`http://127.0.0.1:${server.address().port}/`)
  await expectWorkingEditor(page)
})

test('a fresh Vite app has the element with its types, in development and when built', async ({ page }) => {
  const folder = project('vite', tarball, 'vite@8', 'typescript@6.0')
  writeFileSync(path.join(folder, 'index.html'), `${HOST_PAGE}<script type="module" src="/main.ts"></script>`)
  const main = `import 'stet-editor'
    import type { convertFile } from 'stet-editor/formats'
    const editor = document.querySelector('stet-editor')!
    editor.addEventListener('stet-change', ({ detail }) => detail.origin satisfies string)
    export const losses: Awaited<ReturnType<typeof convertFile>> = ['A sentence.']
    // @ts-expect-error There is no such format.
    export const wrong = () => editor.exportAs('rtf')`
  writeFileSync(path.join(folder, 'main.ts'), main)
  run(folder, 'node_modules/.bin/tsc', '--noEmit', '--strict', '--module', 'nodenext', 'main.ts')
  run(folder, 'node_modules/.bin/vite', 'build')
  for (const command of ['dev', 'preview']) {
    await page.goto(await start(folder, 'node_modules/.bin/vite', command, '--host', '127.0.0.1'))
    await expectWorkingEditor(page)
  }
})

test('a git URL gives the same package', async ({ page }) => {
  await expectWorkingPackage(page, project('git', `git+${pathToFileURL(clone)}`))
})
