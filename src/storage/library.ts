import { get, update } from 'idb-keyval'
import { announce } from './changes.ts'
import { DOCUMENT_KINDS, interactiveStore, rowsUnder, store, under, type Key } from './database.ts'
import type { Head } from './entries.ts'
import { heldRows } from './held.ts'
import { $lastUsed } from './local.ts'
import { getRow, hold, putRows } from './rows.ts'
import { STASH } from './stash.ts'
import { unlessUpgraded } from './upgrade.ts'
import { documentPrefix, documentsWith, itemsUnder, writeItem } from './web-storage.ts'

export { onLibraryChange, type LibraryChange } from './changes.ts'

/** Times are milliseconds since 1970. */
export interface Summary {
  id: string
  title: string
  words?: number
  createdAt: number
  updatedAt: number
  trashedAt?: number
}

export interface SearchResult extends Summary {
  /** The words around the first match in the text; empty when only the title matches. */
  excerpt: string
}

const EXCERPT_BEFORE = 40
const EXCERPT_LENGTH = 160

function untitled(id: string, at: number): Summary {
  return { id, title: '', createdAt: at, updatedAt: at }
}

async function changeSummary(id: string, change: Partial<Summary>): Promise<void> {
  const key: Key = ['summary', id]
  const merge = (stored?: Summary): Summary => {
    const summary = { ...untitled(id, change.updatedAt ?? Date.now()), ...stored, ...change }
    hold(id, [key, summary])
    return summary
  }
  await update(key, merge, unlessUpgraded(id, interactiveStore))
}

/** Adds a document to the list or updates it. Fields left out keep their values, except that `updatedAt` is now. */
export async function putDocument(summary: Partial<Summary> & { id: string }, searchText?: string): Promise<void> {
  const { id } = summary
  await Promise.all([
    changeSummary(id, { updatedAt: Date.now(), ...summary }),
    searchText !== undefined && putRows(id, [[['text', id], searchText]]),
  ])
  announce(id, 'put')
}

export function getDocument(id: string): Promise<Summary | undefined> {
  return getRow<Summary>(['summary', id], id)
}

/** Every document, those in the trash included, the latest change first. */
export async function listDocuments(): Promise<Summary[]> {
  const [heads, summaries] = await store('readonly', (objects) =>
    Promise.all([rowsUnder<Head>(objects, 'head'), rowsUnder<Summary>(objects, 'summary')]),
  )
  // A tab can close after saving its text and before its summary. That document must still be found.
  const byId = new Map(heads.map(([[, id], head]) => [id, untitled(String(id), head?.at ?? 0)]))
  for (const id of documentsWith(STASH)) byId.set(id, untitled(id, Date.now()))
  for (const [[, id], summary] of summaries) if (typeof summary?.title === 'string') byId.set(id, summary)
  return [...byId.values()].sort((a, b) => b.updatedAt - a.updatedAt)
}

/** The documents outside the trash that hold every word of the query, in any letter case. Title matches come first. */
export async function searchDocuments(query: string): Promise<SearchResult[]> {
  const words = query.normalize().match(/\S+/g) ?? []
  const patterns = words.map((word) => new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'iu'))
  const [byTitle, byText]: [SearchResult[], SearchResult[]] = [[], []]
  for (const summary of await listDocuments()) {
    if (summary.trashedAt) continue
    // One text at a time, so that memory does not grow with the library and saving can go on in between.
    const text = words.length > 0 ? ((await get<string>(['text', summary.id], store)) ?? '').normalize() : ''
    const inTitle = patterns.map((pattern) => pattern.test(summary.title.normalize()))
    const places = patterns.map((pattern) => text.search(pattern))
    if (places.some((place, index) => place < 0 && !inTitle[index])) continue
    const result = {
      ...summary,
      excerpt: excerptAt(
        text,
        places.find((place) => place >= 0),
      ),
    }
    ;(inTitle.every(Boolean) ? byTitle : byText).push(result)
  }
  return [...byTitle, ...byText]
}

function excerptAt(text: string, place?: number): string {
  if (place === undefined) return ''
  const from = Math.max(place - EXCERPT_BEFORE, 0)
  const to = from + EXCERPT_LENGTH
  const words = text
    .slice(from, to)
    .replace(/\p{Surrogate}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
  return (from > 0 ? '…' : '') + words + (to < text.length ? '…' : '')
}

export async function trashDocument(id: string): Promise<void> {
  await changeSummary(id, { trashedAt: Date.now() })
  announce(id, 'trashed')
}

export async function restoreDocument(id: string): Promise<void> {
  await changeSummary(id, { trashedAt: undefined })
  announce(id, 'restored')
}

/**
 * Removes all of a document: log, versions, local values, preferences, and images that no other document uses.
 * Close its log first. A tab that still has it open writes it back with its next edit.
 */
export async function deleteForever(id: string): Promise<void> {
  await interactiveStore('readwrite', (objects) => {
    const request = objects.getAllKeys(under('uses'))
    request.onsuccess = () => {
      const uses = request.result as [kind: 'uses', id: string, src: string][]
      const shared = new Set(uses.filter(([, user]) => user !== id).map(([, , src]) => src))
      for (const [, , src] of uses) if (!shared.has(src)) objects.delete(['image', src])
      for (const kind of DOCUMENT_KINDS) objects.delete(under(kind, id))
    }
  })
  heldRows.get(id)?.rows.clear()
  for (const key of itemsUnder(documentPrefix(id))) writeItem(key, null)
  if ($lastUsed.get() === id) $lastUsed.set(undefined)
  announce(id, 'deleted')
}
