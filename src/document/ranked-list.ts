const CHUNK = 512

/** The first index at which `isBefore` is false, for a list in which it is true up to some point. */
export function partitionPoint(length: number, isBefore: (index: number) => boolean): number {
  let [low, high] = [0, length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (isBefore(middle)) low = middle + 1
    else high = middle
  }
  return low
}

/** Items sorted by key and found by key or by rank. Kept in chunks, so that an insertion moves only a few. */
export class RankedList<T extends { key: string }> {
  size = 0
  #chunks: T[][] = []
  /** The rank at which each chunk starts; cut short by a change and extended on demand. */
  #starts = [0]

  at(rank: number): T | undefined {
    const chunk = partitionPoint(this.#chunks.length, (index) => this.#startOf(index + 1) <= rank)
    return this.#chunks[chunk]?.[rank - this.#startOf(chunk)]
  }

  /** The number of items with a smaller key. */
  rankOf(key: string): number {
    const [chunk, index] = this.#find(key)
    return this.#startOf(chunk) + index
  }

  /** Adds the item and returns the one before it. */
  insert(item: T): T | undefined {
    const [chunk, index] = this.#find(item.key)
    const items = (this.#chunks[chunk] ??= [])
    const before = items[index - 1] ?? this.#chunks[chunk - 1]?.at(-1)
    if (index === items.length) items.push(item)
    else items.splice(index, 0, item)
    if (items.length > CHUNK) this.#chunks.splice(chunk + 1, 0, items.splice(CHUNK / 2))
    this.#changed(chunk, 1)
    return before
  }

  remove(item: T): void {
    const [chunk, index] = this.#find(item.key)
    const items = this.#chunks[chunk]!
    items.splice(index, 1)
    if (items.length === 0) this.#chunks.splice(chunk, 1)
    this.#changed(chunk, -1)
  }

  #changed(chunk: number, by: number): void {
    this.size += by
    if (this.#starts.length > chunk + 1) this.#starts.length = chunk + 1
  }

  #startOf(chunk: number): number {
    const starts = this.#starts
    while (starts.length <= chunk) starts.push(starts.at(-1)! + this.#chunks[starts.length - 1]!.length)
    return starts[chunk]!
  }

  #find(key: string): [chunk: number, index: number] {
    const chunks = this.#chunks
    const last = chunks[chunks.length - 1]
    if (!last) return [0, 0]
    if (last[last.length - 1]!.key < key) return [chunks.length - 1, last.length]
    const chunk = partitionPoint(chunks.length, (index) => chunks[index]!.at(-1)!.key < key)
    const items = chunks[chunk]!
    return [chunk, partitionPoint(items.length, (index) => items[index]!.key < key)]
  }
}
