import { atom, onMount, type WritableAtom } from 'nanostores'
import { onPage } from '../model/page.ts'
import { getRow, putRows } from './rows.ts'
import { documentPrefix, readItem, writeItem } from './web-storage.ts'

/** The `storage` event reaches only other tabs; this one reaches other editors in the same page. */
const CHANGED = 'stet-preference'

/** Says whether a stored value may be used. Without one, any value of the fallback's JavaScript type may. */
type Check = (value: unknown) => boolean

function storedAtom<T>(key: string, fallback: T, check?: Check): WritableAtom<T> {
  const $value = atom(fallback)
  const show = $value.set
  let seen: string | null = null
  const refresh = (): void => {
    const text = readItem(key)
    if (text === seen) return
    seen = text
    try {
      const value = JSON.parse(text ?? '')
      const fits = check?.(value) ?? (fallback === undefined || fallback === null || typeof value === typeof fallback)
      show(fits ? value : fallback)
    } catch {
      // Cleared or damaged storage changes nothing that this tab knows: agent access must not widen by itself.
    }
  }
  $value.set = (value) => {
    const text = JSON.stringify(value ?? null)
    if (writeItem(key, text)) seen = text
    show(value)
    globalThis.dispatchEvent?.(new Event(CHANGED))
  }
  refresh()
  onMount($value, () => {
    refresh()
    return onPage(['storage', 'pageshow', CHANGED], refresh)
  })
  return $value
}

/** A JSON value in `localStorage` that follows other tabs. It never throws; without storage it lives in memory. */
export function preference<T>(name: string, fallback: T, check?: Check): WritableAtom<T> {
  return storedAtom(`stet:${name}`, fallback, check)
}

/** The same for one document. It goes when the document is deleted for ever. */
export function documentPreference<T>(id: string, name: string, fallback: T, check?: Check): WritableAtom<T> {
  return storedAtom(documentPrefix(id) + name, fallback, check)
}

/** The id of the document that was used last. */
export const $lastUsed = preference<string | undefined>('last-used', undefined, (id) => typeof id === 'string')

/** A value of a document that stays in this browser and is never shared. */
export function getLocal<T>(id: string, key: string): Promise<T | undefined> {
  return getRow<T>(['local', id, key], id)
}

/** Stores anything that IndexedDB can clone. Run it through `DocumentLog.track` to have a failure retried. */
export function putLocal(id: string, key: string, value: unknown): Promise<void> {
  return putRows(id, [[['local', id, key], value]])
}
