import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { sliceRuns, textOf } from '../../src/model/inline.ts'
import { importReview } from '../../src/review/portable.ts'
import { Review } from '../../src/review/review.ts'
import { textsOf } from '../formats/support.ts'
import { open } from '../support/documents.ts'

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

/** The blocks of a real document after the manuscript's changes have been imported into it and accepted. */
export function accepted({ blocks, changes }) {
  const doc = open(...blocks.map(({ id, ...content }) => content))
  const ids = new Map(blocks.map(({ id }, index) => [id, doc.ids()[index]]))
  const placed = JSON.parse(JSON.stringify(changes), (key, value) =>
    key === 'block' || key === 'after' ? (ids.get(value) ?? null) : value,
  )
  const review = new Review(doc)
  importReview(review, { changes: placed })
  review.suggestions.accept(
    review.suggestions.open().map(({ id }) => id),
    { name: 'Writer', source: 'human' },
  )
  return { blocks: doc.ids().map((id) => doc.block(id)) }
}

export const acceptedTexts = (manuscript) => textsOf(accepted(manuscript)).filter((text) => text.trim())

/** The words in a range that lies in one block. */
export const quoteOf = ({ blocks }, { from, to }) =>
  textOf(sliceRuns(blocks.find(({ id }) => id === from.block).runs, from.offset, to.offset))
