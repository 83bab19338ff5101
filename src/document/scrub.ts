import type * as Y from 'yjs'
import type { MarkPatch } from '../model/inline.ts'
import { stretchesOf } from './characters.ts'
import { encodeStops } from './ink.ts'
import type { Span } from './layout.ts'
import type { Strand } from './strand.ts'

/** Whether the marks themselves hold words of the writer's: an address, alt text or a caption. */
export const holdsWords = ({ link, image }: MarkPatch): boolean => Boolean(link ?? image)

/**
 * Yjs forgets deleted characters. This forgets the links and images that only deleted characters had, so that a
 * shared document does not carry them. No living character's marks change. Returns the notes that it changed.
 */
export function scrub(ydoc: Y.Doc, { text, notes }: Strand): string[] {
  const changed: string[] = []
  const isDead = (span: Span): boolean => {
    const stretches = stretchesOf(ydoc, span)
    return stretches.length > 0 && stretches.every((stretch) => stretch.text === undefined)
  }
  for (const { name, client, stops } of notes.inks) {
    const dead = stops.filter(
      ({ clock, marks }, at) => holdsWords(marks) && isDead([client, clock, (stops[at + 1]?.clock ?? clock) - clock]),
    )
    for (const stop of dead) stop.marks = { cell: stop.marks.cell }
    if (dead.length === 0) continue
    text.setAttribute(name, JSON.stringify(encodeStops(stops)))
    changed.push(name)
  }
  for (const [name, { patch, spans }] of notes.paints) {
    if (!holdsWords(patch) || !spans.every(isDead)) continue
    text.removeAttribute(name)
    changed.push(name)
  }
  return changed
}
