import type { Exported, Manuscript } from '../model/manuscript.ts'
import type { PageOptions } from './html/export.ts'
import type { Original } from './markdown/serialize.ts'

export * from './file-types.ts'
export { readFile } from './read-file.ts'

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
