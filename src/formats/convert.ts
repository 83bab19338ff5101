import { checkLimit, Refusal } from '../model/limits.ts'
import type { Exported, Imported, Manuscript } from '../model/manuscript.ts'
import { decodeText } from './decode.ts'
import type { PageOptions } from './html/export.ts'
import type { MarkdownSource } from './markdown/parse.ts'
import type { Original } from './markdown/serialize.ts'

export const FORMATS = {
  md: { extension: 'md', mediaType: 'text/markdown' },
  txt: { extension: 'txt', mediaType: 'text/plain' },
  html: { extension: 'html', mediaType: 'text/html' },
  docx: { extension: 'docx', mediaType: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document' },
  stet: { extension: 'stet', mediaType: 'application/zip' },
  pdf: { extension: 'pdf', mediaType: 'application/pdf' },
} as const

export type Format = keyof typeof FORMATS

const BY_EXTENSION = new Map<string | undefined, Format>([
  ...(Object.keys(FORMATS) as Format[]).map((format) => [format, format] as const),
  ['markdown', 'md'],
  ['htm', 'html'],
])

/** The format that a file's extension names, in any letter case. */
export function formatOf(fileName: string): Format | undefined {
  return BY_EXTENSION.get(/\.(\w+)$/.exec(fileName)?.[1]!.toLowerCase())
}

/**
 * Reads a Markdown, text, HTML or Word file. For Markdown and text, `source` lets
 * `writeFile` give the same bytes back. Rejects with a `Refusal` that names the cause.
 */
export async function readFile(name: string, bytes: Uint8Array): Promise<Imported & { source?: MarkdownSource }> {
  checkLimit('fileBytes', bytes.length, 'bytes in the file')
  switch (formatOf(name)) {
    case 'md':
    case 'txt':
      return (await import('./markdown-file.ts')).readMarkdown(decodeText(bytes))
    case 'html':
      return readPage(decodeText(bytes))
    case 'docx':
      return (await import('./docx/read.ts')).readDocx(bytes)
    default:
      throw new Refusal(`Stet cannot import “${name}”. It imports .md, .txt, .html and .docx files, and its own .stet.`)
  }
}

async function readPage(html: string): Promise<Imported> {
  if (html.trim() && !/<[a-z!]/i.test(html)) {
    throw new Refusal('This is not an HTML file: it has no tags. If it is plain text, name it .txt.')
  }
  return (await import('./html/read.ts')).readHtml(html)
}

/** `original` is the Markdown file that the blocks came from, whose untouched lines are kept as they are. */
export async function writeFile(
  format: 'md' | 'html' | 'docx',
  manuscript: Manuscript,
  { original, ...page }: { original?: Original } & PageOptions = {},
): Promise<Exported> {
  if (format === 'html') return (await import('./html/export.ts')).exportHtml(manuscript, page)
  if (format === 'docx') return (await import('./docx/write.ts')).exportDocx(manuscript)
  return (await import('./markdown-file.ts')).writeMarkdown(manuscript, original)
}
