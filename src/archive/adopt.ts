import { piecesOf } from '../document/commands/editing.ts'
import type { StetDocument } from '../document/document.ts'
import { spanOf } from '../document/layout.ts'
import { applyUpdate } from '../model/updates.ts'

/**
 * Gives an untouched document this state, with its ids, authorship and decisions exactly as they are. One undo takes
 * out the text and the review records again.
 */
export function adoptState(doc: StetDocument, state: Uint8Array): void {
  applyUpdate(doc.ydoc, state)
  doc.change(({ writes }) => {
    for (const id of doc.ids()) {
      for (const { strand: target, id: piece, segments } of piecesOf(doc, id)) {
        const name = `set/${piece}/hidden`
        writes.push({ kind: 'set', target, name, before: 'true', after: target.text.getAttribute(name) })
        for (const segment of segments) writes.push({ kind: 'added', span: spanOf(segment) })
      }
    }
    const target = doc.ydoc.getMap<string>('review')
    for (const [name, after] of target) writes.push({ kind: 'set', target, name, after })
  })
}
