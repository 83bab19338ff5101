import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, it } from 'vitest'
import { readFile } from '../../src/formats/convert.ts'
import { CELL } from '../../src/model/inline.ts'
import { print } from '../pdf/print.ts'
import { hasProgram, runOn, squeezed, strayText } from '../pdf/support.ts'

const filesIn = (folder, pattern) =>
  readdirSync(path.join(process.env.STET_CORPUS, folder), { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => path.join(folder, name))

const isInNote = ({ path }) => path.some(({ kind }) => kind === 'footnote')

/** pdf.js reorders the digits and punctuation of a right-to-left line by rules of its own, so only letters count there. */
const comparable = (text, isRightToLeft) => squeezed(isRightToLeft ? text.replace(/[^\p{L}\s]/gu, '') : text)

function wordsOf(blocks) {
  const runs = blocks.flatMap((block) => block.runs).filter(({ marks }) => !marks.image && marks.footnote === undefined)
  return runs.flatMap(({ text }) => text.replaceAll(CELL, ' ').split(/\s+/))
}

/** The words that do not come in this order. Between two of them there may be a marker, a caption or alt text. */
function missing(words, items) {
  const isRightToLeft = items.some(({ dir }) => dir === 'rtl')
  const text = comparable(items.map((item) => item.text).join(''), isRightToLeft)
  let at = 0
  return words.filter((word) => {
    const wanted = comparable(word, isRightToLeft)
    const found = text.slice(at, at + 1000 + wanted.length).indexOf(wanted)
    if (found >= 0) at += found + wanted.length
    return found < 0
  })
}

describe.each([...filesIn('markdown', /\.(md|txt)$/), ...filesIn('docx', /\.docx$/)])('%s as a PDF', (name) => {
  it('has every word, in order and inside the margins', async () => {
    const { blocks, images } = await readFile(name, readFileSync(path.join(process.env.STET_CORPUS, name)))
    // As a review copy, which has the HTML comments too.
    const { pages, bytes, losses } = await print(blocks, { images, threads: [] })
    expect(
      missing(
        wordsOf(blocks.filter((block) => !isInNote(block))),
        pages.flatMap(({ body }) => body),
      ),
    ).toEqual([])
    const notes = pages.flatMap((page) => page.notes)
    const printed = squeezed(notes.map(({ text }) => text).join(''))
    expect(wordsOf(blocks.filter(isInNote)).filter((word) => !printed.includes(squeezed(word)))).toEqual([])
    expect(strayText(pages)).toEqual([])
    expect(losses.filter((loss) => /no font|error|damaged/.test(loss))).toEqual([])
    if (hasProgram('qpdf')) expect(runOn(bytes, 'qpdf', '--check', 'FILE').status).toBe(0)
  })
})
