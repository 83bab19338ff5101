/** `stet-editor/formats`: converts documents in Node, with the app's own code. */
import path from 'node:path'
import { formatOf, readFile, writeFile } from '../formats/convert.ts'
import type { Original } from '../formats/markdown/serialize.ts'
import type { PdfSettings } from '../formats/pdf/settings.ts'
import { checkLimit, Refusal } from '../model/limits.ts'
import type { Exported, Imported } from '../model/manuscript.ts'
import { causeOf, readRegular, realPathOf, replaceFile } from '../server/disk.ts'

export { Refusal }
export type { Exported, PdfSettings }

export type InputFormat = 'md' | 'txt' | 'html' | 'docx' | 'stet'
export type OutputFormat = 'md' | 'html' | 'docx' | 'pdf' | 'stet'

export interface ConvertOptions {
  /** Puts comments and pending suggestions in a PDF or Word file. A `.stet` file always has them. */
  reviewCopy?: boolean
  pdf?: Partial<PdfSettings>
  /** Where the relative addresses of images start. Without it, no file is read. */
  folder?: string
  /** Reports the making of a PDF, from 0 to 1. */
  onProgress?(fraction: number): void
  signal?: AbortSignal
}

const INPUTS: readonly InputFormat[] = ['md', 'txt', 'html', 'docx', 'stet']
const OUTPUTS: readonly OutputFormat[] = ['md', 'html', 'docx', 'pdf', 'stet']

function checkFormat<T extends string>(name: string, known: readonly T[], verb: string): T {
  const format = known.find((candidate) => candidate === formatOf(name))
  if (format) return format
  throw new Refusal(`Stet cannot ${verb} “${name}”. It can ${verb} ${known.map((each) => `.${each}`).join(', ')}.`)
}

async function read(bytes: Uint8Array, format: InputFormat): Promise<Imported & { original?: Original }> {
  checkLimit('fileBytes', bytes.length, 'bytes in the file')
  if (format === 'stet') return (await import('./archive.ts')).readStetFile(bytes)
  const { source, ...imported } = await readFile(`input.${format}`, bytes)
  return { ...imported, original: source && { source, ids: imported.blocks.map(({ id }) => id) } }
}

async function write(
  read: Imported & { original?: Original },
  to: OutputFormat,
  options: ConvertOptions,
): Promise<Exported> {
  const { blocks, images, threads = [], changes = [], original } = read
  const keepsReview = to === 'stet' || (options.reviewCopy && (to === 'pdf' || to === 'docx'))
  const manuscript = keepsReview ? { blocks, images, threads, changes } : { blocks, images }
  let exported: Exported
  if (to === 'stet') {
    exported = (await import('./archive.ts')).writeStetFile(manuscript, original)
  } else if (to === 'pdf') {
    exported = await (await import('../formats/pdf/node.ts')).exportPdf(manuscript, options.pdf, options)
  } else exported = await writeFile(to, manuscript, { original })

  const dropsReview = !keepsReview && threads.length + changes.length > 0
  const note = `Comments (${threads.length}) and pending changes (${changes.length}) were left out. A review copy or a .stet file keeps them.`
  return { bytes: exported.bytes, losses: [...read.losses, ...(dropsReview ? [note] : []), ...exported.losses] }
}

/** Converts a document. `losses` names whatever could not be carried over. Rejects with a `Refusal` on bad input. */
export async function convert(
  input: string | Uint8Array,
  from: InputFormat,
  to: OutputFormat,
  options: ConvertOptions = {},
): Promise<Exported> {
  const [source, target] = [checkFormat(`.${from}`, INPUTS, 'read'), checkFormat(`.${to}`, OUTPUTS, 'write')]
  const bytes = typeof input === 'string' ? new TextEncoder().encode(input) : input
  let imported = await read(bytes, source)
  // Only the file itself has the history.
  if (source === 'stet' && target === 'stet') return { bytes, losses: [] }
  if (options.folder !== undefined && target !== 'md') {
    imported = await (await import('./images.ts')).withLocalImages(imported, options.folder)
  }
  return write(imported, target, options)
}

/** Converts one file into another, by their extensions. The output appears whole or not at all. Returns the losses. */
export async function convertFile(
  input: string,
  output: string,
  options: ConvertOptions = {},
): Promise<readonly string[]> {
  const [from, to] = [checkFormat(input, INPUTS, 'read'), checkFormat(output, OUTPUTS, 'write')]
  const failure = (verb: string, file: string) => (error: unknown) => {
    options.signal?.throwIfAborted()
    throw new Refusal(`Cannot ${verb} ${file}: ${causeOf(error)}.`, { cause: error })
  }
  const source = await readRegular(input, 'fileBytes').catch(failure('read', input))
  if (
    (await realPathOf(path.resolve(input))) === (await realPathOf(path.resolve(output)).catch(failure('write', output)))
  ) {
    throw new Refusal(`${output} is the input. Choose another name for the output.`)
  }
  const settings = { folder: path.dirname(input), ...options }
  const { bytes, losses } = await convert(source, from, to, settings).catch(failure('convert', input))
  options.signal?.throwIfAborted()
  await replaceFile(path.resolve(output), bytes).catch(failure('write', output))
  return losses
}
