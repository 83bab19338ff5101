import { replaceText } from '../../src/document/commands/text.ts'
import type { StetDocument } from '../../src/document/document.ts'
import type { Kind } from '../../src/editor/actions/kinds.ts'
import { CALLOUTS, isProse } from '../../src/model/block.ts'
import type { Point } from '../../src/model/range.ts'
import type { Editing } from './editing.ts'
import type { Named } from './filter.ts'
import { insertFootnote } from './operations/footnotes.ts'
import { insertKind, insertRule, insertTable } from './operations/insert.ts'

/** Something that the slash menu and the plus button add. */
export interface Entry extends Named {
  id: string
  group: string
  /** What to type for it instead. */
  markdown?: string
  /** Given for those that a block can be turned into. */
  kind?: Kind
  /** It goes into the line, so a table cell can take it. */
  inline?: true
  /** Adds it at a point and returns the caret. */
  insert?(doc: StetDocument, point: Point): Point
  /** The command that adds it, for those that need more than a point. */
  command?: string
}

function kind(group: string, id: Kind, title: string, keywords: string, markdown?: string): Entry {
  return { id, kind: id, group, title, keywords, markdown, insert: (doc, point) => insertKind(doc, point, id) }
}

const heading = (group: string, level: number, keywords = ''): Entry =>
  kind(group, `heading${level}` as Kind, `Heading ${level}`, `h${level} heading${level} ${keywords}`, '#'.repeat(level))

export const ENTRIES: readonly Entry[] = [
  kind('Text', 'paragraph', 'Text', 'paragraph plain'),
  heading('Text', 1, 'title'),
  heading('Text', 2, 'section subtitle'),
  heading('Text', 3, 'subsection'),
  kind('Text', 'bullet', 'Bulleted list', 'unordered ul', '-'),
  kind('Text', 'ordered', 'Numbered list', 'ordered ol', '1.'),
  kind('Text', 'todo', 'To-do list', 'todo task checkbox checklist', '[ ]'),
  kind('Text', 'quote', 'Quote', 'blockquote', '>'),
  { id: 'table', group: 'Insert', title: 'Table', keywords: 'grid', insert: insertTable },
  {
    id: 'image',
    group: 'Insert',
    title: 'Image',
    keywords: 'picture photo img figure',
    inline: true,
    command: 'image',
  },
  kind('Insert', 'code', 'Code block', 'snippet codeblock', '```'),
  kind('Insert', 'math', 'Maths block', 'equation formula latex', '$$'),
  kind('Insert', 'diagram', 'Diagram', 'mermaid flowchart chart'),
  {
    id: 'divider',
    group: 'Insert',
    title: 'Divider',
    keywords: 'hr horizontal rule separator',
    markdown: '---',
    insert: (doc, point) => insertRule(doc, point, 'divider'),
  },
  {
    id: 'pagebreak',
    group: 'Insert',
    title: 'Page break',
    keywords: 'pagebreak',
    insert: (doc, point) => insertRule(doc, point, 'pagebreak'),
  },
  { id: 'footnote', group: 'In the line', title: 'Footnote', inline: true, insert: insertFootnote },
  { id: 'link', group: 'In the line', title: 'Link', keywords: 'url', inline: true, command: 'link' },
  { id: 'tex', group: 'In the line', title: 'Inline maths', keywords: 'equation', inline: true, command: 'mark-math' },
  ...CALLOUTS.map((id) => kind('Callouts', id, id[0]!.toUpperCase() + id.slice(1), 'callout alert')),
  ...[4, 5, 6].map((level) => heading('Smaller headings', level)),
]

/** The entries that make sense at a point. */
export function entriesAt(doc: StetDocument, { block }: Point): readonly Entry[] {
  const shape = doc.shape(block)!
  if (isProse(shape)) return ENTRIES
  return ENTRIES.filter(({ inline, id }) => (shape.type === 'row' ? inline : !inline || id === 'image'))
}

/** Adds an entry at the caret, in place of the `typed` characters before it, as one undo step. */
export function addEntry({ session, surface, doc }: Editing, entry: Entry, typed = 0): void {
  const { block, offset } = surface.range().to
  surface.focus()
  const done = surface.run(() => {
    const point = replaceText(doc, block, offset - typed, offset, [])
    return entry.insert?.(doc, point)
  })
  if (done && entry.command) session.commands.run(entry.command)
}
