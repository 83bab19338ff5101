import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { WebSocket } from 'ws'
import { replaceText } from '../../src/document/commands/text.ts'
import { encodeRequest, REASONS, REFUSED } from '../../src/model/relay.ts'
import { startRelay } from '../../src/server/relay/index.ts'
import { socketAddress } from '../../src/sync/relay/socket.ts'
import { open, texts } from '../support/documents.ts'
import { agree, deviceOf, newKeys, relayOf, roomFiles, tempFolder, until } from './support.ts'

async function shared(limits) {
  const [relay, keys] = [await relayOf({ limits }), await newKeys()]
  const [ada, bob] = [deviceOf(relay, keys, open('Text'), { founds: true }), deviceOf(relay, keys)]
  await agree(ada, bob)
  return { relay, keys, ada, bob }
}

const shorten = ({ doc }, length) => replaceText(doc, doc.idAt(0), length, doc.text(doc.idAt(0)).length, [])
const told = (device, reason) => until(() => expect(device.states).toContain(REASONS[reason]))

/** Sends messages, after joining if there are keys, and resolves to the reason for which the relay closes. */
async function refusalOf(relay, messages, keys) {
  const socket = new WebSocket(socketAddress(relay.url))
  await once(socket, 'open')
  if (keys) {
    socket.send(encodeRequest({ log: keys.room, command: 'join', body: keys.token }))
    await new Promise((resolve) => socket.on('message', (bytes) => bytes.includes('"ready"') && resolve()))
  }
  for (const message of messages) socket.send(message)
  const [code, reason] = await once(socket, 'close')
  return code === REFUSED ? String(reason) : code
}

describe('a relay’s limits', () => {
  it('refuse a message that is too large, and sync goes on once the text is shorter', async () => {
    const { ada, bob } = await shared({ messageBytes: 10_000 })
    ada.typeAfter('Text', 'x'.repeat(20_000))
    await told(ada, 'too-large')
    expect([texts(ada.doc)[0].length, texts(bob.doc)]).toEqual([20_004, ['Text']])
    shorten(ada, 6)
    ada.sync.retry()
    await bob.shows('Textxx')
  })

  it('refuse a document that is too large', async () => {
    const { ada, bob } = await shared({ logBytes: 10_000 })
    ada.typeAfter('Text', 'x'.repeat(20_000))
    await told(ada, 'full')
    bob.typeAfter('Text', '!')
    await bob.reaches('synced')
    expect([texts(bob.doc), texts(ada.doc)[0].length > 20_000]).toEqual([['Text!'], true])
    expect(ada.sync.$status.get().state).not.toBe('synced')
  })

  it('have a log that is full of deleted text compacted', async () => {
    const { ada, bob } = await shared({ logBytes: 10_000 })
    ada.typeAfter('Text', 'x'.repeat(7000))
    shorten(ada, 4)
    ada.typeAfter('Text', 'y'.repeat(7000))
    await bob.shows('Text' + 'y'.repeat(7000))
    expect(ada.states).not.toContain(REASONS.full)
  })

  it('refuse messages that come too fast, and lose none of them', async () => {
    const { ada, bob } = await shared({ messagesPerSecond: 1, burstSeconds: 20 })
    for (let key = 0; key < 40; key++) ada.typeAfter('Text', 'x')
    await bob.shows('Text' + 'x'.repeat(40))
    expect(ada.states).toContain(REASONS.rate)
  })

  it('are not reached by a burst of thousands of edits', async () => {
    const { ada, bob } = await shared()
    for (let key = 0; key < 2500; key++) ada.typeAfter('Text', 'x')
    await bob.shows('Text' + 'x'.repeat(2500))
    expect(ada.states).not.toContain(REASONS.rate)
  })

  it.each([{ images: 1 }, { imageBytes: 1500 }])('refuse an image beyond %j, while text goes on', async (limits) => {
    const { relay, ada, bob } = await shared(limits)
    for (const shade of [1, 2]) await ada.addImage(new Uint8Array(1000).fill(shade))
    await told(ada, 'images-full')
    ada.typeAfter('Text', '!')
    await bob.shows('Text!')
    expect(roomFiles(relay).filter((path) => !/text\.[\w-]+$/.test(path))).toHaveLength(1)
  })

  it.each([{ socketsPerRoom: 2 }, { sockets: 2 }])(
    'turn a third client away at %j, until one leaves',
    async (limits) => {
      const { relay, keys, bob } = await shared(limits)
      const third = deviceOf(relay, keys)
      await told(third, 'crowded')
      bob.close()
      await until(() => (third.sync.retry(), expect(texts(third.doc)).toEqual(['Text'])))
    },
  )
})

describe('a request that no page would send', () => {
  it('is refused by name, and disturbs nobody', async () => {
    const { relay, keys, ada, bob } = await shared()
    const request = (command, body = Uint8Array.of(1), log = keys.room) => encodeRequest({ log, command, body })
    const other = await newKeys()
    expect(await refusalOf(relay, [request('append')])).toBe('protocol')
    expect(await refusalOf(relay, [request('join', keys.token, '../elsewhere')])).toBe('protocol')
    expect(await refusalOf(relay, [encodeRequest({ log: keys.room, command: 'join', body: keys.token }, 2)])).toBe(
      'version',
    )
    expect(await refusalOf(relay, [request('append')], other)).toBe('protocol')
    expect(await refusalOf(relay, [request('replace', Uint8Array.of(200))], keys)).toBe('protocol')
    expect(await refusalOf(relay, [request('tell', new Uint8Array(20_000))], keys)).toBe('protocol')
    const refusesNoise = async (bytes) => void expect(await refusalOf(relay, [bytes], keys)).toMatch(/protocol|version/)
    await fc.assert(fc.property(fc.uint8Array(), refusesNoise), { numRuns: 30 })
    await refusalOf(relay, [request('append', new Uint8Array(64)), 'The end'], keys)

    ada.typeAfter('Text', '!')
    await Promise.all([bob, deviceOf(relay, keys)].map((device) => device.shows('Text!')))
    expect(bob.states).not.toContain('offline')
  })
})

describe('starting a relay', () => {
  it('serves the app on loopback, marked as a relay’s', async () => {
    const appDir = tempFolder()
    writeFileSync(join(appDir, 'index.html'), '<head></head>')
    const { url } = await relayOf({ appDir })
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/)
    expect(await (await fetch(url)).text()).toContain('<meta name="stet-relay"')
    expect((await fetch(`${url}/identity`)).status).toBe(404)
  })

  it('names what is wrong', async () => {
    const [taken, data] = [await relayOf(), tempFolder()]
    const start = (options) => startRelay({ port: 0, data, appDir: data, ...options })
    await expect(start({ port: taken.port })).rejects.toThrow(/port is in use/)
    await expect(start({ data: join(taken.data, 'identity') })).rejects.toThrow(/cannot keep its data/)
    await expect(start({ redis: 'not an address' })).rejects.toThrow(/must look like redis:/)
    await taken.stop()
    await expect(start({ redis: `redis://127.0.0.1:${taken.port}` })).rejects.toThrow(/cannot be reached/)
  })
})
