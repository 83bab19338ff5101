import { Awareness } from 'y-protocols/awareness'
import * as Y from 'yjs'
import { Presence } from '../../src/sync/presence.ts'
import { Sync } from '../../src/sync/sync.ts'

/** A broadcast medium whose messages stay in flight until the test delivers or drops them. */
export class Network {
  members = new Set()
  inFlight = []
  sent: Uint8Array[] = []

  connect() {
    const member = {
      listener: (_bytes) => {},
      send: (bytes) => {
        this.sent.push(bytes)
        for (const to of this.members) if (to !== member) this.inFlight.push({ to, bytes })
      },
      receive: (listener) => (member.listener = listener),
      close: () => this.members.delete(member),
    }
    this.members.add(member)
    return member
  }

  deliver(index = 0, { keep = false } = {}) {
    const { to, bytes } = keep ? this.inFlight[index] : this.inFlight.splice(index, 1)[0]
    if (this.members.has(to)) to.listener(bytes)
  }

  drop() {
    this.inFlight = []
  }
}

/** Delivers everything, and throws if the replicas never fall silent. */
export function settle(...networks: Network[]) {
  for (let count = 0; networks.some(({ inFlight }) => inFlight.length > 0); count++) {
    if (count > 20_000) throw new Error('Messages are going round in a loop.')
    networks.find(({ inFlight }) => inFlight.length > 0).deliver()
  }
}

export function replica(networks: Network[], stored?: Uint8Array, clientID?: number) {
  const ydoc = new Y.Doc()
  if (clientID) ydoc.clientID = clientID
  if (stored) Y.applyUpdate(ydoc, stored)
  const awareness = new Awareness(ydoc)
  const presence = new Presence(awareness)
  const transports = networks.map((network) => network.connect())
  const syncs = transports.map((transport) => new Sync(ydoc, awareness, transport))
  const text = ydoc.getText()
  return {
    ydoc,
    awareness,
    presence,
    text,
    sync: syncs[0],
    type: (words) => text.insert(text.length, words),
    read: () => text.toString(),
    peers: () => presence.$peers.get().map(({ name }) => name),
    crash: () => transports.forEach((transport) => ((transport.send = () => {}), transport.close())),
  }
}
