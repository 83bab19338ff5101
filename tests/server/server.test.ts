import { once } from 'node:events'
import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer, request } from 'node:http'
import { text } from 'node:stream/consumers'
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { markdownReader } from '../../src/cli/local.ts'
import { BRIDGE_PROTOCOL } from '../../src/model/bridge.ts'
import { grantFor } from '../../src/server/grants.ts'
import { Keys, loadSecret } from '../../src/server/keys.ts'
import { ForeignStet, Link } from '../../src/server/link.ts'
import { PNG, Sandbox } from '../support/cli.mjs'

let box, link, keys

async function join(named, { port = 0, state = '../state' } = {}) {
  const options = {
    port,
    secret: loadSecret(box.path(state)),
    appFolder: box.path('../app'),
    spareFolder: box.path('../state/documents'),
    markdown: markdownReader,
  }
  const joined = new Link(options, [await grantFor(box.path(named))])
  onTestFinished(() => joined.close())
  await joined.join()
  return joined
}

async function serve(named) {
  link = await join(named)
  keys = new Keys(loadSecret(box.path('../state')), link.port)
}

async function ask(path, { method = 'GET', body = undefined, ...headers } = {}) {
  const all = { authorization: `Bearer ${keys.tab}`, ...headers }
  const sent = request({ host: '127.0.0.1', port: link.port, path, method, headers: all, agent: false }).end(body)
  const [response] = await once(sent, 'response')
  return { status: response.statusCode, headers: response.headers, body: await text(response) }
}

const api = (name, file, more = {}) => `/api/${name}?${new URLSearchParams({ path: box.path(file), ...more })}`
const statusOf = async (...args) => (await ask(...args)).status
const versionOf = async (file) => JSON.parse((await ask(api('file', file))).body).version

async function openSocket(key, options = {}) {
  const socket = new WebSocket(`ws://127.0.0.1:${link.port}/api/bridge`, [BRIDGE_PROTOCOL, key], options)
  await once(socket, 'open')
  return socket
}

beforeEach(() => {
  box = new Sandbox()
  box.write('../app/index.html', '<head></head>')
  box.write('../app/assets/a-1234.js', 'code')
  box.write('../private.md', 'Private')
  box.write('../private.png', PNG)
  box.write('plan.md', '![](a.png) ![](../private.png) ![](link.png) ![](notes.txt) ![](text.png) `![](b.png)`\n')
  box.write('other.md', 'Other\n')
  box.write('notes.txt', 'Notes')
  box.write('a.png', PNG)
  box.write('b.png', PNG)
  symlinkSync('../private.png', box.path('link.png'))
  symlinkSync('notes.txt', box.path('text.png'))
  symlinkSync('../private.md', box.path('link.md'))
  symlinkSync('../absent.md', box.path('dangling.md'))
  symlinkSync('notes.txt', box.path('text.md'))
  symlinkSync('..', box.path('up'))
})
afterEach(() => box.close())

describe('the app', () => {
  beforeEach(() => serve('.'))

  it('is served without a key, with its hashed files cached for good', async () => {
    const page = await ask('/?doc=a', { authorization: '' })
    expect(page).toMatchObject({ status: 200, headers: { 'cache-control': 'no-cache' } })
    expect(page.body).toContain('stet-server')
    expect(page.body).not.toContain(keys.tab)
    expect(await statusOf('/', { 'if-none-match': page.headers.etag })).toBe(304)
    expect((await ask('/assets/a-1234.js')).headers['cache-control']).toContain('immutable')
  })

  it.each([
    '/../private.md',
    '/%2e%2e/private.md',
    '/assets/..%2f..%2fprivate.md',
    '/..\\private.md',
    '/plan.md',
    '/assets',
  ])('has nothing at %s', async (path) => expect(await statusOf(path)).toBe(404))
})

describe('the server refuses', () => {
  beforeEach(() => serve('.'))

  it('another Host or Origin, even with the key', async () => {
    for (const path of ['/', api('file', 'plan.md')]) {
      expect(await statusOf(path, { host: `localhost:${link.port}` })).toBe(200)
      expect(await statusOf(path, { host: `other.example:${link.port}` })).toBe(403)
      for (const origin of ['http://other.example', 'null', 'http://127.0.0.1:1']) {
        expect(await statusOf(path, { origin })).toBe(403)
      }
    }
    await expect(openSocket(keys.tab, { origin: 'http://other.example' })).rejects.toThrow('403')
    await expect(openSocket(keys.tab, { headers: { host: 'other.example' } })).rejects.toThrow('403')
  })

  it('files and the bridge without the key, or with that of another port', async () => {
    const elsewhere = new Keys(loadSecret(box.path('../state')), 1).tab
    for (const authorization of ['', `Bearer ${elsewhere}`]) {
      expect(await statusOf(api('file', 'plan.md'), { authorization })).toBe(401)
      expect(await statusOf(api('folder', '.'), { authorization })).toBe(401)
      expect(await statusOf(api('spare', 'plan.md'), { authorization })).toBe(401)
      expect(await statusOf(api('image', 'plan.md', { src: 'a.png' }), { authorization })).toBe(401)
      expect(await statusOf(api('file', 'new.md'), { authorization, method: 'PUT', 'if-match': 'none' })).toBe(401)
    }
    await expect(openSocket(elsewhere)).rejects.toThrow('403')
  })

  it.each(['../private.md', 'link.md', 'up/private.md', 'up/new.md', 'dangling.md', 'notes.txt', 'text.md'])(
    'to read or write %s',
    async (file) => {
      expect(await statusOf(api('file', file))).toBe(403)
      expect(await statusOf(api('spare', file))).toBe(403)
      expect(await statusOf(api('file', file), { method: 'PUT', body: 'x', 'if-match': 'none' })).toBe(403)
    },
  )

  it('an image that the file does not refer to, that lies outside the folder or that is none', async () => {
    expect(await statusOf(api('image', 'plan.md', { src: 'a.png' }))).toBe(200)
    for (const src of ['b.png', '../private.png', 'link.png', 'notes.txt', 'text.png']) {
      expect([src, await statusOf(api('image', 'plan.md', { src }))]).toEqual([src, 403])
    }
    expect(await statusOf(api('image', 'plan.md'), { method: 'POST', body: 'x', 'content-type': 'text/html' })).toBe(
      415,
    )
  })

  it('a tab that names further files to serve', async () => {
    const socket = await openSocket(keys.tab)
    socket.send(JSON.stringify({ type: 'process', grants: [await grantFor(box.root)] }))
    socket.send(JSON.stringify({ type: 'tab', state: { usedAt: 1 } }))
    await once(link, 'change')
    expect(await statusOf(api('file', '../private.md'))).toBe(403)
    socket.send('not JSON')
    expect((await once(socket, 'close'))[0]).toBe(1007)
  })
})

describe('files', () => {
  it('are listed without hidden folders, packages or links that lead out', async () => {
    for (const name of ['.git/a.md', 'node_modules/a/a.md', 'docs/B.MD']) box.write(name, 'x')
    await serve('.')
    expect(JSON.parse((await ask(api('folder', '.'))).body).files).toEqual(['other.md', 'plan.md', 'docs/B.MD'])
    expect(await statusOf(api('folder', '..'))).toBe(403)
  })

  it('are served only while a process that named them is running', async () => {
    await serve('plan.md')
    expect(await statusOf(api('file', 'other.md'))).toBe(403)
    expect(await statusOf(api('folder', '.'))).toBe(403)
    const second = await join('other.md', { port: link.port })
    expect(await statusOf(api('file', 'other.md'))).toBe(200)
    await second.close()
    await expect.poll(() => statusOf(api('file', 'other.md'))).toBe(403)
  })

  it('are not followed when a named one is swapped for a symlink', async () => {
    await serve('plan.md')
    rmSync(box.path('plan.md'))
    symlinkSync('../private.md', box.path('plan.md'))
    expect(await statusOf(api('file', 'plan.md'))).toBe(403)
  })

  it('are written only over the version that was read', async () => {
    await serve('.')
    const put = (version) => statusOf(api('file', 'other.md'), { method: 'PUT', body: 'Mine', 'if-match': version })
    const version = await versionOf('other.md')
    box.write('other.md', 'Theirs')
    expect(await put(version)).toBe(412)
    expect(box.read('other.md')).toBe('Theirs')
    expect(await put(await versionOf('other.md'))).toBe(200)
    expect(box.read('other.md')).toBe('Mine')
    expect(readdirSync(box.folder).filter((name) => name.startsWith('.'))).toEqual([])
  })

  it('that are not text are refused with the cause', async () => {
    box.write('latin.md', Buffer.from('café', 'latin1'))
    mkdirSync(box.path('folder.md'))
    await serve('.')
    expect((await ask(api('file', 'latin.md'))).body).toContain('UTF-8')
    expect((await ask(api('file', 'folder.md'))).body).toContain('it is a folder')
  })

  it.skipIf(process.getuid?.() === 0)('that are read-only are left as they are (not as root)', async () => {
    chmodSync(box.path('other.md'), 0o444)
    await serve('.')
    const { body } = await ask(api('file', 'other.md'), {
      method: 'PUT',
      body: 'x',
      'if-match': await versionOf('other.md'),
    })
    expect(body).toContain('permission is denied')
    expect(box.read('other.md')).toBe('Other\n')
  })
})

describe('the port', () => {
  it('passes to another process when its holder ends', async () => {
    await serve('plan.md')
    const second = await join('other.md', { port: link.port })
    await link.close()
    await expect.poll(() => statusOf(api('file', 'other.md')), { timeout: 30_000 }).toBe(200)
    expect(second.isServing).toBe(true)
  })

  it('is not shared with a Stet that has another secret', async () => {
    await serve('.')
    await expect(join('.', { port: link.port, state: '../other-state' })).rejects.toThrow(ForeignStet)
  })

  it('is reported when another program holds it, and that program is sent no key', async () => {
    const seen = []
    const other = createServer(
      ({ url, headers }, response) => (seen.push(url, ...Object.values(headers)), response.end('Hi')),
    )
    await once(other.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void other.close())
    const { port } = other.address()
    await expect(join('.', { port })).rejects.toThrow(`Port ${port} is in use by another program`)
    expect(seen.join()).not.toMatch(/[\da-f]{40}/)
  })
})

it('keeps the secret where only the user can read it, and never replaces a damaged one', () => {
  const secret = loadSecret(box.path('../state'))
  expect(loadSecret(box.path('../state'))).toEqual(secret)
  expect(statSync(box.path('../state')).mode & 0o777).toBe(0o700)
  expect(statSync(box.path('../state/secret')).mode & 0o777).toBe(0o600)
  expect(existsSync(box.path(`../state/secret.${process.pid}`))).toBe(false)
  writeFileSync(box.path('../state/secret'), '')
  expect(() => loadSecret(box.path('../state'))).toThrow('damaged')
})
