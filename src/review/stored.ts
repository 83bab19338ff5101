/** The review's stored format. docs/review.md describes it; later releases must keep reading it. */
import type { Spot, TextAnchor } from '../document/anchors.ts'
import type { StetDocument } from '../document/document.ts'
import type { Footprint } from '../document/footprint.ts'
import { Records } from '../document/records.ts'
import type { Writer } from '../document/writer.ts'
import type { BlockContent, BlockId } from '../model/block.ts'
import type { Edit } from '../model/manuscript.ts'
import type { ChangeId, Stamp, Verdict } from '../model/review.ts'

/** Words of the document, a whole block, or a place between characters. */
export interface Target {
  text: TextAnchor
  /** Where it starts. */
  spot: Spot
  /** The target is this whole block. */
  block?: BlockId
  /** Where it ends, if that is in another block. */
  end?: Spot
}

export interface StoredThread {
  target: Target
  quote: string
}

export interface StoredSuggestion extends Stamp {
  rationale?: string
  /** Its changes are numbered from 1 to this. */
  count: number
}

export interface StoredChange {
  op: Edit['op']
  target?: Target
  was?: readonly BlockContent[]
  content?: readonly BlockContent[]
  reason?: string
  /** The end of the block that an insert or a move follows; absent at the top of the document. */
  after?: Spot
  /** The change that was waiting to add blocks at the same place, and so comes first. */
  behind?: ChangeId
}

export interface Amendment extends Stamp {
  content: readonly BlockContent[]
}

export interface Decision extends Stamp {
  verdict: Verdict
  added?: Footprint
  /** The characters of the change's target that accepting removed. */
  removed?: TextAnchor
  /** The end of the last block that accepting added or moved. */
  last?: Spot
}

const ownerOf = (name: string): string => name.split('/', 1)[0]!

/** Records named `OWNER` or `OWNER/PART`, where the owner is a thread, a suggestion or a change. */
export class ReviewRecords {
  #records: Records<unknown>
  #names = new Map<string, Set<string>>()
  #parsed = new Map<string, unknown>()
  #latest = 0

  constructor(private doc: StetDocument) {
    this.#records = new Records(doc, 'review')
    for (const name of this.#records.names()) this.#touch(name)
  }

  owners(): string[] {
    return [...this.#names.keys()]
  }

  get<T>(name: string): T | undefined {
    if (!this.#parsed.has(name)) this.#parsed.set(name, this.#records.get(name))
    return this.#parsed.get(name) as T | undefined
  }

  /** An owner's records whose names start with the prefix, in the order of their names. */
  under<T>(prefix: string): [name: string, value: T][] {
    const names = [...(this.#names.get(ownerOf(prefix)) ?? [])].filter((name) => name.startsWith(prefix))
    return names.sort().flatMap((name): [string, T][] => {
      const value = this.get<T>(name)
      return value === undefined ? [] : [[name, value]]
    })
  }

  set<T>(name: string, value: T | undefined): void {
    this.#records.set(name, value)
    this.#touch(name)
  }

  /** Runs a command that stays off the writer's undo stack. */
  aside<T>(command: (writer: Writer) => T): T {
    return this.doc.change(command, { undoable: false })
  }

  /** The prefix and seven characters that no replica has used. */
  newName(prefix: string): string {
    const name = prefix + this.doc.change(({ keys }) => keys.name())
    return this.get(name) === undefined ? name : this.newName(prefix)
  }

  /** The time, but never the same twice, so that what one tab does has one order. */
  now(): number {
    return (this.#latest = Math.max(Date.now(), this.#latest + 1))
  }

  /** Calls back with the owners of the records that a transaction changed. */
  listen(listener: (owners: ReadonlySet<string>, local: boolean) => void): () => void {
    return this.#records.listen((names, local) => {
      for (const name of names) this.#touch(name)
      listener(new Set([...names].map(ownerOf)), local)
    })
  }

  #touch(name: string): void {
    const owner = ownerOf(name)
    this.#names.set(owner, (this.#names.get(owner) ?? new Set<string>()).add(name))
    this.#parsed.delete(name)
  }
}
