import { BRIDGE_PROTOCOL, type BridgeMessage, type Shown, type TabState } from '../../model/bridge.ts'
import { onPage } from '../../model/page.ts'
import { Signal } from '../../model/signal.ts'
import { $key } from './key.ts'

const FIRST_RETRY_MS = 100
const LAST_RETRY_MS = 2000

/** This tab's socket to `stet`. It opens once there is a key, and opens again whenever it is lost. */
export class Connection {
  /** Each connection starts with a `changed`, since the tab may have missed one. */
  readonly $message = new Signal<BridgeMessage | { type: 'lost' }>()
  #socket?: WebSocket
  #state: TabState = { usedAt: document.hidden ? 0 : Math.round(performance.timeOrigin) }
  #retryMs = FIRST_RETRY_MS
  #timer?: ReturnType<typeof setTimeout>

  constructor() {
    $key.subscribe(() => this.#open())
    onPage(['focus', 'pointerdown', 'keydown', 'visibilitychange'], () => this.#noteUse())
  }

  show(shown: Shown | undefined): void {
    this.#state = { ...this.#state, shown }
    this.post({ type: 'tab', state: this.#state })
  }

  post(message: BridgeMessage): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message))
  }

  #noteUse(): void {
    if (document.hidden || Date.now() - this.#state.usedAt < 250) return
    this.#state.usedAt = Date.now()
    this.show(this.#state.shown)
    this.#open()
  }

  #open(): void {
    if (this.#socket || !$key.get()) return
    clearTimeout(this.#timer)
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/api/bridge`, [BRIDGE_PROTOCOL, $key.get()]))
    socket.onopen = () => {
      this.#retryMs = FIRST_RETRY_MS
      this.show(this.#state.shown)
      this.$message.set({ type: 'changed' })
    }
    socket.onmessage = ({ data }) => this.$message.set(JSON.parse(data))
    socket.onclose = () => {
      this.#socket = undefined
      this.#timer = setTimeout(() => this.#open(), this.#retryMs)
      this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS)
      this.$message.set({ type: 'lost' })
    }
  }
}
