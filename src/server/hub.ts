import { unwatchFile, watchFile } from 'node:fs'
import type { WebSocket } from 'ws'
import type { BridgeMessage, Grant, Routed, TabState } from '../model/bridge.ts'
import { permit } from './grants.ts'

/** Polling sees a file that is replaced, lies behind a symlink or is on a network drive; `fs.watch` does not. */
const POLL_MS = 150

interface Tab {
  socket: WebSocket
  state?: TabState
  watched?: string
  onChange(): void
}

interface Process {
  socket: WebSocket
  grants: readonly Grant[]
  reading?: string
}

const post = ({ socket }: { socket: WebSocket }, message: BridgeMessage): void => socket.send(JSON.stringify(message))

function listen(socket: WebSocket, onMessage: (message: BridgeMessage) => void, onClose: () => void): void {
  socket.on('message', (data) => {
    try {
      onMessage(JSON.parse(String(data)))
    } catch {
      socket.close(1007, 'Not a message of this protocol.')
    }
  })
  socket.on('error', () => socket.terminate())
  socket.on('close', onClose)
}

function forward(message: Routed, sender: number, receivers: Map<number, { socket: WebSocket }>): void {
  const receiver = receivers.get(message.peer)
  if (receiver) post(receiver, { ...message, peer: sender })
}

/** Passes messages between the tabs and the `stet` processes that share the port, and tells tabs of changes on disk. */
export class Hub {
  #tabs = new Map<number, Tab>()
  #processes = new Map<number, Process>()
  #count = 0

  /** What may be served: whatever the processes that are running now have named. */
  grants(): Grant[] {
    return [...this.#processes.values()].flatMap(({ grants }) => grants)
  }

  addTab(socket: WebSocket): void {
    const id = ++this.#count
    const tab: Tab = { socket, onChange: () => post(tab, { type: 'changed' }) }
    this.#tabs.set(id, tab)
    const onMessage = (message: BridgeMessage): void => {
      if (message.type === 'answer') forward(message, id, this.#processes)
      if (message.type !== 'tab') return
      const { shown, usedAt } = message.state
      tab.state = { shown, usedAt: Number(usedAt) || 0 }
      void this.#watch(tab)
      this.#announce()
    }
    listen(socket, onMessage, () => {
      this.#tabs.delete(id)
      tab.state = undefined
      void this.#watch(tab)
      this.#announce()
    })
  }

  addProcess(socket: WebSocket): void {
    const id = ++this.#count
    const process: Process = { socket, grants: [] }
    this.#processes.set(id, process)
    const onMessage = (message: BridgeMessage): void => {
      if (message.type === 'request' || message.type === 'cancel') forward(message, id, this.#tabs)
      if (message.type !== 'process') return
      const grantsMore = message.grants.length > process.grants.length
      Object.assign(process, { grants: message.grants, reading: message.reading })
      if (grantsMore) for (const tab of this.#tabs.values()) void this.#watch(tab).then(tab.onChange)
      this.#announce()
    }
    listen(socket, onMessage, () => {
      this.#processes.delete(id)
      for (const tab of this.#tabs.values()) post(tab, { type: 'left', peer: id })
      this.#announce()
    })
  }

  async #watch(tab: Tab): Promise<void> {
    const file = tab.state?.shown?.file
    const permitted = file ? await permit(this.grants(), file).catch(() => undefined) : undefined
    if (file !== tab.state?.shown?.file || permitted?.real === tab.watched) return
    if (tab.watched) unwatchFile(tab.watched, tab.onChange)
    tab.watched = permitted?.real
    if (!tab.watched) return
    watchFile(tab.watched, { interval: POLL_MS, persistent: false }, tab.onChange)
    tab.onChange()
  }

  #announce(): void {
    const processes = [...this.#processes.values()]
    for (const process of processes) {
      const taken = new Set(processes.map((other) => other !== process && other.reading))
      const tabs = [...this.#tabs].flatMap(([tab, { state }]) =>
        state ? [{ ...state, tab, taken: taken.has(state.shown?.id ?? '') }] : [],
      )
      post(process, { type: 'tabs', tabs: tabs.sort((a, b) => b.usedAt - a.usedAt) })
    }
  }
}
