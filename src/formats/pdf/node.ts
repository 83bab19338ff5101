import { readFile } from 'node:fs/promises'
import { FONT_FILES, type FontFile } from './assets.ts'
import { typeset } from './engine.ts'
import { exporterOn } from './exporter.ts'
import { defaultPdfSettings } from './settings.ts'

export type { ExportedPdf, PdfMeasure, PdfOptions } from './job.ts'

const readFont = (file: FontFile): Promise<Uint8Array> => readFile(new URL(FONT_FILES[file]))

/** The default settings follow the locale. */
export const { exportPdf, measurePdf } = exporterOn(
  async (preparing, options) => typeset(await preparing(), readFont, options),
  defaultPdfSettings,
)
