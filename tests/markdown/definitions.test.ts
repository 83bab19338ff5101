import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { deleteBlocks, moveBlocks } from '../../src/document/commands/blocks.ts'
import { insertBlocks } from '../../src/document/commands/insert-blocks.ts'
import { replaceText } from '../../src/document/commands/text.ts'
import { parseFragment, parseMarkdown } from '../../src/formats/markdown/parse.ts'
import { toMarkdown } from '../../src/formats/markdown/serialize.ts'
import { definedBy } from '../../src/model/definitions.ts'
import { plain, textOf } from '../../src/model/inline.ts'
import { ADA, desk } from '../agent/desk.ts'
import { fill, find, reloaded, replica, sync } from '../support/documents.ts'
import { typed } from './arbitraries.ts'
import { open, read } from './support.ts'

const FILE = 'See\n[this][R] and ![a map][m], not [that](/old).\n\nText\n\n[r]: /old\n[m]:   map.png  "Map"\n'

function opened(text) {
  const { blocks, source } = parseMarkdown(text)
  const doc = fill(replica(), ...blocks)
  const ids = doc.ids()
  const replace = (words, text) => {
    const { from, to } = find(doc, words)
    replaceText(doc, from.block, from.offset, to.offset, plain(text))
  }
  return { doc, replace, save: () => toMarkdown([...doc.blocks()], { source, ids }) }
}

const addressesIn = (doc) =>
  doc.ids().flatMap((id) => doc.block(id).runs.flatMap(({ marks }) => marks.link?.href ?? marks.image?.src ?? []))

describe('a link definition', () => {
  it('is a block with a label, whose text is its address and title', () => {
    const blocks = read('> [The\n> docs]:\n> <a b&amp;c>\n> (It\\\'s "here")\n\n[x]: <>\n[X]: /second')
    expect(blocks.map(({ type, label, runs }) => [type, label, textOf(runs)])).toEqual([
      ['definition', 'The docs', 'a b&c "It\'s "here""'],
      ['definition', 'x', ''],
      ['definition', 'X', '/second'],
    ])
  })

  it('keeps its meaning through Markdown, whatever is typed into it', async () => {
    await fc.assert(
      fc.property(typed, (text) => {
        const [back, ...more] = read(toMarkdown([{ type: 'definition', path: [], label: 'a', runs: plain(text) }]))
        expect([back.type, definedBy(textOf(back.runs)), more]).toEqual(['definition', definedBy(text), []])
      }),
    )
  })

  it('is followed by its links and images, in every tab, while the file changes in one line', () => {
    const { doc, replace, save } = opened(FILE)
    const other = reloaded(doc)
    const shown = []
    other.$block(other.start.block).subscribe(({ runs }) => shown.push(runs[1].marks.link.href))
    replace('/old', '/new')
    sync(doc, other)
    expect(shown).toEqual(['/old', '/new'])
    expect(save()).toBe(FILE.replace('[r]: /old', '[r]: /new'))
    replace('map.png', 'chart.png')
    expect(addressesIn(reloaded(doc))).toEqual(['/new', 'chart.png', '/old'])
    doc.history.undo()
    doc.history.undo()
    expect([addressesIn(doc), save()]).toEqual([['/old', 'map.png', '/old'], FILE])
  })

  it('gives way to one with the same label above it', () => {
    const { doc, save } = opened('[a]\n\n[a]: /one\n\n[A]: /two\n')
    expect(addressesIn(doc)).toEqual(['/one'])
    moveBlocks(doc, [doc.idAt(2)], null)
    expect([addressesIn(doc), save()]).toEqual([['/two'], '[A]: /two\n\n[a]\n\n[a]: /one\n'])
  })

  it('leaves its address in its links when it is deleted', () => {
    const { doc, save } = opened('See\n[this][r].\n\nText\n\n[r]: /old\n')
    deleteBlocks(doc, [doc.end.block])
    expect(save()).toBe('See\n[this](/old).\n\nText\n')
  })

  it('keeps its links by reference when a stored document holds it as a raw block', () => {
    const text = 'See [this][r] now.\n\n[r]: /a\n'
    const file = open(text).change('/a', {
      type: 'raw',
      language: 'markdown',
      label: undefined,
      runs: plain('[r]: /a'),
    })
    expect(file.replace('now', 'today').save()).toBe(text.replace('now', 'today'))
  })

  it('does not take over pasted links that use its label', () => {
    const { doc, save } = opened('[a]\n\n[a]: /ours\n')
    insertBlocks(doc, doc.end.block, parseFragment('[a]\n\n[a]: /theirs'))
    expect(addressesIn(doc)).toEqual(['/ours', '/theirs'])
    expect(addressesIn(opened(save()).doc)).toEqual(['/ours', '/theirs'])
  })

  it('is still followed after an agent has rewritten the words around a link, and can be changed by one', async () => {
    const { doc, save } = opened('See [this][r] now.\n\n[r]: /old\n')
    const { id, propose, review } = desk(doc)
    const edits = [
      { op: 'replace', blockId: id('See'), text: 'Read [this](/old) today.' },
      { op: 'replace', blockId: id('/old'), text: '[r]: /new "New"' },
    ]
    for (const edit of edits) review.suggestions.acceptAll(await propose(edit), ADA)
    expect(save()).toBe('Read [this][r] today.\n\n[r]: /new "New"\n')
  })
})
