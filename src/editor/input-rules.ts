/** Markdown shortcuts. Each is an undo step of its own, so Ctrl+Z gives back what was typed. */
import { reshape } from '../document/commands/blocks.ts'
import { insertBlocks } from '../document/commands/insert-blocks.ts'
import { format, replaceText } from '../document/commands/text.ts'
import type { StetDocument } from '../document/document.ts'
import { CALLOUTS, isSource, paragraph, type BlockId, type Callout } from '../model/block.ts'
import { CELL, patchMarks, sliceRuns, type MarkPatch } from '../model/inline.ts'
import { continuing } from '../model/nesting.ts'
import { rangeIn, type Point } from '../model/range.ts'
import { setKind, type Kind } from './actions/kinds.ts'
import type { Surface } from './surface.ts'

type BlockRule = [RegExp, (doc: StetDocument, id: BlockId, match: RegExpExecArray) => Point | void]

function divider(doc: StetDocument, id: BlockId): Point {
  const { path } = doc.shape(id)!
  insertBlocks(doc, doc.before(id) ?? null, [{ ...paragraph(), type: 'divider', path }])
  reshape(doc, [id], { path: continuing(path) })
  return { block: id, offset: 0 }
}

function fence(doc: StetDocument, id: BlockId, [, language]: RegExpExecArray): void {
  reshape(doc, [id], { type: 'code', language: language || undefined })
}

function todo(doc: StetDocument, id: BlockId, [, tick]: RegExpExecArray): void {
  const ordered = doc.shape(id)!.path.at(-1)?.kind === 'ordered'
  setKind(doc, [id], ordered ? 'ordered' : 'todo', { checked: /x/i.test(tick!) })
}

const BLOCK_RULES: BlockRule[] = [
  [/^(#{1,6}) $/, (doc, id, [, hashes]) => setKind(doc, [id], `heading${hashes!.length}` as Kind)],
  [/^[-*+] $/, (doc, id) => setKind(doc, [id], 'bullet')],
  [/^(\d{1,3})[.)] $/, (doc, id, [, n]) => setKind(doc, [id], 'ordered', n === '1' ? {} : { start: Number(n) })],
  [/^\[([ xX]?)\] $/, todo],
  [/^> $/, (doc, id) => setKind(doc, [id], 'quote')],
  [
    new RegExp(`^\\[!(${CALLOUTS.join('|')})\\] $`, 'i'),
    (doc, id, [, kind]) => setKind(doc, [id], kind!.toLowerCase() as Callout),
  ],
  [/^```([\w+#.-]*) $/, fence],
  [/^\$\$ $/, (doc, id) => setKind(doc, [id], 'math')],
  [/^(---|\*\*\* |___ )$/, divider],
]

/** A delimiter opens only where a word does not go on, and hugs its text. */
const wrapped = (mark: string, before = String.raw`[^\p{L}\p{N}\\${mark}]`, count = 1): RegExp =>
  new RegExp(
    `(?<=^|${before})([${mark}]{${count}})([^\\s${mark}](?:[^${mark}${CELL}]*[^\\s${mark}${CELL}])?)([${mark}]{${count}})$`,
    'u',
  )

/** The groups of each pattern are what goes before, what stays, and what goes after. */
const INLINE_RULES: [RegExp, (match: RegExpExecArray) => MarkPatch][] = [
  [wrapped('*', undefined, 3), () => ({ bold: true, italic: true })],
  [wrapped('*', '[^*\\\\]', 2), () => ({ bold: true })],
  [wrapped('_', undefined, 2), () => ({ bold: true })],
  [wrapped('*'), () => ({ italic: true })],
  [wrapped('_'), () => ({ italic: true })],
  [wrapped('~', undefined, 2), () => ({ strike: true })],
  [wrapped('=', undefined, 2), () => ({ highlight: true })],
  [wrapped('`', '[^`\\\\]'), () => ({ code: true })],
  [/(?<=^|[\s(])(\$)([^\s\d$](?:[^$]*[^\s$])?)(\$)$/, () => ({ math: true })],
  [/(?<!!)(\[)([^[\]]+)(\]\(([^\s()]+)\))$/, (match) => ({ link: { href: match[4]! } })],
]

const ADDRESS = /(?<=^|[\s(])https?:\/\/[^\s<>]*[^\s<>.,;:!?'")\]](?=[.,;:!?'")\]]*\s?$)/
const LOOK_BEHIND = 500

function applyBlockRule(surface: Surface, { block, offset }: Point, typed: string): boolean {
  const { doc } = surface
  if (doc.shape(block)!.type !== 'paragraph') return false
  for (const [pattern, apply] of BLOCK_RULES) {
    const match = pattern.exec(typed)
    if (match) return surface.run(() => (replaceText(doc, block, 0, offset, []), apply(doc, block, match)))
  }
  return false
}

function linkAddress(surface: Surface, { block, offset }: Point, before: string): void {
  const match = ADDRESS.exec(before)
  if (!match) return
  const from = offset - before.length + match.index
  const to = from + match[0].length
  if (sliceRuns(surface.doc.block(block)!.runs, from, to).some(({ marks }) => marks.link ?? marks.code)) return
  surface.run(() => format(surface.doc, rangeIn(block, from, to), { link: { href: match[0] } }))
}

function applyInlineRule(surface: Surface, { block, offset }: Point, before: string): void {
  const { doc } = surface
  for (const [pattern, patchFor] of INLINE_RULES) {
    const match = pattern.exec(before)
    if (!match) continue
    const patch = patchFor(match)
    const start = offset - match[0].length
    const [from, to] = [start + match[1]!.length, offset - match[3]!.length]
    const inOpenCode = !patch.code && before.slice(0, match.index).split('`').length % 2 === 0
    if (inOpenCode || sliceRuns(doc.block(block)!.runs, start, from).some(({ marks }) => marks.code ?? marks.math))
      return
    const { typingMarks } = surface
    surface.run(() => {
      format(doc, rangeIn(block, from, to), patch)
      replaceText(doc, block, to, offset, [])
      replaceText(doc, block, start, from, [])
    })
    surface.typingMarks = patchMarks(typingMarks, Object.fromEntries(Object.keys(patch).map((name) => [name, null])))
    return
  }
}

function textBefore({ doc }: Surface, { block, offset }: Point): string | undefined {
  return isSource(doc.shape(block)!)
    ? undefined
    : doc
        .text(block)
        .slice(Math.max(offset - LOOK_BEHIND, 0), offset)
        .split(CELL)
        .at(-1)
}

/** Called after `typed` has gone into the text. */
export function applyInputRules(surface: Surface, typed: string): void {
  if (!/[-*_~=`$) ]$/.test(typed)) return
  const { head } = surface.$selection.get()
  const before = textBefore(surface, head)
  if (before === undefined || (before.length === head.offset && applyBlockRule(surface, head, before))) return
  if (typed.endsWith(' ')) linkAddress(surface, head, before)
  else applyInlineRule(surface, head, before)
}

/** Enter completes a fence as a space would, and links an address. Returns true if it has nothing more to do. */
export function applyEnterRules(surface: Surface): boolean {
  const { head } = surface.$selection.get()
  const before = textBefore(surface, head) ?? ''
  if (/^(```|\$\$|\*\*\*|___)/.test(before) && before === surface.doc.text(head.block)) {
    return applyBlockRule(surface, head, `${before} `)
  }
  linkAddress(surface, head, before)
  return false
}
