import { plain, readableText, sameValue, type Run } from './inline.ts'

/** `b` and up to nine letters and digits; the same in every tab and after a reload. */
export type BlockId = string

/** A stored block may have a type from a later version. It is shown as a placeholder and carried along. */
export type BlockType =
  'paragraph' | 'heading' | 'code' | 'math' | 'row' | 'divider' | 'pagebreak' | 'definition' | 'raw'

export type Align = 'left' | 'center' | 'right' | null

export const CALLOUTS = ['note', 'tip', 'important', 'warning', 'caution'] as const
export type Callout = (typeof CALLOUTS)[number]

/** One level of nesting: a quote, a list item or a footnote's definition. */
export interface Container {
  kind: 'quote' | 'bullet' | 'ordered' | 'footnote'
  /** This block opens the container. Without it, the block continues the one of the block before, if there is one. */
  starts?: true
  /** The quote is a callout. Repeated on the blocks that continue it. */
  callout?: Callout
  /** The footnote's label. Repeated on the blocks that continue it. */
  label?: string
  /** The item is a to-do. */
  checked?: boolean
  /** The item opens a new list, although an item of the same kind comes just before it. */
  newList?: true
  /** The number of a list's first item, when it is not 1. */
  start?: number
  /** In Markdown, blank lines separate the items of this list. */
  loose?: true
}

/** Everything about a block but its text. */
export interface BlockShape {
  type: BlockType
  /** The containers around the block, outermost first. */
  path: readonly Container[]
  /** Heading: 1 to 6. */
  level?: number
  /** Code: the fence's info string; `mermaid` makes a diagram. Raw: `html`, `yaml` or `toml`. */
  language?: string
  /** Definition: the label of the links that it gives an address. */
  label?: string
  /** Row: adjacent rows with the same value are one table, and the first of them is its header. */
  table?: string
  /** Row: one entry for each column. */
  align?: readonly Align[]
}

/** A block that is in no document yet. Code, maths, definitions and raw blocks hold unmarked source text. */
export interface BlockContent extends BlockShape {
  runs: readonly Run[]
}

export interface Block extends BlockContent {
  id: BlockId
}

export interface Author {
  name: string
  source: 'human' | 'agent'
}

export const NO_PATH: readonly Container[] = Object.freeze([])

export function paragraph(content: string | readonly Run[] = ''): BlockContent {
  return { type: 'paragraph', path: NO_PATH, runs: typeof content === 'string' ? plain(content) : content }
}

/** The shape alone, without the id, text or anything else that the object has. */
export function shapeOf({ type, path, level, language, label, table, align }: BlockShape): BlockShape {
  const shape: BlockShape = { type, path }
  if (level !== undefined) shape.level = level
  if (language !== undefined) shape.language = language
  if (label !== undefined) shape.label = label
  if (table !== undefined) shape.table = table
  if (align !== undefined) shape.align = align
  return shape
}

/** A block's type with the fields that go with it. Those that it lacks are there as undefined. */
export type OwnType = Pick<BlockShape, 'type' | 'level' | 'language' | 'label'>

export const ownType = ({ type, level, language, label }: BlockShape): OwnType => ({ type, level, language, label })

/** Whether two blocks read the same. Ids, of blocks and of tables, do not count. */
export function sameContent(a: BlockContent, b: BlockContent): boolean {
  return sameValue(a.runs, b.runs) && sameValue({ ...shapeOf(a), table: '' }, { ...shapeOf(b), table: '' })
}

/** Whether the block holds source text, which takes no marks and in which Enter makes a new line. */
export function isSource({ type }: BlockShape): boolean {
  return type === 'code' || type === 'math' || type === 'definition' || type === 'raw'
}

/** Whether the block holds running text. */
export function isProse({ type }: BlockShape): boolean {
  return type === 'paragraph' || type === 'heading'
}

/** Whether the block counts towards a document's length in words. */
export function hasWords({ type }: BlockShape): boolean {
  return type !== 'raw' && type !== 'definition'
}

export function isListItem(container: Container | undefined): boolean {
  return container?.kind === 'bullet' || container?.kind === 'ordered'
}

const TITLE_LENGTH = 120
const TITLE_SEARCH_BLOCKS = 20

/** The first heading near the top, else the first words; empty for an empty document. */
export function titleOf(blocks: Iterable<BlockContent>): string {
  let firstWords = ''
  let seen = 0
  for (const block of blocks) {
    if (seen++ === TITLE_SEARCH_BLOCKS) break
    const text = isProse(block) ? readableText(block.runs).slice(0, TITLE_LENGTH).replace(/\s+/g, ' ').trim() : ''
    if (text && block.type === 'heading') return text.toWellFormed()
    firstWords ||= text
  }
  return firstWords.toWellFormed()
}
