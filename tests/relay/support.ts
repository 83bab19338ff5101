import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { Awareness } from 'y-protocols/awareness'
import { insertText } from '../../src/document/commands/text.ts'
import { storedImageSrc } from '../../src/model/address.ts'
import { plain } from '../../src/model/inline.ts'
import { startRelay } from '../../src/server/relay/index.ts'
import { Presence } from '../../src/sync/presence.ts'
import { Keys, newSecret } from '../../src/sync/relay/keys.ts'
import { RelaySync } from '../../src/sync/relay/relay-sync.ts'
import { find, replica, texts } from '../support/documents.ts'

export const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 10 })
export const newKeys = () => Keys.from(newSecret())
export const hasRedis = !spawnSync('redis-server', ['--version']).error

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'stet-relay-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))
  return folder
}

export const wipe = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 })

export function filesUnder(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true })
  return entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name))
}

export const roomFiles = (relay) => filesUnder(relay.data).filter((path) => path.startsWith(join(relay.data, 'rooms')))
export const storedBytes = (relay) => Buffer.concat(roomFiles(relay).map((path) => readFileSync(path)))

/** A relay in this process, which stops with the test. `start` brings it back on the same port and folder. */
export async function relayOf({ data = tempFolder(), ...options } = {}) {
  let running = await startRelay({ port: 0, data, appDir: data, ...options })
  onTestFinished(() => running.close())
  const { url, port } = running
  const start = async () => void (running = await startRelay({ port, data, appDir: data, ...options }))
  return { url, port, data, stop: () => running.close(), start }
}

/** A line to a port on loopback that can be cut, and that keeps what passes in each direction. */
export async function lineTo(port) {
  const sockets = new Set()
  const line = { port, isCut: false, up: [], down: [] }
  const server = createServer((near) => {
    if (line.isCut) return near.destroy()
    const far = connect(line.port, '127.0.0.1')
    for (const [from, to, kept] of [
      [near, far, line.up],
      [far, near, line.down],
    ]) {
      sockets.add(from.setNoDelay())
      from.on('data', (bytes) => kept.push(bytes)).pipe(to)
      from.on('error', () => to.destroy()).on('close', () => sockets.delete(from) && to.end())
    }
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const drop = () => sockets.forEach((socket) => socket.destroy())
  onTestFinished(() => (drop(), void server.close()))
  return Object.assign(line, {
    url: `http://127.0.0.1:${server.address().port}`,
    drop,
    cut: () => ((line.isCut = true), drop()),
    mend: () => (line.isCut = false),
  })
}

/** A `redis-server` of the test's own, on loopback, that keeps nothing. */
export async function redisOf() {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  const cwd = tempFolder()
  let child
  const start = async () => {
    child = spawn('redis-server', ['--port', `${port}`, '--bind', '127.0.0.1', '--save', ''], { cwd })
    let output = ''
    child.stdout.on('data', (text) => (output += text))
    await until(() => expect(output).toMatch(/ready to accept connections/i))
  }
  const stop = async () => void (child.kill('SIGKILL') && (await once(child, 'exit')))
  await start()
  onTestFinished(stop)
  return { url: `redis://127.0.0.1:${port}`, start, stop }
}

/** One tab's document, presence and images, connected to the relay at `url`. */
export function deviceOf({ url }, keys, doc = replica(), { founds = false, name = 'Writer', images = new Map() } = {}) {
  const awareness = new Awareness(doc.ydoc)
  const presence = new Presence(awareness)
  presence.set({ name, color: '#123456' })
  const store = { get: async (src) => images.get(src), put: (src, file) => images.set(src, file) }
  const sync = new RelaySync({ ydoc: doc.ydoc, awareness, relay: url, keys, founds, images: store })
  const states = new Set()
  sync.$status.subscribe(({ state, problem }) => states.add(problem ?? state))
  const close = () => (sync.close(), presence.close())
  onTestFinished(close)
  return {
    doc,
    awareness,
    presence,
    sync,
    images,
    /** Every state and problem that it has shown. */
    states,
    close,
    reaches: (state) => until(() => expect(sync.$status.get().state).toBe(state)),
    shows: (...blocks) => until(() => expect(texts(doc)).toEqual(blocks)),
    sees: (...names) =>
      until(() =>
        expect(
          presence.$peers
            .get()
            .map(({ name }) => name)
            .sort(),
        ).toEqual(names),
      ),
    typeAfter: (words, text) => insertText(doc, find(doc, words).to, plain(text)),
    async addImage(bytes) {
      const src = await storedImageSrc(bytes)
      images.set(src, { type: 'image/png', bytes })
      sync.images.want(src)
      return src
    },
  }
}

/** Waits until every device is synced and all show the same. */
export function agree(...devices) {
  return until(() => {
    expect(devices.map(({ sync }) => sync.$status.get().state)).toEqual(devices.map(() => 'synced'))
    expect(new Set(devices.map(({ doc }) => doc.fingerprint)).size).toBe(1)
  })
}
