import type { Env } from 'markdown-it'

export type References = NonNullable<Env['references']>

/** What the rest of a document defines, which decides what `[text]` and `[^label]` mean in one block. */
export interface Scope extends Env {
  references?: References
  /** The labels of footnotes, by their lower-case form. */
  footnotes?: Map<string, string>
  /** `[^label]` is a reference even when nothing defines it, and links take no label, which may be in use there. */
  isFragment?: boolean
}

/** The scope of a piece of Markdown that belongs to some larger document. */
export function fragmentScope(): Scope {
  return { isFragment: true }
}

export function defineFootnote(scope: Scope, label: string): void {
  scope.footnotes ??= new Map()
  if (!scope.footnotes.has(label.toLowerCase())) scope.footnotes.set(label.toLowerCase(), label)
}
