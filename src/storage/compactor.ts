const QUIET_MS = 10_000
/** A larger log waits longer, a second for every 100 KB, since compaction rewrites all of it. */
const BYTES_PER_MS = 100
const MOST_UPDATES = 500

/** Decides when a log is compacted: in a pause, or sooner once it holds enough updates to slow opening. */
export class Compactor {
  #updates = 0
  #bytes = 0
  #timer?: ReturnType<typeof setTimeout>

  constructor(private id: string) {}

  /** Notes updates that are on disk. */
  count(updates: readonly Uint8Array[]): void {
    this.#updates += updates.length
    for (const update of updates) this.#bytes += update.length
    clearTimeout(this.#timer)
    const delay = this.#updates >= MOST_UPDATES ? 0 : Math.max(QUIET_MS, this.#bytes / BYTES_PER_MS)
    this.#timer = setTimeout(() => this.run(), delay)
  }

  /** Compacts now, if there is anything to gain. A failure leaves the log as it was. */
  run(): void {
    clearTimeout(this.#timer)
    if (this.#updates < 2) return
    this.#updates = 1
    import('./compact-in-background.ts').then((module) => module.compactInBackground(this.id)).catch(console.warn)
  }
}
