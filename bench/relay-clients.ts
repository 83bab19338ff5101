/** The typists of `relay.mjs`. Each runs the page's own sync code, with a Yjs document and presence of its own. */
import { setTimeout as delay } from 'node:timers/promises'
import { Awareness } from 'y-protocols/awareness'
import * as Y from 'yjs'
import { Keys, newSecret } from '../src/sync/relay/keys.ts'
import { RelaySync } from '../src/sync/relay/relay-sync.ts'

const KEY_MS = 200
const WARM_UP_MS = 3000
const PATIENCE_MS = 30_000

async function until(isDone) {
  const end = performance.now() + PATIENCE_MS
  while (!isDone() && performance.now() < end) await delay(20)
  return isDone()
}

function clientOf(relay, keys, founds) {
  const ydoc = new Y.Doc()
  const awareness = new Awareness(ydoc)
  const sync = new RelaySync({ ydoc, awareness, relay, keys, founds, images: {} })
  return { ydoc, awareness, sync, text: ydoc.getText(`${ydoc.clientID}`) }
}

/**
 * Every client types 5 keys a second in a paragraph of its own, and moves its caret with each. A delay runs from the
 * time at which a key was due until another client has applied it, so a generator that falls behind counts against it.
 */
export async function typeTogether(relay, { documents, clients }, seconds) {
  const rooms = []
  for (let count = 0; count < documents; count++) {
    const keys = await Keys.from(newSecret())
    rooms.push(Array.from({ length: clients }, (_, at) => clientOf(relay.url, keys, at === 0)))
  }
  const all = rooms.flat()
  const isSynced = () => all.every(({ sync }) => sync.$status.get().state === 'synced')
  if (!(await until(isSynced))) throw new Error('The clients could not all connect.')

  const [before, ownBefore] = [await relay.usage(), process.resourceUsage()]
  const [delays, start] = [[], performance.now()]
  const count = Math.round((WARM_UP_MS + seconds * 1000) / KEY_MS)
  const keys = all.length * (count - WARM_UP_MS / KEY_MS)
  const firstKeyAt = new Map(all.map(({ ydoc }) => [ydoc.clientID, start + Math.random() * KEY_MS]))
  const dueAt = (client, key) => firstKeyAt.get(client) + key * KEY_MS
  for (const { ydoc } of all) {
    ydoc.on('afterTransaction', ({ local, beforeState, afterState }) => {
      const now = performance.now()
      for (const [client, end] of local ? [] : afterState) {
        for (let key = beforeState.get(client) ?? 0; key < end; key++) {
          if (key * KEY_MS >= WARM_UP_MS) delays.push(now - dueAt(client, key))
        }
      }
    })
  }
  const typing = all.map(async ({ ydoc, text, awareness }) => {
    for (let key = 0; key < count; key++) {
      await delay(Math.max(0, dueAt(ydoc.clientID, key) - performance.now()))
      text.insert(key, 'etaoin '[key % 7])
      awareness.setLocalState({ name: 'Writer', color: '#123456', selection: { client: ydoc.clientID, clock: key } })
    }
  })

  await Promise.all(typing)
  await until(() => delays.length >= keys * (clients - 1))
  // For each second of typing, so that the figure holds on a busy machine too.
  const cores = (a, b) => (b.userCPUTime + b.systemCPUTime - a.userCPUTime - a.systemCPUTime) / 1000 / (count * KEY_MS)
  const [clientCores, relayCores] = [cores(ownBefore, process.resourceUsage()), cores(before, await relay.usage())]
  const hasAll = (room, { ydoc }) =>
    room.every(({ ydoc: { clientID }, text }) => ydoc.getText(`${clientID}`).toString() === text.toString())
  const converged =
    (await until(isSynced)) && (await until(() => rooms.every((room) => room.every((client) => hasAll(room, client)))))
  for (const { sync, awareness } of all) {
    sync.close()
    awareness.destroy()
  }
  return { keys, delays: Float64Array.from(delays).sort(), converged, relayCores, clientCores }
}
