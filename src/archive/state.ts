/** A document's whole Yjs state as bytes: its text, authorship, comments and suggestions. */
import * as Y from 'yjs'
import { StetDocument } from '../document/document.ts'
import { applyCompacted } from '../model/updates.ts'

export function stateOf(ydoc: Y.Doc): Uint8Array {
  return Y.encodeStateAsUpdate(ydoc)
}

function ydocOf(state: Uint8Array): Y.Doc {
  const ydoc = new Y.Doc()
  applyCompacted(ydoc, state)
  return ydoc
}

/** A document of its own, which nothing stores or shares. Throws if the bytes are no state. */
export function documentOf(state: Uint8Array): StetDocument {
  return new StetDocument(ydocOf(state))
}

/** Whether nobody has ever written in the document. */
export function isUntouched(ydoc: Y.Doc): boolean {
  return ydoc.store.clients.size === 0
}

/** Whether `state` has seen every edit that `other` holds. */
export function includes(state: Uint8Array, other: Uint8Array): boolean {
  const ydoc = ydocOf(state)
  let isNews = false
  ydoc.on('update', () => (isNews = true))
  Y.applyUpdate(ydoc, other)
  return !isNews
}

/** The stored images that a state refers to, in its text or in a suggestion. Marks and records are JSON text in it. */
export function imagesIn(state: Uint8Array): string[] {
  return [...new Set(new TextDecoder('latin1').decode(state).match(/stet:[\da-f]{32}/g))]
}
