import type { ReactiveController, ReactiveControllerHost } from 'lit'
import type { ReadableAtom } from 'nanostores'

/** Renders the host again whenever a store changes. `pick` runs before each render, so it may give another store. */
export class Watch<T> implements ReactiveController {
  #store?: ReadableAtom<T>
  #stop?: () => void

  constructor(
    private host: ReactiveControllerHost,
    private pick: () => ReadableAtom<T>,
  ) {
    host.addController(this)
  }

  get value(): T {
    return (this.#store ?? this.pick()).get()
  }

  hostConnected(): void {
    this.host.requestUpdate()
  }

  hostUpdate(): void {
    const store = (this.host as unknown as Node).isConnected ? this.pick() : undefined
    if (store === this.#store) return
    this.hostDisconnected()
    this.#store = store
    this.#stop = store?.listen(() => this.host.requestUpdate())
  }

  hostDisconnected(): void {
    this.#stop?.()
    this.#store = this.#stop = undefined
  }
}
