import { describe, expect, it, vi } from 'vitest'
import { anchorOn, inherit } from '../../src/document/anchors.ts'
import { deleteBlocks, joinBlock, moveBlocks, splitBlock } from '../../src/document/commands/blocks.ts'
import { Refusal } from '../../src/model/limits.ts'
import { find, sync } from '../support/documents.ts'
import { AGENT, alone, together, WRITER } from './support.ts'

const said = (thread) => thread.remarks.map(({ text }) => text)

describe('a comment', () => {
  it('stays on its words through typing, split, move and merge', () => {
    const { doc, comments, typeAfter, wordsOf, blockOf } = alone('Ship on Friday night.', 'End')
    const { id } = comments.add(WRITER, find(doc, 'Friday night'), 'Sure?')
    typeAfter('Ship', ' it')
    splitBlock(doc, find(doc, 'night').from)
    moveBlocks(doc, [blockOf('night')], blockOf('End'))
    joinBlock(doc, blockOf('night'))
    expect([id, wordsOf(id)]).toEqual([expect.stringMatching(/^c\w{1,9}$/), ['Friday ', 'night']])
  })

  it('follows cut and paste with its replies (F10)', () => {
    const { doc, comments, retype, typeAfter, wordsOf, blockOf } = alone('Ship on Friday.', 'End: ')
    const { id } = comments.add(WRITER, find(doc, 'Friday'), 'Sure?')
    comments.reply(id, AGENT, 'Yes.')
    const cut = anchorOn(doc, find(doc, 'Ship on Friday.'))
    retype('Ship on Friday.', '')
    expect(comments.get(id)).toMatchObject({ ranges: [], quote: 'Friday' })
    typeAfter('End: ', 'Ship on Friday.')
    inherit(doc, cut, anchorOn(doc, find(doc, 'Ship on Friday.')))
    expect([wordsOf(id), comments.in(blockOf('End')).map(said)]).toEqual([['Friday'], [['Sure?', 'Yes.']]])
  })

  it('comes back with its paragraph in every tab (F11)', () => {
    const [a, b] = together(2, 'Intro', 'Ship on Friday.')
    const { id } = a.comments.add(WRITER, find(a.doc, 'Friday'), 'Sure?')
    const onBlock = a.comments.add(WRITER, a.blockOf('Friday'), 'All of it').id
    deleteBlocks(a.doc, [a.blockOf('Friday')])
    sync(a.doc, b.doc)
    expect([b.wordsOf(id), b.wordsOf(onBlock)]).toEqual([[], []])
    a.doc.history.undo()
    sync(a.doc, b.doc)
    for (const { wordsOf } of [a, b]) expect([wordsOf(id), wordsOf(onBlock)]).toEqual([['Friday'], ['Ship on Friday.']])
  })

  it('keeps replies written at the same time', () => {
    const [a, b] = together(2, 'Text')
    const { id } = a.comments.add(WRITER, a.blockOf('Text'), 'First')
    sync(a.doc, b.doc)
    a.comments.reply(id, WRITER, 'From A')
    b.comments.reply(id, WRITER, 'From B')
    sync(a.doc, b.doc)
    expect(said(a.comments.get(id)).sort()).toEqual(['First', 'From A', 'From B'])
    expect(b.comments.get(id)).toEqual(a.comments.get(id))
  })

  it('is on the undo stack only when it is deleted', () => {
    const { doc, review, comments, blockOf } = alone('Text')
    const { id } = comments.add(WRITER, blockOf('Text'), 'Frist')
    comments.edit(id, comments.get(id).remarks[0].id, 'First')
    comments.reply(id, AGENT, 'Second')
    comments.resolve(id, AGENT)
    expect([doc.history.$can.get().undo, review.$counts.get().comments]).toEqual([false, 0])
    comments.reopen(id)
    comments.remove(id)
    expect(comments.all()).toEqual([])
    doc.history.undo()
    expect([said(comments.get(id)), review.$counts.get().comments]).toEqual([['First', 'Second'], 1])
  })

  it('asks the agent until an agent answers', () => {
    const { comments, blockOf } = alone('Text')
    const { id } = comments.add(WRITER, blockOf('Text'), 'Write to me@agent.example')
    const asks = [comments.get(id).asksAgent]
    for (const [author, text] of [
      [WRITER, '@Agent shorten this'],
      [WRITER, 'Please'],
      [AGENT, 'Done, says @agent'],
    ]) {
      comments.reply(id, author, text)
      asks.push(comments.get(id).asksAgent)
    }
    expect(asks).toEqual([false, true, true, false])
  })

  it('is added once when it is sent twice, and refused when empty', () => {
    const { doc, comments } = alone('Text')
    const { id } = comments.add(AGENT, find(doc, 'Text'), 'Why?')
    expect(comments.add(AGENT, find(doc, 'Text'), 'Why?')).toEqual({ id, repeated: true })
    expect(() => comments.add(AGENT, find(doc, 'Text'), ' ')).toThrow(Refusal)
    expect(comments.all()).toHaveLength(1)
  })
})

describe('a key', () => {
  it('reads only the comments and changes of its own block', () => {
    const words = Array.from({ length: 200 }, (_, index) => `word${index}. tail`)
    const { doc, review, comments, propose, replace, typeAfter, blockOf } = alone(...words)
    for (let index = 0; index < 200; index++) comments.add(AGENT, find(doc, `word${index}.`), 'Why?')
    propose(...words.map((_, index) => replace(`word${index}.`, 'other')))
    const reads = [comments.tracker, review.suggestions.changes].map((tracker) => vi.spyOn(tracker, 'read'))
    typeAfter('word7', 'x')
    expect(reads.map(({ mock }) => mock.calls.length)).toEqual([1, 1])
    expect([...review.$update.get().blocks]).toEqual([blockOf('word7x')])
  })
})
