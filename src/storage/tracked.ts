import { problemOf } from './problems.ts'

interface Tracked {
  write: () => Promise<unknown>
  state: 'running' | 'done' | 'failed'
  problem?: string
}

/** Writes beside the log that count towards Saved. Each must be safe to repeat. */
export class TrackedWrites {
  /** A finished write stays while an earlier one may be retried, so that the later value is always written last. */
  #writes: Tracked[] = []

  constructor(private changed: () => void) {}

  get busy(): boolean {
    return this.#writes.length > 0
  }

  get running(): boolean {
    return this.#writes.some(({ state }) => state === 'running')
  }

  get problem(): string | undefined {
    return this.#writes.find(({ problem }) => problem)?.problem
  }

  add(write: Tracked['write']): void {
    const tracked: Tracked = { write, state: 'running' }
    this.#writes.push(tracked)
    void this.#run(tracked)
  }

  retry(): void {
    if (this.running) return
    for (const tracked of this.#writes) void this.#run(tracked)
  }

  async #run(tracked: Tracked): Promise<void> {
    tracked.state = 'running'
    try {
      await tracked.write()
      Object.assign(tracked, { state: 'done', problem: undefined })
    } catch (error) {
      Object.assign(tracked, { state: 'failed', problem: problemOf(error) })
    }
    while (this.#writes[0]?.state === 'done') this.#writes.shift()
    this.changed()
  }
}
