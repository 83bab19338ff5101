import {
  compactions,
  connection,
  denyStorage,
  fillDisk,
  openTab,
  reaches,
  rows,
  storedText,
  useBrowser,
} from './browser.ts'
import * as fc from 'fast-check'
import { clear, set, setMany } from 'idb-keyval'
import { describe, expect, it, vi } from 'vitest'
import * as Y from 'yjs'
import { compactLog } from '../../src/storage/compact.ts'
import { store } from '../../src/storage/database.ts'
import { entryOf, putEntry } from '../../src/storage/entries.ts'
import { getImage, putImage } from '../../src/storage/images.ts'
import { deleteForever, listDocuments, putDocument } from '../../src/storage/library.ts'
import { getLocal, putLocal } from '../../src/storage/local.ts'
import { DocumentLog } from '../../src/storage/log.ts'
import { PROBLEMS } from '../../src/storage/problems.ts'
import { readAhead } from '../../src/storage/read-ahead.ts'
import { damagedEntries } from '../../src/storage/repair.ts'
import { fire } from '../sync/page.ts'

useBrowser()

const IMAGE = { type: 'image/png', bytes: new Uint8Array([1, 2, 3]) }
const holdTimers = () => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
const append = (order, ...updates) => store('readwrite', (objects) => putEntry(objects, 'doc', order, entryOf(updates)))

function updatesOf(...words) {
  const ydoc = new Y.Doc()
  const updates = []
  ydoc.on('update', (update) => updates.push(update))
  for (const word of words) ydoc.getText().insert(ydoc.getText().length, word)
  return updates
}

describe('a document log', () => {
  it('stores nothing for a document that nobody has touched', async () => {
    const { isNew, log } = await openTab()
    await log.saved()
    expect([isNew, log.$status.get(), await rows()]).toEqual([true, 'saved', []])
  })

  it('opens a log as format 1 stored it', async () => {
    const update = new Uint8Array([1, 1, 1, 0, 4, 1, 0, 5, ...Buffer.from('Hello'), 0])
    await set(['head', 'doc', 'a'], { format: 1, at: 0 }, store)
    await set(['log', 'doc', 1, 'a'], { format: 1, updates: [update], sum: 2841327116 }, store)
    expect(await storedText()).toBe('Hello')
  })

  it('opens from what was read ahead, and then takes in what a closed tab wrote meanwhile', async () => {
    const other = await openTab()
    await other.save('one')
    readAhead('doc')
    await other.save(' two')
    const ydoc = new Y.Doc()
    const log = new DocumentLog('doc', ydoc)
    await log.load()
    expect(ydoc.getText().toString()).toBe('one')
    await new Promise((resolve) => ydoc.once('update', resolve))
    ydoc.getText().insert(7, ' three')
    await log.close()
    expect(await storedText()).toBe('one two three')
  })

  it('says Saving from the key until the write has completed', async () => {
    const { log, type } = await openTab()
    type('one')
    expect(log.$status.get()).toBe('saving')
    await reaches(log.$status, 'saved')
    expect(await openTab()).toMatchObject({ isNew: false })
    expect(await storedText()).toBe('one')
    expect(await storedText('doc2')).toBe('')
  })

  it('writes the keys typed during a write as one entry', async () => {
    const { log, type } = await openTab()
    for (const key of 'many keys') type(key)
    await log.saved()
    expect((await rows('log')).map(([, entry]) => entry.updates.length)).toEqual([1, 8])
  })

  it('opens with one read and one Yjs transaction', async () => {
    const { save } = await openTab()
    for (const word of ['a', 'b', 'c']) await save(word)
    const ydoc = new Y.Doc()
    const [updated, reads] = [vi.fn(), vi.spyOn(IDBDatabase.prototype, 'transaction')]
    ydoc.on('update', updated)
    const log = new DocumentLog('doc', ydoc)
    await log.load()
    await log.close()
    expect([updated.mock.calls.length, reads.mock.calls.length, ydoc.getText().toString()]).toEqual([1, 1, 'abc'])
  })

  it('saves what the document held before it was loaded', async () => {
    const ydoc = new Y.Doc()
    ydoc.getText().insert(0, 'early')
    const log = new DocumentLog('doc', ydoc)
    await log.load()
    await log.close()
    expect(await storedText()).toBe('early')
  })

  it('saves an update from a peer that died before saving it', async () => {
    const { ydoc, log } = await openTab()
    Y.applyUpdate(ydoc, updatesOf('orphan')[0], 'peer')
    expect(log.$status.get()).toBe('saving')
    await reaches(log.$status, 'saved')
    expect(await storedText()).toBe('orphan')
  })

  it('resolves saved() although later keys keep coming', async () => {
    const { log, type } = await openTab()
    const put = IDBObjectStore.prototype.put
    let keys = 0
    vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (value, key) {
      if (key[0] === 'log' && keys++ < 50) queueMicrotask(() => type('.'))
      return put.call(this, value, key)
    })
    type('first')
    await log.saved()
    expect(keys).toBeLessThan(5)
  })

  it('writes the rest when it is closed, and nothing after', async () => {
    const { log, type } = await openTab()
    for (const key of 'abc') type(key)
    await log.close()
    type('late')
    expect(Object.keys(localStorage)).toEqual([])
    expect(await storedText()).toBe('abc')
  })
})

describe('a closing tab', () => {
  it('leaves what it could not save for the next one', async () => {
    const first = await openTab()
    await first.save('saved ')
    const makeRoom = fillDisk()
    first.type('and not')
    fire('pagehide')
    const left = { ...localStorage }
    await first.log.close()
    for (const key of Object.keys(localStorage)) localStorage.removeItem(key)
    Object.assign(localStorage, left)
    makeRoom()

    const next = await openTab()
    expect(next.text.toString()).toBe('saved and not')
    await next.log.saved()
    expect(Object.keys(localStorage)).toEqual([])
    expect(await storedText()).toBe('saved and not')
  })

  it('is listed even when none of it reached the database', async () => {
    const { log, type } = await openTab()
    fillDisk()
    type('words')
    await log.close()
    expect(await listDocuments()).toMatchObject([{ id: 'doc' }])
  })

  it('asks the writer to stay only when there is nowhere to leave the text', async () => {
    const { type } = await openTab()
    type('a')
    expect(fire('beforeunload')).toBe(true)
    vi.stubGlobal('localStorage', undefined)
    expect(fire('beforeunload')).toBe(false)
  })
})

describe('storage faults', () => {
  it('says Not saved on a full disk, and saves by itself once there is room', async () => {
    holdTimers()
    const { log, type } = await openTab()
    const makeRoom = fillDisk()
    type('keep me')
    await expect(log.saved()).rejects.toThrow(PROBLEMS.full)
    type(' too')
    expect([log.$status.get(), log.$problem.get()]).toEqual(['failed', PROBLEMS.full])
    makeRoom()
    vi.advanceTimersByTime(2000)
    await reaches(log.$status, 'saved')
    expect([log.$problem.get(), await storedText()]).toEqual([undefined, 'keep me too'])
  })

  it('reconnects when the connection is closed under it', async () => {
    const { save } = await openTab()
    await save('I am ')
    ;(await connection()).close()
    await save('still here')
    expect(await storedText()).toBe('I am still here')
  })

  it('gives up on a browser that never answers', async () => {
    holdTimers()
    vi.spyOn(indexedDB, 'open').mockReturnValue({})
    const opening = openTab()
    await vi.advanceTimersByTimeAsync(15_000)
    const { log, isNew } = await opening
    expect([log.$status.get(), isNew]).toEqual(['failed', false])
  })

  it('works in memory where storage is denied, and merges with the disk when it is allowed', async () => {
    const first = await openTab()
    await first.save('old')
    await first.log.close()
    ;(await connection()).close()
    const allow = denyStorage()
    const { log, type, text } = await openTab()
    type('new')
    log.track(() => putImage('stet:a', IMAGE, 'doc'))
    await expect(log.saved()).rejects.toThrow(PROBLEMS.unavailable)
    expect(await getImage('stet:a')).toEqual(IMAGE)
    allow()
    await log.saved()
    expect(['oldnew', 'newold']).toContain(text.toString())
    expect(await storedText()).toBe(text.toString())
    expect(await rows('image')).toHaveLength(1)
  })

  it('shows after a reload what was typed while the database was denied', async () => {
    denyStorage()
    const { log, type, isNew } = await openTab()
    type('words')
    await log.close()
    const next = await openTab()
    expect([isNew, next.isNew, next.text.toString()]).toEqual([true, false, 'words'])
  })

  it('writes everything again, unprompted, when the database is deleted', async () => {
    const { log, save } = await openTab()
    await save('a week of edits')
    await Promise.all([putImage('stet:a', IMAGE, 'doc'), putLocal('doc', 'original', '# A')])
    await putDocument({ id: 'doc', title: 'Week' })
    await new Promise((resolve) => (indexedDB.deleteDatabase('stet').onsuccess = resolve))
    expect(log.$status.get()).not.toBe('saved')
    await reaches(log.$status, 'saved')
    await log.close()
    expect(await storedText()).toBe('a week of edits')
    expect([await getImage('stet:a'), await getLocal('doc', 'original')]).toEqual([IMAGE, '# A'])
    expect(await listDocuments()).toMatchObject([{ title: 'Week' }])
  })

  it('writes everything again when the database is deleted during a write', async () => {
    const { log, save, type } = await openTab()
    await save('before ')
    type('during')
    await new Promise((resolve) => (indexedDB.deleteDatabase('stet').onsuccess = resolve))
    await log.saved()
    expect(await storedText()).toBe('before during')
  })

  it('notices that storage was emptied, even when another tab has started it again', async () => {
    const [a, b] = [await openTab(), await openTab()]
    await Promise.all([a.save('a1'), b.save('b1')])
    await clear(store)
    await a.save('a2')
    await b.save('b2')
    expect(['a1a2b1b2', 'b1b2a1a2']).toContain(await storedText())
  })

  it('counts a failed write beside the log against Saved, and keeps the order of its retries', async () => {
    const { log } = await openTab()
    const makeRoom = fillDisk()
    log.track(() => putLocal('doc', 'original', 'first'))
    expect(log.$status.get()).toBe('saving')
    await reaches(log.$status, 'failed')
    makeRoom()
    log.track(() => putLocal('doc', 'original', 'second'))
    await connection()
    await log.saved()
    expect(await rows('local')).toEqual([[['local', 'doc', 'original'], 'second']])
  })

  it('goes on saving text while an image does not fit', async () => {
    const { log, save } = await openTab()
    fillDisk(([kind]) => kind === 'image')
    log.track(() => putImage('stet:a', IMAGE, 'doc'))
    await expect(save('words')).rejects.toThrow(PROBLEMS.full)
    expect(await storedText()).toBe('words')
  })
})

describe('a damaged entry', () => {
  async function threeEntries() {
    const { log, save } = await openTab()
    for (const word of ['one ', 'two ', 'three']) await save(word)
    await log.close()
    return [(await rows('log'))[1], (await rows('spare'))[1]]
  }
  const flipped = (entry) => ({ ...entry, updates: [entry.updates[0].with(-3, 88)] })

  it.each([flipped, () => 'junk', () => null, () => undefined])('costs nothing, and is kept (%#)', async (damage) => {
    const [[key, entry]] = await threeEntries()
    await set(key, damage(entry), store)
    const { text, log } = await openTab()
    expect([text.toString(), log.$problem.get()]).toEqual(['one two three', PROBLEMS.repaired])
    await compactLog('doc')
    expect((await damagedEntries('doc')).map(([, kept]) => kept)).toEqual([{ entry: damage(entry) }])
    expect(await storedText()).toBe('one two three')
  })

  it('is reported when its spare is damaged too, and what came after it waits for it', async () => {
    const copies = await threeEntries()
    await setMany(
      copies.map(([key, entry]) => [key, flipped(entry)]),
      store,
    )
    const { text, log } = await openTab()
    expect([text.toString(), log.$problem.get()]).toEqual(['one ', PROBLEMS.lost])
    await compactLog('doc')
    await append(9, ...copies[0][1].updates)
    expect(await storedText()).toBe('one two three')
  })
})

describe('data from a newer format', () => {
  const upgrade = () => set(['head', 'doc', 'upgraded'], { format: 2 }, store)

  it('opens read-only and is never written to', async () => {
    const first = await openTab()
    for (const word of ['a', 'b']) await first.save(word)
    await first.log.close()
    await upgrade()
    await set(['log', 'doc', 5, 'later'], { format: 2, unknown: true }, store)
    const before = await rows()

    const { log, text, save } = await openTab()
    expect([log.readOnly, log.$problem.get(), text.toString()]).toEqual([true, PROBLEMS.newer, 'ab'])
    log.track(() => putLocal('doc', 'key', 1))
    await expect(save('c')).rejects.toThrow(PROBLEMS.newer)
    fire('pagehide')
    await compactLog('doc')
    expect([await rows(), Object.keys(localStorage)]).toEqual([before, []])
  })

  it('takes no write from a tab that was open during the upgrade', async () => {
    const { log, save } = await openTab()
    await save('a')
    await upgrade()
    const before = await rows()
    await expect(putLocal('doc', 'key', 1)).rejects.toThrow(PROBLEMS.newer)
    await expect(save('b')).rejects.toThrow(PROBLEMS.newer)
    expect([log.readOnly, log.$status.get(), await rows()]).toEqual([true, 'failed', before])
  })
})

describe('compaction', () => {
  it('takes deleted text off the disk, although the tab can still undo', async () => {
    const { log, text, save } = await openTab()
    const undo = new Y.UndoManager(text, { captureTimeout: 0 })
    await save('keep secret')
    text.delete(4, 7)
    await log.saved()
    await compactLog('doc')
    const disk = (await rows()).flatMap(([, { updates = [] }]) => updates.map((bytes) => Buffer.from(bytes))).join()
    expect(disk).toContain('keep')
    expect(disk).not.toContain('secret')
    expect(await rows('log')).toHaveLength(1)
    undo.undo()
    await log.saved()
    expect(await storedText()).toBe('keep secret')
  })

  it('keeps updates whose predecessors have not arrived', async () => {
    const [one, two, three] = updatesOf('one ', 'two ', 'three')
    await append(1, one, three)
    await compactLog('doc')
    await append(2, two)
    expect(await storedText()).toBe('one two three')
  })

  it('changes nothing on a full disk', async () => {
    await append(1, ...updatesOf('a', 'b'))
    const before = await rows()
    fillDisk()
    await expect(compactLog('doc')).rejects.toThrow()
    expect(await rows()).toEqual(before)
  })

  it('does not bring back a document that was deleted meanwhile', async () => {
    await append(1, ...updatesOf('a', 'b'))
    await Promise.all([compactLog('doc'), deleteForever('doc')])
    expect(await rows()).toEqual([])
  })

  it('waits for a pause in the typing', async () => {
    holdTimers()
    const { save } = await openTab('paused')
    const runs = () => compactions.filter((id) => id === 'paused').length
    for (const key of 'abc') {
      await save(key)
      vi.advanceTimersByTime(9000)
    }
    await vi.dynamicImportSettled()
    expect(runs()).toBe(0)
    vi.advanceTimersByTime(1000)
    await vi.dynamicImportSettled()
    expect(runs()).toBe(1)
  })
})

it('keeps all that tabs saw as Saved, through any mix of faults, peers and compaction', async () => {
  const action = fc.constantFrom('type', 'type', 'delete', 'share', 'compact', 'fill', 'free', 'disconnect', 'wait')
  let run = 0
  await fc.assert(
    fc.property(fc.array(fc.tuple(action, fc.nat(2)), { maxLength: 40, size: 'max' }), async (steps) => {
      const id = `run${run++}`
      const tabs = [await openTab(id), await openTab(id), await openTab(id)]
      const compactions = []
      const seenSaved = new Y.Doc()
      for (const { log, ydoc } of tabs) {
        log.$status.listen((status) => status === 'saved' && Y.applyUpdate(seenSaved, Y.encodeStateAsUpdate(ydoc)))
      }
      let makeRoom
      for (const [step, index] of steps) {
        const { type, text, ydoc } = tabs[index]
        if (step === 'type') type('ab')
        if (step === 'delete' && text.length > 0) text.delete(0, 1)
        if (step === 'share') Y.applyUpdate(tabs[(index + 1) % 3].ydoc, Y.encodeStateAsUpdate(ydoc))
        if (step === 'compact') compactions.push(compactLog(id).catch(() => {}))
        if (step === 'fill') makeRoom ??= fillDisk()
        if (step === 'free') makeRoom = void makeRoom?.()
        if (step === 'disconnect') (await connection()).close()
        if (step === 'wait') await tabs[index].log.saved().catch(() => {})
      }
      const expectOnDisk = async (...states) => {
        const { ydoc, log } = await openTab(id)
        const news = vi.fn()
        await log.close()
        ydoc.on('update', news)
        for (const state of states) Y.applyUpdate(ydoc, state)
        expect(news).not.toHaveBeenCalled()
      }
      await expectOnDisk(Y.encodeStateAsUpdate(seenSaved))
      await Promise.all([...compactions, connection()])
      makeRoom?.()
      await Promise.all(tabs.map(({ log }) => log.close()))
      await expectOnDisk(...tabs.map(({ ydoc }) => Y.encodeStateAsUpdate(ydoc)))
      await deleteForever(id)
    }),
  )
})
