import { openTab, rows, useBrowser } from './browser.ts'
import { set } from 'idb-keyval'
import { describe, expect, it, vi } from 'vitest'
import { store } from '../../src/storage/database.ts'
import { getImage, keepImages, putImage } from '../../src/storage/images.ts'
import * as library from '../../src/storage/library.ts'
import { documentPreference, getLocal, preference, putLocal } from '../../src/storage/local.ts'
import * as persistence from '../../src/storage/persistence.ts'
import * as versions from '../../src/storage/versions.ts'
import { fire } from '../sync/page.ts'

useBrowser()

const BYTES = new Uint8Array([1, 2, 3])
const IMAGE = { type: 'image/png', bytes: BYTES }
const ids = (documents) => documents.map(({ id }) => id)

describe('the library', () => {
  it('lists the latest change first, and keeps what a put leaves out', async () => {
    await library.putDocument({ id: 'a', title: 'A', words: 5, updatedAt: 1 })
    await library.putDocument({ id: 'b', title: 'B', updatedAt: 2 })
    await library.putDocument({ id: 'a', title: 'New', updatedAt: 3 })
    expect(await library.listDocuments()).toEqual([
      { id: 'a', title: 'New', words: 5, createdAt: 1, updatedAt: 3 },
      { id: 'b', title: 'B', createdAt: 2, updatedAt: 2 },
    ])
  })

  it('lists a document whose summary was never written', async () => {
    await (await openTab('quick')).save('words')
    expect(await library.listDocuments()).toMatchObject([{ id: 'quick', title: '' }])
  })

  it('searches titles and text literally, in any letter case', async () => {
    await library.putDocument({ id: 'title', title: 'Café', updatedAt: 1 }, 'Menu')
    await library.putDocument({ id: 'text', title: 'Notes', updatedAt: 2 }, 'At the CAFE\u0301\nwe wrote c++ (badly)')
    expect(ids(await library.searchDocuments('café'))).toEqual(['title', 'text'])
    expect(await library.searchDocuments('notes C++ (')).toMatchObject([
      { excerpt: 'At the CAFÉ we wrote c++ (badly)' },
    ])
    expect(await library.searchDocuments('.*')).toEqual([])
  })

  it('keeps a trashed document out of searches until it is restored', async () => {
    await library.putDocument({ id: 'a', title: 'Plan' })
    await library.trashDocument('a')
    await library.putDocument({ id: 'a', title: 'Plan' })
    expect(await library.searchDocuments('plan')).toEqual([])
    await library.restoreDocument('a')
    expect(ids(await library.searchDocuments('plan'))).toEqual(['a'])
  })

  it('tells listeners of a change', async () => {
    let stop
    const promise = new Promise((resolve) => (stop = library.onLibraryChange(resolve)))
    await library.trashDocument('a')
    expect(await promise).toEqual({ id: 'a', kind: 'trashed' })
    stop()
  })

  it('deletes everything of one document, and nothing of another', async () => {
    async function write(id) {
      const { log, save } = await openTab(id)
      await save('words')
      await log.close()
      await library.putDocument({ id, title: id }, 'words')
      await Promise.all([putLocal(id, 'original', 'words'), putImage(`stet:${id}`, IMAGE, id)])
      await versions.putVersion(id, {}, BYTES)
      documentPreference(id, 'access', 'suggest').set('off')
    }
    await write('ab')
    const before = [await rows(), { ...localStorage }]
    await write('a')
    await keepImages('a', ['stet:ab'])
    await library.deleteForever('a')
    expect([await rows(), { ...localStorage }]).toEqual(before)
  })

  it('keeps an image that was copied into another document', async () => {
    await putImage('stet:x', IMAGE, 'a')
    await keepImages('b', ['stet:x'])
    await library.deleteForever('a')
    expect(await getImage('stet:x')).toEqual(IMAGE)
  })

  it.each([
    [{ storage: { persist: async () => true } }, true],
    [{ storage: { persist: async () => false } }, false],
    [{}, false],
  ])('shows whether the browser will keep its storage (%#)', async (navigator, answer) => {
    vi.stubGlobal('navigator', navigator)
    await persistence.requestPersistence()
    expect(persistence.$persisted.get()).toBe(answer)
  })
})

describe('a preference', () => {
  it('follows other tabs and other editors in the page', () => {
    const [$one, $two] = [preference('name', ''), preference('name', '')]
    const seen = []
    $two.listen((name) => seen.push(name))
    $one.set('Here')
    localStorage.setItem('stet:name', '"There"')
    fire('storage')
    expect(seen).toEqual(['Here', 'There'])
  })

  it.each(['{', '7', '"root"'])('falls back when %s is stored', (text) => {
    localStorage.setItem('stet:access', text)
    expect(preference('access', 'read', (value) => value === 'off').get()).toBe('read')
  })

  it('keeps its value when storage is cleared or denied', () => {
    const $access = documentPreference('a', 'access', 'suggest')
    $access.listen(() => {})
    $access.set('read')
    vi.stubGlobal('localStorage', undefined)
    fire('storage')
    expect($access.get()).toBe('read')
    $access.set('off')
    expect($access.get()).toBe('off')
  })
})

it('keeps local values apart by document', async () => {
  await putLocal('a', 'original', { text: '# A' })
  expect([await getLocal('a', 'original'), await getLocal('b', 'original')]).toEqual([{ text: '# A' }, undefined])
})

describe('versions', () => {
  it('can be stored, renamed and deleted', async () => {
    const old = await versions.putVersion('a', { at: 1 }, BYTES)
    const { id } = await versions.putVersion('a', { at: 2 }, new Uint8Array([9]))
    await versions.renameVersion('a', id, ' Draft ')
    expect(await versions.listVersions('a')).toMatchObject([{ name: 'Draft', size: 1 }, { at: 1 }])
    expect(await versions.getVersion('a', old.id)).toEqual(BYTES)
    await versions.deleteVersion('a', old.id)
    await versions.renameVersion('a', old.id, 'Gone')
    expect([ids(await versions.listVersions('a')), await versions.getVersion('a', old.id)]).toEqual([[id], undefined])
  })

  it('refuses a damaged one by name', async () => {
    await set(['snapshot', 'a', 'v'], { format: 1, updates: [BYTES], sum: 0 }, store)
    await expect(versions.getVersion('a', 'v')).rejects.toThrow('damaged')
  })

  it('thins old automatic ones to one a day, and keeps named and recent ones', async () => {
    const DAY = 86_400_000
    const put = (id, at, name?) => versions.putVersion('a', { id, at, name }, BYTES)
    await Promise.all([
      put('named', DAY, 'Draft'),
      put('morning', DAY + 1),
      put('evening', DAY + 2),
      put('next', 2 * DAY),
    ])
    for (let index = 0; index < 20; index++) await put(`recent${index}`, 10 * DAY + index)
    await versions.thinVersions('a', 10 * DAY + 100)
    expect(ids(await versions.listVersions('a')).slice(20)).toEqual(['next', 'evening', 'named'])
    expect(await rows('snapshot')).toHaveLength(23)
  })
})
