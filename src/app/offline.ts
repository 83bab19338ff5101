import { atom } from 'nanostores'
import { onPage } from '../model/page.ts'
import { whenIdle } from './idle.ts'

/** Caching waits until no key has been pressed for this long. */
const QUIET_MS = 3000
const UPDATE_CHECK_MS = 3_600_000

/** The server has a newer version than this page. A reload brings it. */
export const $updateReady = atom(false)

/** What scripts/service-worker.js answers. `left` is absent when a file could not be fetched. */
interface Progress {
  left?: number
  isCurrent: boolean
}

/** Installs the service worker, and has it cache the rest of the app a little at a time while nobody types. */
export async function workOffline(): Promise<void> {
  const { serviceWorker } = navigator
  const script = document.querySelector<HTMLScriptElement>('script[type="module"][src]:not([async])')?.src
  // Plain HTTP has no service workers, and the development server no list of files.
  if (!serviceWorker || import.meta.env?.PROD !== true) return

  let lastKey = 0
  onPage(['keydown'], () => (lastKey = Date.now()))
  const quiet = async (): Promise<void> => {
    while (Date.now() < lastKey + QUIET_MS) await new Promise((resolve) => setTimeout(resolve, QUIET_MS))
    await whenIdle()
  }
  const fill = async (isNewWorker = false): Promise<void> => {
    await quiet()
    const { port1, port2 } = new MessageChannel()
    ;(await serviceWorker.ready).active?.postMessage({ script }, [port2])
    const progress = await new Promise<Progress>((resolve) => (port1.onmessage = ({ data }) => resolve(data)))
    // Just after a reload it is the worker that is older than the page, so only a new worker can tell.
    if (isNewWorker && !progress.isCurrent) $updateReady.set(true)
    if (progress.left) await fill()
  }

  await quiet()
  const registration = await serviceWorker.register('./sw.js').catch(() => undefined)
  if (!registration) return
  serviceWorker.addEventListener('controllerchange', () => void fill(true))
  onPage(['online'], () => void fill())
  setInterval(() => registration.update().catch(() => {}), UPDATE_CHECK_MS)
  if (serviceWorker.controller) await fill()
}
