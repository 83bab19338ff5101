import { describe, expect, it } from 'vitest'
import { stack } from '../../components/review/stack.ts'
import { paragraph } from '../../src/model/block.ts'
import { ATOM, plain, textOf } from '../../src/model/inline.ts'
import { compare, disclosuresOf } from '../../src/review/comparison.ts'
import { row } from '../support/documents.ts'
import { AGENT } from './support.ts'

const rewriting = (was, ...content) => compare({ op: 'rewrite', author: AGENT, was: [was], content })
const differences = ({ stretches }) =>
  stretches
    .filter(({ kind }) => kind !== 'same')
    .map(({ from, before, after }) => [from, textOf(before), textOf(after)])
const disclosed = (comparison) => disclosuresOf(comparison).map(({ label, value }) => `${label} ${value}`)

describe('a change as it is shown', () => {
  it('marks only the words that differ, cell by cell in a row', () => {
    expect(differences(rewriting(paragraph('We ship on Friday.'), paragraph('We ship on Monday.')))).toEqual([
      [11, 'Friday', 'Monday'],
    ])
    expect(differences(rewriting(row('a', 'b'), row('b', 'b')))).toEqual([[0, 'a', 'b']])
  })

  it('discloses a link whose words stay the same', () => {
    const linked = (href) => paragraph(plain('docs', { link: { href } }))
    expect(disclosed(rewriting(linked('https://a.example'), linked('https://b.example')))).toEqual([
      'Link to https://b.example',
    ])
  })

  it('discloses images, HTML and invisible characters, but not the parts of an emoji', () => {
    const runs = [
      ...plain(ATOM, { image: { src: 'https://b.example/x.png', alt: '' } }),
      ...plain('<b hidden>', { html: true }),
      ...plain('a\u200Bb\u200Bc\u202E\u{E0041} 👩‍🔬 ❤️'),
    ]
    const raw = { type: 'raw', path: [], language: 'html', runs: plain('<!-- x -->') }
    expect(disclosed(rewriting(paragraph(), paragraph(runs), raw))).toEqual([
      'Image from https://b.example/x.png',
      'HTML <b hidden>',
      'HTML <!-- x -->',
      'Invisible U+200B ×2, U+202E, U+E0041',
    ])
  })
})

describe('cards that want the same place', () => {
  const cards = (wanted) => [0, 1, 2].map(() => ({ wanted, height: 42 }))

  it('make way for the pivot on both sides', () => {
    expect(stack(cards(200), 1, 0)).toEqual([150, 200, 250])
  })

  it('never go above the ceiling', () => {
    expect(stack(cards(20), 2, 10)).toEqual([10, 60, 110])
  })
})
