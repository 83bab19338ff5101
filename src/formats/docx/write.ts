import { Document, Packer, Paragraph, type ICommentOptions } from 'docx'
import { titleOf } from '../../model/block.ts'
import { headingFinder, headingsOf } from '../../model/headings.ts'
import type { Exported, Manuscript } from '../../model/manuscript.ts'
import { nest, type Group, type Nested } from '../../model/nesting.ts'
import { forReaders } from '../for-readers.ts'
import { Losses } from '../losses.ts'
import { wordName, type WordBlock } from './marked.ts'
import { BodyWriter } from './write-body.ts'
import { interweave, type Interwoven } from './write-review.ts'
import { textRuns, xmlText } from './write-runs.ts'
import { STYLES } from './write-styles.ts'
import type { Writing } from './writing.ts'

/** Writes a `.docx`. Threads become Word's comments, and changes its tracked changes. */
export async function exportDocx(whole: Manuscript): Promise<Exported> {
  const losses = new Losses()
  const manuscript = forReaders(whole, losses)
  const { blocks, threads } = interweave(manuscript, losses)
  const { body, notes } = takeFootnotes(blocks)
  const headings = headingsOf(manuscript.blocks)
  const bookmarks = new Map(headings.map(({ id }, index) => [id, `_Heading${index + 1}`]))
  const findHeading = headingFinder(headings)
  // LibreOffice mixes up the footnotes' texts if a comment has the id of a footnote.
  let lastId = notes.size
  const nextId = (): number => ++lastId
  const writing: Writing = {
    images: manuscript.images ?? new Map(),
    losses,
    bookmarks,
    bookmarkFor: (href) => bookmarks.get(findHeading(href)?.id ?? ''),
    footnotes: new Map(Array.from(notes.keys(), (label, index) => [label, index + 1])),
    referenced: new Set(),
    commentIds: threads.map(({ remarks }) => remarks.map(nextId)),
    lists: new Map(),
    nextId,
  }

  const children = new BodyWriter(writing).write(body).finish()
  const inNote: Writing = { ...writing, footnotes: new Map() }
  const footnotes = Array.from(notes.values(), (note, index) => {
    const writer = new BodyWriter(inNote, 'FootnoteText').startWith(' ').write(note.children)
    return [index + 1, { children: writer.finish() as Paragraph[] }] as const
  })
  const document = new Document({
    title: xmlText(titleOf(manuscript.blocks), { ...writing, losses: new Losses() }),
    creator: '',
    lastModifiedBy: 'Stet',
    styles: STYLES,
    comments: { children: commentsOf(threads, writing) },
    footnotes: Object.fromEntries(footnotes),
    numbering: { config: Array.from(writing.lists, ([reference, levels]) => ({ reference, levels })) },
    sections: [{ children }],
  })
  return { bytes: new Uint8Array(await Packer.toArrayBuffer(document)), losses: losses.list() }
}

/** Takes out the footnotes that the text refers to, in the order of their references. The others stay in the body. */
function takeFootnotes(blocks: readonly WordBlock[]): {
  body: Nested<WordBlock>[]
  notes: Map<string, Group<WordBlock>>
} {
  const nodes = nest(blocks)
  const defined = new Map<string, Group<WordBlock>>()
  for (const node of nodes.toReversed()) {
    if (node.node === 'group' && node.container.label !== undefined)
      defined.set(node.container.label.toLowerCase(), node)
  }
  const notes = new Map<string, Group<WordBlock>>()
  for (const { runs } of blocks.filter(({ path }) => path[0]?.kind !== 'footnote')) {
    for (const { marks } of runs) {
      const label = marks.footnote?.toLowerCase()
      if (label !== undefined && defined.has(label)) notes.set(label, defined.get(label)!)
    }
  }
  const taken = new Set<Nested<WordBlock>>(notes.values())
  return { body: nodes.filter((node) => !taken.has(node)), notes }
}

function commentsOf(threads: Interwoven['threads'], writing: Writing): ICommentOptions[] {
  return threads.flatMap(({ remarks, resolved }, thread) => {
    const ids = writing.commentIds[thread]!
    return remarks.map(({ author, at, text }, index) => ({
      id: ids[index]!,
      // The library saves `resolved` only if some comment has a parent. It leaves out one that does not exist.
      parentId: index > 0 ? ids[0] : -1,
      resolved,
      author: xmlText(wordName(author), writing),
      date: new Date(at),
      children: text.split('\n').map((line) => new Paragraph({ children: textRuns(line, {}, writing) })),
    }))
  })
}
