import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { revokeAt } from '../../src/sync/relay/socket.ts'
import { open, replica } from '../support/documents.ts'
import { agree, deviceOf, hasRedis, newKeys, redisOf, relayOf, roomFiles, tempFolder, until, wipe } from './support.ts'

async function cluster(data) {
  const redis = await redisOf()
  const relays = [await relayOf({ redis: redis.url, data }), await relayOf({ redis: redis.url, data })]
  const keys = await newKeys()
  const ada = deviceOf(relays[0], keys, open('Text'), { founds: true, name: 'Ada' })
  await ada.reaches('synced')
  return { redis, relays, keys, ada }
}

async function restart(...relays) {
  for (const relay of relays) await relay.stop()
  for (const relay of relays) await relay.start()
}

describe.skipIf(!hasRedis).each(['a folder each', 'one folder'])(
  'two relays with %s (needs redis-server)',
  (layout) => {
    const start = () => cluster(layout === 'one folder' ? tempFolder() : undefined)

    it('pass on typing, presence and images', async () => {
      const { relays, keys, ada } = await start()
      const bob = deviceOf(relays[1], keys, replica(), { name: 'Bob' })
      await bob.shows('Text')
      bob.typeAfter('Text', 'ure')
      await Promise.all([ada.shows('Texture'), ada.sees('Bob'), bob.sees('Ada')])
      const src = await ada.addImage(Uint8Array.of(1, 2))
      bob.sync.images.want(src)
      await until(() => expect(bob.images.has(src)).toBe(true))
      bob.close()
      await ada.sees()
    })

    it('serve a document that was written through the other, with nobody there', async () => {
      const { relays, keys, ada } = await start()
      const src = await ada.addImage(Uint8Array.of(1, 2))
      await ada.reaches('synced')
      ada.close()
      await restart(...relays)
      const late = deviceOf(relays[1], keys)
      late.sync.images.want(src)
      await late.shows('Text')
      await until(() => expect(late.images.has(src)).toBe(true))
    })

    it('both end a link that is revoked at one', async () => {
      const { relays, keys, ada } = await start()
      const bob = deviceOf(relays[1], keys)
      await agree(ada, bob)
      await revokeAt(relays[0].url, keys.room, keys.token)
      await Promise.all([ada.reaches('revoked'), bob.reaches('revoked')])
      expect(relays.flatMap(roomFiles)).toEqual([])
      await relays[1].stop()
      wipe(relays[1].data)
      await relays[1].start()
      await deviceOf(relays[1], keys, bob.doc).reaches('revoked')
    })
  },
)

describe.skipIf(!hasRedis)('two relays (needs redis-server)', () => {
  it('delete the copy of a link that was revoked while one was down', async () => {
    const { relays, keys } = await cluster()
    await relays[0].stop()
    await revokeAt(relays[1].url, keys.room, keys.token)
    await relays[0].start()
    expect(roomFiles(relays[0])).toEqual([])
  })

  it('catch up on what was typed while Redis was down', async () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => undefined)
    onTestFinished(() => logged.mockRestore())
    const { redis, relays, keys, ada } = await cluster()
    const bob = deviceOf(relays[1], keys)
    await agree(ada, bob)
    await redis.stop()
    ada.typeAfter('Text', 'ure')
    await ada.reaches('synced')
    await redis.start()
    await bob.shows('Texture')
  })
})
