import { reshape, type ShapePatch } from '../../document/commands/blocks.ts'
import { replaceText } from '../../document/commands/text.ts'
import type { StetDocument } from '../../document/document.ts'
import { CALLOUTS, isListItem, isProse, isSource } from '../../model/block.ts'
import type { BlockId, BlockShape, Callout, Container } from '../../model/block.ts'
import { plain } from '../../model/inline.ts'
import { continuing } from '../../model/nesting.ts'
import type { Surface } from '../surface.ts'
import { containerFrom, itemDepth, selectedBlocks } from './blocks.ts'

/** What a writer thinks of as a block's type: its own type, or the container that it is directly in. */
export type Kind =
  | 'paragraph'
  | `heading${1 | 2 | 3 | 4 | 5 | 6}`
  | 'bullet'
  | 'ordered'
  | 'todo'
  | 'quote'
  | Callout
  | 'code'
  | 'math'
  | 'diagram'

/** Undefined for rows, dividers and other blocks that cannot be turned into something else. */
export function kindOf({ type, level, language, path }: BlockShape): Kind | undefined {
  const inner = path.at(-1)
  if (type === 'heading') return `heading${level}` as Kind
  if (type === 'code' || type === 'math') return language === 'mermaid' ? 'diagram' : type
  if (type !== 'paragraph') return undefined
  if (!inner || inner.kind === 'footnote' || (isListItem(inner) && !inner.starts)) return 'paragraph'
  return inner.callout ?? (inner.checked === undefined ? inner.kind : 'todo')
}

function containerFor(kind: Kind): Container | undefined {
  if (kind === 'bullet' || kind === 'ordered' || kind === 'quote') return { kind }
  if (kind === 'todo') return { kind: 'bullet', checked: false }
  return CALLOUTS.includes(kind as Callout) ? { kind: 'quote', callout: kind as Callout } : undefined
}

function typeFor(kind: Kind, { type, language }: BlockShape): ShapePatch {
  const cleared = { level: undefined, language: undefined, label: undefined }
  if (kind.startsWith('heading')) return { ...cleared, type: 'heading', level: Number(kind.at(-1)) }
  if (kind === 'diagram') return { ...cleared, type: 'code', language: 'mermaid' }
  if (kind === 'code')
    return { ...cleared, type: 'code', language: type === 'code' && language !== 'mermaid' ? language : undefined }
  return { ...cleared, type: kind === 'math' ? 'math' : 'paragraph' }
}

/** Source text has no images or footnotes, so they are spelled out rather than hidden. */
function spellOutAtoms(doc: StetDocument, id: BlockId): void {
  let end = doc.text(id).length
  for (const { text, marks } of doc.block(id)!.runs.toReversed()) {
    const spelled = marks.image ? `![${marks.image.alt}](${marks.image.src})` : marks.footnote && `[^${marks.footnote}]`
    if (spelled) replaceText(doc, id, end - text.length, end, plain(spelled))
    end -= text.length
  }
}

/** `extra` adds to the container, such as a list's first number. */
export function setKind(doc: StetDocument, ids: readonly BlockId[], kind: Kind, extra?: Partial<Container>): void {
  const container = containerFor(kind)
  ids.forEach((id, at) => {
    const shape = doc.shape(id)!
    if (!isProse(shape) && !isSource(shape)) return
    const type = typeFor(kind, shape)
    if (isSource({ ...shape, ...type })) spellOutAtoms(doc, id)
    const depth = itemDepth(doc, id)
    const inQuote =
      shape.path.at(-1)?.kind === 'quote' && (kind === 'paragraph' ? shape.type === kind : container?.kind === 'quote')
    const outer = depth !== undefined || inQuote ? shape.path.slice(0, -1) : shape.path
    const opens = isListItem(container) || (inQuote ? shape.path.at(-1)!.starts : at === 0)
    const inner: Container[] = container ? [{ ...container, ...extra, ...(opens && { starts: true }) }] : []
    // What was inside the container follows it, or moves up when it goes.
    const inside = depth !== undefined || (inQuote && container) ? containerFrom(doc, id, outer.length).slice(1) : []
    const follows = container && (inQuote || isListItem(container)) ? continuing(inner) : []
    reshape(doc, inside, ({ path }) => ({ path: path.toSpliced(outer.length, 1, ...follows) }))
    reshape(doc, [id], { ...type, path: [...outer, ...inner] })
  })
}

export function turnInto(surface: Surface, kind: Kind, ids = selectedBlocks(surface)): boolean {
  surface.run(() => setKind(surface.doc, ids, kind))
  return true
}

/** As `turnInto`, but back to a paragraph if the blocks are of that kind already. */
export function toggleKind(surface: Surface, kind: Kind): boolean {
  const ids = selectedBlocks(surface)
  return turnInto(surface, ids.every((id) => kindOf(surface.doc.shape(id)!) === kind) ? 'paragraph' : kind, ids)
}
