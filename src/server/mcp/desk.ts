import { quoted, type ToolResult } from '../../agent/result.ts'
import { queryFor, type Grant, type Shown, type TabInfo } from '../../model/bridge.ts'
import { Refusal } from '../../model/limits.ts'
import { permit } from '../grants.ts'
import type { Link } from '../link.ts'

/** How long a tab may take to come back after a reload or a change of server. */
const RETURN_MS = 3000
/** How long a browser may take to start and load a document. */
const LOAD_MS = 25_000
const ATTEMPTS = 4

export interface Browser {
  /** Tells the user the address. */
  show(query: string): void
  /** Absent with `--no-open`. */
  open?(query: string): void
}

export interface ToolCall {
  tool: string
  input: unknown
  client: string
  signal: AbortSignal
}

const nameOf = ({ file }: Shown): string => (file ? quoted(file, 300) : 'a document that is kept in the browser')
const queryOf = (shown?: Shown): string =>
  shown ? (shown.file ? queryFor('file', shown.file) : `?doc=${shown.id}`) : ''

/** Adds a line of Stet's own beneath the headline and the revision. */
function withNote(result: ToolResult, note: string): ToolResult {
  const [first, ...rest] = result.content
  const lines = first.text.split('\n').toSpliced(2, 0, `§ ${note}`)
  return { ...result, content: [{ ...first, text: lines.join('\n') }, ...rest] }
}

/** The document that one agent works on, and the tab that answers for it. Calls never reach another one unannounced. */
export class Desk {
  #document?: Shown
  /** The agent has chosen a file that no tab has shown it yet. */
  #awaitsTab = false
  /** Calls that come together wait for one tab, rather than each opening its own. */
  #finding: Promise<unknown> = Promise.resolve()

  constructor(
    private link: Link,
    readonly grants: readonly Grant[],
    private browser: Browser,
  ) {}

  get tabs(): readonly TabInfo[] {
    return this.link.tabs
  }

  /** Turns to a file, or without one to whatever the writer is in. Refuses a file outside the grants. */
  async choose(file?: string): Promise<void> {
    this.#turnTo(file === undefined ? undefined : { id: (await permit(this.grants, file)).id, file })
    this.#awaitsTab = file !== undefined
  }

  /** A call that a reload cuts short is sent again, which is safe since a repeated write adds nothing. */
  async call({ tool, input, client, signal }: ToolCall): Promise<ToolResult> {
    const chosen = this.#document
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const finding = this.#finding.then(() => this.#find(signal))
      this.#finding = finding.catch(() => undefined)
      const { tab, shown } = await finding
      const former = attempt > 0 ? (chosen ?? this.#document) : this.#document
      const hasChanged = former !== undefined && former.id !== shown.id
      const change = hasChanged && `The document has changed: the writer left ${nameOf(former)} for ${nameOf(shown)}.`
      if (change && !(tool === 'get_document_state' && isFirstPage(input))) {
        const back = former.file ? ', or open_document to go back' : ''
        throw new Refusal(`${change} Nothing was done. Call get_document_state to work on the new one${back}.`)
      }
      this.#turnTo(shown)
      const request = { kind: 'tool', document: shown.id, tool, input, client } as const
      const result = (await this.link.ask(tab, request, signal)) as ToolResult | undefined
      signal.throwIfAborted()
      if (!result) continue
      return change ? withNote(result, `${change} Earlier ids no longer apply.`) : this.#noteElsewhere(tool, result)
    }
    throw new Refusal('The tab keeps closing or reloading. Try again in a moment.')
  }

  #turnTo(document: Shown | undefined): void {
    if (document?.id !== this.#document?.id) this.link.setReading(document?.id)
    this.#document = document
    this.#awaitsTab = false
  }

  #noteElsewhere(tool: string, result: ToolResult): ToolResult {
    const inUse = this.#tabWith()?.shown
    if (!inUse || inUse.id === this.#document?.id || !['get_document_state', 'get_selection'].includes(tool))
      return result
    return withNote(result, `The writer is now in ${nameOf(inUse)}. To follow, call open_document with "current".`)
  }

  #tabWith(document?: Shown): Required<TabInfo> | undefined {
    const fits = ({ shown }: TabInfo): boolean => shown !== undefined && (!document || shown.id === document.id)
    return this.link.tabs.find(fits) as Required<TabInfo> | undefined
  }

  /** A tab with the agent's document; else the tab in use, if the writer has left that document. */
  async #find(signal: AbortSignal): Promise<Required<TabInfo>> {
    const { link, browser } = this
    await link.join()
    const wanted = this.#document
    const own = (): Required<TabInfo> | undefined => this.#tabWith(wanted)
    const file = this.#awaitsTab ? wanted?.file : undefined
    await this.#until(() => own() || (file && this.#tabWith()), link.unsettledAt + RETURN_MS - Date.now(), signal)
    const isLoading = (): boolean => !file && link.tabs.some(({ shown }) => !shown)
    if (wanted) await this.#until(() => own() || !isLoading(), link.unsettledAt + LOAD_MS / 2 - Date.now(), signal)
    const found = own() ?? (file ? undefined : this.#tabWith())
    if (found) return found

    const spare = file && link.tabs.find(({ taken }) => !taken || !browser.open)
    const isComing = spare && (await link.ask(spare.tab, { kind: 'open', file }, signal)) !== false
    const query = queryOf(wanted)
    if (!isComing) {
      if (!wanted && link.tabs.length > 0) {
        await this.#until(own, RETURN_MS, signal)
        return own() ?? refuse('The writer has no document open. Call list_documents, then open_document.')
      }
      browser.show(query)
      browser.open?.(query)
    }
    await this.#until(own, isComing || browser.open ? LOAD_MS : RETURN_MS, signal)
    return (
      own() ??
      refuse(
        `No browser tab has ${wanted ? nameOf(wanted) : 'Stet'} open. Ask the writer to open ${link.origin}/${query} and try again. ` +
          'A browser that is new to Stet needs the address with the key, which stet mcp prints on stderr, as does running stet.',
      )
    )
  }

  #until(holds: () => unknown, milliseconds: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted()
    if (holds() || milliseconds <= 0) return Promise.resolve()
    return new Promise((resolve) => {
      const check = (): void => void (holds() && end())
      const end = (): void => {
        clearTimeout(timer)
        this.link.off('change', check)
        signal.removeEventListener('abort', end)
        resolve()
      }
      const timer = setTimeout(end, milliseconds)
      this.link.on('change', check)
      signal.addEventListener('abort', end)
    })
  }
}

function isFirstPage(input: unknown): boolean {
  const { cursor, fromBlockId } = Object(input)
  return !cursor && !fromBlockId
}

function refuse(message: string): never {
  throw new Refusal(message)
}
