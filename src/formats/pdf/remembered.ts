import { validSettings, type PdfSettings } from './settings.ts'

const KEY = 'stet:pdf'

/** What was chosen in this tab, for when the browser denies storage. */
let unstored: Partial<PdfSettings> = {}

/** The settings that the writer chose last, in any tab. What was never chosen follows the locale. */
export function lastPdfSettings(): PdfSettings {
  try {
    return validSettings({ ...JSON.parse(localStorage.getItem(KEY) ?? '{}'), ...unstored })
  } catch {
    return validSettings(unstored)
  }
}

export function rememberPdfSettings(change: Partial<PdfSettings>): void {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...lastPdfSettings(), ...change, language: undefined }))
    unstored = {}
  } catch {
    unstored = { ...unstored, ...change }
  }
}
