import * as Y from 'yjs'
import type { MarkPatch } from '../model/inline.ts'
import { segmentsOf } from './characters.ts'
import { encodeStops, type Stop } from './ink.ts'
import type { Span } from './layout.ts'
import { partitionPoint } from './ranked-list.ts'
import type { Strand } from './strand.ts'

/** Whether the marks themselves hold words of the writer's: an address, alt text or a caption. */
export const holdsWords = ({ link, image }: MarkPatch): boolean => Boolean(link ?? image)

/** Tells whether all of a span's characters have arrived, and none of them lives in this strand. */
function deadIn(ydoc: Y.Doc, strand: Y.Text): (span: Span) => boolean {
  const living = segmentsOf(strand).sort((a, b) => a.client - b.client || a.clock - b.clock)
  return ([client, clock, length]) => {
    const first = partitionPoint(living.length, (at) => {
      const segment = living[at]!
      return segment.client === client ? segment.clock + segment.text.length <= clock : segment.client < client
    })
    const next = living[first]
    return !(next?.client === client && next.clock < clock + length) && clock + length <= Y.getState(ydoc.store, client)
  }
}

/** The last stop always stays, since its client may write on with it. The first keeps the note's clock. */
function livingStops(client: number, stops: readonly Stop[], isDead: (span: Span) => boolean): Stop[] {
  const kept: Stop[] = []
  stops.forEach(({ clock, marks }, at) => {
    const next = stops[at + 1]
    if (marks === kept.at(-1)?.marks || (next && isDead([client, clock, next.clock - clock]))) return
    kept.push({ clock: kept.length > 0 ? clock : stops[0]!.clock, marks })
  })
  return kept
}

/**
 * Yjs forgets deleted characters. This forgets the marks that only deleted characters had, so that a shared document
 * does not carry their links and images. No living character's marks change. Returns the notes that it changed.
 */
export function scrub(ydoc: Y.Doc, { text, notes }: Strand): string[] {
  const changed: string[] = []
  const isDead = deadIn(ydoc, text)
  for (const { name, client, stops } of notes.inks) {
    const kept = livingStops(client, stops, isDead)
    const wordsIn = (some: readonly Stop[]): number => some.filter(({ marks }) => holdsWords(marks)).length
    if (wordsIn(kept) === wordsIn(stops)) continue
    text.setAttribute(name, JSON.stringify(encodeStops(kept)))
    changed.push(name)
  }
  for (const [name, { patch, spans }] of notes.paints) {
    if (!holdsWords(patch) || !spans.every(isDead)) continue
    text.removeAttribute(name)
    changed.push(name)
  }
  return changed
}
