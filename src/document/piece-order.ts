import { RankedList } from './ranked-list.ts'
import type { Piece } from './strand.ts'

export interface OrderListener {
  /** Called just before a piece starts or stops being the head of a block. */
  headChanging(piece: Piece): void
  /** The block that this piece is in has gained or lost a piece. */
  membersChanged(piece: Piece): void
}

export function headOf(piece: Piece): Piece {
  while (piece.place === 'joined') piece = piece.previous!
  return piece
}

/** The pieces of a block, in reading order. */
export function piecesFrom(head: Piece): Piece[] {
  const pieces = [head]
  for (let piece = head.next; piece?.place === 'joined'; piece = piece.next) pieces.push(piece)
  return pieces
}

/** The visible pieces as a list linked in key order, and those that start a block as a ranked list. */
export class PieceOrder {
  readonly heads = new RankedList<Piece>()
  #first?: Piece
  /** Pieces with a join that count as heads until `rejoin` looks at them. */
  #unsure = new Set<Piece>()

  constructor(private listener: OrderListener) {}

  add(piece: Piece): void {
    let previous = this.#promote(piece)
    while (previous?.next && previous.next.key < piece.key) previous = previous.next
    const next = previous ? previous.next : this.#first
    this.#detach(next)
    this.#link(previous, piece)
    this.#link(piece, next)
  }

  remove(piece: Piece): void {
    this.#detach(piece.next)
    this.#demote(piece, 'none')
    this.#link(piece.previous, piece.next)
    piece.previous = piece.next = undefined
  }

  /** Ends a round of changes. A join holds only while the piece before it belongs to the family that it names. */
  rejoin(): void {
    for (const piece of this.#unsure) {
      if (piece.place === 'head' && piece.join && piece.join === piece.previous?.family) this.#demote(piece, 'joined')
    }
    this.#unsure.clear()
  }

  /** What comes before this piece is changing, so its join may lapse or come to hold. */
  #detach(piece: Piece | undefined): void {
    if (piece?.place === 'joined') {
      this.listener.membersChanged(piece.previous!)
      this.#promote(piece)
    } else if (piece?.join) this.#unsure.add(piece)
  }

  #promote(piece: Piece): Piece | undefined {
    this.listener.headChanging(piece)
    piece.place = 'head'
    if (piece.join) this.#unsure.add(piece)
    return this.heads.insert(piece)
  }

  #demote(piece: Piece, place: 'joined' | 'none'): void {
    if (piece.place === 'joined' || place === 'joined') this.listener.membersChanged(piece.previous!)
    if (piece.place === 'head') {
      this.listener.headChanging(piece)
      this.heads.remove(piece)
    }
    piece.place = place
  }

  #link(left: Piece | undefined, right: Piece | undefined): void {
    if (left) left.next = right
    else this.#first = right
    if (right) right.previous = left
  }
}
