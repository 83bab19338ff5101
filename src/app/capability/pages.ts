import type { Capability, Pagination } from '../../agent/capability.ts'
import { MOST_WAIT_MS } from '../../agent/tools/index.ts'
import { Refusal } from '../../model/limits.ts'
import { counted } from '../../model/words.ts'

/** Makes the PDF that the writer would get. */
export interface PdfMaker {
  /** Differs whenever the PDF would. */
  version(): string
  measure(signal: AbortSignal): Promise<Pagination>
  write(signal: AbortSignal): Promise<Pagination & { bytes: Uint8Array }>
  draw(bytes: Uint8Array, page: number): Promise<Uint8Array>
}

/** Slow work whose result is kept while the document stays the same. A call waits for it only so long. */
class Job<T> {
  #run?: { version: string; result: Promise<T>; cancel: AbortController; isDone?: true }

  constructor(
    private version: () => string,
    private work: (signal: AbortSignal) => Promise<T>,
  ) {}

  /** Work under way is not started again for an edit, or typing would keep it from ever ending. */
  async within(milliseconds: number): Promise<T | undefined> {
    if (this.#run?.isDone && this.#run.version !== this.version()) this.#run = undefined
    if (milliseconds === 0 && !this.#run?.isDone) return undefined
    const { result } = (this.#run ??= this.#start())
    let timer: ReturnType<typeof setTimeout>
    const timeUp = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), milliseconds)))
    return Promise.race([result, timeUp]).finally(() => clearTimeout(timer))
  }

  close(): void {
    this.#run?.cancel.abort()
  }

  #start(): { version: string; result: Promise<T>; cancel: AbortController } {
    const cancel = new AbortController()
    const run = { version: this.version(), result: this.work(cancel.signal), cancel }
    run.result.then(
      () => Object.assign(run, { isDone: true }),
      () => (this.#run = undefined),
    )
    return run
  }
}

export function pagesOf({ version, measure, write, draw }: PdfMaker): Capability['pdf'] & { close(): void } {
  const [layout, file] = [new Job(version, measure), new Job(version, write)]
  return {
    paginate: (milliseconds) => layout.within(milliseconds),
    async snapshot(page) {
      const pdf = await file.within(MOST_WAIT_MS)
      if (!pdf) return undefined
      const { bytes, pageCount } = pdf
      if (page > pageCount)
        throw new Refusal(`The PDF has ${counted(pageCount, 'page')}. Pass a page from 1 to ${pageCount}.`)
      return { data: (await draw(bytes.slice(), page)).toBase64(), pageCount }
    },
    close: () => [layout, file].forEach((job) => job.close()),
  }
}
