import type { Prompt } from '@modelcontextprotocol/sdk/types.js'
import { quoted } from '../../agent/result.ts'

type Arguments = Record<string, string | undefined>

const PATH = { name: 'path', description: 'A Markdown file. Leave it out for the document that is open.' }

const opening = ({ path }: Arguments): string =>
  `Call Stet’s open_document with the path ${quoted(path || 'current', 4096)}`

export const PROMPTS: readonly (Prompt & { write(values: Arguments): string })[] = [
  {
    name: 'review',
    title: 'Review a document',
    description: 'Read a document, and propose changes and comments for the writer to decide on.',
    arguments: [PATH, { name: 'focus', description: 'What to look for, such as clarity or facts.' }],
    write: (values) =>
      `${opening(values)}, read every page, and call check_document. Review it for \
${values.focus || 'clarity, correctness and consistency'}, keeping the writer’s voice. Send your fixes in one \
propose_edits call, each small and with a reason, and use add_comment where only the writer can answer. Do not write \
the file yourself. Then call wait_for_review, and act on the writer’s note.`,
  },
  {
    name: 'answer_comments',
    title: 'Answer the comments',
    description: 'Work through the open comments and @agent requests in a document.',
    arguments: [PATH],
    write: (values) =>
      `${opening(values)} and read its open comments, @agent requests first. Answer each with reply_comment. Where one \
asks for a change, propose it with propose_edits and say so in your reply. Do not write the file yourself, and leave \
threads open for the writer to resolve. Then call get_changes with waitMs to hear of further requests.`,
  },
]
