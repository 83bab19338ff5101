import type { BlockContent } from '../../model/block.ts'
import { definedBy, labelKey } from '../../model/definitions.ts'
import { Refusal } from '../../model/limits.ts'
import { footnoteLabel } from './escape.ts'
import { readBlocks } from './read-blocks.ts'
import { defineFootnote, type References, type Scope } from './scope.ts'
import type { Context, Style } from './style.ts'
import { sourceText } from './write-leaf.ts'

/** A stored document may hold its link definitions as the source of a raw block. */
function defineFromSource(source: string, scope: Scope): void {
  try {
    readBlocks(source, scope)
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
  }
}

function scopeOf(blocks: readonly BlockContent[]): Scope {
  const references: References = {}
  const scope: Scope = { references, footnotes: new Map() }
  for (const block of blocks) {
    for (const { kind, label } of block.path) if (kind === 'footnote') defineFootnote(scope, footnoteLabel(label))
    if (block.type === 'raw' && block.language === 'markdown') defineFromSource(sourceText(block), scope)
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
