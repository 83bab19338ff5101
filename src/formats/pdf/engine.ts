import { Losses } from '../losses.ts'
import type { ExportedPdf, Job, PdfOptions, Step } from './job.ts'
import { layOut } from './layout/document.ts'
import { pacer } from '../../model/pacer.ts'
import { Fonts, type ReadFont } from './text/fonts.ts'
import { declareText, languageOfJob } from './text/needs.ts'
import { Shaper } from './text/shaper.ts'
import { openFile, writeDocument } from './write/document.ts'

/** How long each stage takes for one block, or for one picture, in about the same unit. */
const EFFORT = { picture: 2000, layout: 0.9, painting: 0.6, finishing: 0.5 }
const AFTER_FONTS = 0.05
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
  const pictures = job.layoutOnly ? 0 : job.figures.pictures.size * EFFORT.picture
  const total = pictures + job.blocks.length * (EFFORT.layout + EFFORT.painting + EFFORT.finishing) || 1
  let done = 0
  const stage = (effort: number): Step => {
    const before = done
    done += effort
    return (fraction) =>
      pause()?.then(() => onProgress?.(AFTER_FONTS + ((1 - AFTER_FONTS) * (before + effort * fraction)) / total))
  }

  const [language, fonts] = [languageOfJob(job), new Fonts(readFont)]
  declareText(job, language, fonts)
  await fonts.load()
  onProgress?.(AFTER_FONTS)
  const shaper = new Shaper(fonts)
  const resources = job.layoutOnly ? undefined : await openFile(job, report, stage(pictures))
  const layout = await layOut(job, { shaper, language, report }, stage(job.blocks.length * EFFORT.layout))
  const painting = stage(job.blocks.length * EFFORT.painting)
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
