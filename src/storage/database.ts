import { promisifyRequest, type UseStore } from 'idb-keyval'

const NAME = 'stet'
const STORE = 'keyval'

/** A browser that has not answered by then counts as having failed, so that nothing waits for ever. */
const PATIENCE_MS = 15_000

/** Every key is `[kind, owner, ...rest]`. The owner is a document's id, except that an image's is its `src`. */
export const DOCUMENT_KINDS = [
  'head',
  'log',
  'spare',
  'damaged',
  'summary',
  'text',
  'local',
  'uses',
  'version',
  'snapshot',
] as const
export type Key = [kind: (typeof DOCUMENT_KINDS)[number] | 'image', ...rest: (string | number)[]]
export type Row<Value = unknown> = [key: Key, value: Value]

/** Each is called when the browser takes the connection away, as it does when it clears the site's data. */
export const lostConnectionListeners = new Set<() => void>()

let connection: Promise<IDBDatabase> | undefined

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open(NAME)
  request.onupgradeneeded = () => request.result.createObjectStore(STORE)
  const database = await promisifyRequest(request)
  database.onclose = database.onversionchange = () => {
    database.close()
    connection = undefined
    lostConnectionListeners.forEach((listener) => listener())
  }
  return database
}

export function connect(): Promise<IDBDatabase> {
  return (connection ??= open())
}

async function begin(mode: IDBTransactionMode): Promise<IDBTransaction> {
  return (await connect()).transaction(STORE, mode, { durability: 'strict' })
}

async function run<T>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => T | PromiseLike<T>): Promise<T> {
  // A connection can be closed without any event, which shows only here.
  const transaction = await begin(mode).catch(() => {
    connection = undefined
    return begin(mode)
  })
  let result
  try {
    result = work(transaction.objectStore(STORE))
  } catch (error) {
    transaction.abort()
    throw error
  }
  // Listeners, because idb-keyval's own functions take the `on…` properties.
  const ended = new Promise((resolve, reject) => {
    transaction.addEventListener('complete', resolve)
    transaction.addEventListener('abort', () => reject(transaction.error ?? new Error('Storage gave up a write.')))
  })
  await Promise.allSettled([result, ended])
  await ended
  return result
}

/** An idb-keyval store for work that reads and then writes. It resolves once the transaction is on disk. */
export const interactiveStore: UseStore = (mode, work) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      connection = undefined
      reject(new Error('Storage did not answer.'))
    }, PATIENCE_MS)
    run(mode, work)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer))
  })

/** The same for work that makes all its requests at once. It finishes even if the tab then closes or freezes. */
export const store: UseStore = (mode, work) =>
  interactiveStore(mode, (objects) => {
    const result = work(objects)
    objects.transaction.commit()
    return result
  })

/** The keys that start with `prefix`. An array sorts after every string and number. */
export function under(...prefix: Key): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []])
}

/** The rows whose keys start with `prefix`, in key order. */
export async function rowsUnder<Value>(objects: IDBObjectStore, ...prefix: Key): Promise<Row<Value>[]> {
  const [keys, values] = await Promise.all([
    promisifyRequest(objects.getAllKeys(under(...prefix))),
    promisifyRequest(objects.getAll(under(...prefix))),
  ])
  return keys.map((key, index) => [key as Key, values[index]])
}

/** A name that no other tab will choose. Unlike `crypto.randomUUID`, it works on plain HTTP. */
export function uniqueName(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join('-')
}
