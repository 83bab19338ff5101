import { NO_MARKS, patchMarks } from '../model/inline.ts'
import type { InkNote, PaintNote, Segment, StoredMarks } from './layout.ts'
import { partitionPoint } from './ranked-list.ts'

/** A client's characters have these marks from this clock up to the next stop. */
export interface Stop {
  clock: number
  marks: StoredMarks
}

export interface MarkedSegment extends Segment {
  marks: StoredMarks
}

export function encodeStops(stops: readonly Stop[]): InkNote {
  const indexes = new Map<string, number>()
  const note: InkNote = [[], []]
  for (const { clock, marks } of stops) {
    const name = marks === NO_MARKS ? '{}' : JSON.stringify(marks)
    if (!indexes.has(name)) indexes.set(name, note[0].push(marks) - 1)
    note[1].push(clock - stops[0]!.clock, indexes.get(name)!)
  }
  return note
}

export function decodeStops([marks, numbers]: InkNote, clock: number): Stop[] {
  const stops: Stop[] = []
  for (let at = 0; at < numbers.length; at += 2)
    stops.push({ clock: clock + numbers[at]!, marks: marks[numbers[at + 1]!]! })
  return stops
}

const stopsUpTo = (stops: readonly Stop[], clock: number): number =>
  partitionPoint(stops.length, (index) => stops[index]!.clock <= clock)

/**
 * The marks of every character of one strand: what it was written with, and then what was painted on it. Marks
 * belong to characters and not to positions, so no race can leave one on text that it was not meant for.
 */
export class Ink {
  #stops = new Map<number, Stop[]>()

  /** `paints` come in the order in which they apply. */
  constructor(inks: Iterable<[client: number, stops: Stop[]]>, paints: readonly PaintNote[]) {
    for (const [client, stops] of inks) for (const stop of stops) this.#of(client).push(stop)
    for (const stops of this.#stops.values()) stops.sort((a, b) => a.clock - b.clock)
    for (const { spans, patch } of paints) {
      for (const [client, clock, length] of spans) {
        const stops = this.#of(client)
        const [first, end] = [this.#stopAt(stops, clock), this.#stopAt(stops, clock + length)]
        for (let at = first; at < end; at++) stops[at]!.marks = patchMarks(stops[at]!.marks, patch)
      }
    }
  }

  /** Adds a client's newest ink. False if it is not the newest, and then nothing is added. */
  append(client: number, stops: readonly Stop[]): boolean {
    const own = this.#of(client)
    if ((own.at(-1)?.clock ?? -1) >= stops[0]!.clock) return false
    for (const stop of stops) own.push(stop)
    return true
  }

  marksAt(client: number, clock: number): StoredMarks {
    const stops = this.#of(client)
    return stops[stopsUpTo(stops, clock) - 1]?.marks ?? NO_MARKS
  }

  /** The segment, divided where its marks change. */
  mark({ client, clock, text }: Segment): MarkedSegment[] {
    const stops = this.#of(client)
    const parts: MarkedSegment[] = []
    for (let from = 0, next = stopsUpTo(stops, clock); from < text.length; next++) {
      const to = Math.min((stops[next]?.clock ?? Infinity) - clock, text.length)
      const marks = stops[next - 1]?.marks ?? NO_MARKS
      if (to > from) parts.push({ client, clock: clock + from, text: text.slice(from, to), marks })
      from = to
    }
    return parts
  }

  #of(client: number): Stop[] {
    if (!this.#stops.has(client)) this.#stops.set(client, [])
    return this.#stops.get(client)!
  }

  /** The index of the stop at `clock`, which is made if need be. */
  #stopAt(stops: Stop[], clock: number): number {
    const next = stopsUpTo(stops, clock)
    if (stops[next - 1]?.clock === clock) return next - 1
    stops.splice(next, 0, { clock, marks: stops[next - 1]?.marks ?? NO_MARKS })
    return next
  }
}
