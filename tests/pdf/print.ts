import { parseMarkdown } from '../../src/formats/markdown/parse.ts'
import { exportPdf } from '../../src/formats/pdf/node.ts'
import { readPdf } from './support.ts'

export const SETTINGS = { paper: 'a4', language: 'en-GB' }

/** The blocks get the ids `b0`, `b1` and so on. */
export const blocksOf = (source) =>
  (typeof source === 'string' ? parseMarkdown(source).blocks : source).map((block, index) => ({
    ...block,
    id: `b${index}`,
  }))

/** Exports Markdown or blocks on A4, and reads the file back. */
export async function print(source, { settings, ...manuscript } = {}) {
  const exported = await exportPdf({ blocks: blocksOf(source), ...manuscript }, { ...SETTINGS, ...settings })
  return { ...exported, ...(await readPdf(exported.bytes)) }
}

export const times = (count, make, separator = '\n\n') =>
  Array.from({ length: count }, (_, index) => make(index)).join(separator)
