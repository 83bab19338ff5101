import * as Y from 'yjs'
import { textOfBlock } from '../document/anchors.ts'
import { piecesOf } from '../document/commands/editing.ts'
import type { StetDocument } from '../document/document.ts'
import { spanOf } from '../document/layout.ts'

/**
 * Gives an untouched document this state, with its ids, authorship and decisions exactly as they are. One undo takes
 * out the text and the review records again.
 */
export function adoptState(doc: StetDocument, state: Uint8Array): void {
  Y.applyUpdate(doc.ydoc, state)
  doc.change(({ writes }) => {
    for (const id of doc.ids()) {
      for (const { strand: target, id: piece } of piecesOf(doc, id)) {
        const name = `set/${piece}/hidden`
        writes.push({ kind: 'set', target, name, before: 'true', after: target.text.getAttribute(name) })
      }
      for (const part of textOfBlock(doc, id).parts) writes.push({ kind: 'added', span: spanOf(part) })
    }
    const target = doc.ydoc.getMap<string>('review')
    for (const [name, after] of target) writes.push({ kind: 'set', target, name, after })
  })
}
