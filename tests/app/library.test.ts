import { afterEach, describe, expect, it, vi } from 'vitest'
import { exportArchive } from '../../src/app/archive.ts'
import { backUpEverything, restoreBackup } from '../../src/app/backup.ts'
import { getMarkdown } from '../../src/app/export.ts'
import { importFile, setMarkdown } from '../../src/app/import.ts'
import { libraryEntryOf } from '../../src/app/library-entry.ts'
import { duplicateDocument, withDocument } from '../../src/app/library.ts'
import { reviewOf } from '../../src/app/review.ts'
import { Session } from '../../src/app/session.ts'
import { TEMPLATES } from '../../src/app/templates.ts'
import { blocksOfVersion, keepVersion, keepVersionsOf, restoreVersion, saveVersion } from '../../src/app/versions.ts'
import { addWelcome } from '../../src/app/welcome.ts'
import { replaceText } from '../../src/document/commands/text.ts'
import { parseMarkdown } from '../../src/formats/markdown/parse.ts'
import { paragraph } from '../../src/model/block.ts'
import { plain, textOf } from '../../src/model/inline.ts'
import { Refusal } from '../../src/model/limits.ts'
import { deleteForever, listDocuments, putDocument, searchDocuments, trashDocument } from '../../src/storage/library.ts'
import { listVersions } from '../../src/storage/versions.ts'
import { useBrowser } from '../storage/browser.ts'
import { find, replica, sync, texts } from '../support/documents.ts'

useBrowser()

const agent = { name: 'Editor', source: 'agent' }
const sessions = []
const closeAll = () => Promise.all(sessions.splice(0).map((session) => session.close()))
afterEach(closeAll)

async function open(id, markdown?) {
  const session = await Session.open(id)
  sessions.push(session)
  if (markdown) await setMarkdown(session, markdown)
  await libraryEntryOf(session).update()
  await session.log.saved()
  return session
}

function change({ doc }, words, text) {
  const { from, to } = find(doc, words)
  replaceText(doc, from.block, from.offset, to.offset, plain(text))
}

const markdownOf = (id) => withDocument(id, undefined, getMarkdown)
const backUp = async (session?) => new Blob([(await backUpEverything(session)).bytes])
const history = async (id) =>
  Promise.all(
    (await listVersions(id)).map(async (version) => [
      version.name ?? version.reason,
      textOf((await blocksOfVersion(id, version.id))[0].runs),
    ]),
  )

describe('the listing', () => {
  it('follows the text, and leaves out a document that nobody wrote in', async () => {
    await open('empty')
    const session = await open('plan', '# Plan\n\nShip on Friday.\n')
    change(session, 'Friday', 'Monday')
    await libraryEntryOf(session).update()
    expect(await listDocuments()).toMatchObject([{ id: 'plan', title: 'Plan', words: 4 }])
    expect([(await searchDocuments('monday')).length, (await searchDocuments('friday')).length]).toEqual([1, 0])
  })

  it('keeps its date when the document is only read', async () => {
    await open('plan', 'Words\n')
    await closeAll()
    await putDocument({ id: 'plan', updatedAt: 1000 })
    const before = await listDocuments()
    await open('plan')
    expect(await listDocuments()).toEqual(before)
  })
})

describe('a duplicate', () => {
  it('has the bytes, comments and agent access, and outlives the original', async () => {
    const markdown = 'Plan\r\n====\r\n\r\n* Ship on _Friday_'
    const session = await open('plan', markdown)
    reviewOf(session).comments.add(agent, find(session.doc, 'Friday'), 'Sure?')
    session.$access.set('off')
    const id = await duplicateDocument('plan', session)
    change(session, 'Ship', 'Sail')
    await closeAll()
    await deleteForever('plan')

    const copy = await open(id)
    expect([await getMarkdown(copy), copy.$access.get()]).toEqual([markdown, 'off'])
    expect(reviewOf(copy).comments.all()).toMatchObject([{ remarks: [{ text: 'Sure?' }] }])
  })
})

describe('versions', () => {
  it('keep the same text once, under its name if it has one', async () => {
    const session = await open('plan', 'One\n')
    await keepVersion(session)
    await saveVersion(session, { name: 'Draft' })
    await keepVersion(session, 'Before import')
    expect(await history('plan')).toEqual([['Draft', 'One']])
  })

  it('are taken on opening, and again some minutes after an edit', async () => {
    const session = await open('plan', 'One\n\nMore\n')
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    keepVersionsOf(session)
    await vi.waitFor(async () => expect(await history('plan')).toHaveLength(1), 20_000)
    change(session, 'One', 'Two')
    await vi.advanceTimersByTimeAsync(5 * 60_000)
    await vi.waitFor(
      async () => expect((await history('plan')).map(([, text]) => text)).toEqual(['Two', 'One']),
      20_000,
    )
  })

  it('restore as one undo step that keeps comments, and keep what they replace', async () => {
    const session = await open('plan', 'Ship on Friday.\n')
    await saveVersion(session, { name: 'Agreed' })
    change(session, 'Friday', 'Monday')
    const { id } = reviewOf(session).comments.add(agent, find(session.doc, 'Ship'), 'By sea?')
    await restoreVersion(session, (await listVersions('plan'))[0].id)

    expect(texts(session.doc)).toEqual(['Ship on Friday.'])
    expect(reviewOf(session).comments.get(id).ranges).toEqual([find(session.doc, 'Ship')])
    expect(await history('plan')).toContainEqual(['Before restore', 'Ship on Monday.'])
    session.doc.history.undo()
    expect(texts(session.doc)).toEqual(['Ship on Monday.'])
  })
})

describe('importing a .stet file into a document with text', () => {
  it('replaces it as one undo step, and brings the review and the history', async () => {
    const source = await open('source', '* Ship on __Friday__\n')
    await saveVersion(source, { name: 'Agreed' })
    const range = find(source.doc, 'Ship')
    reviewOf(source).comments.add(agent, range, 'By sea?')
    reviewOf(source).suggestions.propose(agent, [{ op: 'replace', range, content: [paragraph('Sail')] }])
    const target = await open('target', 'Mine\n')
    await importFile(target, new File([await exportArchive(source)], 'a.stet'))
    await target.log.saved()

    expect(await getMarkdown(target)).toBe('* Ship on __Friday__\n')
    expect(reviewOf(target).$counts.get()).toMatchObject({ comments: 1, pending: 1 })
    expect(await history('target')).toContainEqual(['Agreed', 'Ship on Friday'])
    target.doc.history.undo()
    expect(await getMarkdown(target)).toBe('Mine\n')
    expect(reviewOf(target).$counts.get()).toMatchObject({ comments: 0, pending: 0 })
  })

  it('changes nothing when the file is damaged', async () => {
    const bytes = await exportArchive(await open('source', 'Theirs\n'))
    const target = await open('target', 'Mine\n')
    await expect(importFile(target, new File([bytes.subarray(0, 100)], 'a.stet'))).rejects.toThrow(Refusal)
    expect([await getMarkdown(target), await listVersions('target')]).toEqual(['Mine\n', []])
  })
})

describe('restoring a backup', () => {
  it('brings back deleted documents with their dates, trash and agent access', async () => {
    ;(await open('kept', 'Kept\n')).$access.set('read')
    await open('binned', 'Binned\n')
    await trashDocument('binned')
    await closeAll()
    const [before, backup] = [await listDocuments(), await backUp()]
    for (const { id } of before) await deleteForever(id)

    expect(await restoreBackup(backup)).toEqual({ added: 2, copied: 0, kept: 0, problems: [] })
    expect(await listDocuments()).toEqual(before)
    expect([await markdownOf('binned'), (await open('kept')).$access.get()]).toEqual(['Binned\n', 'read'])
  })

  it('makes one copy, however often, of a document whose backup has edits that are not here', async () => {
    const backup = await backUp(await open('plan', 'Theirs\n'))
    await closeAll()
    await deleteForever('plan')
    await open('plan', 'Mine\n')

    expect(await restoreBackup(backup)).toMatchObject({ copied: 1 })
    expect(await restoreBackup(backup)).toMatchObject({ copied: 0, kept: 1 })
    const all = await Promise.all((await listDocuments()).map(({ id }) => markdownOf(id)))
    expect([await markdownOf('plan'), all.sort()]).toEqual(['Mine\n', ['Mine\n', 'Theirs\n']])
  })

  it('names a damaged document and restores the others', async () => {
    await open('one', 'One\n')
    await open('two', 'Two\n')
    await closeAll()
    const bytes = Buffer.from(await (await backUp()).arrayBuffer())
    bytes[bytes.indexOf('document.yjs') + 20] ^= 1
    await Promise.all(['one', 'two'].map(deleteForever))
    expect(await restoreBackup(new Blob([bytes]))).toMatchObject({
      added: 1,
      problems: [expect.stringMatching(/^“(One|Two)” was not restored.*checksum/)],
    })
  })
})

describe('starting content', () => {
  it('F15: the welcome text does not double when two replicas add it', () => {
    const [alone, ...docs] = [replica(), replica(), replica()]
    for (const { ydoc } of [alone, ...docs]) addWelcome(ydoc)
    sync(...docs)
    expect(texts(alone)[0]).toBe('Welcome to Stet')
    expect(docs.map(texts)).toEqual([texts(alone), texts(alone)])
  })

  it.each(TEMPLATES)('the template $name is a title and ordinary blocks, with no accidental link', ({ markdown }) => {
    const { blocks } = parseMarkdown(markdown)
    expect(blocks[0]).toMatchObject({ type: 'heading', level: 1 })
    expect(blocks.filter(({ type, runs }) => type === 'raw' || runs.some(({ marks }) => marks.link))).toEqual([])
  })
})

it('exports the edits that are made while a long document is being read', async () => {
  const session = await open('long', 'First\n\nSecond\n\nThird\n')
  // Every look at the clock is far later, so the reading pauses after each block.
  let now = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000))
  const read = vi.spyOn(session.doc.index, 'block')
  read.mockImplementationOnce((head, keep) => {
    queueMicrotask(() => replaceText(session.doc, head.id, 0, 0, plain('Very ')))
    read.mockRestore()
    return session.doc.index.block(head, keep)
  })
  expect(await getMarkdown(session)).toBe('Very First\n\nSecond\n\nThird\n')
  clock.mockRestore()
})
