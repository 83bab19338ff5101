import { readableText, textOf } from '../../../model/inline.ts'
import { isSource } from '../../../model/block.ts'
import { continuesTable } from '../../../model/nesting.ts'
import type { Job } from '../job.ts'
import type { Fonts } from './fonts.ts'
import { hanFormsOf, languageOfText, variantOf, type HanForms } from './scripts.ts'

const SAMPLED_BLOCKS = 200
const SAMPLED_CHARACTERS = 300

/** The document's language, judged from blocks of prose spread through it. */
export function languageOfJob({ blocks, settings }: Job): string {
  const stride = Math.ceil(blocks.length / SAMPLED_BLOCKS)
  const sampled = blocks.filter((block, index) => index % stride === 0 && !isSource(block))
  const sample = sampled.map(({ runs }) => readableText(runs).slice(0, SAMPLED_CHARACTERS)).join(' ')
  return languageOfText(sample, settings.language)
}

/** Tells `fonts` of all the text that the document will show. */
export function declareText({ blocks, figures }: Job, language: string, fonts: Fonts): void {
  blocks.forEach((block, index) => {
    let forms: HanForms | undefined
    const han = (): HanForms => (forms ??= hanFormsOf(textOf(block.runs), language))
    const isHeading = block.type === 'heading'
    const isBold = isHeading || (block.type === 'row' && !continuesTable(blocks[index - 1], block))
    if (block.path.some(({ callout }) => callout)) fonts.need('', 'sansBold', han)
    for (const { text, marks } of block.runs) {
      const shown = marks.image ? `${marks.image.alt} ${marks.image.title ?? ''}` : (marks.footnote ?? text)
      const isMono = isSource(block) || marks.code || marks.html || marks.math
      fonts.need(shown, variantOf(isBold || marks.bold, marks.italic, isMono), han)
      // The running title and the table of contents repeat a heading in regular type.
      if (isHeading) fonts.need(shown, 'sans', han)
    }
  })
  for (const { parts } of [...figures.formulas.values(), ...figures.diagrams.values()]) {
    for (const part of parts) {
      if ('text' in part) fonts.need(part.text, variantOf(part.bold), () => hanFormsOf(part.text, language))
    }
  }
}
