import path from 'node:path'
import type { PdfSettings } from '../formats/pdf/settings.ts'
import { choiceOf, parse, UsageError } from './arguments.ts'
import { convertFile } from './formats.ts'
import { showProgress, warn } from './terminal.ts'

const OPTIONS = {
  output: { type: 'string', short: 'o' },
  'review-copy': { type: 'boolean' },
  paper: { type: 'string' },
  margins: { type: 'string' },
  landscape: { type: 'boolean' },
  contents: { type: 'boolean' },
  'no-page-numbers': { type: 'boolean' },
} as const

/** `stet export IN -o OUT`. */
export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, OPTIONS, 1)
  const [[input], { output }] = [positionals, values]
  if (!input) throw new UsageError('Name the file to convert: stet export IN -o OUT.')
  if (!output) throw new UsageError('Name the file to write with -o, as in -o out.pdf.')
  const paper = choiceOf('paper', values.paper, ['a4', 'letter'])
  const margins = choiceOf('margins', values.margins, ['narrow', 'normal', 'wide'])
  const pdf: Partial<PdfSettings> = {
    ...(paper && { paper }),
    ...(margins && { margins }),
    landscape: Boolean(values.landscape),
    contents: Boolean(values.contents),
    pageNumbers: !values['no-page-numbers'],
  }

  const label = `Making ${path.basename(output)}…`
  showProgress(label)
  const onProgress = (fraction: number): void => showProgress(label, fraction)
  const converting = convertFile(input, output, { pdf, reviewCopy: values['review-copy'], onProgress })
  for (const loss of await converting.finally(showProgress)) warn(loss)
  if (process.stderr.isTTY) warn(`Wrote ${output}.`)
}
