import type * as Y from 'yjs'
import { NO_PATH, type BlockId, type BlockShape } from '../model/block.ts'
import { segmentsOf } from './characters.ts'
import { slotKey } from './keys.ts'
import { CUT, STARTER_ID, type Credit, type Overrides, type Segment, type StoredShape } from './layout.ts'
import { Notes } from './notes.ts'

/** A cut and the text up to the next one. A block is a piece and the pieces that are joined to it. */
export interface Piece {
  id: BlockId
  strand: Strand
  /** The id of the cut character. The starter's cut is implied, and has the clock -1. */
  client: number
  clock: number
  key: string
  /** The key of the inserted or moved piece that this one is, or was split off from. */
  family: string
  bySplit: boolean
  join: string | undefined
  hidden: boolean
  shape: BlockShape
  by: Credit | undefined
  segments: Segment[]
  /** Kept by `PieceOrder`. */
  place: 'none' | 'head' | 'joined'
  previous: Piece | undefined
  next: Piece | undefined
}

const STARTER_KEY = 'a0V'

function fullShape(stored: StoredShape): BlockShape {
  const fields = Object.entries(stored).filter(([, value]) => value !== null)
  return { type: 'paragraph', path: NO_PATH, ...Object.fromEntries(fields) }
}

const fullShapes = new WeakMap<StoredShape, BlockShape>()

/** The same object each time that a strand is read, so that comparing it costs nothing. */
function shapeFor(stored: StoredShape): BlockShape {
  if (!fullShapes.has(stored)) fullShapes.set(stored, fullShape(stored))
  return fullShapes.get(stored)!
}

/** Concurrent splits pick keys blindly, so each family's keys are sorted and dealt out in strand order. */
function dealFamilyKeys(pieces: readonly Piece[]): void {
  const families = new Map<string, Piece[]>()
  for (const piece of pieces) {
    if (!piece.bySplit) continue
    if (!families.has(piece.family)) families.set(piece.family, [])
    families.get(piece.family)!.push(piece)
  }
  for (const members of families.values()) {
    const keys = members.map(({ key }) => key).sort()
    members.forEach((piece, index) => (piece.key = keys[index]!))
  }
}

function applyOverrides(piece: Piece, { key, join, hidden, undone, ...shape }: Overrides): void {
  if (key) Object.assign(piece, { key, family: key, bySplit: false })
  piece.join = join
  piece.hidden = hidden ?? piece.hidden
  if (Object.keys(shape).length > 0) piece.shape = fullShape({ ...piece.shape, ...shape })
}

/** One `Y.Text`, with what the index last read from it. */
export class Strand {
  pieces: Piece[] = []
  readonly notes: Notes

  /** The starter strand has no name. */
  constructor(
    readonly text: Y.Text,
    readonly name?: string,
  ) {
    this.notes = new Notes(text)
  }

  /** Divides the strand, as it is now, into new pieces. */
  read(): Piece[] {
    const { seed, cuts, overrides } = this.notes
    const shapes = seed?.shapes.map(shapeFor)
    const pieces: Piece[] = []
    let slot = 0
    const open = (client: number, clock: number): void => {
      const cut = cuts.size > 0 ? cuts.get(`${client}/${clock}`) : undefined
      if (cut) {
        if (overrides.get(cut.id)?.undone) return
        pieces.push(this.#piece(cut.id, client, clock, cut.key, shapeFor(cut.shape), cut.family))
      } else if (seed && slot < seed.blocks.length) {
        const [id, key] = [`b${this.name}${slot.toString(36)}`, slotKey(seed.key, slot)]
        pieces.push(this.#piece(id, client, clock, key, shapes![seed.blocks[slot++]!]!))
      }
    }

    if (this.name === undefined)
      pieces.push({ ...this.#piece(STARTER_ID, 0, -1, STARTER_KEY, fullShape({})), hidden: true })
    for (const whole of segmentsOf(this.text)) {
      const { client, clock, text } = whole
      for (let from = 0; from < text.length;) {
        const cut = text.indexOf(CUT, from)
        const to = cut < 0 ? text.length : cut
        const piece = pieces[pieces.length - 1]
        if (piece && to > from) {
          const segment =
            to - from === text.length ? whole : { client, clock: clock + from, text: text.slice(from, to) }
          // Most pieces have one segment, and `push` would reserve room for many.
          if (piece.segments.length === 0) piece.segments = [segment]
          else piece.segments.push(segment)
        }
        if (cut >= 0) open(client, clock + cut)
        from = to + 1
      }
    }
    if (cuts.size > 1) dealFamilyKeys(pieces)
    if (overrides.size > 0) for (const piece of pieces) applyOverrides(piece, overrides.get(piece.id) ?? {})
    return pieces
  }

  #piece(id: BlockId, client: number, clock: number, key: string, shape: BlockShape, family?: string): Piece {
    return {
      id,
      strand: this,
      client,
      clock,
      key,
      family: family ?? key,
      bySplit: family !== undefined,
      join: undefined,
      hidden: false,
      shape,
      by: family === undefined ? this.notes.seed?.by : undefined,
      segments: [],
      place: 'none',
      previous: undefined,
      next: undefined,
    }
  }
}
