import * as Y from 'yjs'
import { isSound } from '../messages.ts'

type Span = [client: number, from: number, to: number]

/** Which Yjs clocks an update adds, and which it deletes. */
export interface Extent {
  added: Span[]
  deleted: Span[]
}

function spansOf(deletions: Y.Snapshot['ds']): Span[] {
  const spans: Span[] = []
  for (const [client, items] of deletions.clients)
    for (const { clock, len } of items) spans.push([client, clock, clock + len])
  return spans
}

/** Undefined for bytes that are no sound update. */
export function extentOf(update: Uint8Array): Extent | undefined {
  try {
    const decoded = Y.decodeUpdate(update)
    if (!isSound(decoded)) return undefined
    const added: Span[] = []
    for (const struct of decoded.structs) {
      if (struct instanceof Y.Skip) continue
      const [{ client, clock }, last] = [struct.id, added.at(-1)]
      if (last?.[0] === client && last[2] === clock) last[2] += struct.length
      else added.push([client, clock, clock + struct.length])
    }
    return { added, deleted: spansOf(decoded.ds) }
  } catch {
    return undefined
  }
}

export function extentOfDocument(ydoc: Y.Doc): Extent {
  const { sv, ds } = Y.snapshot(ydoc)
  return { added: Array.from(sv, ([client, clock]) => [client, 0, clock]), deleted: spansOf(ds) }
}

/** For each client, stretches of clocks in order, none touching the next. */
class Stretches {
  readonly byClient = new Map<number, [from: number, to: number][]>()

  add([client, from, to]: Span): void {
    if (!this.byClient.has(client)) this.byClient.set(client, [])
    const list = this.byClient.get(client)!
    const first = firstReaching(list, from)
    let end = first
    while (end < list.length && list[end]![0] <= to) end++
    const joined: [number, number] =
      end > first ? [Math.min(from, list[first]![0]), Math.max(to, list[end - 1]![1])] : [from, to]
    list.splice(first, end - first, joined)
  }

  has([client, from, to]: Span): boolean {
    const list = this.byClient.get(client) ?? []
    return (list[firstReaching(list, to)]?.[0] ?? Infinity) <= from
  }
}

function firstReaching(list: readonly [number, number][], clock: number): number {
  let [low, high] = [0, list.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (list[middle]![1] < clock) low = middle + 1
    else high = middle
  }
  return low
}

/** What a set of updates holds between them. A relay cannot read its log, so each client works this out for it. */
export class Coverage {
  #added = new Stretches()
  #deleted = new Stretches()

  add({ added, deleted }: Extent): void {
    for (const span of added) this.#added.add(span)
    for (const span of deleted) this.#deleted.add(span)
  }

  covers({ added, deleted }: Extent): boolean {
    return added.every((span) => this.#added.has(span)) && deleted.every((span) => this.#deleted.has(span))
  }

  /** A state vector: how far each client's clocks go before the first hole. */
  get vector(): Map<number, number> {
    return new Map(Array.from(this.#added.byClient, ([client, [first]]) => [client, first![0] === 0 ? first![1] : 0]))
  }
}
