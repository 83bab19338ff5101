import { getDocument, GlobalWorkerOptions } from 'pdfjs-dist/legacy/build/pdf.mjs'
import { Refusal } from '../../model/limits.ts'
import { PDFJS_WORKER } from './assets.ts'

export interface PdfReader {
  pageCount: number
  /** The width of the first page over its height. */
  aspectRatio: number
  /** A page, `width` pixels wide. Pages count from 1. */
  draw(page: number, width: number): Promise<OffscreenCanvas>
  close(): Promise<void>
}

/** Opens a PDF in order to show its pages. The bytes stay the caller's. */
export async function openPdf(bytes: Uint8Array): Promise<PdfReader> {
  GlobalWorkerOptions.workerSrc = PDFJS_WORKER
  const pdf = await getDocument({ data: bytes.slice(), useWasm: false }).promise
  const { width, height } = (await pdf.getPage(1)).getViewport({ scale: 1 })
  return {
    pageCount: pdf.numPages,
    aspectRatio: width / height,
    async draw(number, width) {
      if (!Number.isInteger(number) || number < 1 || number > pdf.numPages) {
        throw new Refusal(`There is no page ${number}: the PDF has pages 1 to ${pdf.numPages}.`)
      }
      const page = await pdf.getPage(number)
      const viewport = page.getViewport({ scale: width / page.getViewport({ scale: 1 }).width })
      const canvas = new OffscreenCanvas(Math.round(viewport.width), Math.round(viewport.height))
      // The print intent waits for no animation frame, of which a hidden tab gets none.
      await page.render({ canvas: canvas as unknown as HTMLCanvasElement, viewport, intent: 'print' }).promise
      page.cleanup()
      return canvas
    },
    close: () => pdf.loadingTask.destroy(),
  }
}
