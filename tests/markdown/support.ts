import { expect } from 'vitest'
import { sameValue, cellsOf, concatRuns, plain, sliceRuns, marksAt, textOf } from '../../src/model/inline.ts'
import { nest } from '../../src/model/nesting.ts'
import { parseMarkdown } from '../../src/formats/markdown/parse.ts'
import { toMarkdown } from '../../src/formats/markdown/serialize.ts'
import { comparable, withoutLoneSpaces } from '../../src/formats/markdown/settle.ts'

export const read = (text) => parseMarkdown(text).blocks

/** A file opened as the app opens it: blocks with ids, and an original that has been through storage. */
export function open(text) {
  const { blocks: parsed, source } = parseMarkdown(text)
  const blocks = parsed.map((block, index) => ({ ...block, id: `b${index}` }))
  const original = structuredClone({ source, ids: blocks.map(({ id }) => id) })
  const find = (words) => {
    const index = blocks.findIndex(({ runs }) => textOf(runs).includes(words))
    expect(index, `a block with "${words}"`).not.toBe(-1)
    return index
  }
  const file = {
    blocks,
    find,
    save: () => toMarkdown(blocks, original),
    replace(words, text, marks?) {
      const index = find(words)
      const from = textOf(blocks[index].runs).indexOf(words)
      blocks[index] = spliced(blocks[index], from, from + words.length, text, marks)
      return file
    },
    change(words, fields) {
      const index = find(words)
      blocks[index] = { ...blocks[index], ...fields }
      return file
    },
    insert(index, ...added) {
      blocks.splice(index, 0, ...added.map((block, offset) => ({ ...block, id: `n${blocks.length + offset}` })))
      return file
    },
    remove(words) {
      blocks.splice(find(words), 1)
      return file
    },
  }
  return file
}

export function spliced(block, from, to, text, marks?) {
  const { image, footnote, ...inherited } = marksAt(block.runs, from)
  const added = plain(text, marks ?? inherited)
  return { ...block, runs: concatRuns(sliceRuns(block.runs, 0, from), added, sliceRuns(block.runs, to)) }
}

/** The document's tree and text, without what Markdown does not record. */
export function meaning(blocks) {
  const text = (runs) => JSON.parse(JSON.stringify(comparable(withoutLoneSpaces(runs))))
  const describe = (node) => {
    if (node.node === 'list') return { start: node.ordered && node.start, items: node.items.map(describe) }
    if (node.node === 'table')
      return { align: node.rows[0].align, rows: node.rows.map(({ runs }) => cellsOf(runs).map(text)) }
    if (node.node === 'group') {
      const { kind, checked, callout, label } = node.container
      return { kind, checked, callout, label, children: node.children.map(describe) }
    }
    const { type, level, language, label, runs } = node.block
    return {
      type,
      level,
      language,
      label,
      text: type === 'paragraph' || type === 'heading' ? text(runs) : textOf(runs),
    }
  }
  const tree = nest(blocks).map(describe)
  while (sameValue(tree.at(-1), { type: 'paragraph', text: [] })) tree.pop()
  return tree
}
