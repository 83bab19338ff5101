import { atom } from 'nanostores'

/** Whether the browser has promised not to evict Stet's storage; `undefined` until it has been asked. */
export const $persisted = atom<boolean | undefined>()

/** Looks the answer up without asking, so no browser shows a prompt. */
export function checkPersistence(): Promise<boolean> {
  return record(() => navigator.storage.persisted())
}

/** Asks the browser to keep Stet's storage. Firefox prompts, so call it once there is something to keep. */
export function requestPersistence(): Promise<boolean> {
  return record(() => navigator.storage.persist())
}

async function record(ask: () => Promise<boolean>): Promise<boolean> {
  try {
    $persisted.set(await ask())
  } catch {
    // Plain HTTP has no `navigator.storage`.
    $persisted.set(false)
  }
  return $persisted.get()!
}
