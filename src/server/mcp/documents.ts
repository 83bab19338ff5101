/** The two tools that only `stet mcp` has. */
import path from 'node:path'
import { fitting, quoted, textResult, type ToolResult } from '../../agent/result.ts'
import { object, string, validate } from '../../agent/schema.ts'
import { defineTool } from '../../agent/tool.ts'
import type { Grant } from '../../model/bridge.ts'
import { Refusal } from '../../model/limits.ts'
import { counted } from '../../model/words.ts'
import { causeOf, readRegular, unlessMissing } from '../disk.ts'
import { isMarkdown, listMarkdown, permit } from '../grants.ts'
import type { MarkdownReader } from '../files.ts'
import type { Desk, ToolCall } from './desk.ts'

const CURRENT = 'current'
const LIST_CHARACTERS = 8000

/** What one agent has to work with. */
export interface Workplace {
  desk: Desk
  /** The working directory. */
  folder: Grant
  markdown: MarkdownReader
}

export const LIST_DOCUMENTS = defineTool({
  name: 'list_documents',
  title: 'List the documents',
  access: 'read',
  description:
    'The Markdown files under the working directory, and which of them are open. Use it to find a path for open_document. It opens no browser.',
  inputSchema: object({}, { query: string('Only the paths that contain this text.', { maxLength: 200 }) }),
})

export const OPEN_DOCUMENT = defineTool({
  name: 'open_document',
  title: 'Open a document',
  access: 'read',
  description:
    'Open a Markdown file for the writer, in their browser, and read its first page. The other tools then work on that file. Use it when asked to review or edit a file, instead of writing the file yourself. A path that does not exist opens empty, and the file appears once the writer accepts something.',
  inputSchema: object({
    path: string(`A .md file under the working directory, or "${CURRENT}" for the document that the writer is in.`, {
      minLength: 1,
      maxLength: 4096,
    }),
  }),
})

export async function listDocuments({ desk, folder }: Workplace, input: unknown): Promise<ToolResult> {
  const query = validate(LIST_DOCUMENTS.inputSchema, input).query?.toLowerCase() ?? ''
  const { files, truncated } = await listMarkdown(folder.real)
  const matches = files.filter((name) => name.toLowerCase().includes(query))
  const open = new Set(desk.tabs.map(({ shown }) => shown?.file))
  const line = (name: string): string =>
    `  ${quoted(name, 4096)}${open.has(path.join(folder.path, name)) ? ' (open)' : ''}`
  const lines = [
    `${counted(matches.length, 'Markdown file')} under ${quoted(folder.path, 300)}.`,
    'revision: none',
    ...fitting(matches, LIST_CHARACTERS, line, (count) => `§ ${count} more. Narrow the list with query.`),
    ...(truncated ? ['§ The folder is too large to search in full. open_document takes any path in it.'] : []),
  ]
  return textResult(lines.join('\n'))
}

/** Whether the file exists. One that a tab could not open is refused here, before a browser is troubled with it. */
async function checkFile({ desk, folder, markdown }: Workplace, named: string): Promise<boolean> {
  const [file, hint] = [path.resolve(folder.path, named), 'list_documents shows the files that can be opened.']
  if (!isMarkdown(file)) throw new Refusal(`${quoted(named)} is not a Markdown file, whose name ends in .md. ${hint}`)
  const { real } = await permit(desk.grants, file).catch(() => {
    throw new Refusal(`${quoted(named)} leads outside the working directory, ${quoted(folder.path)}. ${hint}`)
  })
  try {
    const bytes = await readRegular(real, 'fileBytes').catch(unlessMissing)
    if (bytes) markdown.decode(bytes)
    return bytes !== undefined
  } catch (error) {
    throw new Refusal(`Stet cannot read ${quoted(named)}: ${causeOf(error)}.`)
  }
}

export async function openDocument(place: Workplace, call: ToolCall): Promise<ToolResult> {
  const named = validate(OPEN_DOCUMENT.inputSchema, call.input).path
  const isFile = named !== CURRENT
  const isNew = isFile && !(await checkFile(place, named))
  await place.desk.choose(isFile ? path.resolve(place.folder.path, named) : undefined)
  const state = await place.desk.call({ ...call, tool: 'get_document_state', input: {} })
  if (state.isError) return state
  const opened = `Opened ${isFile ? quoted(named, 300) : 'the document that the writer is in'}`
  return textResult(`${opened}${isNew ? ', which does not exist yet' : ''}. ${state.content[0].text}`)
}
