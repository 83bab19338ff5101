import * as Y from 'yjs'
import { insertBlocks } from '../../src/document/commands/insert-blocks.ts'
import { StetDocument } from '../../src/document/document.ts'
import { paragraph } from '../../src/model/block.ts'
import { CELL, plain } from '../../src/model/inline.ts'

export function replica(clientID) {
  const ydoc = new Y.Doc()
  if (clientID !== undefined) ydoc.clientID = clientID
  return new StetDocument(ydoc)
}

export const row = (...cells) => ({
  type: 'row',
  path: [],
  table: 't',
  align: cells.map(() => null),
  runs: plain(cells.join(CELL)),
})

/** Fills a document, outside its undo history. A string is a paragraph. */
export function fill(doc, ...blocks) {
  const content = blocks.map((block) => (typeof block === 'string' ? paragraph(block) : block))
  doc.change(() => insertBlocks(doc, null, content), { undoable: false })
  return doc
}

export const open = (...blocks) => fill(replica(), ...blocks)

/** Exchanges everything between the documents. Twice, since receiving may cause writes. */
export function sync(...docs) {
  for (let round = 0; round < 2; round++) {
    for (const from of docs) {
      for (const to of docs) Y.applyUpdate(to.ydoc, Y.encodeStateAsUpdate(from.ydoc, Y.encodeStateVector(to.ydoc)))
    }
  }
}

/** Documents with the client ids given (or 1 to `clients`), all showing these blocks. */
export function replicas(clients, ...blocks) {
  const ids = Array.isArray(clients) ? clients : Array.from({ length: clients }, (_, index) => index + 1)
  const docs = ids.map((id) => replica(id * 1000))
  fill(docs[0], ...blocks)
  sync(...docs)
  return docs
}

/** The document as a new tab would load it. */
export function reloaded(doc) {
  const ydoc = new Y.Doc()
  Y.applyUpdate(ydoc, Y.encodeStateAsUpdate(doc.ydoc))
  return new StetDocument(ydoc)
}

/** Each block's text, with `|` between cells. */
export const texts = (doc) => doc.ids().map((id) => doc.text(id).replaceAll(CELL, '|'))

/** The range of the first occurrence of some words. */
export function find(doc, words) {
  const block = doc.ids().find((id) => doc.text(id).includes(words))
  const offset = doc.text(block).indexOf(words)
  return { from: { block, offset }, to: { block, offset: offset + words.length } }
}
