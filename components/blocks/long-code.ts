import type { BlockDecoration } from '../../src/editor/surface.ts'
import type { Block } from '../../src/model/block.ts'
import { textOf } from '../../src/model/inline.ts'

const SHORTEST = 1000
const LINES = 32

/**
 * Divides long code among several text nodes, since the browser checks each line against all the highlights of its
 * node. A line's own text says whether a part ends there, so that an edit leaves the other parts as they are.
 */
export function divideLongCode({ type, language, runs }: Block): BlockDecoration[] {
  const text = type === 'code' && language && language !== 'mermaid' ? textOf(runs) : ''
  const parts: BlockDecoration[] = []
  for (let [at, from, hash] = [0, 0, 0]; at < text.length - SHORTEST; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1)
    if (text[at] !== '\n') continue
    if (at - from > SHORTEST && (hash >>> 16) % LINES === 0)
      parts.push({ kind: 'inline', from, to: (from = at), attrs: { class: 'stet-lines' } })
    hash = 0
  }
  return parts
}
