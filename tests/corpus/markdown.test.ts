import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import MarkdownIt from 'markdown-it'
import { describe, expect, it } from 'vitest'
import { decodeText } from '../../src/formats/decode.ts'
import { toMarkdown } from '../../src/formats/markdown/serialize.ts'
import { textOf } from '../../src/model/inline.ts'
import { meaning, open, read, spliced } from '../markdown/support.ts'

const corpus = (...path) => join(process.env.STET_CORPUS, ...path)
const examples = (name) => JSON.parse(readFileSync(corpus('spec', name), 'utf8'))

/** White space outside `<pre>` shows as one space, so a wrapped line equals a joined one. */
function collapsed(html) {
  return html
    .split(/(<pre[^]*?<\/pre>)/)
    .map((part, index) =>
      index % 2
        ? part
        : part
            .replace(/[ \t\n]+/g, ' ')
            .replace(/> </g, '><')
            .trim(),
    )
    .join('')
}

const isEditable = ({ markdown }) => read(markdown).every(({ type }) => type !== 'raw')

describe('the CommonMark examples', () => {
  const all = examples('commonmark.json')
  const renderer = new MarkdownIt('commonmark')

  it('render to the specified HTML when written without their original', () => {
    const different = all.flatMap(({ markdown, html, number }) => {
      const written = toMarkdown(read(markdown))
      return collapsed(renderer.render(written)) === collapsed(html) ? [] : [{ number, markdown, written }]
    })
    expect(different).toEqual([])
    expect(all).toHaveLength(652)
  })

  it('come back byte for byte with their original', () => {
    expect(all.map(({ markdown }) => open(markdown).save())).toEqual(all.map(({ markdown }) => markdown))
  })

  it('are ordinary blocks in at least 95% of cases, and hold raw blocks only for HTML and front matter', () => {
    const kinds = all.map(({ markdown }) =>
      read(markdown).flatMap(({ type, language }) => (type === 'raw' ? [language] : [])),
    )
    const withOnly = (...allowed) => kinds.filter((each) => each.every((kind) => allowed.includes(kind))).length
    expect([withOnly(), withOnly('html', 'yaml')]).toEqual([621, 652])
  })
})

describe('the GFM examples', () => {
  const all = examples('gfm-extensions.json')
  const renderer = new MarkdownIt({ html: true, linkify: true })

  it('render to the same HTML when written without their original', () => {
    const render = (text) => collapsed(renderer.render(text))
    expect(all.map(({ markdown }) => render(toMarkdown(read(markdown))))).toEqual(
      all.map(({ markdown }) => render(markdown)),
    )
    expect([all.filter(isEditable).length, all.length]).toEqual([24, 24])
  })

  it('have the specified links, boxes and rows', () => {
    for (const { markdown, html } of all) {
      const blocks = read(markdown)
      const links = blocks.flatMap(({ runs }) => runs.flatMap(({ marks }) => marks.link?.href ?? []))
      expect(links).toEqual([...html.matchAll(/href="([^"]*)"/g)].map(([, href]) => href.replaceAll('&amp;', '&')))
      expect(blocks.flatMap(({ path }) => path.at(-1)?.checked ?? [])).toEqual(
        [...html.matchAll(/<input (checked)?/g)].map(([, box]) => Boolean(box)),
      )
      expect(blocks.filter(({ type }) => type === 'row')).toHaveLength(html.split('<tr>').length - 1)
    }
  })
})

describe.each(readdirSync(corpus('markdown')))('%s', (name) => {
  const bytes = readFileSync(corpus('markdown', name))
  const text = decodeText(bytes)

  it('comes back byte for byte', () => {
    expect(Buffer.from(open(text).save()).equals(bytes)).toBe(true)
  })

  it('reads the same when written without its original', () => {
    expect(meaning(read(toMarkdown(read(text))))).toEqual(meaning(read(text)))
  })

  it('changes one line for each block in which a word is changed', () => {
    const file = open(text)
    let edited = 0
    file.blocks.forEach((block, index) => {
      const words = [...textOf(block.runs).matchAll(/(?<=^| )\p{L}{3,}(?= |$)/gu)]
      const word = words[words.length >> 1]
      if (!word || block.type === 'definition') return
      file.blocks[index] = spliced(block, word.index, word.index + word[0].length, 'Zebra')
      edited++
    })
    const saved = file.save()
    const [before, after] = [text.split('\n'), saved.split('\n')]
    const changed = after.filter((line, index) => line !== before[index])
    expect(after).toHaveLength(before.length)
    expect(changed.filter((line) => !line.includes('Zebra'))).toEqual([])
    expect(changed).toHaveLength(edited)
    expect(meaning(read(saved))).toEqual(meaning(file.blocks))
  })
})
