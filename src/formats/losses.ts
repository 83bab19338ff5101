/** Collects what a conversion could not carry over, as one sentence for each kind of loss. */
export class Losses {
  readonly #counts = new Map<string, number>()

  /** `sentence` has no full stop. The number of times that it was added is put after it. */
  add(sentence: string): void {
    this.#counts.set(sentence, (this.#counts.get(sentence) ?? 0) + 1)
  }

  list(): string[] {
    return Array.from(this.#counts, ([sentence, count]) => `${sentence}${count > 1 ? ` (${count} times)` : ''}.`)
  }
}
