import { drawEmoji } from '../figures/emoji.ts'
import type { Job, Step } from '../job.ts'
import type { Layout } from '../layout/document.ts'
import { sheetOf } from '../layout/theme.ts'
import { Annotations } from './annotations.ts'
import { destination, PdfFile } from './file.ts'
import { writeOutline } from './outline.ts'
import { paintPage } from './page.ts'
import { Resources } from './resources.ts'
import { Structure } from './structure.ts'
import { textString } from './syntax.ts'

/** A link shows this much of the page above what it leads to. */
const ABOVE_DESTINATION = 12

/** Starts a file with the job's pictures in it. Those that prove to be damaged are taken out of the job. */
export async function openFile(
  { figures, settings }: Job,
  report: (loss: string) => void,
  step: Step,
): Promise<Resources> {
  const resources = new Resources(new PdfFile(sheetOf(settings)))
  for (const [src, picture] of figures.pictures) {
    await step(resources.pictures.size / figures.pictures.size)
    try {
      resources.pictures.set(picture, await resources.file.addImage(picture))
    } catch {
      figures.pictures.delete(src)
      report('A damaged image is printed as its description')
    }
  }
  return resources
}

/** Draws the pages and finishes the file. */
export async function writeDocument(
  resources: Resources,
  job: Job,
  { context, title, headings, pages, positions }: Layout,
  step: Step,
): Promise<Uint8Array> {
  const { file } = resources
  for (const emoji of context.shaper.emoji) {
    const picture = await drawEmoji(emoji)
    if (picture) resources.emoji.set(emoji, await file.addImage(picture))
  }
  const [structure, annotations] = [new Structure(pages.length), new Annotations(job.annotations)]
  for (const [index, page] of pages.entries()) {
    await file.addPage(paintPage(page, index + 1, { context, resources, structure, annotations }))
    await step(index / pages.length)
  }
  for (let count = annotations.unplaced; count > 0; count--)
    context.report('A comment or suggestion that is on no text was left out')

  return file.finish(title, (objects) => {
    const destinationOf = (place: string): string => {
      const { page, top } = positions.get(place) ?? { page: 1, top: 0 }
      return destination(objects, page, context.sheet.height - Math.max(top - ABOVE_DESTINATION, 0))
    }
    annotations.write(objects, structure, destinationOf)
    return {
      fonts: resources.writeFonts(objects),
      page: (page) => structure.pageEntries(page) + annotations.pageEntries(page),
      catalog:
        structure.write(objects) +
        writeOutline(objects, headings, destinationOf) +
        `/Lang${textString(context.language)}/ViewerPreferences<</DisplayDocTitle ${title !== ''}>>`,
    }
  })
}
