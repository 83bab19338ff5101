import { FONT_FILES, HARFBUZZ_WASM } from './assets.ts'
import { exporterOn } from './exporter.ts'
import type { ExportedPdf, Job, PdfOptions } from './job.ts'
import type { FromWorker, ToWorker } from './messages.ts'
import { pacer } from './pacer.ts'
import { lastPdfSettings } from './remembered.ts'
import workerUrl from './worker.ts?worker&url'

export type { ExportedPdf, PdfMeasure, PdfOptions } from './job.ts'

const BLOCKS_IN_BATCH = 200
/** A worker keeps its fonts for the next export this long. */
const IDLE_MS = 120_000

let idle: { worker: Worker; timer: ReturnType<typeof setTimeout> } | undefined

function takeIdle(): Worker | undefined {
  const worker = idle?.worker
  clearTimeout(idle?.timer)
  idle = undefined
  return worker
}

/** Ends the worker that is kept between exports. */
export function releasePdfWorker(): void {
  takeIdle()?.terminate()
}

async function handOver(worker: Worker, { blocks, ...job }: Job, signal: AbortSignal | undefined): Promise<void> {
  const send = (message: ToWorker): void => worker.postMessage(message)
  const pause = pacer(signal)
  for (let from = 0; from < blocks.length; from += BLOCKS_IN_BATCH) {
    send({ blocks: blocks.slice(from, from + BLOCKS_IN_BATCH) })
    await pause()
  }
  send({ job, fonts: FONT_FILES })
}

/** Each job has a worker to itself, so that cancelling one can end its worker at once. */
async function typesetInWorker(job: Job, { onProgress, signal }: PdfOptions): Promise<ExportedPdf> {
  signal?.throwIfAborted()
  const ready = takeIdle()
  const worker = ready ?? new Worker(workerUrl, { type: 'module', name: HARFBUZZ_WASM })
  const listening = new AbortController()
  try {
    const result = await new Promise<ExportedPdf>((resolve, reject) => {
      const start = (): void => void handOver(worker, job, signal).catch(reject)
      signal?.addEventListener('abort', () => reject(signal.reason), { signal: listening.signal })
      worker.onerror = ({ message }) =>
        reject(new Error(`The PDF writer could not run: ${message ?? 'it did not load.'}`))
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ('ready' in data) start()
        else if ('progress' in data) onProgress?.(data.progress)
        else if ('result' in data) resolve(data.result)
        else reject(new Error(data.error))
      }
      if (ready) start()
    })
    releasePdfWorker()
    idle = { worker, timer: setTimeout(releasePdfWorker, IDLE_MS) }
    return result
  } catch (error) {
    worker.terminate()
    throw error
  } finally {
    worker.onmessage = worker.onerror = null
    listening.abort()
  }
}

/** The default settings are those that the writer chose last. */
export const { exportPdf, measurePdf } = exporterOn(typesetInWorker, lastPdfSettings)

/** One page of a PDF as a PNG file, `width` pixels wide. Pages count from 1. It works in a hidden tab. */
export async function renderPdfPage(bytes: Uint8Array, page: number, { width = 1000 } = {}): Promise<Uint8Array> {
  const reader = await (await import('./reader.ts')).openPdf(bytes)
  try {
    const canvas = await reader.draw(page, width)
    return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())
  } finally {
    await reader.close()
  }
}
