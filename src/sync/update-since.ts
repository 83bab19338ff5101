import * as Y from 'yjs'

/**
 * What a replica with this state vector lacks. Yjs would include the deleted text that this tab keeps for undo, and so
 * hand it to someone who joins later; it is blanked while the update is encoded, as garbage collection would blank it.
 */
export function updateSince(ydoc: Y.Doc, vector: Map<number, number>): Uint8Array {
  const kept = new Map<Y.Item, Y.Item['content']>()
  for (const structs of ydoc.store.clients.values()) {
    for (const item of structs) {
      if (!(item instanceof Y.Item && item.deleted)) continue
      if (item.content instanceof Y.ContentType || item.content instanceof Y.ContentDeleted) continue
      kept.set(item, item.content)
      item.content = new Y.ContentDeleted(item.length)
    }
  }
  try {
    return Y.encodeStateAsUpdate(ydoc, Y.encodeStateVector(vector))
  } finally {
    for (const [item, content] of kept) item.content = content
  }
}
