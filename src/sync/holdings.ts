import * as Y from 'yjs'
import { add } from '../model/checksum.ts'
import type { Holdings } from './messages.ts'

/** The deletions are summed by the clocks at which they begin and end, so it does not matter how items are divided. */
export function holdingsOf({ store }: Y.Doc): Holdings {
  const vector = new Map<number, number>()
  let deletions = 0
  for (const [client, structs] of store.clients) {
    const end = Y.getState(store, client)
    let [sum, inDeletion] = [client, false]
    for (const { id, deleted } of structs) {
      if (deleted !== inDeletion) sum = add(sum, id.clock + 1)
      inDeletion = deleted
    }
    if (inDeletion) sum = add(sum, end + 1)
    deletions ^= sum ^ client
    vector.set(client, end)
  }
  return { vector, deletions: deletions >>> 0 }
}
