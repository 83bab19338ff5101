import { describe, expect, it } from 'vitest'
import { linkOf, readLink, relayAddress } from '../../src/app/sharing/link.ts'
import { newSecret } from '../../src/sync/relay/keys.ts'

const page = new URL('https://app.example/stet/?doc=diary')

describe('a relay’s address', () => {
  it.each([
    [' Relay.Example ', 'https://relay.example'],
    ['relay.example:8443/team/', 'https://relay.example:8443/team'],
    ['localhost:4749', 'http://localhost:4749'],
    ['ws://127.0.0.1:4749/relay', 'http://127.0.0.1:4749'],
    ['wss://relay.example', 'https://relay.example'],
    ['https://example.com/relay', 'https://example.com/relay'],
    ['https://relay.example/?doc=x#share=y', 'https://relay.example'],
  ])('is read from %j', (typed, address) => expect(relayAddress(typed, page)).toBe(address))

  it.each(['', 'two words', 'ftp://relay.example', 'javascript:alert(1)', 'https://me:secret@relay.example'])(
    'is not %j',
    (typed) => expect(() => relayAddress(typed, page)).toThrow(/not a relay’s address/),
  )

  it('must be secure if the page is', () => {
    expect(() => relayAddress('http://relay.example', page)).toThrow(/starts with https/)
  })
})

describe('a share link', () => {
  const share = { secret: newSecret(), relay: 'https://relay.example/team' }

  it.each([
    [page.href, 'https://app.example/stet/'],
    ['https://relay.example/team/index.html?doc=diary', 'https://relay.example/team/'],
    ['http://127.0.0.1:4747/?doc=diary', 'https://relay.example/team/'],
  ])('made at %s opens %s, with all else in its fragment', (at, opens) => {
    const link = linkOf(share, new URL(at))
    expect(link.split('#')[0]).toBe(opens)
    expect(link).not.toContain('diary')
    for (const end of ['', ').']) expect(readLink(new URL(link + end))).toMatchObject(share)
  })

  it('is refused when it has been cut', () => {
    expect(() => readLink(new URL(`${page}#share=${share.secret.slice(0, -1)}`))).toThrow(/not whole/)
  })
})
