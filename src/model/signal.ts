/**
 * Like a store, but for news: every listener hears every value, in order, also one that is set by a listener.
 * (A nanostores listener is given only the latest value, so it would miss the one before.)
 */
export class Signal<T> {
  #latest: T | undefined
  #listeners = new Set<(value: T) => void>()
  #queue: T[] = []

  get(): T | undefined {
    return this.#latest
  }

  /** Returns a function that stops listening. */
  listen(listener: (value: T) => void): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  /** A listener that throws does not stop the others; its error is thrown afterwards. */
  set(value: T): void {
    this.#latest = value
    if (this.#queue.push(value) > 1) return
    const errors: unknown[] = []
    for (const next of this.#queue) {
      for (const listener of [...this.#listeners]) {
        try {
          if (this.#listeners.has(listener)) listener(next)
        } catch (error) {
          errors.push(error)
        }
      }
    }
    this.#queue.length = 0
    if (errors.length > 0) throw errors[0]
  }
}
