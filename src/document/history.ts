import { atom } from 'nanostores'
import type { Write } from './writer.ts'

/** Edits of one kind that follow each other this closely are one step. */
const BURST_MS = 1000
const MOST_STEPS = 1000

interface Step {
  writes: Write[]
  /** The selection before the step. */
  selection: unknown
}

/** This tab's undo and redo stacks. Steps hold only this tab's writes, so undo never touches another tab's work. */
export class History {
  readonly $can = atom({ undo: false, redo: false })
  /** The editor sets this, so that undo brings the selection back too. */
  selection?: { save(): unknown; restore(saved: unknown): void }
  #undo: Step[] = []
  #redo: Step[] = []
  #burst?: { kind: string; until: number }

  /** `reverse` reverts writes as one command and returns the writes that it took. */
  constructor(private reverse: (writes: readonly Write[]) => Write[]) {}

  undo(): boolean {
    return this.#travel(this.#undo, this.#redo)
  }

  redo(): boolean {
    return this.#travel(this.#redo, this.#undo)
  }

  /** The next edit starts a new step. */
  seal(): void {
    this.#burst = undefined
  }

  /** Makes the writes with this tag permanent. */
  forget(tag: string): void {
    for (const step of [...this.#undo, ...this.#redo]) step.writes = step.writes.filter((write) => write.tag !== tag)
  }

  /** Whether an edit of this kind would join the last step. */
  continues(kind: string | undefined): boolean {
    return kind !== undefined && this.#burst?.kind === kind && Date.now() < this.#burst.until
  }

  add(step: Step, kind: string | undefined, joins: boolean): void {
    if (joins) for (const write of step.writes) this.#undo.at(-1)!.writes.push(write)
    else if (this.#undo.push(step) > MOST_STEPS) this.#undo.shift()
    this.#redo.length = 0
    this.#burst = kind === undefined ? undefined : { kind, until: Date.now() + BURST_MS }
    this.#publish()
  }

  /** Steps that others' edits have left with nothing to reverse are passed over. */
  #travel(from: Step[], to: Step[]): boolean {
    this.seal()
    const selection = this.selection?.save()
    let step: Step | undefined
    let writes: Write[] = []
    while (writes.length === 0 && (step = from.pop())) writes = this.reverse(step.writes)
    if (step) {
      to.push({ writes, selection })
      this.selection?.restore(step.selection)
    }
    this.#publish()
    return step !== undefined
  }

  #publish(): void {
    const [undo, redo] = [this.#undo.length > 0, this.#redo.length > 0]
    if (undo !== this.$can.get().undo || redo !== this.$can.get().redo) this.$can.set({ undo, redo })
  }
}
