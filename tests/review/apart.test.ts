import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import * as Y from 'yjs'
import { joinBlock, moveBlocks, splitBlock } from '../../src/document/commands/blocks.ts'
import { addRow } from '../../src/document/commands/tables.ts'
import { insertText } from '../../src/document/commands/text.ts'
import { paragraph } from '../../src/model/block.ts'
import { plain } from '../../src/model/inline.ts'
import { find, reloaded, row, sync, texts } from '../support/documents.ts'
import { reviewing, together, WRITER } from './support.ts'

const syncAll = (tabs) => [1, 2].forEach(() => sync(...tabs.map(({ doc }) => doc)))

const EDITS = {
  replace: [(tab) => tab.replace('Friday', 'Monday'), ['On Monday.', 'End']],
  split: [
    (tab) => ({ ...tab.replace(' '), content: [paragraph('!'), paragraph('So ')] }),
    ['On!', 'So Friday.', 'End'],
  ],
  insert: [(tab) => tab.insert('Friday', 'New'), ['On Friday.', 'New', 'End']],
  delete: [(tab) => ({ op: 'delete', block: tab.blockOf('Friday') }), ['End']],
  move: [(tab) => ({ op: 'move', block: tab.blockOf('Friday'), after: tab.blockOf('End') }), ['End', 'On Friday.']],
}
const ORIGINAL = ['On Friday.', 'End']

describe.each(Object.keys(EDITS).flatMap((op) => [[op, [1, 2]] as const, [op, [2, 1]] as const]))(
  'two devices that decide on a %s while apart (clients %j)',
  (op, clients) => {
    const [edit, applied] = EDITS[op]
    function apart() {
      const tabs = together(clients, ...ORIGINAL)
      const [id] = tabs[0].propose(edit(tabs[0]))
      syncAll(tabs)
      const expectBoth = (state, blocks) => {
        syncAll(tabs)
        for (const tab of tabs) expect([tab.state(id), texts(tab.doc)]).toEqual([state, blocks])
      }
      return { a: tabs[0], b: tabs[1], id, expectBoth }
    }

    it('apply it once when both accept, and undo in both takes it back once', () => {
      const { a, b, id, expectBoth } = apart()
      a.accept(id)
      b.accept(id)
      expectBoth('accepted', applied)
      a.doc.history.undo()
      b.doc.history.undo()
      expectBoth('pending', ORIGINAL)
    })

    it('agree on accepted when one accepts and the other rejects', () => {
      const { a, b, id, expectBoth } = apart()
      a.accept(id)
      b.reject(id)
      expectBoth('accepted', applied)
    })

    it('keep the accept that was not undone', () => {
      const { a, b, id, expectBoth } = apart()
      a.accept(id)
      b.accept(id)
      a.doc.history.undo()
      expectBoth('accepted', applied)
      b.doc.history.undo()
      expectBoth('pending', ORIGINAL)
    })

    it('have the old words once when both accept and both undo', () => {
      const { a, b, id, expectBoth } = apart()
      for (const tab of [a, b]) {
        tab.accept(id)
        tab.doc.history.undo()
      }
      expectBoth('pending', ORIGINAL)
    })
  },
)

describe('three replicas', () => {
  /** Each change has words of its own, and typing adds only digits, so every word can be counted. */
  const CHANGES = [
    { edit: (tab) => tab.replace('Alpha', 'Gold'), old: 'Alpha', added: 'Gold' },
    { edit: (tab) => tab.replace('Beta', 'Iron'), old: 'Beta', added: 'Iron' },
    { edit: (tab) => tab.rewrite('Kappa', 'keep Lead here'), old: 'Kappa', added: 'Lead' },
    { edit: (tab) => ({ op: 'delete', block: tab.blockOf('Omega') }), old: 'Omega' },
    { edit: (tab) => tab.insert('Beta', 'Neon'), added: 'Neon' },
    { edit: (tab) => tab.insert('Beta', 'Zinc'), added: 'Zinc' },
    { edit: (tab) => tab.replace('Sigma', 'Tin'), old: 'Sigma', added: 'Tin' },
    { edit: (tab) => ({ op: 'insert', after: tab.blockOf('Sigma'), content: [row('Xenon', '')] }), added: 'Xenon' },
    { edit: (tab) => ({ op: 'move', block: tab.blockOf('Moved'), after: null }) },
  ]
  const isRow = (doc, id) => id === undefined || doc.shape(id).type === 'row'
  const ACTIONS = {
    accept: ({ accept }, { change }) => accept(change),
    acceptAll: ({ suggestions }) => suggestions.acceptAll(suggestions.all()[0].id, WRITER),
    reject: ({ reject }, { change }) => reject(change),
    undo: ({ doc }) => doc.history.undo(),
    redo: ({ doc }) => doc.history.redo(),
    type: ({ doc }, { point }) => insertText(doc, point, plain('7')),
    split: ({ doc }, { point }) =>
      isRow(doc, point.block) ? addRow(doc, point.block, 'below') : splitBlock(doc, point),
    merge: ({ doc }, { point: { block } }) =>
      isRow(doc, block) || isRow(doc, doc.before(block)) || joinBlock(doc, block),
    move: ({ doc }, { point, pick }) => moveBlocks(doc, [point.block], doc.idAt(pick % doc.count)),
    pull: ({ doc }, { other }) => Y.applyUpdate(doc.ydoc, Y.encodeStateAsUpdate(other.doc.ydoc)),
  }
  const kinds = [...Object.keys(ACTIONS), 'accept', 'accept', 'undo', 'pull', 'pull']
  const step = fc.tuple(fc.nat(2), fc.constantFrom(...kinds), fc.nat(999), fc.nat(999))

  function play(clients, steps, afterEach = () => {}) {
    const tabs = together(clients, 'Alpha and Beta', 'keep Kappa here', 'Omega', row('Sigma', 'cell'), 'Moved')
    const ids = tabs[0].propose(...CHANGES.map(({ edit }) => edit(tabs[0])))
    tabs[0].comments.add(WRITER, find(tabs[0].doc, 'and Beta'), 'Why?')
    tabs[0].comments.add(WRITER, tabs[0].blockOf('Omega'), 'Why not?')
    syncAll(tabs)
    for (const [who, kind, first, pick] of steps) {
      const { doc } = tabs[who]
      const block = doc.idAt(first % doc.count)
      const point = { block, offset: pick % (doc.text(block).length + 1) }
      ACTIONS[kind](tabs[who], { change: ids[first % ids.length], point, pick, other: tabs[pick % 3] })
      afterEach(tabs[who])
    }
    syncAll(tabs)
    return { tabs, ids }
  }
  const scenario = [fc.shuffledSubarray([1, 2, 3], { minLength: 3 }), fc.array(step, { maxLength: 40, size: 'max' })]
  /** Where a deleted block would be is left out: moving it in one tab while another deletes it changes no block. */
  const placed = (item) => (item.ranges.length > 0 || item.edit ? item : { ...item, point: undefined })
  const stateOf = ({ suggestions, comments, review }) => [
    suggestions.all()[0].changes.map(placed),
    Object.fromEntries(comments.all().map((thread) => [thread.id, placed(thread)])),
    review.$counts.get(),
  ]

  it(
    'agree, and hold each change once if it is accepted and its old words once if it is not',
    { timeout: 0 },
    async () => {
      await fc.assert(
        fc.property(...scenario, (clients, steps) => {
          const { tabs, ids } = play(clients, steps)
          for (const tab of tabs) expect([texts(tab.doc), stateOf(tab)]).toEqual([texts(tabs[0].doc), stateOf(tabs[0])])
          // Splits and moves may scatter a word, so letters are counted.
          const kept = CHANGES.map(({ old, added }, at) => (tabs[0].state(ids[at]) === 'accepted' ? added : old) ?? '')
          const letters = (words) => [...words.join('').replace(/[^a-z]/gi, '')].sort().join('')
          expect(letters(texts(tabs[0].doc))).toBe(letters([...kept, 'and keep here cell Moved']))
        }),
      )
    },
  )

  it('show after every step what a fresh load would show', { timeout: 0 }, async () => {
    await fc.assert(
      fc.property(...scenario, (clients, steps) => {
        play(clients, steps, (tab) => expect(stateOf(tab)).toEqual(stateOf(reviewing(reloaded(tab.doc)))))
      }),
    )
  })
})
