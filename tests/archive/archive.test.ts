import { randomBytes } from 'node:crypto'
import * as fc from 'fast-check'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { describe, expect, it } from 'vitest'
import { adoptState } from '../../src/archive/adopt.ts'
import { readArchive, writeArchive } from '../../src/archive/archive.ts'
import { readBackup, writeBackup } from '../../src/archive/backup.ts'
import { manuscriptToArchive } from '../../src/archive/manuscript.ts'
import { readStetFile } from '../../src/cli/archive.ts'
import { packSnapshot, unpackSnapshot } from '../../src/archive/snapshot.ts'
import { imagesIn, includes, stateOf } from '../../src/archive/state.ts'
import { authorshipOf } from '../../src/document/authorship.ts'
import { deleteBlocks } from '../../src/document/commands/blocks.ts'
import { replaceText } from '../../src/document/commands/text.ts'
import { paragraph } from '../../src/model/block.ts'
import { ATOM, plain, textOf } from '../../src/model/inline.ts'
import { Refusal } from '../../src/model/limits.ts'
import { rangeIn } from '../../src/model/range.ts'
import { Review } from '../../src/review/review.ts'
import { fill, find, open, replica, row, texts } from '../support/documents.ts'

const SRC = `stet:${'ab'.repeat(16)}`
const IMAGE = { type: 'image/png', bytes: Uint8Array.of(1, 2, 3) }
const agent = { name: 'Editor', source: 'agent' }
const picture = paragraph(plain(ATOM, { image: { src: SRC, alt: 'A chart' } }))

function sample() {
  const doc = replica()
  doc.setPerson({ id: 'one', name: 'First writer' })
  fill(doc, 'Ship on Friday.', row('a', 'b'), picture)
  const review = new Review(doc)
  review.comments.add(agent, find(doc, 'Friday'), 'Which one?')
  review.suggestions.propose(agent, [{ op: 'replace', range: find(doc, 'Ship'), content: [paragraph('Sail')] }])
  const versions = [{ id: 'v1', at: 1000, name: 'Draft', snapshot: Uint8Array.of(9, 9) }]
  const archive = { state: stateOf(doc.ydoc), images: new Map([[SRC, IMAGE]]), versions, markdown: '\uFEFFx\r\n' }
  return { doc, archive, bytes: writeArchive(archive) }
}

function withManifest(bytes, change) {
  const files = unzipSync(bytes)
  return zipSync({ ...files, 'stet.json': strToU8(JSON.stringify(change(JSON.parse(strFromU8(files['stet.json']))))) })
}

describe('a .stet file', () => {
  it('gives back the text under the same ids, the images, the versions and the original', () => {
    const { doc, archive, bytes } = sample()
    const { doc: read, ...rest } = readArchive(bytes)
    expect([...read.blocks()]).toEqual([...doc.blocks()])
    expect(rest).toEqual(archive)
  })

  it('converts to a manuscript and back with its comments and pending changes', () => {
    const manuscript = readStetFile(manuscriptToArchive(readStetFile(sample().bytes)))
    const [first] = manuscript.blocks
    expect(textOf(first.runs)).toBe('Ship on Friday.')
    expect(manuscript.images.get(SRC)).toEqual(IMAGE)
    expect(manuscript.threads).toMatchObject([{ range: rangeIn(first.id, 8, 14), remarks: [{ text: 'Which one?' }] }])
    expect(manuscript.changes).toMatchObject([{ author: agent, edit: { range: rangeIn(first.id, 0, 4) } }])
  })

  it.each([
    ['an empty file', () => new Uint8Array(), /it is empty/],
    ['a text file', () => strToU8('# Hello'), /not a \.stet file/],
    ['another zip', () => zipSync({ 'word/document.xml': strToU8('<a/>') }), /another kind of zip/],
    ['a file that is cut short', (bytes) => bytes.subarray(0, bytes.length - 30), /cut short/],
    ['a later format', (bytes) => withManifest(bytes, (old) => ({ ...old, format: 2 })), /newer version of Stet/],
    ['a broken list', (bytes) => withManifest(bytes, (old) => ({ ...old, versions: [{}] })), /list of contents/],
    [
      'a page posing as an image',
      (bytes) => withManifest(bytes, (old) => ({ ...old, images: [{ src: SRC, type: 'text/html' }] })),
      /image/,
    ],
    [
      'a state that is none',
      () => writeArchive({ state: strToU8('nonsense'), images: new Map(), versions: [] }),
      /cannot be read/,
    ],
  ])('refuses %s and names the cause', (_, damage, cause) => {
    const read = () => readArchive(damage(sample().bytes))
    expect(read).toThrow(Refusal)
    expect(read).toThrow(cause)
  })

  it('refuses by the size that the zip states, before unpacking anything', () => {
    const bytes = zipSync({ 'document.yjs': randomBytes(2 ** 21), 'stet.json': strToU8('{}') })
    const directory = Buffer.from(bytes).lastIndexOf('document.yjs') - 46
    new DataView(bytes.buffer).setUint32(directory + 24, 2 ** 30, true)
    expect(() => readArchive(bytes)).toThrow(/too large: 1,025 MB .* limit is 400 MB/)
  })

  it('is refused, or gives the same text and images, whichever byte is damaged', async () => {
    const { doc, bytes } = sample()
    await fc.assert(
      fc.property(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), (at, flip) => {
        let read
        try {
          read = readArchive(bytes.with(at, bytes[at] ^ flip))
        } catch (error) {
          return void expect(error).toBeInstanceOf(Refusal)
        }
        expect(texts(read.doc)).toEqual(texts(doc))
        expect([...read.images.values()].map((image) => image.bytes)).toEqual([IMAGE.bytes])
      }),
    )
  })
})

describe('adopting a state', () => {
  it('keeps ids and authorship, and one undo takes out the text and the comments', () => {
    const { doc: source, archive } = sample()
    const doc = replica()
    const review = new Review(doc)
    adoptState(doc, archive.state)
    expect(doc.ids()).toEqual(source.ids())
    expect(authorshipOf(doc, doc.idAt(0))[0].by.name).toBe('First writer')

    doc.history.undo()
    expect(texts(doc)).toEqual([''])
    expect(review.$counts.get()).toMatchObject({ comments: 0, pending: 0 })

    doc.history.redo()
    expect([...doc.blocks()]).toEqual([...source.blocks()])
    expect(review.$counts.get()).toMatchObject({ comments: 1, pending: 1 })
  })
})

describe('a state', () => {
  it('includes an earlier one, and no later one, even if that only deletes', () => {
    const doc = open('one two')
    const earlier = stateOf(doc.ydoc)
    replaceText(doc, doc.idAt(0), 0, 4, [])
    expect(includes(stateOf(doc.ydoc), earlier)).toBe(true)
    expect(includes(earlier, stateOf(doc.ydoc))).toBe(false)
  })

  it('names the images of its text and of its suggestions, but none that was deleted', () => {
    const doc = open('Words', picture)
    expect(imagesIn(stateOf(doc.ydoc))).toEqual([SRC])
    deleteBlocks(doc, [doc.idAt(1)])
    expect(imagesIn(stateOf(doc.ydoc))).toEqual([])
    new Review(doc).suggestions.propose(agent, [{ op: 'insert', after: null, content: [picture] }])
    expect(imagesIn(stateOf(doc.ydoc))).toEqual([SRC])
  })

  it('survives packing as a snapshot, and a damaged snapshot is refused', async () => {
    const { state } = sample().archive
    const snapshot = await packSnapshot(state)
    expect(unpackSnapshot(snapshot)).toEqual(state)
    expect(() => unpackSnapshot(snapshot.with(-1, 255))).toThrow(Refusal)
    expect(() => unpackSnapshot(Uint8Array.of(1))).toThrow(Refusal)
  })
})

describe('a backup', () => {
  it('holds .stet files under safe names, also for equal titles', () => {
    const { bytes } = sample()
    const details = { title: '../Plan: 1/2', createdAt: 1, updatedAt: 2 }
    const backup = writeBackup(['a', 'b'].map((id) => ({ id, ...details, bytes })))
    expect(Object.keys(unzipSync(backup))).toEqual(['backup.json', '1 Plan 1 2.stet', '2 Plan 1 2.stet'])
    const { documents } = readBackup(backup)
    expect(documents).toMatchObject([{ id: 'a', ...details }, { id: 'b' }])
    expect(documents[1].archive()).toEqual(bytes)
  })
})
