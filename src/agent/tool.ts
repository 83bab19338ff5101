import type { Access } from '../model/access.ts'
import type { Author } from '../model/block.ts'
import type { Capability } from './capability.ts'
import type { ImagePart } from './result.ts'
import type { Schema } from './schema.ts'

/** What a client is told about a tool. */
export interface ToolDefinition<Name extends string = string, Input = unknown> {
  name: Name
  title: string
  description: string
  inputSchema: Schema<Input>
  annotations: { readOnlyHint: boolean; untrustedContentHint: boolean; consequentialHint: boolean }
  /** The lowest level at which the tool is offered. */
  access: Exclude<Access, 'off'>
}

/** One call of a tool. */
export interface Call {
  author: Author
  /** Resolves when `isDone` holds after some change to the document, when the time is up, or when access is lowered. */
  wait(milliseconds: number, isDone: () => boolean): Promise<void>
}

/** What a tool answers. The registry puts the revision beneath the headline. */
export interface Answer {
  /** One line, without text from the document. */
  headline: string
  lines?: readonly string[]
  image?: ImagePart
}

/** What a tool does. It refuses by throwing a `Refusal` whose first line says how to succeed. */
export type Handler<Input = never> = (can: Capability, input: Input, call: Call) => Answer | Promise<Answer>

/** No tool is consequential, since none changes the text, and any may return words from the document. */
export function defineTool<Name extends string, Input>(
  tool: Omit<ToolDefinition<Name, Input>, 'annotations'>,
  readOnlyHint = tool.access === 'read',
): ToolDefinition<Name, Input> {
  return { ...tool, annotations: { readOnlyHint, untrustedContentHint: true, consequentialHint: false } }
}
