import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { compareBlocks, stretchesOf } from '../../src/app/version-diff.ts'
import { paragraph } from '../../src/model/block.ts'
import { plain } from '../../src/model/inline.ts'

const block = (id, content) => ({ ...paragraph(content), id })
const SIGNS = { same: (text) => text, added: (text) => `{+${text}}`, removed: (text) => `{-${text}}` }
const shown = (rows) => rows.map((row) => stretchesOf(row).reduce((all, { kind, text }) => all + SIGNS[kind](text), ''))

describe('comparing two versions', () => {
  it('marks the words that changed, and whole blocks that came or went', () => {
    const before = [block('a', 'Title'), block('b', 'Gone'), block('c', 'Ship on Friday.')]
    const after = [block('a', 'Title'), block('n', 'New'), block('c', 'Ship on Monday.')]
    expect(shown(compareBlocks(before, after))).toEqual(['Title', '{-Gone}', '{+New}', 'Ship on {-Friday}{+Monday}.'])
  })

  it('reports a block whose formatting alone changed', () => {
    const [row] = compareBlocks([block('a', 'Loud')], [block('a', plain('Loud', { bold: true }))])
    expect([row.kind, ...shown([row])]).toEqual(['changed', 'Loud'])
  })

  it('reads as the old text without the additions, and as the new one without the removals', async () => {
    const words = fc.array(fc.constantFrom('red', 'green', 'blue'), { minLength: 1, maxLength: 4 })
    const version = fc.uniqueArray(fc.tuple(fc.nat(9), words), { selector: ([id]) => id })
    await fc.assert(
      fc.property(version, version, (older, newer) => {
        const [before, after] = [older, newer].map((blocks) =>
          blocks.map(([id, text]) => block(`b${id}`, text.join(' '))),
        )
        const rows = compareBlocks(before, after).map(stretchesOf)
        const without = (left) =>
          rows.map((row) => row.flatMap(({ kind, text }) => (kind === left ? [] : text)).join('')).filter(Boolean)
        expect([without('added'), without('removed')]).toEqual(
          [before, after].map((blocks) => blocks.map(({ runs }) => runs[0].text)),
        )
      }),
    )
  })
})
