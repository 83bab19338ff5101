import { atom, onStop, type ReadableAtom, type WritableAtom } from 'nanostores'
import * as Y from 'yjs'
import type { Block, BlockId, BlockShape } from '../model/block.ts'
import { Refusal } from '../model/limits.ts'
import type { Point } from '../model/range.ts'
import { Signal } from '../model/signal.ts'
import { BlockIndex, type BlockChanges } from './block-index.ts'
import { History } from './history.ts'
import { KeySource } from './keys.ts'
import { rootsOf, type Credit } from './layout.ts'
import { Numbering } from './numbering.ts'
import { People, type Person } from './people.ts'
import { headOf } from './piece-order.ts'
import { revert } from './revert.ts'
import { Writer, type Write } from './writer.ts'

export interface DocumentChange extends BlockChanges {
  /** `local`: a command in this tab. `history`: its undo or redo. */
  origin: 'local' | 'history' | 'remote'
}

export interface ChangeOptions {
  /** Commands with the same `burst`, such as typed letters, join one undo step while they follow closely. */
  burst?: string
  /** False keeps the command off the undo stack. */
  undoable?: boolean
  /** Who the added text and blocks are by, if not the writer. */
  credit?: Credit
  /** A name by which `history.forget` can find these writes. */
  tag?: string
}

/** A document: blocks to read, stores that follow them, and `change`, through which every command writes. */
export class StetDocument {
  /** Set after every command, undo or remote update that changed blocks. Listeners may run commands. */
  readonly $change = new Signal<DocumentChange>()
  readonly history = new History((writes) => this.#transact('history', (writer) => revert(this, writer, writes)))
  readonly people: People
  readonly numbering = new Numbering(this)
  /** For commands and anchors. */
  readonly index: BlockIndex
  /** When set, commands are refused with this sentence. */
  lockedBecause?: string
  #keys = new KeySource(() => this.ydoc.clientID)
  #stores = new Map<BlockId, WritableAtom<Block | undefined>>()
  #writer?: Writer
  #origin: DocumentChange['origin'] = 'remote'

  /** Apply stored updates to `ydoc` first, which is quicker than reporting them as a change. */
  constructor(readonly ydoc = new Y.Doc()) {
    const roots = rootsOf(ydoc)
    this.people = new People(ydoc, roots.people)
    this.index = new BlockIndex(roots)
    ydoc.on('beforeObserverCalls', (transaction) => transaction.origin !== this && this.index.absorb(transaction))
    ydoc.on('afterAllTransactions', () => this.#publish())
  }

  /** The number of blocks; never 0. */
  get count(): number {
    return this.index.count
  }

  get isBlank(): boolean {
    return this.count === 1 && this.text(this.start.block) === ''
  }

  /** The same in every tab that has the same text, marks and order, and different after any change to them. */
  get fingerprint(): string {
    return this.index.fingerprint.toString(36)
  }

  has(id: BlockId): boolean {
    return this.index.head(id) !== undefined
  }

  /** The same object until the block changes. */
  block(id: BlockId): Block | undefined {
    const head = this.index.head(id)
    return head && this.index.block(head, true)
  }

  /** A store that follows one block. */
  $block(id: BlockId): ReadableAtom<Block | undefined> {
    if (!this.#stores.has(id)) {
      const store = atom(this.block(id))
      onStop(store, () => void this.#stores.delete(id))
      this.#stores.set(id, store)
    }
    return this.#stores.get(id)!
  }

  /** Cheaper than `block`, as are `text` and `ids`: no marks are read. */
  shape(id: BlockId): BlockShape | undefined {
    const head = this.index.head(id)
    return head && this.index.shape(head)
  }

  text(id: BlockId): string {
    const head = this.index.head(id)
    return head ? this.index.plainText(head) : ''
  }

  idAt(rank: number): BlockId | undefined {
    return this.index.headAt(rank)?.id
  }

  /** The block's place, from 0; -1 if there is no such block. */
  rankOf(id: BlockId): number {
    const head = this.index.head(id)
    return head ? this.index.rankOf(head) : -1
  }

  before(id: BlockId): BlockId | undefined {
    const previous = this.index.head(id)?.previous
    return previous && headOf(previous).id
  }

  after(id: BlockId): BlockId | undefined {
    let next = this.index.head(id)?.next
    while (next?.place === 'joined') next = next.next
    return next?.id
  }

  /** The ids from one rank up to, not including, another. */
  ids(from = 0, to = Infinity): BlockId[] {
    const ids: BlockId[] = []
    for (const { id } of this.index.heads(from)) {
      if (from + ids.length >= to) break
      ids.push(id)
    }
    return ids
  }

  /** Builds blocks as they are asked for, without keeping them. Do not run commands meanwhile. */
  *blocks(from = 0): Generator<Block> {
    for (const head of this.index.heads(from)) yield this.index.block(head, false)
  }

  get start(): Point {
    return { block: this.idAt(0)!, offset: 0 }
  }

  get end(): Point {
    return this.endOf(this.idAt(this.count - 1)!)
  }

  endOf(block: BlockId): Point {
    return { block, offset: this.text(block).length }
  }

  /** Negative when `a` comes first. */
  compare(a: Point, b: Point): number {
    return a.block === b.block ? a.offset - b.offset : this.rankOf(a.block) - this.rankOf(b.block)
  }

  setPerson(person: Person): void {
    this.people.me = person
    if (this.people.known && !this.lockedBecause) this.ydoc.transact(() => this.people.sign(), this)
  }

  /**
   * Runs a command as one Yjs transaction, so that it is drawn, stored, sent and undone as one. Commands may call
   * commands, and reads within see the writes so far. If it throws, its writes are reverted.
   */
  change<T>(command: (writer: Writer) => T, options: ChangeOptions = {}): T {
    if (this.#writer) return this.#scoped(this.#writer, command, options)
    const { history } = this
    const joins = history.continues(options.burst)
    const selection = joins ? undefined : history.selection?.save()
    let result!: T
    this.#transact('local', (writer) => {
      try {
        result = this.#scoped(writer, command, options)
      } catch (error) {
        revert(this, writer, [...writer.writes])
        throw error
      }
      if (writer.writes.length > 0) history.add({ writes: writer.writes, selection }, options.burst, joins)
    })
    return result
  }

  #scoped<T>(writer: Writer, command: (writer: Writer) => T, { credit, tag, undoable }: ChangeOptions): T {
    const [outerCredit, start] = [writer.credit, writer.writes.length]
    writer.credit = credit ?? outerCredit
    try {
      const result = command(writer)
      if (undoable === false) writer.writes.length = start
      if (tag) for (const write of writer.writes.slice(start)) write.tag = tag
      return result
    } finally {
      writer.credit = outerCredit
    }
  }

  #transact(origin: DocumentChange['origin'], write: (writer: Writer) => void): Write[] {
    if (this.lockedBecause) throw new Refusal(this.lockedBecause)
    return this.ydoc.transact((transaction) => {
      const writer = (this.#writer = new Writer(transaction, rootsOf(this.ydoc), this.index, this.#keys))
      this.#origin = origin
      try {
        write(writer)
        writer.finish()
        if (transaction.changed.size > 0) this.people.sign()
        return writer.writes
      } finally {
        this.#writer = undefined
      }
    }, this)
  }

  #publish(): void {
    const change: DocumentChange = { ...this.index.report(), origin: this.#origin }
    this.#origin = 'remote'
    if (change.changed.size === 0 && !change.structural && !change.revived) return
    this.numbering.follow(change)
    for (const [id, store] of this.#stores)
      if (change.changed.has(id) || change.removed.has(id)) store.set(this.block(id))
    this.$change.set(change)
  }
}
