import { Records } from '../../document/records.ts'
import { getLocal, putLocal } from '../../storage/local.ts'
import type { Session } from '../session.ts'

const ROW = 'disk'
/** How long the record of another tab's step may take to arrive. */
const ARRIVAL_MS = 3000

/** A content of the file that the document has taken in or written. */
export interface Step {
  name: string
  text: string
  /** This text came from the document. */
  written?: boolean
}

/**
 * The text that the document and the file last had in common, from which a merge starts. The text is kept beside the
 * document before each step, and the document names it in the step's own transaction. So the two agree after a crash,
 * and a tab can tell that another has taken a step which has not reached it yet. Use it under the file's lock.
 */
export class Synced {
  #records: Records<{ name: string; fingerprint?: string }>
  /** The step that this tab began last, for which it need not wait. */
  #own?: string

  constructor(private session: Session) {
    this.#records = new Records(session.doc, 'disk')
  }

  /** The document has taken in the file at some time. */
  get exists(): boolean {
    return this.#record !== undefined
  }

  /** The document has nothing that the file lacked at the last step. */
  get isClean(): boolean {
    return this.#record?.fingerprint === this.session.doc.fingerprint
  }

  /** The last step. `onDisk` shows whether a write that was cut short went through. Undefined if the text is lost. */
  async last(onDisk: string): Promise<Step | undefined> {
    const steps = (await getLocal<Step[]>(this.session.id, ROW)) ?? []
    const latest = steps.at(-1)
    if (!latest || (await this.#arrivalOf(latest))) return latest
    const step =
      latest.written && latest.text === onDisk ? latest : steps.find(({ name }) => name === this.#record?.name)
    if (step && step === latest && this.exists) this.finish(step)
    await this.resetTo(step)
    return step
  }

  /** Announces a step. Without browser storage the file must still be saved, so a failure is passed over. */
  async begin(last: Step | undefined, text: string, written = false): Promise<Step> {
    const step = { name: crypto.randomUUID(), text, written }
    this.#own = step.name
    await this.#keep(last ? [last, step] : [step])
    return step
  }

  /** `fingerprint` is that of the document whose Markdown the step's text is, if there is one. */
  finish({ name }: Step, fingerprint?: string): void {
    this.session.doc.change(() => this.#records.set('synced', { name, fingerprint }), { undoable: false })
  }

  /** Forgets any step that was begun after this one. */
  resetTo(last: Step | undefined): Promise<void> {
    return this.#keep(last ? [last] : [])
  }

  get #record(): { name: string; fingerprint?: string } | undefined {
    return this.#records.get('synced')
  }

  #keep(steps: Step[]): Promise<void> {
    return putLocal(this.session.id, ROW, steps).catch(() => undefined)
  }

  #arrivalOf({ name }: Step): boolean | Promise<boolean> {
    const hasArrived = (): boolean => this.#record?.name === name
    if (hasArrived() || name === this.#own) return hasArrived()
    return new Promise((resolve) => {
      const end = (): void => (stop(), clearTimeout(timer), resolve(hasArrived()))
      const stop = this.#records.listen(() => hasArrived() && end())
      const timer = setTimeout(end, ARRIVAL_MS)
    })
  }
}
