import { BASE_62_DIGITS, generateKeyBetween } from 'fractional-indexing'

const REPLICA_LENGTH = 7
const COUNTER_LENGTH = 5
const STAMP_LENGTH = REPLICA_LENGTH + COUNTER_LENGTH + 1
const NAME_LENGTH = 7
/** Spreads 32-bit client ids over the names, so that two clients' runs of names are unlikely to meet. */
const NAME_SPREAD = 17

/** An order key's neighbour. */
export interface Keyed {
  key: string
  bySplit?: boolean
}

/** A point between two keys that stays below `right` whatever is appended to it. */
function midpoint(left: string | undefined, right: string | undefined): string {
  let point = generateKeyBetween(left, right)
  while (right?.startsWith(point)) point = generateKeyBetween(left, point)
  return point
}

/** The key of the nth block of a strand. Every issued key leaves room for 60 of these before the next key. */
export function slotKey(key: string, slot: number): string {
  return key.slice(0, -1) + BASE_62_DIGITS[slot + 1]!
}

/**
 * Issues names and order keys. A key is a fractional index and a stamp (replica, counter, slot) that is never issued
 * twice, so keys never tie. Compare keys with `<`, never with `localeCompare`.
 */
export class KeySource {
  #counter = 0
  #names = 0

  /** `client` is asked each time, because Yjs changes a client id that turns out to be taken. */
  constructor(private client: () => number) {}

  /** Seven letters and digits. They depend only on the client id, so seeding a document twice gives the same one. */
  name(): string {
    return (this.client() * NAME_SPREAD + this.#names++).toString(36).padStart(NAME_LENGTH, '0')
  }

  /** The key for a block inserted or moved between `left` and `right`. */
  place(left: Keyed | undefined, right: Keyed | undefined): string {
    const stamp = this.#stamp()
    const next = left && !left.bySplit && this.#continueRun(left.key, stamp)
    return next && (!right || next < right.key) ? next : midpoint(left?.key, right?.key) + stamp
  }

  /** The key for the tail of a split: closer to `left` than a concurrent `place` for the same gap. */
  split(left: Keyed, right: Keyed | undefined): string {
    const stamp = this.#stamp()
    const ceiling = midpoint(left.key, right?.key)
    const next = (left.bySplit && this.#continueRun(left.key, stamp)) || `${left.key}0${stamp}`
    return next < ceiling ? next : midpoint(left.key, ceiling) + stamp
  }

  get #replica(): string {
    return this.client().toString(36).padStart(REPLICA_LENGTH, '0')
  }

  #stamp(): string {
    return `${this.#replica}${(++this.#counter).toString(36).padStart(COUNTER_LENGTH, '0')}1`
  }

  /** `key` with a newer stamp, if we issued it. Such runs share a prefix and so do not interleave. */
  #continueRun(key: string, stamp: string): string | undefined {
    return key.slice(-STAMP_LENGTH).startsWith(this.#replica) ? key.slice(0, -STAMP_LENGTH) + stamp : undefined
  }
}
