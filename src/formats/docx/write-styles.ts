import { BorderStyle, ShadingType, type IBorderOptions, type IParagraphStyleOptions, type IStylesOptions } from 'docx'
import { CALLOUTS, type Callout } from '../../model/block.ts'

/** Lengths are in twentieths of a point, and font sizes in half points. */
export const TEXT_WIDTH = 9026
export const INDENT = 480
export const QUOTE_INDENT = 240
export const RULE: IBorderOptions = { style: BorderStyle.SINGLE, size: 4, color: 'C8CCD2' }

const CODE_FONT = 'Consolas'
const HEADING_SIZES = [40, 32, 27, 24, 22, 22]
const CALLOUT_COLOURS: Record<Callout, string> = {
  note: '0B5CAD',
  tip: '1A7338',
  important: '7040C0',
  warning: '8A5A00',
  caution: 'B42328',
}

export function calloutTitle(callout: Callout): string {
  return callout[0]!.toUpperCase() + callout.slice(1)
}

export function quoteBar(callout?: Callout): { left: IBorderOptions } {
  return { left: { ...RULE, size: 18, space: 8, color: callout ? CALLOUT_COLOURS[callout] : RULE.color } }
}

function style(name: string, options: Partial<IParagraphStyleOptions>): IParagraphStyleOptions {
  return { id: name.replaceAll(' ', ''), name, basedOn: 'Normal', quickFormat: true, ...options }
}

const headings = HEADING_SIZES.map((size, outlineLevel) => [
  `heading${outlineLevel + 1}`,
  {
    run: { size, bold: true, color: outlineLevel < 5 ? '1B1F24' : '57606A' },
    paragraph: {
      outlineLevel,
      keepNext: true,
      keepLines: true,
      spacing: { before: outlineLevel < 2 ? 360 : 240, after: 120 },
    },
  },
])

const callouts = CALLOUTS.flatMap((callout) => {
  const title = calloutTitle(callout)
  return [
    style(`Callout ${title}`, { basedOn: 'Quote', run: { color: '1B1F24' }, paragraph: { border: quoteBar(callout) } }),
    style(`Callout ${title} Title`, {
      basedOn: `Callout${title}`,
      next: `Callout${title}`,
      run: { bold: true, color: CALLOUT_COLOURS[callout] },
      paragraph: { keepNext: true, spacing: { after: 40 } },
    }),
  ]
})

/** The names are those of Word and pandoc, so that both see the structure and a template can restyle it. */
export const STYLES: IStylesOptions = {
  default: {
    document: {
      run: { font: 'Calibri', size: 22 },
      paragraph: { spacing: { after: 140, line: 276, lineRule: 'auto' } },
    },
    ...Object.fromEntries(headings),
    listParagraph: { paragraph: { spacing: { after: 70 } } },
    caption: { run: { italics: true, size: 19, color: '57606A' } },
  },
  paragraphStyles: [
    { id: 'Normal', name: 'Normal', quickFormat: true },
    style('Quote', { run: { color: '4A525C' }, paragraph: { indent: { left: QUOTE_INDENT }, border: quoteBar() } }),
    style('Source Code', {
      run: { font: CODE_FONT, size: 19, noProof: true },
      paragraph: { shading: { type: ShadingType.CLEAR, fill: 'F3F4F6' }, spacing: { line: 240, lineRule: 'auto' } },
    }),
    style('Table Contents', { paragraph: { spacing: { before: 50, after: 50, line: 240, lineRule: 'auto' } } }),
    style('Table Heading', { basedOn: 'TableContents', run: { bold: true }, paragraph: { keepNext: true } }),
    ...callouts,
  ],
  characterStyles: [{ id: 'VerbatimChar', name: 'Verbatim Char', run: { font: CODE_FONT, size: 20, noProof: true } }],
}
