import { atom, type ReadableAtom } from 'nanostores'
import { ACCESS_LEVELS, type Access } from '../model/access.ts'
import type { Author } from '../model/block.ts'
import { checkLimit, Refusal } from '../model/limits.ts'
import { ActivityLog, type Activity, type Via } from './activity.ts'
import type { Capability } from './capability.ts'
import { quoted, textResult, UNTRUSTED, type ToolResult } from './result.ts'
import { validate } from './schema.ts'
import type { Answer, Call, Handler, ToolDefinition } from './tool.ts'
import { TOOL_DEFINITIONS } from './tools/index.ts'

export interface InvokeOptions {
  via: Via
  /** The client's name, for a call that gives none itself. */
  agentName?: string
  signal?: AbortSignal
}

/** What it takes to run tools. It is loaded at the first call, so that offering them costs little. */
export interface Workshop {
  can: Capability
  handlers: Readonly<Record<string, Handler>>
}

interface Flight {
  tool: ToolDefinition
  /** Ends the call's waiting, so that it answers with what it has. */
  hurry: AbortController
  /** Answers in the tool's stead. */
  cut(reason: string): void
}

/** The name of an agent that gives none. */
export const UNNAMED = 'Agent'

const rank = (access: Access): number => ACCESS_LEVELS.indexOf(access)
const label = (access: Access): string => access[0]!.toUpperCase() + access.slice(1)

function authorOf(input: unknown, clientName: string | undefined): Author {
  const tidy = (name: unknown): string =>
    typeof name === 'string'
      ? name
          .slice(0, 80)
          .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ')
          .trim()
      : ''
  return { name: (tidy(Object(input).agentName) || tidy(clientName) || UNNAMED).toWellFormed(), source: 'agent' }
}

/** Empty for a value that is not JSON. */
function jsonOf(input: unknown): string {
  try {
    return JSON.stringify(input) ?? ''
  } catch {
    return ''
  }
}

function wait({ news }: Capability, milliseconds: number, isDone: () => boolean, hurry: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer)
      stop()
      resolve()
    }
    const timer = setTimeout(end, milliseconds)
    const stop = news.listen(() => isDone() && end())
    hurry.addEventListener('abort', end)
  })
}

/** The one way in for every client: checks access and input, runs the tool, and logs the call. */
export class Registry {
  #log = new ActivityLog()
  /** The latest calls, newest first. */
  readonly $activity: ReadableAtom<readonly Activity[]> = this.#log.$entries
  #offered = atom<readonly ToolDefinition[]>([])
  /** The tools in scope. One leaves only after its calls have been answered. */
  readonly $offered: ReadableAtom<readonly ToolDefinition[]> = this.#offered
  #waiting = atom<readonly string[]>([])
  /** The tool's name for each call that is waiting. */
  readonly $waiting: ReadableAtom<readonly string[]> = this.#waiting
  #access: Access = 'off'
  #flights = new Map<Flight, Promise<unknown>>()
  #workshop?: Workshop
  #closed = false

  /** `load` may be called more than once, and must then give the same capability. */
  constructor(
    private load: () => Promise<Workshop>,
    access: Access,
  ) {
    void this.setAccess(access)
  }

  /** Takes effect at once. Lowering it answers the calls in flight, and resolves when the tools are withdrawn. */
  async setAccess(access: Access): Promise<void> {
    const lowered = rank(access) < rank(this.#access)
    this.#access = this.#closed ? 'off' : access
    if (lowered) {
      const withdrawn = [...this.#flights].filter(([{ tool }]) => !this.#allows(tool))
      for (const [flight] of withdrawn) flight.cut(this.#denial(flight.tool))
      for (const { hurry } of this.#flights.keys()) hurry.abort()
      await Promise.all(withdrawn.map(([, answered]) => answered))
    }
    this.#offered.set(TOOL_DEFINITIONS.filter((tool) => this.#allows(tool)))
  }

  close(): Promise<void> {
    this.#closed = true
    return this.setAccess('off')
  }

  /** Never rejects: whatever goes wrong comes back as a result with `isError`. */
  async invoke(name: string, input: unknown, { via, agentName, signal }: InvokeOptions): Promise<ToolResult> {
    const [json, author] = [jsonOf(input ?? {}), authorOf(input, agentName)]
    const finish = this.#log.start({ tool: name, input: json, via, agentName: author.name })
    try {
      if (this.#access !== 'off') this.#workshop ??= await this.load()
      const tool = this.#find(name)
      checkLimit('toolInputCharacters', json.length, 'characters for one call (spread the work over several)')
      return finish(await this.#fly(tool, validate(tool.inputSchema, input ?? {}), author, signal))
    } catch (error) {
      return finish(this.#failure(error))
    }
  }

  #allows(tool: ToolDefinition): boolean {
    return rank(this.#access) >= rank(tool.access)
  }

  #find(name: string): ToolDefinition {
    const tool = TOOL_DEFINITIONS.find((candidate) => candidate.name === name)
    if (tool && this.#allows(tool)) return tool
    const names = TOOL_DEFINITIONS.map((known) => known.name).join(', ')
    throw new Refusal(tool ? this.#denial(tool) : `There is no tool ${quoted(name, 40)}. The tools are ${names}.`)
  }

  #denial({ name, access }: ToolDefinition): string {
    if (this.#closed) return 'The writer has closed this document. Call get_document_state to see what is open now.'
    return `Agent access is ${label(this.#access)}, and ${name} needs ${label(access)}. Only the writer can raise it.`
  }

  #fly(tool: ToolDefinition, input: unknown, author: Author, signal?: AbortSignal): Promise<ToolResult> {
    const { can, handlers } = this.#workshop!
    const [hurry, landed] = [new AbortController(), new AbortController()]
    const call: Call = {
      author,
      wait: async (milliseconds, isDone) => {
        if (milliseconds <= 0 || hurry.signal.aborted || isDone()) return
        this.#waiting.set([...this.#waiting.get(), tool.name])
        await wait(can, milliseconds, isDone, hurry.signal)
        this.#waiting.set(this.#waiting.get().toSpliced(this.#waiting.get().indexOf(tool.name), 1))
      },
    }
    let flight!: Flight
    const answered = new Promise<ToolResult>((resolve, reject) => {
      flight = { tool, hurry, cut: (reason) => reject(new Refusal(reason)) }
      const cancel = (): void => flight.cut('The call was cancelled.')
      if (signal?.aborted) return cancel()
      signal?.addEventListener('abort', cancel, { signal: landed.signal })
      const finish = ({ lines = [], ...answer }: Answer): void => {
        const notes = hurry.signal.aborted ? [`§ The writer lowered Agent access to ${label(this.#access)}.`] : []
        resolve(this.#result({ ...answer, lines: [...notes, ...lines] }))
      }
      Promise.resolve(handlers[tool.name]!(can, input as never, call))
        .then(finish)
        .catch(reject)
    })
    const land = (): void => {
      this.#flights.delete(flight)
      landed.abort()
      hurry.abort()
    }
    this.#flights.set(flight, answered.then(land, land))
    return answered
  }

  #result({ headline, lines = [], image }: Answer, isError = false): ToolResult {
    const revision = (this.#access !== 'off' && this.#workshop?.can.news.revision()) || 'none'
    const body = lines.length > 0 ? [UNTRUSTED, ...lines] : []
    const result = textResult([headline, `revision: ${revision}`, ...body].join('\n'), isError)
    if (image) result.content.push(image)
    return result
  }

  #failure(error: unknown): ToolResult {
    // By name, since a refusal that comes from a worker has lost its class.
    const refused = error instanceof Error && error.name === 'Refusal'
    const message = refused ? error.message : `Stet failed, and the text is unchanged: ${quoted(String(error))}`
    const [headline, ...lines] = message.split('\n')
    return this.#result({ headline: headline!, lines }, true)
  }
}
