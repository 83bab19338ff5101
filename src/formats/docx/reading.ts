import type { Marks } from '../../model/inline.ts'
import type { Losses } from '../losses.ts'
import type { Part } from './package.ts'
import type { Numbering } from './read-numbering.ts'
import type { Styles } from './read-styles.ts'

/** A field is a command and, after a separator, the text that it last gave. It may span paragraphs. */
export interface Field {
  command: string
  /** What the command makes of its text, once the command is complete. */
  result?: Pick<Marks, 'link' | 'footnote'>
}

/** The state of reading one Word file. */
export interface Reading {
  styles: Styles
  numbering: Numbering
  losses: Losses
  /** The part being read, in whose relationships links and images are looked up. */
  part: Part
  /** For the path of each image in the package, its stored `src` and its own width; undefined if it could not be kept. */
  pictures: ReadonlyMap<string, { src: string; width: number } | undefined>
  /** The open fields, outermost first. */
  fields: Field[]
  /** The label of each note referred to so far, by its kind and id, such as `footnote 2`. */
  notes: Map<string, string>
  /** For each bookmark, the index of the block that it is in or before. */
  bookmarks: Map<string, number>
  /** For each bookmark around a note's reference, the note's label. */
  noteBookmarks: Map<string, string>
}
