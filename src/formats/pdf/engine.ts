import { Losses } from '../losses.ts'
import type { ExportedPdf, Job, PdfOptions } from './job.ts'
import { layOut } from './layout/document.ts'
import { pacer } from './pacer.ts'
import { Fonts, type ReadFont } from './text/fonts.ts'
import { declareText, languageOfJob } from './text/needs.ts'
import { Shaper } from './text/shaper.ts'
import { openFile, writeDocument } from './write/document.ts'

/** The fraction of the work that is done when each stage starts. What is left at the end is compression. */
const STAGES = { layout: 0.05, painting: 0.55, finishing: 0.8 }
const PROGRESS_MS = 80
const MOST_LISTED = 12

function describeMissing(missing: readonly string[]): string {
  const listed = missing.slice(0, MOST_LISTED).map((text) => {
    const code = `U+${(text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`
    return /\p{C}/u.test(text) ? code : `${text} (${code})`
  })
  const more = missing.length > MOST_LISTED ? ` and ${missing.length - MOST_LISTED} more` : ''
  return `Characters that no font has are printed as boxes: ${listed.join(', ')}${more}`
}

/** Turns a prepared document into a PDF. It needs no page, so it runs in a worker and in Node. */
export async function typeset(
  job: Job,
  readFont: ReadFont,
  { onProgress, signal }: PdfOptions = {},
): Promise<ExportedPdf> {
  const losses = new Losses()
  const report = (loss: string): void => losses.add(loss)
  const pause = pacer(signal, PROGRESS_MS)
  const stage = (from: number, to: number) => (fraction: number) =>
    pause()?.then(() => onProgress?.(from + (to - from) * fraction))

  const [language, fonts] = [languageOfJob(job), new Fonts(readFont)]
  declareText(job, language, fonts)
  await fonts.load()
  onProgress?.(STAGES.layout)
  const shaper = new Shaper(fonts)
  const resources = job.layoutOnly ? undefined : openFile(job, report)
  const layout = await layOut(job, { shaper, language, report }, stage(STAGES.layout, STAGES.painting))
  const painting = stage(STAGES.painting, STAGES.finishing)
  const bytes = resources ? await writeDocument(resources, job, layout, painting) : new Uint8Array()
  if (shaper.missing.size > 0) report(describeMissing([...shaper.missing]))
  onProgress?.(1)
  return {
    bytes,
    losses: losses.list(),
    pageCount: layout.pages.length,
    headingPages: new Map(layout.headings.map(({ id }) => [id, layout.positions.get(id)!.page])),
  }
}
