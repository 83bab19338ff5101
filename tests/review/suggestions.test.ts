import { describe, expect, it } from 'vitest'
import { anchorOn, inherit } from '../../src/document/anchors.ts'
import { authorOf, authorshipOf } from '../../src/document/authorship.ts'
import { deleteBlocks, joinBlock, moveBlocks, reshape, splitBlock } from '../../src/document/commands/blocks.ts'
import { insertBlocks } from '../../src/document/commands/insert-blocks.ts'
import { addRow } from '../../src/document/commands/tables.ts'
import { format } from '../../src/document/commands/text.ts'
import { paragraph } from '../../src/model/block.ts'
import { CELL } from '../../src/model/inline.ts'
import { Refusal } from '../../src/model/limits.ts'
import { rangeIn } from '../../src/model/range.ts'
import { exportReview, importReview } from '../../src/review/portable.ts'
import { find, reloaded, row, texts } from '../support/documents.ts'
import { AGENT, alone, OTHER_AGENT, reviewing, WRITER } from './support.ts'

describe('a proposed change', () => {
  it('changes the text only when accepted, and is pending again after one undo', () => {
    const { doc, propose, replace, accept, state } = alone('We ship on Friday.')
    const fingerprint = doc.fingerprint
    const [id] = propose(replace('Friday', 'Monday'))
    expect([doc.fingerprint, doc.history.$can.get().undo, state(id)]).toEqual([fingerprint, false, 'pending'])
    accept(id)
    expect([texts(doc), state(id)]).toEqual([['We ship on Monday.'], 'accepted'])
    doc.history.undo()
    expect([texts(doc), state(id)]).toEqual([['We ship on Friday.'], 'pending'])
    doc.history.redo()
    expect([texts(doc), state(id)]).toEqual([['We ship on Monday.'], 'accepted'])
  })

  it('credits the agent with exactly the words and blocks that it added', () => {
    const { doc, propose, rewrite, insert, accept, blockOf } = alone('We ship on Friday.')
    accept(...propose(rewrite('Friday', 'We ship on Monday.'), insert('Friday', 'Next steps')))
    const first = blockOf('Monday')
    const byAgent = authorshipOf(doc, first).filter(({ by }) => by.source === 'agent')
    expect(byAgent.map(({ from, to }) => doc.text(first).slice(from, to))).toEqual(['Monday'])
    expect([authorOf(doc, first).source, authorOf(doc, blockOf('Next')).name]).toEqual(['human', 'Editor'])
  })

  it('can be rejected, and the rejection undone or taken back', () => {
    const { doc, suggestions, propose, replace, reject, state } = alone('One two')
    const [id] = propose(replace('two', 'three'))
    reject(id)
    expect([texts(doc), state(id)]).toEqual([['One two'], 'rejected'])
    doc.history.undo()
    expect(state(id)).toBe('pending')
    reject(id)
    suggestions.restore(id)
    expect(state(id)).toBe('pending')
  })

  it('is outdated by an edit to its words, cannot overwrite it, and is pending again after undo (F23)', () => {
    const { doc, propose, replace, rewrite, retype, accept, state, blockOf } = alone('Budget is 10.')
    const ids = propose(replace('is 10', 'was 10'), rewrite('10', 'Cost: 10.'), { op: 'delete', block: blockOf('10') })
    retype('0', '2')
    expect(ids.map(state)).toEqual(['outdated', 'outdated', 'outdated'])
    expect([accept(...ids), texts(doc)]).toEqual([0, ['Budget is 12.']])
    doc.history.undo()
    expect(ids.map(state)).toEqual(['pending', 'pending', 'pending'])
  })

  it('is not outdated by typing right beside its words, or by split, merge and move', () => {
    const { doc, propose, replace, typeAfter, accept, blockOf } = alone('Intro', 'We ship on Friday at noon.', 'End')
    const [id] = propose(replace('Friday', 'Monday'))
    typeAfter('Friday', '!')
    typeAfter('on ', 'a ')
    splitBlock(doc, find(doc, 'Friday').from)
    moveBlocks(doc, [blockOf('Friday')], blockOf('End'))
    joinBlock(doc, blockOf('Friday'))
    accept(id)
    expect(texts(doc)).toEqual(['Intro', 'We ship on a ', 'EndMonday! at noon.'])
  })

  it('follows its block through cut and paste', () => {
    const { doc, propose, rewrite, accept, state, blockOf } = alone('Ship on Friday.', 'End')
    const [id] = propose(rewrite('Friday', 'Ship on Monday.'))
    const cut = anchorOn(doc, find(doc, 'Ship on Friday.'))
    deleteBlocks(doc, [blockOf('Friday')])
    expect(state(id)).toBe('outdated')
    insertBlocks(doc, blockOf('End'), [paragraph('Ship on Friday.')])
    inherit(doc, cut, anchorOn(doc, find(doc, 'Ship on Friday.')))
    accept(id)
    expect(texts(doc)).toEqual(['End', 'Ship on Monday.'])
  })

  it('keeps the formatting that the writer applied after it was proposed', () => {
    const { doc, propose, rewrite, accept, blockOf } = alone('We ship on Friday.')
    const [id] = propose(rewrite('Friday', 'They will ship on Monday.'))
    format(doc, find(doc, 'ship'), { bold: true })
    reshape(doc, [blockOf('ship')], { type: 'heading', level: 2 })
    accept(id)
    expect(doc.block(blockOf('ship'))).toMatchObject({
      level: 2,
      runs: [{ text: 'They will ' }, { text: 'ship', marks: { bold: true } }, { text: ' on Monday.' }],
    })
  })

  it('keeps a comment on the words that it leaves alone', () => {
    const { doc, comments, propose, rewrite, accept, wordsOf } = alone('We ship on Friday.')
    const { id } = comments.add(WRITER, find(doc, 'ship'), 'Or sail?')
    accept(...propose(rewrite('Friday', 'They ship on Monday.')))
    expect(wordsOf(id)).toEqual(['ship'])
  })

  it('applies the amended text', () => {
    const { doc, suggestions, propose, replace, accept } = alone('On Friday.')
    const [id] = propose(replace('Friday', 'Monday'))
    suggestions.amend(id, [paragraph('Tuesday')], WRITER)
    accept(id)
    expect([texts(doc), suggestions.change(id).amended]).toEqual([['On Tuesday.'], true])
  })

  it('can span blocks, and is outdated by a block put between them', () => {
    const { doc, propose, accept, state, blockOf } = alone('one two', 'three four')
    const range = { from: find(doc, ' two').from, to: find(doc, 'three').to }
    const [id] = propose({ op: 'replace', range, content: [] })
    insertBlocks(doc, blockOf('two'), [paragraph('mine')])
    expect(state(id)).toBe('outdated')
    doc.history.undo()
    accept(id)
    expect(texts(doc)).toEqual(['one four'])
  })

  it('works in table cells, also when its range takes in an empty cell', () => {
    const { doc, propose, replace, accept, blockOf } = alone(row('a', 'b'), row('', 'old'), row('x', 'y'))
    const whole = { op: 'replace', range: rangeIn(blockOf('old'), 0, 4), content: [paragraph(`new${CELL}old`)] }
    accept(...propose(whole, replace('y', 'z')))
    expect(texts(doc)).toEqual(['a|b', 'new|old', 'x|z'])
  })

  it('moves a block with what has been typed in it since', () => {
    const { doc, propose, typeAfter, accept, blockOf } = alone('one', 'two', 'three')
    const [id] = propose({ op: 'move', block: blockOf('one'), after: blockOf('three') })
    typeAfter('one', '!')
    accept(id)
    expect(texts(doc)).toEqual(['two', 'three', 'one!'])
  })
})

describe('a suggestion', () => {
  it('leaves touching neighbours pending as each change is accepted', () => {
    const { doc, propose, replace, accept } = alone('red green blue')
    const ids = propose(replace('red ', 'dark '), replace('green', 'lime'), replace(' blue', ''))
    expect([ids[1], ids[2], ids[0]].map((id) => accept(id))).toEqual([1, 1, 1])
    expect(texts(doc)).toEqual(['dark lime'])
  })

  it('is accepted whole as one undo step', () => {
    const { doc, suggestions, review, replace, insert, blockOf } = alone('one', 'two')
    const edits = [replace('one', '1'), { op: 'delete', block: blockOf('two') }, insert('two', 'three')]
    suggestions.acceptAll(suggestions.propose(AGENT, edits).id, WRITER)
    expect([texts(doc), review.$counts.get().pending]).toEqual([['1', 'three'], 0])
    doc.history.undo()
    expect([texts(doc), review.$counts.get().pending]).toEqual([['one', 'two'], 3])
  })

  it('is stored once when it is sent twice (F25)', () => {
    const { doc, suggestions, insert, typeAfter } = alone('Plan')
    const first = suggestions.propose(AGENT, [insert('Plan', 'Next steps')])
    typeAfter('Plan', 's')
    expect(suggestions.propose(AGENT, [insert('Plan', 'Next steps')])).toEqual({ id: first.id, repeated: true })
    for (const { id } of suggestions.all()) suggestions.acceptAll(id, WRITER)
    expect([first.id, texts(doc)]).toEqual([expect.stringMatching(/^s\w{1,9}$/), ['Plans', 'Next steps']])
  })

  it('is refused whole when one edit names no place', () => {
    const { suggestions, replace } = alone('Plan')
    const edits = [replace('Plan', 'Idea'), { op: 'delete', block: 'bnone' }]
    expect(() => suggestions.propose(AGENT, edits)).toThrow(Refusal)
    expect(suggestions.all()).toEqual([])
  })

  it('withdraws only what is still open', () => {
    const { suggestions, propose, replace, accept, state } = alone('one two')
    const ids = propose(replace('one', '1'), replace('two', '2'))
    accept(ids[0])
    expect(suggestions.withdraw(suggestions.all()[0].id)).toBe(1)
    expect(ids.map(state)).toEqual(['accepted', 'withdrawn'])
  })

  it('shows overlapping changes as alternatives, of which only one can apply', () => {
    const { suggestions, propose, replace, accept, state } = alone('on Friday at noon')
    const [mine, apart] = propose(replace('Friday', 'Monday'), replace('noon', 'one'))
    const theirs = `${suggestions.propose(OTHER_AGENT, [replace('on Friday', 'today')]).id}.1`
    expect([mine, apart].map((id) => suggestions.alternativesOf(id).map((other) => other.id))).toEqual([[theirs], []])
    accept(mine)
    expect(state(theirs)).toBe('outdated')
  })

  it('reports what was done, live and after a reload', () => {
    const { doc, review, suggestions, propose, replace, accept, reject } = alone('one two')
    const kinds = []
    review.$update.listen(({ events }) => kinds.push(...events.map(({ kind }) => kind)))
    const ids = propose(replace('one', '1'), replace('two', '2'))
    accept(ids[0])
    doc.history.undo()
    reject(ids[1])
    suggestions.note(suggestions.all()[0].id, WRITER, 'Keep words.')
    expect(kinds).toEqual(['proposed', 'accepted', 'undecided', 'rejected', 'noted'])
    const later = reviewing(reloaded(doc))
    expect(later.review.events().map(({ kind }) => kind)).toEqual(['proposed', 'rejected', 'noted'])
    expect(later.suggestions.all()).toEqual(suggestions.all())
  })

  it('travels in a file with the comments', () => {
    const from = alone('one two')
    from.propose({ ...from.replace('two', '2'), reason: 'Shorter' })
    from.comments.resolve(from.comments.add(WRITER, find(from.doc, 'one'), 'Why?').id, WRITER)
    const to = alone('one two')
    const json = JSON.stringify(exportReview(from.review)).replaceAll(from.blockOf('one'), to.blockOf('one'))
    importReview(to.review, JSON.parse(json))
    expect(exportReview(to.review)).toEqual(JSON.parse(json))
    expect(to.suggestions.open()[0].reason).toBe('Shorter')
    to.doc.history.undo()
    expect(exportReview(to.review)).toEqual({ threads: [], changes: [] })
  })
})

describe('proposed blocks', () => {
  const orders = ['012', '021', '102', '120', '201', '210']

  it.each(orders.flatMap((order) => ['x', null].map((after) => [order, after])))(
    'keep their order when accepted as %s after %s',
    (order, after) => {
      const { doc, propose, insert, accept } = alone('x', 'y')
      const ids = [...propose(insert(after, 'a1', 'a2'), insert(after, 'b')), ...propose(insert(after, 'c'))]
      for (const index of order) accept(ids[index])
      expect(texts(doc).join(' ')).toBe(after ? 'x a1 a2 b c y' : 'a1 a2 b c x y')
    },
  )

  it.each(orders)('keep their order in an empty document when accepted as %s', (order) => {
    const { doc, propose, accept } = alone()
    const ids = propose(...[...'abc'].map((text) => ({ op: 'insert', after: doc.idAt(0), content: [paragraph(text)] })))
    for (const index of order) accept(ids[index])
    expect(texts(doc)).toEqual(['a', 'b', 'c'])
  })

  it('go directly after their block when the earlier ones were accepted before they were proposed', () => {
    const { doc, propose, insert, accept } = alone('x')
    accept(...propose(insert('x', 'a')))
    accept(...propose(insert('x', 'b')))
    expect(texts(doc)).toEqual(['x', 'b', 'a'])
  })

  it.each([
    ['split', ({ doc }) => splitBlock(doc, find(doc, 'two').from), ['zero', 'one ', 'two', 'new', 'end']],
    ['merged up', ({ doc, blockOf }) => joinBlock(doc, blockOf('one')), ['zeroone two', 'new', 'end']],
    ['merged down', ({ doc, blockOf }) => joinBlock(doc, blockOf('end')), ['zero', 'one twoend', 'new']],
    ['deleted', ({ doc, blockOf }) => deleteBlocks(doc, [blockOf('one')]), ['zero', 'new', 'end']],
    ['deleted with all above', ({ doc }) => deleteBlocks(doc, doc.ids(0, 2)), ['new', 'end']],
  ])('survive their block being %s', (_, edit, expected) => {
    const tab = alone('zero', 'one two', 'end')
    const [id] = tab.propose(tab.insert('one', 'new'))
    edit(tab)
    tab.accept(id)
    expect(texts(tab.doc)).toEqual(expected)
  })

  it('do not cut a table that has grown in two', () => {
    const { doc, propose, insert, accept, blockOf } = alone(row('a', 'b'))
    const [id] = propose(insert('a', 'after'))
    addRow(doc, blockOf('a'), 'below')
    accept(id)
    expect(texts(doc)).toEqual(['a|b', '|', 'after'])
  })
})
