import type { ILevelsOptions } from 'docx'
import type { BlockId } from '../../model/block.ts'
import type { ImageFile } from '../../model/manuscript.ts'
import type { Losses } from '../losses.ts'

/** The state of writing one Word file. */
export interface Writing {
  images: ReadonlyMap<string, ImageFile>
  losses: Losses
  /** The name of the bookmark on each heading. */
  bookmarks: ReadonlyMap<BlockId | undefined, string>
  /** The name of the bookmark that a link such as `#costs` leads to. */
  bookmarkFor(href: string): string | undefined
  /** The number of each of Word's footnotes, by its label in lower case. */
  footnotes: ReadonlyMap<string, number>
  /** The footnotes that have had their first reference. */
  referenced: Set<number>
  /** For each thread, the ids of Word's comments: one for each remark. */
  commentIds: readonly (readonly number[])[]
  /** The list definitions in use, by name. */
  lists: Map<string, ILevelsOptions[]>
  /** A number not yet given to a list or a tracked change. */
  nextId(): number
}
