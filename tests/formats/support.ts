import { strToU8, zlibSync } from 'fflate'
import { crc32 } from 'node:zlib'
import { withIds } from '../../src/formats/builder.ts'
import { parseMarkdown } from '../../src/formats/markdown/parse.ts'
import { toMarkdown } from '../../src/formats/markdown/serialize.ts'
import { textOf } from '../../src/model/inline.ts'

export const fromMarkdown = (text) => withIds(parseMarkdown(text).blocks)

/** Blocks as Markdown, which shows structure and marks in few characters. */
export const markdownOf = ({ blocks }) => toMarkdown(blocks).trimEnd()

export const textsOf = ({ blocks }) => blocks.map(({ runs }) => textOf(runs))

/** A black PNG. */
export function png(width, height, level = 6) {
  const word = (value) => Buffer.from(new Uint32Array([value]).buffer).reverse()
  const chunk = (type, data) => {
    const body = Buffer.concat([strToU8(type), data])
    return Buffer.concat([word(data.length), body, word(crc32(body))])
  }
  return new Uint8Array(
    Buffer.concat([
      Buffer.from('89504e470d0a1a0a', 'hex'),
      chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.from([8, 0, 0, 0, 0])])),
      chunk('IDAT', zlibSync(new Uint8Array((width + 1) * height), { level })),
      chunk('IEND', Buffer.alloc(0)),
    ]),
  )
}

export const pngUri = (...size) => `data:image/png;base64,${Buffer.from(png(...size)).toString('base64')}`

/** What is wrong with an import's blocks, if anything, by the rules that the rest of Stet relies on. */
export function faultIn({ blocks, threads = [], changes = [] }) {
  const lengths = new Map(blocks.map(({ id, runs }) => [id, textOf(runs).length]))
  if (lengths.size !== blocks.length) return 'Two blocks have one id'
  const added = changes.flatMap(({ edit }) => edit.content ?? [])
  for (const { type, runs, align } of [...blocks, ...added]) {
    if (textOf(runs).split('\u001F').length !== (type === 'row' ? align.length : 1)) return 'Wrong number of cells'
    if (['divider', 'pagebreak'].includes(type) && runs.length > 0) return `Text in a ${type}`
    for (const { text, marks } of runs) {
      if (!text || text.includes('\0')) return 'An empty run'
      const isAtom = marks.image !== undefined || marks.footnote !== undefined
      if (isAtom ? text !== '\uFFFC' : text.includes('\uFFFC')) return 'A stray atom'
      if (['code', 'math', 'raw'].includes(type) && Object.keys(marks).length > 0) return 'Marks in source text'
      if (['inserted', 'deleted', 'reformatted', 'anchor', 'blockEnd'].some((name) => name in marks))
        return 'Review marks'
    }
  }
  const ranges = [...threads, ...changes.map(({ edit }) => edit)].flatMap(({ range }) => range ?? [])
  for (const { block, offset } of ranges.flatMap(({ from, to }) => [from, to])) {
    if (!(offset <= lengths.get(block))) return 'A range outside the text'
  }
}

/** A word for each block: its containers (`-`, `1`, `>`, `^`), or else its type, with a level or a number of columns. */
export function outlineOf({ blocks }) {
  const signs = { bullet: '-', ordered: '1', quote: '>', footnote: '^' }
  const names = { paragraph: 'p', heading: 'h' }
  const word = ({ type, path, level, align }) =>
    path.map(({ kind }) => signs[kind]).join('') || (names[type] ?? type) + (level ?? align?.length ?? '')
  return blocks.map(word).join(' ')
}

/** For each mark in use, the stretches of text that have it. */
export function marked({ blocks }) {
  const stretches = {}
  for (const { runs } of blocks) {
    runs.forEach(({ text, marks }, index) => {
      for (const name in marks) {
        const list = (stretches[name] ??= [])
        list.push((runs[index - 1]?.marks[name] ? list.pop() : '') + text)
      }
    })
  }
  return stretches
}
