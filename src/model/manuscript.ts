import type { Author, Block, BlockContent, BlockId } from './block.ts'
import type { Range } from './range.ts'

/** A change to a document, in terms of its present blocks. */
export type Edit =
  /**
   * The first block of `content` runs on from the text before the range and the last runs into the text after it, so
   * one block is an inline change, two put a paragraph break in, and none is a deletion. The range may be empty.
   */
  | { op: 'replace'; range: Range; content: readonly BlockContent[] }
  /** Gives a whole block this shape and text. Further blocks of `content` follow it. */
  | { op: 'rewrite'; block: BlockId; content: readonly BlockContent[] }
  /** `after: null` is the top of the document. */
  | { op: 'insert'; after: BlockId | null; content: readonly BlockContent[] }
  | { op: 'delete'; block: BlockId }
  | { op: 'move'; block: BlockId; after: BlockId | null }

export interface Remark {
  author: Author
  /** Milliseconds since 1970. */
  at: number
  text: string
}

/** A comment thread as it travels in a file. */
export interface ManuscriptThread {
  range: Range
  resolved: boolean
  remarks: readonly Remark[]
}

/** A pending change as it travels in a file. */
export interface ManuscriptChange {
  author: Author
  at: number
  reason?: string
  edit: Edit
}

export interface ImageFile {
  /** The media type. */
  type: string
  bytes: Uint8Array
}

/** A whole document as plain data: what importers return and exporters take. It can be sent to a worker. */
export interface Manuscript {
  /** An importer's ids need only be unique within the manuscript. */
  blocks: readonly Block[]
  /** The bytes of images, by their `src`. Exporters fetch nothing; an image that is not here shows as its alt text. */
  images?: ReadonlyMap<string, ImageFile>
  /** Given to an exporter only for a review copy. */
  threads?: readonly ManuscriptThread[]
  changes?: readonly ManuscriptChange[]
}

/** `losses` tells the writer, a sentence each, what could not be carried over. */
export interface Imported extends Manuscript {
  losses: readonly string[]
}

export interface Exported {
  bytes: Uint8Array
  losses: readonly string[]
}

export const EXPORT_FORMATS = ['pdf', 'md', 'html', 'docx', 'stet'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]
