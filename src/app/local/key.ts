import { preference } from '../../storage/local.ts'

/** What lets this browser reach files and agents. It comes once, in the address that `stet` prints. */
export const $key = preference('key', '')

/** Keeps the key that is in the address, and takes it out of sight and out of the browser's history. */
export function takeKey(): void {
  const key = /^#key=(\w+)$/.exec(location.hash)?.[1]
  if (!key) return
  $key.set(key)
  history.replaceState(null, '', location.pathname + location.search)
}
