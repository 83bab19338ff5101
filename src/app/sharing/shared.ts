/** The little of sharing that every page loads. */
import { documentPrefix, readItem } from '../../storage/web-storage.ts'

/** The name of the document's preference that holds its link's secret, and of that secret in a link's fragment. */
export const SHARE = 'share'

export function isShared(id: string): boolean {
  return (readItem(documentPrefix(id) + SHARE) ?? 'null') !== 'null'
}
