import * as fc from 'fast-check'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { Awareness } from 'y-protocols/awareness'
import * as Y from 'yjs'
import { encodeMessage } from '../../src/sync/messages.ts'
import { Sync } from '../../src/sync/sync.ts'
import { tabTransport } from '../../src/sync/transport.ts'
import { Network, replica, settle } from './network.ts'
import { fire, usePage } from './page.ts'

// Awareness reads the time through a reference that it takes before the clock is faked.
vi.hoisted(() => vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] }))

usePage()
let net: Network
beforeEach(() => void (net = new Network()))
afterEach(() => void vi.clearAllTimers())

function stored(words) {
  const ydoc = new Y.Doc()
  ydoc.getText().insert(0, words)
  return Y.encodeStateAsUpdate(ydoc)
}

function together(count, words = '') {
  const state = stored(words)
  const tabs = Array.from({ length: count }, () => replica([net], state))
  tabs.forEach(({ presence }, index) => presence.set({ name: 'ABC'[index], color: '#123456' }))
  pass(1)
  return tabs
}

function pass(seconds, networks = [net]) {
  for (let second = 0; second < seconds; second++) {
    settle(...networks)
    vi.advanceTimersByTime(1000)
  }
  settle(...networks)
}

describe('the handshake', () => {
  it('gives an empty tab everything, and then streams each key at once', () => {
    const [a] = together(1, 'Hello')
    const b = replica([net])
    settle(net)
    expect(b.read()).toBe('Hello')
    net.sent = []
    b.type('!')
    expect(net.sent).toHaveLength(1)
    settle(net)
    expect([a.read(), net.sent.length]).toEqual(['Hello!', 1])
  })

  it('merges tabs that open at the same instant', () => {
    const tabs = ['a', 'b', 'c'].map((word) => replica([net], stored(word)))
    settle(net)
    expect([...tabs[0].read()].sort()).toEqual(['a', 'b', 'c'])
    expect(new Set(tabs.map(({ read }) => read())).size).toBe(1)
  })

  it('completes when the tab that got the hello first closes without answering', () => {
    const [a] = together(2, 'Hello')
    const late = replica([net])
    a.crash()
    settle(net)
    expect(late.read()).toBe('Hello')
  })

  it('sends neither text nor deletions to a tab that loaded the same state', () => {
    const [a] = together(1, 'word '.repeat(10_000))
    for (let index = 0; index < 2000; index++) a.text.delete(index * 3, 1)
    net.sent = []
    replica([net], Y.encodeStateAsUpdate(a.ydoc))
    settle(net)
    expect(net.sent).toHaveLength(2)
    expect(Buffer.concat(net.sent).length).toBeLessThan(400)
  })

  it('gives a newcomer none of the deleted text that a tab keeps for undo', () => {
    const [a] = together(1, 'keep secret')
    const undo = new Y.UndoManager(a.text)
    a.text.delete(4, 7)
    const b = replica([net])
    settle(net)
    expect(b.read()).toBe('keep')
    expect(Buffer.concat(net.sent).includes('secret')).toBe(false)
    undo.undo()
    settle(net)
    expect([a.read(), b.read()]).toEqual(['keep secret', 'keep secret'])
  })

  it('works over BroadcastChannel', async () => {
    const [a, b] = [new Y.Doc(), new Y.Doc()]
    a.getText().insert(0, 'Hello')
    const syncs = [a, b].map((ydoc) => new Sync(ydoc, new Awareness(ydoc), tabTransport('channel-test')))
    await new Promise((resolve) => b.once('update', resolve))
    syncs.forEach((sync) => sync.close())
    expect(b.getText().toString()).toBe('Hello')
  })
})

describe('a missed deletion', () => {
  it.each([
    ['the tab wakes', () => fire('resume')],
    ['the tab comes back from the back-forward cache', () => fire('pageshow')],
    ['the next message comes', (a) => a.presence.set({ selection: 1 })],
    ['the sender renews its presence', () => pass(20)],
  ])('is made up when %s', (_, happen) => {
    const [a, b] = together(2, 'not ready')
    a.text.delete(0, 4)
    net.drop()
    happen(a)
    settle(net)
    expect(b.read()).toBe('ready')
  })

  it('comes from a third tab when the sender has crashed', () => {
    const [a, , c] = together(3, 'not ready')
    a.text.delete(0, 4)
    net.deliver()
    net.drop()
    a.crash()
    pass(35)
    expect(c.read()).toBe('ready')
  })
})

describe('several transports', () => {
  it('pass text and presence on, without a loop, round a ring', () => {
    const [left, relay, right] = [net, new Network(), new Network()]
    const tabs = [[left], [left, relay], [left, relay], [relay, right], [right]].map((networks) => replica(networks))
    tabs[0].type('far')
    tabs[0].presence.set({ name: 'A' })
    settle(left, relay, right)
    expect([tabs[4].read(), tabs[4].peers()]).toEqual(['far', ['A']])
    tabs[0].presence.close()
    settle(left, relay, right)
    expect(tabs[4].peers()).toEqual([])
  })

  it('converge with nothing lost or doubled when messages are dropped, repeated and reordered', async () => {
    const action = fc.constantFrom('type', 'type', 'delete', 'deliver', 'deliver', 'repeat', 'drop', 'tick', 'join')
    await fc.assert(
      fc.property(fc.array(fc.tuple(action, fc.nat(99), fc.nat(99)), { maxLength: 120, size: 'max' }), (steps) => {
        vi.clearAllTimers()
        const networks = [new Network(), new Network()]
        const routes = [[networks[0]], networks, [networks[1]]]
        const tabs = routes.map((route, index) => replica(route, undefined, index + 1))
        const alive = new Set()
        for (const [index, [step, who, where]] of steps.entries()) {
          const { text } = tabs[who % tabs.length]
          const network = networks[who % 2]
          const character = String.fromCharCode(0x4e00 + index)
          if (step === 'type') {
            text.insert(where % (text.length + 1), character)
            alive.add(character)
          } else if (step === 'delete' && text.length > 0) {
            alive.delete(text.toString()[where % text.length])
            text.delete(where % text.length, 1)
          } else if (step === 'join' && tabs.length < 5) tabs.push(replica(routes[who % 3], undefined, tabs.length + 1))
          else if (step === 'tick') vi.advanceTimersByTime(where * 20)
          else if (network.inFlight.length > 0) {
            const at = where % network.inFlight.length
            if (step === 'drop') network.inFlight.splice(at, 1)
            else network.deliver(at, { keep: step === 'repeat' })
          }
        }
        pass(20, networks)
        expect([...tabs[0].read()].sort()).toEqual([...alive].sort())
        expect(new Set(tabs.map(({ read }) => read())).size).toBe(1)
      }),
    )
  })
})

describe('bad messages', () => {
  const change = fc.array(fc.tuple(fc.nat(), fc.integer({ min: 1, max: 255 })), { minLength: 1, maxLength: 3 })
  const mutate = (bytes, changes) =>
    changes.reduce((result, [at, bits]) => result.with(at % bytes.length, bytes[at % bytes.length] ^ bits), bytes)

  async function expectHarmless(arbitrary, { unchanged }) {
    await fc.assert(
      fc.property(arbitrary, (message) => {
        net = new Network()
        const [a, b] = [1, 2].map((clientID) => replica([net], undefined, clientID + 1000))
        a.type('safe')
        settle(net)
        net.connect().send(message)
        settle(net)
        if (unchanged) expect([a.read(), a.sync.$newerPeer.get(), a.peers()]).toEqual(['safe', false, []])
        a.type('!')
        settle(net)
        expect(b.read()).toContain('safe')
        expect(b.read()).toBe(a.read())
        vi.clearAllTimers()
      }),
      { numRuns: fc.readConfigureGlobal().numRuns * 5 },
    )
  }

  const source = new Y.Doc()
  source.clientID = 7
  source.getText().insert(0, 'some other words')
  source.getText().format(2, 5, { bold: true })
  source.getText().delete(9, 2)
  source.getMap('map').set('key', new Y.Array())
  source
    .getMap('map')
    .get('key')
    .push([1, { two: 2 }])
  const update = Y.encodeStateAsUpdate(source)

  it('change nothing when they are noise or damaged on the way', async () => {
    const damaged = change.map((changes) => mutate(encodeMessage({ from: 1, count: 0, update }), changes))
    await expectHarmless(fc.oneof(fc.anything(), fc.uint8Array(), damaged), { unchanged: true })
  })

  it('change nothing when their fields have the wrong types', async () => {
    const field = fc.jsonValue()
    const fields = fc.record(
      {
        from: fc.oneof(field, fc.nat()),
        count: fc.oneof(field, fc.nat()),
        update: field,
        presence: field,
        vector: field,
        to: field,
      },
      { requiredKeys: ['from', 'count'] },
    )
    await expectHarmless(
      fields.map((message) => encodeMessage(message)),
      { unchanged: true },
    )
  })

  it('do not break the document when a faulty peer sums up a malformed part', async () => {
    const part = fc.oneof(
      fc.uint8Array(),
      change.map((changes) => mutate(update, changes)),
    )
    const messages = fc.tuple(fc.constantFrom('update', 'update', 'presence', 'vector'), part)
    await expectHarmless(
      messages.map(([name, bytes]) => encodeMessage({ from: 1, count: 0, [name]: bytes })),
      { unchanged: false },
    )
  })

  it('from a newer format are reported, and neither applied nor answered', () => {
    const [a] = together(1, 'mine')
    net.sent = []
    net.connect().send(encodeMessage({ from: 1, count: 5, update }, 2))
    settle(net)
    expect([a.sync.$newerPeer.get(), a.read(), net.sent.length]).toEqual([true, 'mine', 1])
  })
})

describe('presence', () => {
  it('shows a new tab who is there and where', () => {
    const [a] = together(1)
    a.presence.set({ selection: { at: 3 }, listening: true })
    const b = replica([net])
    settle(net)
    expect(b.presence.$peers.get()).toEqual([
      { id: a.ydoc.clientID, name: 'A', color: '#123456', selection: { at: 3 }, listening: true },
    ])
  })

  it('drops a tab as soon as it closes, and a crashed one after half a minute', () => {
    const [a, b, c] = together(3)
    b.sync.close()
    c.crash()
    settle(net)
    expect(a.peers()).toEqual(['C'])
    pass(34)
    expect(a.peers()).toEqual([])
  })

  it('leaves on pagehide and returns on pageshow', () => {
    const [a] = together(2)
    fire('pagehide')
    settle(net)
    expect(a.peers()).toEqual([])
    fire('pageshow')
    settle(net)
    expect(a.peers()).toEqual(['B'])
  })

  it('never drops a hidden tab whose timers do not run', () => {
    const [a, hidden] = together(2)
    clearInterval(hidden.awareness._checkInterval)
    const changed = vi.fn()
    a.presence.$peers.listen(changed)
    pass(180)
    expect([a.peers(), changed.mock.calls]).toEqual([['B'], []])
  })

  it('takes from a peer only a short name and a plain colour', () => {
    const [a, b] = together(2)
    b.presence.set({ name: 'x'.repeat(5000), color: 'red; background: url(/track)' })
    settle(net)
    expect(a.presence.$peers.get()).toMatchObject([{ name: 'x'.repeat(80), color: '#777777' }])
    for (const state of [{ name: {} }, 7, 'text', []]) {
      b.awareness.setLocalState(state)
      settle(net)
      expect(a.peers()).toEqual([])
    }
  })
})
