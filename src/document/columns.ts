import { generateNKeysBetween } from 'fractional-indexing'
import type * as Y from 'yjs'
import type { Align } from '../model/block.ts'

export interface Column {
  id: string
  key: string
  align: Align
  hidden?: boolean
}

/** Shown until a table's own record arrives, or when races have removed all of its columns. */
const ONLY_COLUMN: readonly Column[] = [{ id: '0', key: 'a0', align: null }]

/** The columns of each table. Nobody creates a cell, so a new row and a new column cannot race for one. */
export class Columns {
  #entries = new Map<string, Set<string>>()
  #columns = new Map<string, readonly Column[]>()

  constructor(private tables: Y.Map<string>) {
    for (const entry of tables.keys()) this.touch(entry)
  }

  /** Notes that an entry has changed, and returns its table. */
  touch(entry: string): string {
    const [table] = entry.split('/') as [string]
    if (!this.#entries.has(table)) this.#entries.set(table, new Set())
    if (entry !== table) this.#entries.get(table)!.add(entry)
    this.#columns.delete(table)
    return table
  }

  of(table = ''): readonly Column[] {
    if (!this.#columns.has(table)) this.#columns.set(table, this.#read(table))
    return this.#columns.get(table)!
  }

  #read(table: string): readonly Column[] {
    const aligns: Align[] = JSON.parse(this.tables.get(table) ?? '[]')
    const keys = generateNKeysBetween(null, null, aligns.length)
    const columns = new Map<string, Column>(
      aligns.map((align, at) => [`${at}`, { id: `${at}`, key: keys[at]!, align }]),
    )
    for (const entry of this.#entries.get(table) ?? []) {
      const [, id, field] = entry.split('/') as [string, string, string]
      const json = this.tables.get(entry)
      if (json !== undefined)
        columns.set(id, { id, key: '', align: null, ...columns.get(id), [field]: JSON.parse(json) })
    }
    const shown = [...columns.values()].filter(({ key, hidden }) => key && !hidden)
    return shown.length > 0 ? shown.sort((a, b) => (a.key < b.key ? -1 : 1)) : ONLY_COLUMN
  }
}
