import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, it } from 'vitest'
import { DiskChanges } from '../../src/app/local/disk-changes.ts'
import { mergeBlocks } from '../../src/app/local/merge.ts'
import { replaceAll } from '../../src/document/commands/ranges.ts'
import { StetDocument } from '../../src/document/document.ts'
import { parseMarkdown } from '../../src/formats/markdown/parse.ts'
import { toMarkdown } from '../../src/formats/markdown/serialize.ts'

const folder = path.join(process.env.STET_CORPUS, 'markdown')
const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.md'))

/** Deletes, edits and adds lines with no regard for the structure. */
const disturb = (text) =>
  text
    .split('\n')
    .flatMap((line, n) =>
      n % 37 === 5 ? [] : n % 23 === 3 ? line.replace(/\w+/, 'changed') : n % 41 === 7 ? [line, 'Added'] : line,
    )
    .join('\n')

it.each(names)('a change on disk to %s is taken in exactly, and Revert takes it back', (name) => {
  const text = readFileSync(path.join(folder, name), 'utf8')
  const [base, theirs] = [parseMarkdown(text), parseMarkdown(disturb(text))]
  const doc = new StetDocument()
  replaceAll(doc, base.blocks)
  const before = toMarkdown([...doc.blocks()])
  const changes = new DiskChanges(doc)
  const ids = changes.take(mergeBlocks(base.blocks, [...doc.blocks()], theirs.blocks, base.blocks))
  expect(toMarkdown([...doc.blocks()], { source: theirs.source, ids })).toBe(disturb(text))
  changes.revert(changes.ids())
  expect(toMarkdown([...doc.blocks()])).toBe(before)
})
