/** The one file that knows WebMCP. */
import { atom, type ReadableAtom } from 'nanostores'
import { onPage } from '../model/page.ts'
import type { Registry } from './registry.ts'
import type { ToolDefinition } from './tool.ts'

/** `failed`: the browser has WebMCP, but refused a tool. */
export type WebMcpStatus = 'ready' | 'absent' | 'failed'

/** What Chrome 149 and later have in common. */
interface ModelContext {
  registerTool(tool: object, options: { signal: AbortSignal }): Promise<void> | void
  unregisterTool?(name: string): void
}

/** Some in-app browsers add the API only after the page has loaded. */
const LOOK_AGAIN_MS = [250, 1000, 3000, 10_000]

/** The browser fails a call whose tool is withdrawn, so an answer gets this long to leave the page. */
const DELIVERY_MS = 20

function modelContext(): ModelContext | undefined {
  const hosts = [globalThis.document, globalThis.navigator] as ({ modelContext?: ModelContext } | undefined)[]
  return hosts.find((host) => host?.modelContext)?.modelContext
}

/** Tool names belong to the page. Its editors stand here in the order in which they first offered tools. */
const editors: WebMcp[] = []
/** Registrations that overlap race, so they take turns. */
let queue = Promise.resolve()

/** Keeps the browser's list of tools equal to what a registry offers. A page's second editor adds `_2` to each name. */
export class WebMcp {
  #status = atom<WebMcpStatus>('absent')
  readonly $status: ReadableAtom<WebMcpStatus> = this.#status
  #registered = new Map<string, AbortController>()
  #calls = new Map<Promise<unknown>, string>()
  #stops: (() => void)[] = []

  constructor(private registry: Registry) {}

  /** Resolves once the tools are registered, or at once in a browser without WebMCP. */
  connect(): Promise<void> {
    if (this.#stops.length > 0) return queue
    const lookAgain = (): void => void (this.#status.get() === 'absent' && this.#update())
    const timers = globalThis.document && !modelContext() ? LOOK_AGAIN_MS.map((ms) => setTimeout(lookAgain, ms)) : []
    this.#stops = [
      this.registry.$offered.listen(() => void this.#update()),
      onPage(['focus', 'visibilitychange'], lookAgain),
      () => timers.forEach(clearTimeout),
    ]
    return this.#update()
  }

  /** Withdraws the tools. Close the registry first, so that its calls are answered. */
  close(): Promise<void> {
    for (const stop of this.#stops) stop()
    if (editors.includes(this)) editors.splice(editors.indexOf(this), 1)
    return this.#enqueue()
  }

  #update(): Promise<void> {
    if (this.registry.$offered.get().length > 0 && !editors.includes(this)) editors.push(this)
    return this.#enqueue()
  }

  #enqueue(): Promise<void> {
    return (queue = queue.then(async () => {
      const context = modelContext()
      if (!context) return
      const affected = new Set([this, ...editors])
      for (const editor of affected) await editor.#withdraw(context)
      for (const editor of affected) await editor.#register(context)
    }))
  }

  #wanted(): Map<string, ToolDefinition> {
    const place = editors.indexOf(this) + 1
    const offered = place > 0 ? this.registry.$offered.get() : []
    return new Map(offered.map((tool) => [place > 1 ? `${tool.name}_${place}` : tool.name, tool]))
  }

  async #withdraw(context: ModelContext): Promise<void> {
    const wanted = this.#wanted()
    const leaving = [...this.#registered].filter(([name]) => !wanted.has(name))
    await Promise.all([...this.#calls].flatMap(([delivered, name]) => (wanted.has(name) ? [] : [delivered])))
    for (const [name, registration] of leaving) {
      this.#registered.delete(name)
      context.unregisterTool?.(name)
      registration.abort()
    }
  }

  async #register(context: ModelContext): Promise<void> {
    const missing = [...this.#wanted()].filter(([name]) => !this.#registered.has(name))
    const outcomes = await Promise.allSettled(missing.map(([name, tool]) => this.#add(context, name, tool)))
    this.#status.set(outcomes.some(({ status }) => status === 'rejected') ? 'failed' : 'ready')
  }

  async #add(context: ModelContext, name: string, tool: ToolDefinition): Promise<void> {
    const { title, inputSchema, annotations } = tool
    const which = name === tool.name ? '' : `For editor ${editors.indexOf(this) + 1} on this page. `
    const execute = (input: unknown, options?: { signal?: AbortSignal }): Promise<unknown> => {
      const answer = this.registry.invoke(tool.name, input, { via: 'webmcp', signal: options?.signal })
      const delivered = answer.then(() => new Promise((resolve) => setTimeout(resolve, DELIVERY_MS)))
      this.#calls.set(delivered, name)
      void delivered.then(() => this.#calls.delete(delivered))
      return answer
    }
    const registration = new AbortController()
    const offer = { name, title, description: which + tool.description, inputSchema, annotations, execute }
    await context.registerTool(offer, { signal: registration.signal })
    this.#registered.set(name, registration)
  }
}
