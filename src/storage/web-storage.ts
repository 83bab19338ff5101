/** `localStorage` without its exceptions: where it is denied or full, reads find nothing and writes return false. */
function attempt<T>(use: (storage: Storage) => T, otherwise: T): T {
  try {
    return use(localStorage)
  } catch {
    return otherwise
  }
}

export function readItem(key: string): string | null {
  return attempt((storage) => storage.getItem(key), null)
}

/** `null` removes the item. */
export function writeItem(key: string, value: string | null): boolean {
  return attempt((storage) => {
    if (value === null) storage.removeItem(key)
    else storage.setItem(key, value)
    return true
  }, false)
}

export function itemsUnder(prefix: string): string[] {
  return attempt((storage) => Object.keys(storage).filter((key) => key.startsWith(prefix)), [])
}

/** The ids of the documents that have an item whose name starts with `name`. */
export function documentsWith(name: string): string[] {
  return itemsUnder('stet:doc:').flatMap((key) => {
    const id = key.split(':')[2]!
    return key.startsWith(documentPrefix(id) + name) ? [id] : []
  })
}

/** What the keys of a document's items start with. */
export function documentPrefix(id: string): string {
  return `stet:doc:${id}:`
}
