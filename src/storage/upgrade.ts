import type { UseStore } from 'idb-keyval'
import { Refusal } from '../model/limits.ts'
import { store, type Key } from './database.ts'
import { PROBLEMS } from './problems.ts'

/** A write was turned down, because a later release has upgraded the document. */
export class Upgraded extends Refusal {}

/**
 * A store whose writes fail whole once the document has the head that a later format must give it. Adding that key
 * aborts the transaction if it exists. Reading it first would hold the transaction open, and a closing tab would lose it.
 */
export function unlessUpgraded(id: string, through: UseStore = store): UseStore {
  const key: Key = ['head', id, 'upgraded']
  return (mode, work) =>
    through(mode, (objects) => {
      objects.add(true, key)
      objects.delete(key)
      return work(objects)
    }).catch((error) => {
      throw error?.name === 'ConstraintError' ? new Upgraded(PROBLEMS.newer) : error
    })
}
