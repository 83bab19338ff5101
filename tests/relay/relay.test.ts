import { readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { WebSocket } from 'ws'
import { replaceText } from '../../src/document/commands/text.ts'
import { Keys, newSecret } from '../../src/sync/relay/keys.ts'
import { isRelay, LogSocket, revokeAt } from '../../src/sync/relay/socket.ts'
import { Sync } from '../../src/sync/sync.ts'
import { tabTransport } from '../../src/sync/transport.ts'
import { reviewing } from '../review/support.ts'
import { find, open, replica, texts } from '../support/documents.ts'
import { agree, deviceOf, lineTo, newKeys, relayOf, roomFiles, storedBytes, until, wipe } from './support.ts'

/** A relay with two devices in step, each on a line of its own. */
async function pair(...blocks) {
  const [relay, secret] = [await relayOf(), newSecret()]
  const [keys, lines] = [await Keys.from(secret), [await lineTo(relay.port), await lineTo(relay.port)]]
  const ada = deviceOf(lines[0], keys, open(...blocks), { founds: true, name: 'Ada Lovelace' })
  const bob = deviceOf(lines[1], keys, replica(), { name: 'Bob' })
  await agree(ada, bob)
  return { relay, secret, keys, lines, ada, bob }
}

/** The log's entries, as anyone with the link can open them. */
async function entriesOf({ url }, keys) {
  const sealed = []
  await new Promise((resolve) => {
    const socket = new LogSocket(
      url,
      { log: keys.room, command: 'join', body: keys.token },
      {
        entries: (entries) => sealed.push(...entries),
        notice: ({ ready }) => ready && resolve(socket.close()),
        closed: resolve,
      },
    )
  })
  return Promise.all(sealed.map(async (entry) => Buffer.from(await keys.open('update', entry))))
}

function erase(doc, words) {
  const { from, to } = find(doc, words)
  replaceText(doc, from.block, from.offset, to.offset, [])
}

describe('two devices with one link', () => {
  it('see each other’s typing, and say Synced only once the relay has it', async () => {
    const { relay, ada, bob } = await pair('Tide tables')
    const before = storedBytes(relay).length
    ada.typeAfter('Tide', 'water')
    expect(ada.sync.$status.get().state).toBe('syncing')
    await ada.reaches('synced')
    expect(storedBytes(relay).length).toBeGreaterThan(before)
    bob.typeAfter('tables', '!')
    await Promise.all([ada, bob].map((device) => device.shows('Tidewater tables!')))
  })

  it('see who is there, and when they have gone or come back', async () => {
    const { lines, ada, bob } = await pair('Text')
    await Promise.all([ada.sees('Bob'), bob.sees('Ada Lovelace')])
    bob.presence.set({ selection: { at: 3 } })
    await until(() => expect(ada.presence.$peers.get()[0].selection).toEqual({ at: 3 }))
    lines[1].cut()
    await Promise.all([ada.sees(), bob.sees()])
    lines[1].mend()
    await Promise.all([ada.sees('Bob'), bob.sees('Ada Lovelace')])
  })

  it('merge what each typed and deleted offline', async () => {
    const { lines, ada, bob } = await pair('north east south')
    lines.forEach((line) => line.cut())
    await Promise.all([ada.reaches('offline'), bob.reaches('offline')])
    ada.typeAfter('south', ' west')
    erase(bob.doc, 'east ')
    lines.forEach((line) => line.mend())
    await Promise.all([ada, bob].map((device) => device.shows('north south west')))
  })

  it('add nothing to the log by reconnecting', async () => {
    const { relay, keys, lines, ada, bob } = await pair('one two')
    erase(ada.doc, 'one ')
    await agree(ada, bob)
    const before = await entriesOf(relay, keys)
    lines.forEach((line) => line.cut())
    await Promise.all([ada.reaches('offline'), bob.reaches('offline')])
    lines.forEach((line) => line.mend())
    await agree(ada, bob)
    expect(await entriesOf(relay, keys)).toEqual(before)
  })

  it.each([
    ['accept', 'accept'],
    ['accept', 'reject'],
    ['reject', 'accept'],
  ])('apply a change once when one says %s and the other %s while apart', async (first, second) => {
    const { lines, ada, bob } = await pair('Ship on Friday.')
    const [here, there] = [reviewing(ada.doc), reviewing(bob.doc)]
    const [change] = here.propose(here.replace('Friday', 'Monday'))
    await until(() => expect(there.state(change)).toBe('pending'))
    lines.forEach((line) => line.cut())
    await Promise.all([ada.reaches('offline'), bob.reaches('offline')])
    here[first](change)
    there[second](change)
    lines.forEach((line) => line.mend())
    await agree(ada, bob)
    await Promise.all([ada, bob].map((device) => device.shows('Ship on Monday.')))
    expect([here.state(change), there.state(change)]).toEqual(['accepted', 'accepted'])
  })

  it('pass an image on, also one that is asked for before it is there', async () => {
    const { ada, bob } = await pair('Text')
    const bytes = new Uint8Array(300_000).fill(7)
    ada.sync.images.disconnect()
    const src = await ada.addImage(bytes)
    bob.sync.images.want(src)
    await bob.reaches('synced')
    ada.sync.images.connect({ images: [], hasPeers: false })
    await until(() => expect(bob.images.get(src)?.type).toBe('image/png'))
    expect(Buffer.compare(bob.images.get(src).bytes, bytes)).toBe(0)
  })

  it('do not keep an image whose bytes are not the ones that its name promises', async () => {
    const { ada, bob } = await pair('Text')
    const src = `stet:${'a'.repeat(32)}`
    ada.images.set(src, { type: 'image/png', bytes: Uint8Array.of(1) })
    ada.sync.images.want(src)
    const real = await ada.addImage(Uint8Array.of(2))
    await ada.reaches('synced')
    for (const wanted of [src, real]) bob.sync.images.want(wanted)
    await until(() => expect([bob.images.has(real), bob.sync.images.busy]).toEqual([true, 0]))
    expect(bob.images.has(src)).toBe(false)
  })

  it('stop at an entry in a newer format, and say why', async () => {
    const { keys, ada, bob } = await pair('Text')
    const seal = keys.seal.bind(keys)
    vi.spyOn(keys, 'seal').mockImplementation((purpose, bytes) => seal(purpose, bytes, 200))
    ada.typeAfter('Text', ' from the future')
    await bob.reaches('refused')
    expect(bob.sync.$status.get().problem).toMatch(/newer version of Stet/)
    expect(texts(bob.doc)).toEqual(['Text'])
  })
})

describe('several tabs of one browser', () => {
  async function tabs() {
    const shared = await pair('Start')
    const line = await lineTo(shared.relay.port)
    const tab = deviceOf(line, shared.keys, replica(), { name: 'Ada again' })
    for (const { doc, awareness } of [shared.ada, tab]) {
      const sync = new Sync(doc.ydoc, awareness, tabTransport(shared.keys.room))
      onTestFinished(() => sync.close())
    }
    await agree(shared.ada, shared.bob, tab)
    return { ...shared, tab, line }
  }

  it('send each update to the relay once', async () => {
    const { relay, keys, ada, bob, tab } = await tabs()
    const before = (await entriesOf(relay, keys)).length
    for (const device of [ada, bob, tab]) for (const letter of 'abcde') device.typeAfter('Start', letter)
    await until(() => expect(texts(bob.doc)[0]).toHaveLength(20))
    await agree(ada, bob, tab)
    expect(await entriesOf(relay, keys)).toHaveLength(before + 15)
    await bob.sees('Ada Lovelace', 'Ada again')
  })

  it('send the updates of a tab that cannot', async () => {
    const { line, bob, tab } = await tabs()
    line.cut()
    tab.typeAfter('Start', 'led')
    await bob.shows('Startled')
  })
})

describe('the relay', () => {
  it('has no word, name, picture or secret in its storage or its traffic', async () => {
    const sent = vi.spyOn(WebSocket.prototype, 'send')
    onTestFinished(() => sent.mockRestore())
    const { relay, secret, lines, ada, bob } = await pair('Marmalade negotiations')
    const review = reviewing(bob.doc)
    bob.typeAfter('negotiations', ' collapsed')
    review.comments.add({ name: 'Bob', source: 'human' }, review.blockOf('Marmalade'), 'Confidential remark')
    review.propose(review.replace('Marmalade', 'Gooseberry'))
    const src = await ada.addImage(Buffer.from('Photograph of the treaty'))
    bob.sync.images.want(src)
    await until(() => expect(bob.images.has(src)).toBe(true))
    await Promise.all([agree(ada, bob), bob.sees('Ada Lovelace')])

    // A client masks its frames, so they are also read as they are handed to the socket.
    const frames = sent.mock.calls.map(([bytes]) => Buffer.from(bytes))
    const wire = lines.flatMap(({ up, down }) => [...up, ...down])
    const seen = Buffer.concat([storedBytes(relay), Buffer.from(roomFiles(relay).join()), ...frames, ...wire])
    const decoded = (seen.toString('latin1').match(/[A-Za-z\d+/]{24,}/g) ?? []).map((text) =>
      Buffer.from(text, 'base64'),
    )
    const everything = Buffer.concat([seen, ...decoded])
    expect(roomFiles(relay)).toHaveLength(2)
    expect(frames.length).toBeGreaterThan(10)
    const words = 'Marmalade collapsed Confidential Gooseberry Photograph Lovelace image/png'.split(' ')
    for (const word of [...words, src.slice(5), secret]) {
      for (const encoding of ['utf8', 'utf16le']) expect(everything.includes(word, 0, encoding), word).toBe(false)
    }
    expect(everything.includes(Buffer.from(secret, 'base64url'))).toBe(false)
  })

  it('is not given text that was deleted before sharing', async () => {
    const [relay, keys, doc] = [await relayOf(), await newKeys(), open('Public. Embarrassing.')]
    erase(doc, 'Embarrassing')
    await deviceOf(relay, keys, doc, { founds: true }).reaches('synced')
    const log = Buffer.concat(await entriesOf(relay, keys))
    expect([log.includes('Public'), log.includes('Embarrassing')]).toEqual([true, false])
  })

  it('has a long log compacted, which also forgets deleted text', async () => {
    const { relay, keys, ada, bob } = await pair('Keep Embarrassing')
    erase(ada.doc, 'Embarrassing')
    for (let round = 0; round < 4; round++) ada.typeAfter('Keep', 'x'.repeat(30_000))
    bob.typeAfter('Keep', '!')
    await until(async () => expect(Buffer.concat(await entriesOf(relay, keys)).includes('Embarrassing')).toBe(false))
    await agree(ada, bob)
    expect(texts(ada.doc)[0]).toHaveLength(120_006)
    await deviceOf(relay, keys).shows(...texts(ada.doc))
    expect(storedBytes(relay).length).toBeLessThan(160_000)
  })

  it('serves a document and its images after a restart, with nobody else there', async () => {
    const { relay, keys, ada, bob } = await pair('Kept')
    const src = await ada.addImage(Uint8Array.of(1, 2, 3))
    bob.typeAfter('Kept', ' safe')
    await agree(ada, bob)
    for (const device of [ada, bob]) device.close()
    await relay.stop()
    await relay.start()
    const late = deviceOf(relay, keys)
    late.sync.images.want(src)
    await late.shows('Kept safe')
    await until(() => expect([...late.images.get(src).bytes]).toEqual([1, 2, 3]))
  })

  it.each([
    ['wiped', (relay) => wipe(relay.data)],
    ['cut short', (relay) => roomFiles(relay).forEach((path) => truncateSync(path, readFileSync(path).length - 5))],
    [
      'overwritten',
      (relay) => roomFiles(relay).forEach((path) => writeFileSync(path, readFileSync(path).fill(9, 20, 30))),
    ],
  ])('is refilled by any one client after its files are %s', async (_, damage) => {
    const { relay, keys, ada, bob } = await pair('Kept')
    const src = await ada.addImage(Uint8Array.of(1, 2, 3))
    bob.sync.images.want(src)
    ada.typeAfter('Kept', ' safe')
    await until(() => expect(bob.images.has(src)).toBe(true))
    await agree(ada, bob)
    ada.close()
    await relay.stop()
    await bob.reaches('offline')
    damage(relay)
    await relay.start()
    await bob.reaches('synced')
    const late = deviceOf(relay, keys)
    late.sync.images.want(src)
    await late.shows('Kept safe')
    await until(() => expect(late.images.has(src)).toBe(true))
  })

  it('writes a whole document again when its folder is wiped while it runs', async () => {
    const { relay, keys, ada, bob } = await pair('Kept')
    wipe(relay.data)
    ada.typeAfter('Kept', ' safe')
    await agree(ada, bob)
    for (const device of [ada, bob]) device.close()
    await relay.stop()
    await relay.start()
    await deviceOf(relay, keys).shows('Kept safe')
  })

  it('never says Synced while it cannot write, and catches up when it can', async () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => undefined)
    onTestFinished(() => logged.mockRestore())
    const { relay, keys, ada } = await pair('Kept')
    wipe(join(relay.data, 'rooms'))
    writeFileSync(join(relay.data, 'rooms'), 'A file is in the way.')
    ada.typeAfter('Kept', ' safe')
    await ada.reaches('refused')
    expect(ada.sync.$status.get().problem).toMatch(/storage/)
    wipe(join(relay.data, 'rooms'))
    await ada.reaches('synced')
    ada.close()
    await relay.stop()
    expect(roomFiles(relay)).toHaveLength(1)
    await relay.start()
    await deviceOf(relay, keys).shows('Kept safe')
  })

  it('shows another link nothing, and stores nothing for it', async () => {
    const { relay } = await pair('Private')
    const stranger = deviceOf(relay, await newKeys())
    await stranger.reaches('empty')
    expect(texts(stranger.doc)).toEqual([''])
    expect(roomFiles(relay)).toHaveLength(1)
  })

  it('lets nobody in, or revoke, who knows only a room’s name', async () => {
    const { relay, keys, ada, bob } = await pair('Private')
    const wrong = Object.assign(await newKeys(), { room: keys.room })
    const stranger = deviceOf(relay, wrong, open('Graffiti'))
    await stranger.reaches('refused')
    expect(await revokeAt(relay.url, keys.room, wrong.token)).toBe(false)
    ada.typeAfter('Private', ' still')
    await bob.shows('Private still')
    expect(texts(stranger.doc)).toEqual(['Graffiti'])
  })

  it('can be told from an address where there is none', async () => {
    const relay = await relayOf()
    const line = await lineTo(relay.port)
    expect(await isRelay(line.url)).toBe(true)
    line.cut()
    expect(await isRelay(line.url)).toBe(false)
  })
})

describe('a revoked link', () => {
  it('disconnects its users, deletes the relay’s copy, and stays dead after a restart', async () => {
    const { relay, keys, ada, bob } = await pair('Ours')
    await ada.addImage(Uint8Array.of(1))
    await ada.reaches('synced')
    bob.typeAfter('Ours', ' alone')
    expect(await revokeAt(relay.url, keys.room, keys.token)).toBe(true)
    expect(roomFiles(relay)).toEqual([])
    await Promise.all([ada.reaches('revoked'), bob.reaches('revoked')])
    expect(texts(bob.doc)).toEqual(['Ours alone'])
    await relay.stop()
    await relay.start()
    await deviceOf(relay, keys, bob.doc).reaches('revoked')
    expect(roomFiles(relay)).toEqual([])
  })
})
