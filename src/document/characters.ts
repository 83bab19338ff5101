/** Characters by their ids. This works with Yjs's items, so run the soak on every Yjs upgrade. */
import * as Y from 'yjs'
import { splitAt } from '../model/updates.ts'
import type { Char, Segment, Span } from './layout.ts'

const textIn = (item: Y.Item): string => (item.content instanceof Y.ContentString ? item.content.str : '')

/** The living text of a strand, in order. */
export function segmentsOf(strand: Y.Text): Segment[] {
  const segments: Segment[] = []
  let last: Segment | undefined
  for (let item = strand._start; item; item = item.right) {
    if (item.deleted) continue
    const { client, clock } = item.id
    if (last?.client === client && last.clock + last.text.length === clock) last.text += textIn(item)
    else segments.push((last = { client, clock, text: textIn(item) }))
  }
  return segments
}

/** The id that this replica's next write will have. */
export function nextChar(ydoc: Y.Doc): Char {
  return { client: ydoc.clientID, clock: Y.getState(ydoc.store, ydoc.clientID) }
}

/** A part of a span that is all alive or all deleted. */
export interface Stretch {
  strand: Y.Text
  span: Span
  /** Undefined when it is deleted. */
  text?: string
}

/** Looks a span up. Characters that have not arrived yet are left out. */
export function stretchesOf(ydoc: Y.Doc, [client, clock, length]: Span): Stretch[] {
  const end = Math.min(clock + length, Y.getState(ydoc.store, client))
  if (!(clock >= 0 && clock < end)) return []
  const structs = ydoc.store.clients.get(client)!
  const stretches: Stretch[] = []
  for (let index = Y.findIndexSS(structs, clock); (structs[index]?.id.clock ?? end) < end; index++) {
    const item = structs[index]
    if (!(item instanceof Y.Item && item.parent instanceof Y.Text) || item.parentSub !== null) continue
    const start = item.id.clock
    const [from, to] = [Math.max(clock, start), Math.min(end, start + item.length)]
    const text = item.deleted ? undefined : textIn(item).slice(from - start, to - start)
    stretches.push({ strand: item.parent, span: [client, from, to - from], text })
  }
  return stretches
}

/** Divides a span, as offsets into it, wherever other characters stand between its own. */
export function unbrokenStretches(ydoc: Y.Doc, [client, clock, length]: Span): [from: number, to: number][] {
  const stretches: [number, number][] = []
  let previous: Y.Item | undefined
  for (let from = 0; from < length;) {
    const item = Y.getItem(ydoc.store, Y.createID(client, clock + from))
    const to = Math.min(item.id.clock + item.length - clock, length)
    if (item.left === previous) stretches.at(-1)![1] = to
    else stretches.push([from, to])
    ;[previous, from] = [item, to]
  }
  return stretches
}

/** The living characters of its strand up to and including `char`, nearest first. */
export function* charsBackFrom(ydoc: Y.Doc, char: Char): Generator<Char> {
  const first = Y.getItem(ydoc.store, Y.createID(char.client, char.clock))
  for (let item: Y.Item | null = first; item; item = item.left) {
    if (item.deleted) continue
    const { client, clock: start } = item.id
    for (let clock = item === first ? char.clock : start + item.length - 1; clock >= start; clock--) {
      yield { client, clock }
    }
  }
}

/** Writes text directly after a character, living or not, or at the start of the strand. */
export function insertAfter(transaction: Y.Transaction, strand: Y.Text, after: Char | undefined, text: string): Span {
  const { doc } = transaction
  const left = after ? Y.getItemCleanEnd(transaction, doc.store, Y.createID(after.client, after.clock)) : null
  const right = left ? left.right : strand._start
  const { client, clock } = nextChar(doc)
  const [id, content] = [Y.createID(client, clock), new Y.ContentString(text)]
  new Y.Item(id, left, left?.lastId ?? null, right, right?.id ?? null, strand, null, content).integrate(transaction, 0)
  return [client, clock, text.length]
}

export function deleteSpans(transaction: Y.Transaction, spans: readonly Span[]): void {
  const edgesByClient = new Map<number, number[]>()
  for (const [client, clock, length] of spans.toSorted((a, b) => a[1] - b[1])) {
    const edges = edgesByClient.get(client) ?? []
    if (edges.length === 0) edgesByClient.set(client, edges)
    if (clock <= (edges.at(-1) ?? -1)) edges.push(Math.max(edges.pop()!, clock + length))
    else edges.push(clock, clock + length)
  }
  for (const [client, edges] of edgesByClient) {
    splitAt(transaction, client, edges)
    const structs = transaction.doc.store.clients.get(client)!
    for (let edge = 0; edge < edges.length; edge += 2) {
      const end = edges[edge + 1]!
      for (let at = Y.findIndexSS(structs, edges[edge]!); (structs[at]?.id.clock ?? end) < end; at++) {
        ;(structs[at] as Y.Item).delete(transaction)
      }
    }
  }
}

/** A number that changes whenever the living characters or the entries of a type do, and is the same in every tab. */
export function fingerprintOf(type: Y.Text | Y.Map<string>): number {
  const mix = (a: number, b: number): number => Math.imul(a ^ (a >>> 15) ^ b, 0x9e3779b1) + 1
  let print = 0
  for (const { id, deleted } of type._map.values()) if (!deleted) print ^= mix(mix(1, id.client), id.clock)
  if (type instanceof Y.Text) {
    for (const { client, clock, text } of segmentsOf(type)) print ^= mix(mix(mix(2, client), clock), text.length)
  }
  return print
}
