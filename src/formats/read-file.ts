import { checkLimit, Refusal } from '../model/limits.ts'
import type { Imported } from '../model/manuscript.ts'
import { decodeText } from './decode.ts'
import { formatOf } from './file-types.ts'
import type { MarkdownSource } from './markdown/parse.ts'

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
