import { sendParcels } from '../../model/parcels.ts'
import { FONT_FILES, HARFBUZZ_WASM } from './assets.ts'
import { exporterOn } from './exporter.ts'
import type { ExportedPdf, Job, PdfOptions } from './job.ts'
import type { FromWorker, ToWorker } from './messages.ts'
import { lastPdfSettings } from './remembered.ts'
import workerUrl from './worker.ts?worker&url'

export type { ExportedPdf, PdfMeasure, PdfOptions } from './job.ts'

/** A worker keeps its fonts for the next export this long. */
const IDLE_MS = 120_000

interface Engine {
  worker: Worker
  /** Rejects if the worker does not load, or crashes. */
  failure: Promise<never>
}

let idle: { engine: Engine; timer: ReturnType<typeof setTimeout> } | undefined

function startEngine(): Engine {
  const worker = new Worker(workerUrl, { type: 'module', name: HARFBUZZ_WASM })
  worker.postMessage({ fonts: FONT_FILES } satisfies ToWorker)
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = (event) => {
      event.preventDefault()
      reject(new Error(`The PDF writer could not run: ${event.message ?? 'it did not load.'}`))
    }
  })
  failure.catch(() => idle?.engine.worker === worker && releasePdfWorker())
  return { worker, failure }
}

function takeIdle(): Engine | undefined {
  const engine = idle?.engine
  clearTimeout(idle?.timer)
  idle = undefined
  return engine
}

function keepIdle(engine: Engine): void {
  releasePdfWorker()
  idle = { engine, timer: setTimeout(releasePdfWorker, IDLE_MS) }
}

/** Starts the worker ahead of an export that seems to be coming. */
export function warmPdfWorker(): void {
  keepIdle(takeIdle() ?? startEngine())
}

/** Ends the worker that is kept between exports. */
export function releasePdfWorker(): void {
  takeIdle()?.worker.terminate()
}

/** Each job has a worker to itself, so that cancelling one can end its worker at once. */
async function typesetInWorker(
  preparing: () => Promise<Job>,
  { onProgress, signal }: PdfOptions,
): Promise<ExportedPdf> {
  signal?.throwIfAborted()
  const engine = takeIdle() ?? startEngine()
  const { worker, failure } = engine
  const listening = new AbortController()
  try {
    const result = await new Promise<ExportedPdf>((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason), { signal: listening.signal })
      const receive = ({ data }: MessageEvent<FromWorker>): void => {
        if ('progress' in data) onProgress?.(data.progress)
        else if ('result' in data) resolve(data.result)
        else reject(new Error(data.error))
      }
      worker.addEventListener('message', receive, { signal: listening.signal })
      Promise.race([
        failure,
        preparing()
          .then((job) => sendParcels(worker, job, signal))
          .then(() => failure),
      ]).catch(reject)
    })
    keepIdle(engine)
    return result
  } catch (error) {
    worker.terminate()
    throw error
  } finally {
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
