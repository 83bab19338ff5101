import { partsIn } from '../../document/anchors.ts'
import { format, insertText } from '../../document/commands/text.ts'
import type { StetDocument } from '../../document/document.ts'
import { patchMarks, plain, sameValue, type Link, type MarkPatch, type Marks } from '../../model/inline.ts'
import { isEmpty, rangeIn, type Point, type Range } from '../../model/range.ts'
import type { Surface } from '../surface.ts'

export type Toggle = 'bold' | 'italic' | 'strike' | 'underline' | 'highlight' | 'sub' | 'sup' | 'code' | 'math'

const TOGGLES: readonly Toggle[] = ['bold', 'italic', 'strike', 'underline', 'highlight', 'sub', 'sup', 'code', 'math']
const EXCLUDES: Partial<Record<Toggle, Toggle>> = { sub: 'sup', sup: 'sub', code: 'math', math: 'code' }
/** A toolbar's state is judged by this many blocks, so that selecting a whole book costs no more than a page. */
const MOST_INSPECTED = 50

/** The marks that all of the selection has, or that typing would get. */
export function activeMarks(surface: Surface): Marks {
  const { doc } = surface
  const { from, to } = surface.range()
  if (isEmpty({ from, to })) return surface.typingMarks
  const last = doc.idAt(Math.min(doc.rankOf(from.block) + MOST_INSPECTED, doc.rankOf(to.block)))!
  const parts = partsIn(doc, { from, to: last === to.block ? to : doc.endOf(last) })
  const words = parts.some(({ text }) => text.trim()) ? parts.filter(({ text }) => text.trim()) : parts
  const { by, cell, ...first } = words[0]?.marks ?? {}
  const shared = Object.entries(first).filter(([name, value]) =>
    words.every(({ marks }) => sameValue(marks[name as keyof Marks], value)),
  )
  return Object.fromEntries(shared)
}

function apply(surface: Surface, patch: MarkPatch): boolean {
  const range = surface.range()
  if (isEmpty(range)) surface.typingMarks = patchMarks(surface.typingMarks, patch)
  else surface.run(() => format(surface.doc, range, patch))
  return true
}

export function toggleMark(surface: Surface, name: Toggle): boolean {
  const excluded = EXCLUDES[name]
  return apply(
    surface,
    activeMarks(surface)[name] ? { [name]: null } : { [name]: true, ...(excluded && { [excluded]: null }) },
  )
}

export function clearMarks(surface: Surface): boolean {
  return apply(surface, Object.fromEntries(TOGGLES.map((name) => [name, null])))
}

/** The whole stretch around a point that has this mark with one value, such as all of a link. */
export function markAround(
  doc: StetDocument,
  { block, offset }: Point,
  name: keyof Marks,
): { range: Range; marks: Marks } | undefined {
  let found: { from: number; to: number; marks: Marks } | undefined
  let at = 0
  for (const { text, marks } of doc.block(block)!.runs) {
    if (found?.to === at && sameValue(found.marks[name], marks[name])) found.to += text.length
    else if (found && found.to >= offset) break
    else found = marks[name] && at <= offset ? { from: at, to: at + text.length, marks } : undefined
    at += text.length
  }
  return found && found.to >= offset ? { range: rangeIn(block, found.from, found.to), marks: found.marks } : undefined
}

/** Links the selection or changes the link at the caret; with neither, inserts the address. Null unlinks. */
export function setLink(surface: Surface, link: Link | null): boolean {
  const { doc } = surface
  const selected = surface.range()
  const range = isEmpty(selected) ? markAround(doc, selected.from, 'link')?.range : selected
  if (range) return surface.run(() => format(doc, range, { link }))
  return link !== null && surface.run(() => insertText(doc, selected.from, plain(link.href, { link })))
}
