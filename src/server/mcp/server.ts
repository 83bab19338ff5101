import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import {
  CallToolRequestSchema,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js'
import { quoted, textResult, type ToolResult } from '../../agent/result.ts'
import { INSTRUCTIONS, TOOL_DEFINITIONS } from '../../agent/tools/index.ts'
import { checkLimit, Refusal } from '../../model/limits.ts'
import { causeOf } from '../disk.ts'
import type { ToolCall } from './desk.ts'
import { LIST_DOCUMENTS, listDocuments, OPEN_DOCUMENT, openDocument, type Workplace } from './documents.ts'
import { PROMPTS } from './prompts.ts'

const FILE_INSTRUCTIONS = `When asked to review or edit a Markdown file, call open_document with its path and propose \
your changes here. Do not write the file yourself: the writer decides, and Stet saves what they accept.`

/** Some clients ignore changes to the list, so it is fixed, and a tool above the access level refuses. */
const TOOLS = [LIST_DOCUMENTS, OPEN_DOCUMENT, ...TOOL_DEFINITIONS].map(({ access: _, annotations, ...tool }) => ({
  ...tool,
  annotations: { readOnlyHint: annotations.readOnlyHint, destructiveHint: false, openWorldHint: false },
}))

async function run(place: Workplace, call: ToolCall): Promise<ToolResult> {
  checkLimit('toolInputCharacters', JSON.stringify(call.input).length, 'characters for one call')
  if (call.tool === LIST_DOCUMENTS.name) return listDocuments(place, call.input)
  if (call.tool === OPEN_DOCUMENT.name) return openDocument(place, call)
  if (TOOLS.some(({ name }) => name === call.tool)) return place.desk.call(call)
  throw new Refusal(
    `There is no tool ${quoted(call.tool, 40)}. The tools are ${TOOLS.map(({ name }) => name).join(', ')}.`,
  )
}

/** The SDK's low-level server, since the tools come with their own JSON Schemas and their own validation. */
export function createMcpServer(place: Workplace, version: string): Server {
  const server = new Server(
    { name: 'stet', title: 'Stet', version },
    { capabilities: { tools: {}, prompts: {} }, instructions: `${FILE_INSTRUCTIONS} ${INSTRUCTIONS}` },
  )
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS }))
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    const client = server.getClientVersion()?.name || 'Agent'
    const result = await run(place, { tool: params.name, input: params.arguments ?? {}, client, signal }).catch(
      (error) => textResult(`${causeOf(error)}.\nrevision: none`, true),
    )
    return { ...result }
  })
  server.setRequestHandler(ListPromptsRequestSchema, () => ({
    prompts: PROMPTS.map(({ write: _, ...prompt }) => prompt),
  }))
  server.setRequestHandler(GetPromptRequestSchema, ({ params }) => {
    const prompt = PROMPTS.find(({ name }) => name === params.name)
    if (!prompt) throw new McpError(ErrorCode.InvalidParams, `There is no prompt ${quoted(params.name, 40)}.`)
    const content = { type: 'text', text: prompt.write(params.arguments ?? {}) }
    return { description: prompt.description, messages: [{ role: 'user', content }] }
  })
  return server
}
