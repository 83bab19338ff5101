import type { BlockContent } from '../../model/block.ts'
import { textOf } from '../../model/inline.ts'
import { Refusal } from '../../model/limits.ts'
import { footnoteLabel } from './escape.ts'
import { normalise } from './lines.ts'
import { readBlocks } from './read-blocks.ts'
import { defineFootnote, type References, type Scope } from './scope.ts'
import type { Context, Style } from './style.ts'

function scopeOf(blocks: readonly BlockContent[], imported: References): Scope {
  const references: References = {}
  const scope: Scope = { references, footnotes: new Map() }
  for (const { type, language, path, runs } of blocks) {
    for (const { kind, label } of path) if (kind === 'footnote') defineFootnote(scope, footnoteLabel(label))
    if (type === 'raw' && language === 'markdown') {
      try {
        readBlocks(normalise(textOf(runs)), scope)
      } catch (error) {
        if (!(error instanceof Refusal)) throw error
      }
    }
  }
  for (const { runs } of blocks) {
    for (const { marks } of runs) if (marks.footnote !== undefined) defineFootnote(scope, footnoteLabel(marks.footnote))
  }
  // Links still hold the address that they were imported with. Reading them so leaves `[text][label]` in the file
  // when a writer edits the definition, and the links follow it.
  for (const label in references) references[label] = imported[label] ?? references[label]!
  return scope
}

/** The context for writing these blocks as one file. `imported` are the link definitions of its original. */
export function contextOf(blocks: readonly BlockContent[], style: Style, imported: References = {}): Context {
  let scope: Scope | undefined
  return { style, scope: () => (scope ??= scopeOf(blocks, imported)) }
}
