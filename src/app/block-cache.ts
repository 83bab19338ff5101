import type { DocumentChange, StetDocument } from '../document/document.ts'
import type { BlockId } from '../model/block.ts'

const REST_MS = 400
const SLICE_MS = 6

export interface BlockCacheConfig<T> {
  /** Undefined keeps nothing for the block. */
  derive(id: BlockId): T | undefined
  /** Called for each block that was derived again, also for one that only moved or has gone. */
  replaced?(before: T | undefined, after: T | undefined): void
  /** Called when every value is current. */
  settled?(): void
}

/** A value derived from each block. An edit only notes the block; deriving happens later, in short slices. */
export class BlockCache<T> {
  #values = new Map<BlockId, T>()
  #stale: Set<BlockId>
  #timer?: ReturnType<typeof setTimeout>
  #stop: () => void

  constructor(
    private doc: StetDocument,
    private config: BlockCacheConfig<T>,
  ) {
    this.#stale = new Set(doc.ids())
    this.#stop = doc.$change.listen((change) => this.#note(change!))
    this.#schedule(0)
  }

  /** The current values, in no order. Does at once whatever work is left. */
  now(): ReadonlyMap<BlockId, T> {
    this.#work(Infinity)
    return this.#values
  }

  close(): void {
    this.#stop()
    clearTimeout(this.#timer)
  }

  #note({ changed, placed, removed }: DocumentChange): void {
    for (const ids of [changed, placed, removed]) for (const id of ids) this.#stale.add(id)
    this.#schedule(REST_MS)
  }

  #schedule(delay: number): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined
      this.#work(performance.now() + SLICE_MS)
    }, delay)
  }

  #work(until: number): void {
    if (this.#stale.size === 0) return
    for (const id of this.#stale) {
      if (until < Infinity && performance.now() > until) return this.#schedule(0)
      this.#stale.delete(id)
      const [before, after] = [this.#values.get(id), this.doc.has(id) ? this.config.derive(id) : undefined]
      if (after === undefined) this.#values.delete(id)
      else this.#values.set(id, after)
      this.config.replaced?.(before, after)
    }
    this.config.settled?.()
  }
}
