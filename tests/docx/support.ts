import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { sliceRuns, textOf } from '../../src/model/inline.ts'

/** A Word file with this body. `parts` holds the content of the others, by their type of relationship. */
export function docx(body, parts = {}, relationships = '') {
  const links = Object.keys(parts).map((type) => `<Relationship Id="${type}" Type="x/${type}" Target="${type}.xml"/>`)
  const files = Object.entries(parts).map(([type, xml]) => [
    `word/${type}.xml`,
    strToU8(`<w:${type}>${xml}</w:${type}>`),
  ])
  return zipSync({
    'word/document.xml': strToU8(`<w:document><w:body>${body}</w:body></w:document>`),
    'word/_rels/document.xml.rels': strToU8(`<Relationships>${links.join('')}${relationships}</Relationships>`),
    ...Object.fromEntries(files),
  })
}

export const r = (text, properties = '') => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`
export const p = (content, properties = '') => `<w:p><w:pPr>${properties}</w:pPr>${content}</w:p>`
export const track = (kind, content = '', author = 'Editor') =>
  `<w:${kind} w:author="${author}" w:date="2024-01-02T03:04:00Z">${content}</w:${kind}>`

export const partOf = (bytes, name) => strFromU8(unzipSync(bytes)[`word/${name}.xml`])

/** The text of each block once every change is accepted. */
export function acceptedTexts({ blocks, changes }) {
  const BREAK = '\u2029'
  const starts = new Map()
  let whole = BREAK
  for (const { id, runs } of blocks) {
    starts.set(id, [whole.length, whole.length + textOf(runs).length])
    whole += textOf(runs) + BREAK
  }
  const at = ({ block, offset }) => starts.get(block)[0] + offset
  const after = (id) => (id === null ? 1 : starts.get(id)[1] + 1)
  const splices = changes.flatMap(({ edit }) => {
    const content = edit.op === 'move' ? blocks.filter(({ id }) => id === edit.block) : (edit.content ?? [])
    const texts = content.map(({ runs }) => textOf(runs))
    if (edit.op === 'replace') return [[at(edit.range.from), at(edit.range.to), texts.join(BREAK)]]
    const added = texts.map((text) => text + BREAK).join('')
    const place = 'after' in edit ? edit.after : edit.block
    const removal = 'block' in edit ? [[starts.get(edit.block)[0], after(edit.block), '']] : []
    return [...removal, [after(place), after(place), added, 'blocks']]
  })
  const ordered = splices.toSorted((a, b) => a[0] - b[0] || !a[3] - !b[3])
  for (const [from, to, text] of ordered.reverse()) whole = whole.slice(0, from) + text + whole.slice(to)
  return whole.split(BREAK).filter((text) => text.trim())
}

/** The words in a range that lies in one block. */
export const quoteOf = ({ blocks }, { from, to }) =>
  textOf(sliceRuns(blocks.find(({ id }) => id === from.block).runs, from.offset, to.offset))
