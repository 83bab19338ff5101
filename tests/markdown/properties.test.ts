import * as fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { describe, expect, it } from 'vitest'
import { isSource, paragraph } from '../../src/model/block.ts'
import { CELL, cellsOf, concatRuns, joinCells, plain, sliceRuns, textOf } from '../../src/model/inline.ts'
import { continuing } from '../../src/model/nesting.ts'
import { insertBlocks } from '../../src/document/commands/insert-blocks.ts'
import { parseInline, parseMarkdown } from '../../src/formats/markdown/parse.ts'
import { readTokens } from '../../src/formats/markdown/read-inline.ts'
import { readSimple } from '../../src/formats/markdown/simple.ts'
import { inlineToMarkdown, toMarkdown } from '../../src/formats/markdown/serialize.ts'
import { comparable } from '../../src/formats/markdown/settle.ts'
import { reloaded, replica } from '../support/documents.ts'
import { documents, files, marks, noise, runs, typed } from './arbitraries.ts'
import { meaning, open, read, spliced } from './support.ts'

const MANY = { numRuns: 10 * fc.readConfigureGlobal().numRuns, size: 'max' }
const always = (...args) => fc.assert(fc.property(...args), MANY)

describe('simple text', () => {
  const piece = fc.constantFrom(
    'a',
    'www',
    'b 1',
    ' ',
    ' ',
    '. ',
    ',',
    '*',
    '**',
    '`',
    ' *a*',
    ' **a b**',
    ' `a`',
    ' [a](/b_c)',
    '!',
    ']',
    '://',
  )

  it('is read as the general parser reads it', async () => {
    await always(fc.array(piece, { maxLength: 6 }), (pieces) => {
      const text = pieces.join('')
      const general = readTokens(text, {})
      expect(readSimple(text) ?? general).toEqual(general)
    })
  })
})

describe('writing and reading back', () => {
  it('returns typed text as typed in a paragraph, a heading, an item and a cell', async () => {
    await always(typed, (input) => {
      const text = input.replace(/^ +| +$/g, '') || 'a'
      const blocks = [
        paragraph(text),
        { type: 'heading', level: 2, path: [], runs: plain(text) },
        { ...paragraph(text), path: [{ kind: 'bullet', starts: true }] },
        { type: 'row', table: 't', align: [null, null], path: [], runs: joinCells([plain(text), plain(text)]) },
      ]
      const back = read(toMarkdown(blocks))
      expect(back.map(({ type, runs }) => [type, textOf(runs)])).toEqual(
        blocks.map(({ type, runs }) => [type, textOf(runs)]),
      )
      expect(
        back.flatMap(({ runs }) => runs.flatMap((run) => Object.keys(run.marks))).filter((mark) => mark !== 'link'),
      ).toEqual([])
    })
  })

  it('shows typed text as typed in a stock renderer too', async () => {
    const renderer = new MarkdownIt({ html: true })
    await always(typed, (input) => {
      // Without GitHub's autolinks, a renderer finds emphasis inside an address.
      const text = `${input.replaceAll('https://', '')}.`.trimStart()
      const html = renderer.render(toMarkdown([paragraph(text)]))
      expect(html).toBe(`<p>${renderer.utils.escapeHtml(text).replaceAll('\n', '<br>\n')}</p>\n`)
    })
  })

  it('keeps overlapping marks, and the spaces around inline text', async () => {
    await always(runs, (text) => {
      expect(comparable(parseInline(inlineToMarkdown(text)))).toEqual(comparable(text))
    })
  })

  it('keeps every type of block in every nesting', async () => {
    await always(documents, (blocks) => {
      const written = toMarkdown(blocks)
      expect(meaning(read(written)), written).toEqual(meaning(blocks))
    })
  })
})

const edit = fc.record({
  op: fc.constantFrom('type', 'type', 'split', 'join', 'insert', 'delete', 'move', 'nest', 'unnest'),
  at: fc.nat(40),
  from: fc.nat(90),
  length: fc.nat(12),
  text: fc.oneof(fc.constantFrom('', 'new', ' and more '), typed),
  marks,
})

function apply(blocks, { op, at, from, length, text, marks }, id) {
  const index = at % blocks.length
  const block = blocks[index]
  // Raw text and tags are free to mean something else once edited, and definitions must stay for their references to.
  const isDefinition = block?.type === 'definition' || block?.path.some(({ kind }) => kind === 'footnote')
  if (!block) return blocks.push({ ...paragraph(text), id })
  if (block.type === 'raw' || block.type === 'definition' || (isDefinition && op !== 'type')) return
  const hasTags = (each) => each?.runs.some((run) => run.marks.html)
  if ((hasTags(block) && ['type', 'split', 'join'].includes(op)) || (op === 'join' && hasTags(blocks[index + 1])))
    return
  const offset = from % (textOf(block.runs).length + 1)
  const isWhole = (end) => textOf(block.runs).slice(0, end).isWellFormed()
  if (op === 'type' && block.type !== 'divider' && isWhole(offset) && isWhole(offset + length)) {
    if (
      textOf(block.runs)
        .slice(offset, offset + length)
        .includes(CELL)
    )
      return
    blocks[index] = spliced(block, offset, offset + length, text, isSource(block) ? {} : marks)
  }
  if (block.type === 'row') {
    if (op === 'delete' && block.path.length === 0) blocks.splice(index, 1)
    if (op === 'insert')
      blocks.splice(index + 1, 0, {
        ...block,
        id,
        path: continuing(block.path),
        runs: joinCells(cellsOf(block.runs).map(() => plain(text))),
      })
    return
  }
  if (op === 'insert') blocks.splice(index + 1, 0, { ...paragraph(text), id, path: block.path })
  if (op === 'delete') blocks.splice(index, 1)
  if (op === 'move' && blocks[from % blocks.length].type !== 'row') {
    const to = Math.max(from % blocks.length, blocks[0].language === 'yaml' ? 1 : 0)
    blocks.splice(to, 0, ...blocks.splice(index, 1))
  }
  if (op === 'nest')
    blocks[index] = { ...block, path: [...block.path, { kind: length % 2 ? 'bullet' : 'quote', starts: true }] }
  if (op === 'unnest') blocks[index] = { ...block, path: block.path.slice(1) }
  if (op === 'split' && block.type === 'paragraph' && isWhole(offset)) {
    blocks.splice(
      index,
      1,
      { ...block, runs: sliceRuns(block.runs, 0, offset) },
      { ...block, id, runs: sliceRuns(block.runs, offset) },
    )
  }
  if (
    op === 'join' &&
    block.type === 'paragraph' &&
    blocks[index + 1]?.type === 'paragraph' &&
    blocks[index + 1].path.length === 0
  ) {
    blocks.splice(index, 2, { ...block, runs: concatRuns(block.runs, blocks[index + 1].runs) })
  }
}

describe('an imported file', () => {
  it('comes back byte for byte, whatever it holds', async () => {
    await always(fc.oneof(noise, files), (text) => {
      expect(open(text).save()).toBe(text)
    })
  })

  it('comes back byte for byte from a document that has been reloaded', async () => {
    await fc.assert(
      fc.property(fc.oneof(noise, files), (text) => {
        const { blocks, source } = parseMarkdown(text)
        const doc = replica()
        const ids = blocks.length > 0 ? insertBlocks(doc, null, blocks) : []
        expect(toMarkdown([...reloaded(doc).blocks()], { source, ids })).toBe(text)
      }),
      MANY,
    )
  })

  it('keeps words typed anywhere into any text', async () => {
    await always(noise, fc.nat(9), (text, at) => {
      const file = open(text)
      const index = at % file.blocks.length
      fc.pre(['paragraph', 'heading', 'row', 'code', 'math'].includes(file.blocks[index]?.type))
      file.blocks[index] = spliced(file.blocks[index], 0, 0, 'Zebra', {})
      const saved = file.save()
      const wordsIn = (blocks) => blocks.flatMap(({ runs }) => textOf(runs).match(/Zebra|word|中文/g) ?? [])
      expect(wordsIn(read(saved)), JSON.stringify(saved)).toEqual(wordsIn(file.blocks))
    })
  })

  it('reads the same with CRLF and a byte order mark', async () => {
    await always(noise, (input) => {
      const text = input.replace(/\r|^\uFEFF+/g, '').replace(/^\uFEFF+/, '')
      expect(read(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(read(text))
    })
  })

  it('reads back as the edited blocks after any edits', async () => {
    await always(files, fc.array(edit, { minLength: 1, maxLength: 4 }), (text, edits) => {
      const file = open(text)
      edits.forEach((each, index) => apply(file.blocks, each, `n${index}`))
      const saved = file.save()
      expect(meaning(read(saved)), JSON.stringify(saved)).toEqual(meaning(file.blocks))
      if (text.includes('\r\n')) expect(saved).not.toMatch(/(?<!\r)\n/)
    })
  })
})
