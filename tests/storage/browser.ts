import 'fake-indexeddb/auto'
import { IDBFactory } from 'fake-indexeddb'
import { entries } from 'idb-keyval'
import { afterEach, beforeEach, vi } from 'vitest'
import * as Y from 'yjs'
import { store } from '../../src/storage/database.ts'
import { DocumentLog } from '../../src/storage/log.ts'
import { usePage } from '../sync/page.ts'

/** The documents that a worker was asked to compact. It does nothing: a test that wants compaction calls for it. */
export const compactions: string[] = []

vi.stubGlobal(
  'Worker',
  class {
    postMessage(id) {
      compactions.push(id)
      this.onmessage()
    }
    terminate() {}
  },
)

class MemoryStorage {
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null
  }
  setItem(key, value) {
    this[key] = value
  }
  removeItem(key) {
    delete this[key]
  }
}

const logs: DocumentLog[] = []

export const connection = () => store('readonly', (objects) => objects.transaction.db)

/** Gives each test a page with empty storage. */
export function useBrowser() {
  usePage()
  beforeEach(() => {
    vi.stubGlobal('indexedDB', new IDBFactory())
    vi.stubGlobal('localStorage', new MemoryStorage())
  })
  afterEach(async () => {
    vi.restoreAllMocks()
    await Promise.all(logs.splice(0).map((log) => log.close()))
    ;(await connection()).close()
    vi.useRealTimers()
  })
}

export async function openTab(id = 'doc') {
  const ydoc = new Y.Doc()
  const log = new DocumentLog(id, ydoc)
  logs.push(log)
  const { isNew } = await log.load()
  const text = ydoc.getText()
  const type = (words) => text.insert(text.length, words)
  const save = (words) => (type(words), log.saved())
  return { ydoc, log, isNew, text, type, save }
}

/** What a new tab would show. */
export async function storedText(id = 'doc') {
  const { log, text } = await openTab(id)
  await log.close()
  return text.toString()
}

export async function rows(kind?) {
  return (await entries(store)).filter(([key]) => !kind || key[0] === kind)
}

export function reaches($store, wanted) {
  return new Promise<void>((resolve) => $store.subscribe((value) => value === wanted && resolve()))
}

/** Aborts every write as a full disk does, until the returned function is called. */
export function fillDisk(affects = (_key) => true) {
  const put = IDBObjectStore.prototype.put
  const spy = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (value, key) {
    const request = put.call(this, value, key)
    if (affects(key)) queueMicrotask(() => this.transaction.error ?? this.transaction._abort('QuotaExceededError'))
    return request
  })
  return () => spy.mockRestore()
}

export function denyStorage() {
  const spy = vi.spyOn(indexedDB, 'open').mockImplementation(() => {
    throw new DOMException('Denied', 'SecurityError')
  })
  return () => spy.mockRestore()
}
