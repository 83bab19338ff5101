import type { BlockContent } from '../../model/block.ts'
import { definedBy, labelKey } from '../../model/definitions.ts'
import { footnoteLabel } from './escape.ts'
import { defineFootnote, type References, type Scope } from './scope.ts'
import type { Context, Style } from './style.ts'
import { sourceText } from './write-leaf.ts'

function scopeOf(blocks: readonly BlockContent[]): Scope {
  const references: References = {}
  const scope: Scope = { references, footnotes: new Map() }
  for (const block of blocks) {
    for (const { kind, label } of block.path) if (kind === 'footnote') defineFootnote(scope, footnoteLabel(label))
    if (block.type === 'definition')
      references[labelKey(block.label)] ??= { title: '', ...definedBy(sourceText(block)) }
  }
  for (const { runs } of blocks) {
    for (const { marks } of runs) if (marks.footnote !== undefined) defineFootnote(scope, footnoteLabel(marks.footnote))
  }
  return scope
}

/** The context for writing these blocks as one file. */
export function contextOf(blocks: readonly BlockContent[], style: Style): Context {
  let scope: Scope | undefined
  return { style, scope: () => (scope ??= scopeOf(blocks)) }
}
