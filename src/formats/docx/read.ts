import { paragraph } from '../../model/block.ts'

import type { ImageFile, Imported } from '../../model/manuscript.ts'
import { Builder, idAt, type Frame } from '../builder.ts'
import { keepImage } from '../images.ts'
import { linkToHeadings } from '../links.ts'
import { Losses } from '../losses.ts'

import { WordPackage, type Part } from './package.ts'
import { BodyReader } from './read-body.ts'
import { readThreads } from './read-comments.ts'
import { Numbering } from './read-numbering.ts'
import { separateReview } from './read-review.ts'
import { Styles } from './read-styles.ts'
import type { Reading } from './reading.ts'
import { child, descendants, textIn } from './xml.ts'

/**
 * Reads a `.docx`. The blocks hold the text as it was before its tracked changes, which come as `changes`; comments
 * come as `threads`. Rejects with a `Refusal` if the file is damaged, of another kind or too large.
 */
export async function readDocx(bytes: Uint8Array): Promise<Imported> {
  const file = new WordPackage(bytes)
  const noteParts = [...file.parts('footnotes'), ...file.parts('endnotes')]
  const losses = new Losses()
  const images = new Map<string, ImageFile>()
  const reading: Reading = {
    styles: new Styles(file.parts('styles')[0]?.xml, file.main.xml),
    numbering: new Numbering(file.parts('numbering')[0]?.xml),
    losses,
    part: file.main,
    pictures: await keepPictures(file, [file.main, ...noteParts], images, losses),
    fields: [],
    notes: new Map(),
    bookmarks: new Map(),
    noteBookmarks: new Map(),
  }
  const builder = new Builder()
  new BodyReader(builder, reading).readAll(child(file.main.xml, 'body')?.children ?? [])
  readNotes(noteParts, builder, reading)
  const unlink = (): null => {
    losses.add('A link to a place that is not a heading became plain text')
    return null
  }
  linkToHeadings(builder.blocks, reading.bookmarks, unlink, ({ marks }) => !('inserted' in marks))
  for (const { xml } of [...file.parts('header'), ...file.parts('footer')]) {
    if (/\D/.test(textIn(xml).trim()) || descendants(xml, 'blip').length > 0)
      losses.add('A page header or footer was left out')
  }

  const { blocks, changes, anchors } = separateReview(builder.blocks, losses)
  if (blocks.length === 0) blocks.push({ ...paragraph(), id: idAt(0) })
  return { blocks, images, changes, threads: readThreads(file, blocks, anchors), losses: losses.list() }
}

async function keepPictures(
  file: WordPackage,
  parts: readonly Part[],
  images: Map<string, ImageFile>,
  losses: Losses,
): Promise<Reading['pictures']> {
  const pictures = new Map<string, Awaited<ReturnType<typeof keepImage>>>()
  for (const { type, target, external } of parts.flatMap((part) => [...part.relationships.values()])) {
    const bytes = type === 'image' && !external && !pictures.has(target) && file.file(target)
    if (bytes) pictures.set(target, await keepImage(bytes, images, losses))
  }
  return pictures
}

/** Adds the footnotes and endnotes that the text refers to, in that order. */
function readNotes(parts: readonly Part[], builder: Builder, reading: Reading): void {
  const notes = new Map(
    parts.flatMap((part) => part.xml.children.map((note) => [`${note.name} ${note.attributes.id}`, { part, note }])),
  )
  for (const [key, label] of reading.notes) {
    const frame: Frame = { container: { kind: 'footnote', label } }
    const found = notes.get(key)
    if (found)
      new BodyReader(builder, { ...reading, part: found.part, fields: [] }, [frame]).readAll(found.note.children)
    else reading.losses.add('The text of a footnote is missing from the file')
    if (!builder.isIn(frame)) builder.add({ type: 'paragraph', runs: [] }, [frame])
  }
}
