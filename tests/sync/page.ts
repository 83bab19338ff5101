import { setMaxListeners } from 'node:events'
import { beforeEach, vi } from 'vitest'

/** Gives each test a window of its own to listen on. */
export function usePage() {
  beforeEach(() => {
    const page = new EventTarget()
    setMaxListeners(0, page)
    vi.stubGlobal('addEventListener', (name, listener) => page.addEventListener(name, listener))
    vi.stubGlobal('removeEventListener', (name, listener) => page.removeEventListener(name, listener))
    vi.stubGlobal('dispatchEvent', (event) => page.dispatchEvent(event))
  })
}

/** Returns false when a listener prevented the default. */
export function fire(name) {
  return dispatchEvent(new Event(name, { cancelable: true }))
}
