import type { Manuscript } from '../../model/manuscript.ts'
import { Losses } from '../losses.ts'
import type { ExportedPdf, Job, PdfMeasure, PdfOptions } from './job.ts'
import { prepare, PREPARING } from './prepare.ts'
import { validSettings, type PdfSettings } from './settings.ts'

/** Runs the engine, wherever it lives. It can be starting up while the job is prepared. */
export type Typeset = (preparing: () => Promise<Job>, options: PdfOptions) => Promise<ExportedPdf>

export interface Exporter {
  /**
   * The document as a PDF; a review copy if the manuscript has threads or changes. Settings that are left out take
   * their defaults. Rejects with the signal's reason when it is aborted, and with the cause when a font cannot be loaded.
   */
  exportPdf(manuscript: Manuscript, settings?: Partial<PdfSettings>, options?: PdfOptions): Promise<ExportedPdf>
  /** The pages that `exportPdf` would give, without the cost of drawing them. */
  measurePdf(manuscript: Manuscript, settings?: Partial<PdfSettings>, options?: PdfOptions): Promise<PdfMeasure>
}

export function exporterOn(typeset: Typeset, defaults: () => PdfSettings): Exporter {
  const run = async (
    manuscript: Manuscript,
    layoutOnly: boolean,
    settings = {},
    options: PdfOptions = {},
  ): Promise<ExportedPdf> => {
    const losses = new Losses()
    const preparing = (): Promise<Job> =>
      prepare(manuscript, validSettings(settings, defaults()), layoutOnly, losses, options)
    const onProgress = (fraction: number): void => options.onProgress?.(PREPARING + (1 - PREPARING) * fraction)
    const result = await typeset(preparing, { signal: options.signal, onProgress })
    return { ...result, losses: [...losses.list(), ...result.losses] }
  }
  return {
    exportPdf: (manuscript, settings, options) => run(manuscript, false, settings, options),
    async measurePdf(manuscript, settings, options) {
      const { pageCount, headingPages } = await run(manuscript, true, settings, options)
      return { pageCount, headingPages }
    },
  }
}
