import * as Y from 'yjs'
import type { Block, BlockId, BlockShape } from '../model/block.ts'
import { sameValue, textOf } from '../model/inline.ts'
import { readBlock, readShape, readText, type BlockText } from './block-text.ts'
import { fingerprintOf } from './characters.ts'
import { Columns, type Column } from './columns.ts'
import { Definitions } from './definitions.ts'
import { overlaps, STARTER_ID, type Roots, type Segment, type Span } from './layout.ts'
import { headOf, PieceOrder, piecesFrom } from './piece-order.ts'
import { Strand, type Piece } from './strand.ts'

/** What one command, undo or remote update did to the blocks. */
export interface BlockChanges {
  /** New, or different in shape or text. */
  changed: Set<BlockId>
  /** New, or moved. */
  placed: Set<BlockId>
  removed: Set<BlockId>
  /** Blocks came, went, moved or changed shape; false when only text changed. */
  structural: boolean
  /** Deleted text came back, by undo or paste, so anchors that were lost may resolve again. */
  revived: boolean
}

const isVisible = (piece: Piece): boolean => !piece.hidden || piece.segments.length > 0

const sameSegments = (a: readonly Segment[], b: readonly Segment[]): boolean =>
  a.length === b.length &&
  a.every(
    ({ client, clock, text }, at) =>
      client === b[at]!.client && clock === b[at]!.clock && text.length === b[at]!.text.length,
  )

/**
 * Everything derived from the Yjs document. It never writes. Only touched strands are read again, when something next
 * asks, so the cost of an edit follows the size of its strand and not that of the document.
 */
export class BlockIndex {
  readonly columns: Columns
  #strands = new Map<Y.Text, Strand>()
  #pieces = new Map<BlockId, Piece>()
  #blocks = new Map<BlockId, Block>()
  /** One key asks for its block's characters many times. */
  #lastText?: BlockText
  #definitions = new Definitions(this)
  #order = new PieceOrder({
    headChanging: (piece) => this.#headChanging(piece),
    membersChanged: (piece) => this.#edited.add(piece),
  })
  /** Strands to read again, with the characters that were painted. */
  #dirty = new Map<Strand, Span[]>()
  #edited = new Set<Piece>()
  /** Since the last report: the key that each head had, and the heads whose content changed. */
  #keysBefore?: Map<Piece, string | undefined>
  #changed = new Set<Piece>()
  #flags = { structural: false, revived: false }
  #prints = new Map<Y.Text | Y.Map<string>, number>()

  constructor(private roots: Roots) {
    this.columns = new Columns(roots.tables)
    this.adopt(roots.starter)
    roots.strands.forEach((text, name) => this.adopt(text, name))
    this.settle()
    this.#keysBefore = new Map()
  }

  get count(): number {
    return this.settle().heads.size
  }

  /** Any piece, also a hidden one or one that is joined to another. */
  piece(id: BlockId): Piece | undefined {
    this.settle()
    return this.#pieces.get(id)
  }

  /** The piece that starts a block. */
  head(id: BlockId): Piece | undefined {
    const piece = this.piece(id)
    return piece?.place === 'head' ? piece : undefined
  }

  headAt(rank: number): Piece | undefined {
    return this.settle().heads.at(rank)
  }

  /** The number of blocks before this piece's key. */
  rankOf(piece: Piece): number {
    return this.settle().heads.rankOf(piece.key)
  }

  *heads(fromRank = 0): Generator<Piece> {
    for (let piece = this.headAt(fromRank); piece; piece = piece.next) if (piece.place === 'head') yield piece
  }

  /** Its `notes` are always current; its `pieces` are as of the last read of the index. */
  strandOf(text: Y.Text): Strand | undefined {
    return this.#strands.get(text)
  }

  shape(head: Piece): BlockShape {
    return readShape(head, this.#columnsOf(head))
  }

  text(head: Piece): BlockText {
    if (this.#lastText?.head !== head) this.#lastText = readText(head, this.#columnsOf(head))
    return this.#lastText
  }

  /** The characters alone, without reading any marks. */
  plainText(head: Piece): string {
    if (head.shape.type === 'row') return textOf(this.block(head, false).runs)
    let text = ''
    for (const piece of piecesFrom(head)) for (const segment of piece.segments) text += segment.text
    return text
  }

  /** With `keep`, the same object is returned until the block changes. */
  block(head: Piece, keep: boolean): Block {
    const block =
      this.#blocks.get(head.id) ?? this.#definitions.follow(readBlock(this.shape(head), this.text(head)), head)
    if (keep) this.#blocks.set(head.id, block)
    return block
  }

  get fingerprint(): number {
    let print = 0
    for (const type of [this.roots.tables, ...this.#strands.keys()]) {
      if (!this.#prints.has(type)) this.#prints.set(type, fingerprintOf(type))
      print ^= this.#prints.get(type)!
    }
    return print >>> 0
  }

  adopt(text: Y.Text, name?: string): Strand {
    const strand = new Strand(text, name)
    this.#strands.set(text, strand)
    this.#dirty.set(strand, [])
    return strand
  }

  /** Notes that a strand's text, or the note of this name, has changed. */
  touch(strand: Strand, note: string | null = null): void {
    if (!this.#dirty.has(strand)) this.#dirty.set(strand, [])
    this.#prints.delete(strand.text)
    if (note === null) return
    strand.notes.update(note)
    for (const span of strand.notes.paints.get(note)?.spans ?? []) this.#dirty.get(strand)!.push(span)
    this.#flags.revived ||= note.startsWith('heirs/')
  }

  /** `hasRows` is false for a table that is only now being made, which saves looking for them. */
  touchTables(entries: readonly string[], hasRows = true): void {
    const tables = new Set<string | undefined>(entries.map((entry) => this.columns.touch(entry)))
    if (tables.size === 0) return
    this.#lastText = undefined
    this.#prints.delete(this.roots.tables)
    if (hasRows) for (const head of this.heads()) if (tables.has(head.shape.table)) this.#blockChanged(head)
    this.#flags.structural = true
  }

  /** Notes what a transaction from elsewhere touched. */
  absorb(transaction: Y.Transaction): void {
    const { strands, tables } = this.roots
    const changed: Map<unknown, Set<string | null>> = transaction.changed
    for (const [type, entries] of changed) {
      const strand = type instanceof Y.Text && this.#strands.get(type)
      if (strand) for (const note of entries) this.touch(strand, note)
    }
    for (const name of changed.get(strands) ?? []) {
      const text = strands.get(name!)
      if (text && !this.#strands.has(text)) this.adopt(text, name!)
    }
    this.touchTables([...(changed.get(tables) ?? [])] as string[])
  }

  /** What has changed since the last call. */
  report(): BlockChanges {
    this.settle()
    const changes: BlockChanges = { changed: new Set(), placed: new Set(), removed: new Set(), ...this.#flags }
    for (const [piece, key] of this.#keysBefore!) {
      const now = this.head(piece.id)
      if (!now && key !== undefined) changes.removed.add(piece.id)
      else if (now && now.key !== key) changes.placed.add(piece.id)
    }
    for (const { id } of this.#changed) if (this.head(id)) changes.changed.add(id)
    changes.structural ||= changes.placed.size + changes.removed.size > 0
    this.#keysBefore!.clear()
    this.#changed.clear()
    this.#flags = { structural: false, revived: false }
    return changes
  }

  #columnsOf({ shape }: Piece): readonly Column[] | undefined {
    return shape.type === 'row' ? this.columns.of(shape.table) : undefined
  }

  #headChanging(piece: Piece): void {
    if (!this.#keysBefore) return
    if (!this.#keysBefore.has(piece)) this.#keysBefore.set(piece, piece.place === 'head' ? piece.key : undefined)
    this.#blockChanged(piece)
  }

  #blockChanged(head: Piece): void {
    this.#changed.add(head)
    this.#blocks.delete(head.id)
    for (const user of this.#definitions.touch(head) ?? []) {
      this.#changed.add(user)
      this.#blocks.delete(user.id)
    }
  }

  /** Reads the touched strands again. */
  settle(): PieceOrder {
    const order = this.#order
    if (this.#dirty.size === 0) return order
    const entering: Piece[] = []
    for (const [strand, painted] of this.#dirty) this.#reread(strand, painted, entering)
    this.#dirty.clear()
    this.#lastText = undefined
    for (const piece of entering.sort((a, b) => (a.key < b.key ? -1 : 1))) order.add(piece)
    this.#showStarterIfAlone()
    order.rejoin()
    for (const piece of this.#edited) if (piece.place !== 'none') this.#blockChanged(headOf(piece))
    this.#edited.clear()
    return order
  }

  /** Brings the strand's pieces up to date in place. Those that take a new place leave the order and join `entering`. */
  #reread(strand: Strand, painted: readonly Span[], entering: Piece[]): void {
    const gone = new Set(strand.pieces)
    strand.pieces = strand.read().map((read) => {
      const piece = this.#pieces.get(read.id)
      if (!piece) {
        this.#pieces.set(read.id, read)
        if (isVisible(read)) entering.push(read)
        return read
      }
      gone.delete(piece)
      const moved = piece.key !== read.key || piece.join !== read.join || isVisible(piece) !== isVisible(read)
      const reshaped = !sameValue(piece.shape, read.shape)
      const repainted = painted.some((span) => read.segments.some((segment) => overlaps(segment, span)))
      if (moved && piece.place !== 'none') this.#order.remove(piece)
      if (moved && isVisible(read)) entering.push(piece)
      if (reshaped || repainted || !sameSegments(piece.segments, read.segments)) this.#edited.add(piece)
      this.#flags.structural ||= reshaped
      const { place, previous, next, ...stored } = read
      return Object.assign(piece, stored)
    })
    for (const piece of gone) {
      if (piece.place !== 'none') this.#order.remove(piece)
      this.#pieces.delete(piece.id)
    }
  }

  /** A document is never without a block. */
  #showStarterIfAlone(): void {
    const starter = this.#pieces.get(STARTER_ID)!
    if (isVisible(starter)) return
    if (starter.place === 'none' && this.#order.heads.size === 0) this.#order.add(starter)
    else if (starter.previous ?? starter.next) this.#order.remove(starter)
  }
}
