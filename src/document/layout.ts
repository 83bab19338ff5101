/**
 * What Stet keeps in a Yjs document. docs/format.md describes it in full.
 *
 * A character stays for ever in the strand (a `Y.Text` of plain characters) where it was typed. Everything else is a
 * note: an attribute of the strand whose value is JSON text, and which names characters by their Yjs ids.
 */
import type * as Y from 'yjs'
import type { Author, BlockId, BlockShape } from '../model/block.ts'
import type { MarkPatch, Marks } from '../model/inline.ts'

/** The character that starts a piece. It is never deleted, and text cannot contain it. */
export const CUT = '\u0000'

/** The block that an empty document shows. Its cut is implied, so two tabs cannot each create one. */
export const STARTER_ID: BlockId = 'bstart'

export const BLOCKS_PER_STRAND = 32

export interface Roots {
  starter: Y.Text
  strands: Y.Map<Y.Text>
  /** `TABLE`: the first columns' alignments. `TABLE/COLUMN/FIELD`: `key`, `align` or `hidden`. */
  tables: Y.Map<string>
  /** A Yjs client id gives a person's id, and that gives their name. */
  people: Y.Map<string>
}

export function rootsOf(ydoc: Y.Doc): Roots {
  return {
    starter: ydoc.getText('starter'),
    strands: ydoc.getMap('strands'),
    tables: ydoc.getMap('tables'),
    people: ydoc.getMap('people'),
  }
}

/** A character's Yjs id. */
export interface Char {
  client: number
  clock: number
}

/** Characters with consecutive ids. */
export type Span = readonly [client: number, clock: number, length: number]

/** Living characters with consecutive ids. */
export interface Segment extends Char {
  text: string
}

export const spanOf = ({ client, clock, text }: Segment): Span => [client, clock, text.length]

export const overlaps = ({ client, clock, text }: Segment, span: Span): boolean =>
  client === span[0] && clock < span[1] + span[2] && span[1] < clock + text.length

/** Who wrote text that somebody else put in. */
export interface Credit extends Author {
  /** The accepted suggestion that it came from. */
  suggestion?: string
}

export interface StoredMarks extends Marks {
  by?: Credit
  /** In a table row: the column that the character is in. */
  cell?: string
}

/** A row's alignments belong to its table, and an empty path is left out. */
export type StoredShape = Partial<BlockShape>

/** `seed`: the blocks that a strand was made with, one for each cut that has no note of its own. */
export interface SeedNote {
  key: string
  shapes: StoredShape[]
  /** Indexes into `shapes`. */
  blocks: number[]
  by?: Credit
}

/** `cut/CLIENT/CLOCK`: a split. */
export interface CutNote {
  id: BlockId
  key: string
  family: string
  shape: StoredShape
}

/** `set/PIECE/FIELD`: what has changed about a piece. Any other field is one of its shape; null clears it. */
export interface Overrides {
  key?: string
  /** The piece continues the block before it, if that ends in a piece of this family. */
  join?: string
  /** Deleted. A piece that still has text stays visible. */
  hidden?: boolean
  /** The split was undone, so its cut is read past. */
  undone?: boolean
  [field: string]: unknown
}

/**
 * `ink/CLIENT/CLOCK`: the marks that a client writes with from that clock on, until its next ink in the strand.
 * `stops` alternates an offset from the clock and an index into `marks`.
 */
export type InkNote = [marks: StoredMarks[], stops: number[]]

/** `paint/NAME`: a change to the marks of exactly these characters. Of two, the higher `order` wins, then the name. */
export interface PaintNote {
  order: number
  spans: Span[]
  patch: MarkPatch
}

/** `heirs/NAME`: deleted characters that live on as new ones, through undo or through cut and paste. */
export type Inheritance = readonly [...Span, heirClient: number, heirClock: number]
