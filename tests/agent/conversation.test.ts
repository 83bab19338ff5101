import { describe, expect, it, vi, onTestFinished } from 'vitest'
import { deleteBlocks, moveBlocks } from '../../src/document/commands/blocks.ts'
import { insertBlocks } from '../../src/document/commands/insert-blocks.ts'
import { paragraph } from '../../src/model/block.ts'
import { find, reloaded, sync } from '../support/documents.ts'
import { ADA, desk, madeIn, revisionIn } from './desk.ts'

function useFakeTime() {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
}

describe('comments', () => {
  it('stand on the quoted words, under an agent’s name', async () => {
    const { call, id, review, doc } = desk('Ship on **Friday** at noon.')
    const text = await call('add_comment', {
      blockId: `[${id('Ship')}]`,
      quote: 'on **Friday',
      text: 'Sure?',
      agentName: 'Ada',
    })
    const { ranges, remarks } = review.comments.get(madeIn(text))
    expect(ranges).toEqual([find(doc, 'on Friday')])
    expect(remarks).toMatchObject([{ text: 'Sure?', author: { name: 'Ada', source: 'agent' } }])
  })

  it('are refused when the quote occurs twice (F24)', async () => {
    const { call, refused, id, review } = desk('Call the vendor. Pay the vendor.')
    const input = { blockId: id('Call'), quote: 'the vendor', text: 'Which?' }
    expect(await refused('add_comment', input)).toMatch(
      /2 matches.*occurrence[^]*Call ⟦the vendor⟧[^]*Pay ⟦the vendor⟧/,
    )
    expect(await refused('add_comment', { ...input, occurrence: 3 })).toContain('from 1 to 2')
    expect(review.comments.all()).toEqual([])
    await call('add_comment', { ...input, occurrence: 2 })
    expect(review.comments.all()[0].point.offset).toBe(21)
  })

  it('are made, answered and resolved once, however often the call is repeated', async () => {
    const { call, id, review } = desk('Text')
    const twice = async (name, input) => [madeIn(await call(name, input)), madeIn(await call(name, input))]
    const [commentId, again] = await twice('add_comment', { blockId: id('Text'), text: 'One' })
    await twice('reply_comment', { commentId, text: 'Two' })
    await twice('resolve_comment', { commentId })
    expect(again).toBe(commentId)
    expect(review.comments.all()).toMatchObject([{ remarks: [{ text: 'One' }, { text: 'Two' }], resolved: {} }])
  })
})

describe('a wrong id', () => {
  it('is answered with valid ones', async () => {
    const { call, refused, id, doc, propose } = desk('One\n\nTwo\n\nThree')
    const [one, two] = [id('One'), id('Two')]
    const comment = madeIn(await call('add_comment', { blockId: one, text: 'Hm' }))
    const suggestion = await propose({ op: 'delete', blockId: one })
    deleteBlocks(doc, [two])
    expect(await refused('reveal', { blockId: 'bnope' })).toContain(`[${one}]`)
    expect(await refused('reveal', { blockId: two })).toMatch(/deleted[^]*"One"[^]*"Three"/)
    expect(await refused('resolve_comment', { commentId: 'cnope' })).toContain(`[${comment}]`)
    expect(await refused('wait_for_review', { suggestionId: 'snope' })).toContain(`[${suggestion}]`)
  })
})

describe('expectedRevision', () => {
  it("holds through the agent's own writes, in another tab and after a reload, and not after an edit", async () => {
    const { call, refused, doc, id, revision, type, review } = desk('Budget is 10.')
    const input = { blockId: id('Budget'), expectedRevision: await revision() }
    await call('add_comment', { ...input, text: 'One' })
    await call('insert_block', { text: 'More', expectedRevision: input.expectedRevision })
    await desk(reloaded(doc)).call('add_comment', { ...input, text: 'Two' })
    type('10', '12')
    expect(await refused('add_comment', { ...input, text: 'Three' })).toContain('Budget is 12.')
    expect(await refused('add_comment', { ...input, text: 'Four', expectedRevision: 'soon' })).toContain('no revision')
    expect(review.comments.all()).toHaveLength(1)
  })
})

describe('get_changes', () => {
  it('tells what was edited, added, moved and deleted, and nothing twice', async () => {
    const { call, doc, id, type } = desk('Budget is 10.\n\nGoes\n\nStays\n\nWanders')
    const since = revisionIn(await call('get_document_state'))
    const gone = id('Goes')
    type('10', '12')
    deleteBlocks(doc, [gone])
    moveBlocks(doc, [id('Wanders')], null)
    insertBlocks(doc, id('Stays'), [paragraph('Fresh')])
    const text = await call('get_changes', { since })
    expect(text).toContain(`§ edited: "10" → "12"\n[${id('Budget')}] Budget is 12.`)
    expect(text).toContain(`§ deleted [${gone}] "Goes"`)
    expect(text).toContain(`§ moved at the start\n[${id('Wanders')}] Wanders`)
    expect(text).toContain(`§ added after [${id('Stays')}]\n[${id('Fresh')}] Fresh`)
    expect(text).not.toContain('Stays')
    expect(await call('get_changes', { since: revisionIn(text) })).toMatch(/^No changes/)
  })

  it("tells requests first, then decisions and notes, and leaves out the agent's own writes", async () => {
    const { call, id, review, revision, propose } = desk('One\n\nTwo')
    const since = await revision()
    const suggestion = await propose({ op: 'delete', blockId: id('One') })
    await call('add_comment', { blockId: id('One'), text: 'My own' })
    expect(await call('get_changes', { since })).toMatch(/^No changes/)
    review.suggestions.rejectAll(suggestion, ADA)
    for (const note of ['Kee', 'Keep it']) review.suggestions.note(suggestion, ADA, note)
    review.comments.add(ADA, id('One'), 'To myself')
    review.comments.add(ADA, id('Two'), '@agent expand')
    const text = await call('get_changes', { since })
    expect(text).toMatch(/@agent expand[^]*rejected by Ada[^]*"Keep it"[^]*To myself/)
    expect(text.match(/note by/g)).toHaveLength(1)
    expect(text).not.toContain('My own')
  })

  it('wakes for a request made in another tab', async () => {
    const { call, doc, revision, waiting } = desk('One')
    const other = desk(reloaded(doc))
    const answer = call('get_changes', { since: await revision(), waitMs: 20_000 })
    await waiting()
    other.review.comments.add(ADA, other.id('One'), '@agent look')
    sync(doc, other.doc)
    expect(await answer).toContain('@agent look')
  })

  it('gives a request that came before the revision, if no agent has seen it', async () => {
    const { call, id, review, revision } = desk('One')
    review.comments.add(ADA, id('One'), '@agent look')
    const since = await revision()
    expect(await call('get_changes', { since, waitMs: 20_000 })).toContain('@agent look')
    expect(await call('get_changes', { since })).toMatch(/^No changes[^]*Still without your reply/)
  })

  it('lets the writer finish a word', async () => {
    useFakeTime()
    const { call, type, revision, waiting } = desk('Say _')
    const answer = call('get_changes', { since: await revision(), waitMs: 20_000 })
    await waiting()
    for (const letter of 'hello') {
      type('_', `${letter}_`)
      await vi.advanceTimersByTimeAsync(200)
    }
    await vi.advanceTimersByTimeAsync(1000)
    expect(await answer).toContain('Say hello')
  })

  it('answers, and is no error, when the wait runs out', async () => {
    const { call, revision } = desk('One')
    expect(await call('get_changes', { since: await revision(), waitMs: 1 })).toMatch(/^No changes/)
  })

  it('says after a reload what it can know and what it cannot', async () => {
    useFakeTime()
    const before = desk('One\n\nTwo')
    const since = await before.revision()
    vi.advanceTimersByTime(10)
    before.review.comments.add(ADA, before.id('One'), 'Meanwhile')
    vi.advanceTimersByTime(10)
    const unedited = desk(reloaded(before.doc))
    unedited.type('Two', 'Deux')
    expect(await unedited.call('get_changes', { since })).toMatch(/Meanwhile[^]*\] Deux/)

    before.type('Two', 'Zwei')
    vi.advanceTimersByTime(10)
    const edited = desk(reloaded(before.doc))
    edited.type('One', 'Eins')
    expect(await edited.call('get_changes', { since })).toMatch(/cannot tell where[^]*Meanwhile/)
  })
})

describe('wait_for_review', () => {
  it('waits until every change is decided, then gives each state and the note', async () => {
    const { call, id, review, propose, waiting } = desk('One\n\nTwo')
    const suggestionId = await propose(
      { op: 'replace', blockId: id('One'), text: 'Uno' },
      { op: 'delete', blockId: id('Two') },
    )
    expect(await call('wait_for_review', { suggestionId, waitMs: 1 })).toMatch(/1\. pending.*\n.*2\. pending/)
    const answer = call('wait_for_review', { suggestionId, waitMs: 20_000 })
    await waiting()
    review.suggestions.accept([`${suggestionId}.1`], ADA)
    await Promise.resolve()
    review.suggestions.note(suggestionId, ADA, 'I need the second')
    review.suggestions.reject([`${suggestionId}.2`], ADA)
    expect(await answer).toMatch(/1\. accepted.*"Uno"\n.*2\. rejected.*\n.*Ada.*I need the second/)
  })
})

describe('withdraw_suggestion', () => {
  it('takes back what is pending and leaves what was accepted', async () => {
    const { call, id, review, propose, markdown } = desk('One\n\nTwo')
    const suggestionId = await propose(
      { op: 'replace', blockId: id('One'), text: 'Uno' },
      { op: 'delete', blockId: id('Two') },
    )
    review.suggestions.accept([`${suggestionId}.1`], ADA)
    await call('withdraw_suggestion', { suggestionId })
    expect([review.suggestions.open(), markdown()]).toEqual([[], 'Uno\n\nTwo'])
  })

  it("refuses a person's suggestion", async () => {
    const { refused, id, review } = desk('One')
    const { id: suggestionId } = review.suggestions.propose(ADA, [{ op: 'delete', block: id('One') }])
    await refused('withdraw_suggestion', { suggestionId })
    expect(review.suggestions.open()).toHaveLength(1)
  })
})
