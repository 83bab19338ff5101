/** Yjs splices each item that it splits into the list of all that its client wrote, which in bulk is quadratic. */
import * as Y from 'yjs'

const FEW_SPLITS = 16
const SMALL_UPDATE_BYTES = 4000

/** Makes an item end just before each of these rising clocks. The rest of the list is taken off, and moves only once. */
export function splitAt(transaction: Y.Transaction, client: number, clocks: readonly number[]): void {
  const { store } = transaction.doc
  const structs = store.clients.get(client)!
  const rest = clocks.length > FEW_SPLITS ? structs.splice(Y.findIndexSS(structs, Math.max(clocks[0]! - 1, 0))) : []
  let next = 0
  for (const clock of clocks) {
    while (next < rest.length && rest[next]!.id.clock < clock) structs.push(rest[next++]!)
    if (clock > 0) Y.getItemCleanEnd(transaction, store, Y.createID(client, clock - 1))
  }
  while (next < rest.length) structs.push(rest[next++]!)
}

/** For each client, the clocks at which an update's new items and deletions meet the items that are there. */
function edgesOf({ store }: Y.Doc, update: Uint8Array): Map<number, Set<number>> {
  const edges = new Map<number, Set<number>>()
  const add = (client: number, clock: number): unknown =>
    clock < Y.getState(store, client) && edges.set(client, (edges.get(client) ?? new Set<number>()).add(clock))
  const { structs, ds } = Y.decodeUpdate(update)
  for (const item of structs) {
    if (!(item instanceof Y.Item) || item.id.clock < Y.getState(store, item.id.client)) continue
    if (item.origin) add(item.origin.client, item.origin.clock + 1)
    if (item.rightOrigin) add(item.rightOrigin.client, item.rightOrigin.clock)
  }
  for (const [client, spans] of ds.clients)
    for (const { clock, len } of spans) for (const edge of [clock, clock + len]) add(client, edge)
  return edges
}

const SHORT_STRING_BYTES = 64

/** Typed text is thousands of strings of a few letters, and a `TextDecoder` takes long to start on each. */
class TypedTextDecoder extends Y.UpdateDecoderV1 {
  override readString(): string {
    const { arr, pos } = this.restDecoder
    const length = arr[pos]!
    if (!(length < SHORT_STRING_BYTES && pos + length < arr.length)) return super.readString()
    const codes = new Array<number>(length)
    for (let at = 0; at < length; at++) if ((codes[at] = arr[pos + 1 + at]!) > 0x7f) return super.readString()
    this.restDecoder.pos += 1 + length
    return String.fromCharCode.apply(null, codes)
  }
}

/** As `Y.applyUpdate`, but it takes another replica's thousands of scattered edits in linear time. */
export function applyUpdate(ydoc: Y.Doc, update: Uint8Array, origin?: unknown): void {
  const apply = (transaction: Y.Transaction): void => {
    const isBulk = update.length > SMALL_UPDATE_BYTES && ydoc.store.clients.size > 0
    for (const [client, clocks] of isBulk ? edgesOf(ydoc, update) : []) {
      splitAt(
        transaction,
        client,
        [...clocks].sort((a, b) => a - b),
      )
    }
    Y.applyUpdateV2(ydoc, update, origin, TypedTextDecoder)
  }
  Y.transact(ydoc, apply, origin, false)
}

/**
 * Fills an empty document that nothing listens to from a compacted update. That has been collected and merged already,
 * so the transaction is made to look as if it had brought nothing for Yjs to go through again.
 */
export function applyCompacted(ydoc: Y.Doc, update: Uint8Array, origin?: unknown): void {
  const apply = (transaction: Y.Transaction): void => {
    Y.applyUpdateV2(ydoc, update, origin, TypedTextDecoder)
    transaction.deleteSet.clients.clear()
    for (const client of ydoc.store.clients.keys()) {
      if (client !== ydoc.clientID) transaction.beforeState.set(client, Y.getState(ydoc.store, client))
    }
  }
  Y.transact(ydoc, apply, origin, false)
}
