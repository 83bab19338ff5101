import type { Losses } from '../losses.ts'
import type { Element } from './dom.ts'
import type { Context, Flow } from './flow.ts'
import type { Notes } from './notes.ts'
import type { Style, StyleSheet } from './styles.ts'

/** The state of reading one page. */
export interface Reading {
  flow: Flow
  losses: Losses
  sheet: StyleSheet
  notes: Notes
  /** For each `data:` address, the stored image's `src`; undefined if it could not be kept. */
  embedded: Map<string, string | undefined>
  /** For each id or anchor name on a heading, the index of its block. */
  places: Map<string, number>
  read(element: Element, context: Context): void
  readChildren(element: Element, context: Context): void
}

/** Reads the element and returns true, if it is of the kind that the rule knows. */
export type Rule = (element: Element, context: Context, reading: Reading, style: Style) => boolean
