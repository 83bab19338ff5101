import { atom, computed, type ReadableAtom } from 'nanostores'
import { Registry, type Workshop } from '../agent/registry.ts'
import type { ExportFormat } from '../model/manuscript.ts'
import { WebMcp, type WebMcpStatus } from '../agent/webmcp.ts'
import type { Author, BlockId } from '../model/block.ts'
import { Refusal } from '../model/limits.ts'
import { perSession, type Session } from './session.ts'

/** An agent that listens in a loop is away between two waits, for as long as it thinks. */
const STILL_LISTENING_MS = 15_000

/** Where an agent may call, the tools' code is fetched once opening is over, so that its first call need not wait. */
const PREFETCH_AFTER_MS = 2000

const importWorkshop = (): Promise<typeof import('./capability/workshop.ts')> => import('./capability/workshop.ts')

export interface ExportRequest {
  format: ExportFormat
  by: Author
}

export interface Pointer {
  block: BlockId
  by: Author
}

/** The agents' side of one open document. */
export class Agents {
  readonly registry: Registry
  readonly $webmcp: ReadableAtom<WebMcpStatus>
  /** An agent is waiting for news, through this tab or another. */
  readonly $listening: ReadableAtom<boolean>
  /** Downloads that agents have offered, and that the writer has not yet taken or dismissed. */
  readonly $exportRequests = atom<readonly ExportRequest[]>([])
  /** The block that an agent is pointing to. Whoever shows it clears it. */
  readonly $pointer = atom<Pointer | undefined>()
  #listeningHere = atom(false)
  #lapse?: ReturnType<typeof setTimeout>
  #webmcp: WebMcp
  #workshop?: Workshop
  #closed = false
  #stops: (() => void)[]

  constructor(private session: Session) {
    const { $access, presence } = session
    this.registry = new Registry(() => this.#load(), $access.get())
    this.#webmcp = new WebMcp(this.registry)
    this.$webmcp = this.#webmcp.$status
    this.$listening = computed(
      [this.#listeningHere, presence.$peers],
      (here, peers) => here || peers.some(({ listening }) => listening),
    )
    const prefetch = setTimeout(() => {
      // If this fails, so does the first call, which reports it.
      if (this.$webmcp.get() === 'ready' && $access.get() !== 'off') importWorkshop().catch(() => {})
    }, PREFETCH_AFTER_MS)
    this.#stops = [
      () => clearTimeout(prefetch),
      $access.listen((access) => {
        void this.registry.setAccess(access)
        if (access === 'off') this.#dismissAll()
      }),
      this.registry.$waiting.listen((now, before) => {
        if ([...now, ...(before ?? [])].includes('get_changes')) this.#noteWait(now.includes('get_changes'))
      }),
      this.#listeningHere.listen((listening) => presence.set({ listening })),
    ]
  }

  /** Offers the tools over WebMCP, from now until the session closes. Resolves once they are registered. */
  connect(): Promise<void> {
    return this.#closed ? Promise.resolve() : this.#webmcp.connect()
  }

  dismiss(request: ExportRequest): void {
    this.$exportRequests.set(this.$exportRequests.get().filter((other) => other !== request))
  }

  close(): void {
    this.#closed = true
    for (const stop of this.#stops) stop()
    this.#dismissAll()
    void this.registry.close()
    void this.#webmcp.close()
  }

  #dismissAll(): void {
    clearTimeout(this.#lapse)
    this.#listeningHere.set(false)
    this.$exportRequests.set([])
    this.$pointer.set(undefined)
  }

  #noteWait(isOpen: boolean): void {
    clearTimeout(this.#lapse)
    if (isOpen) this.#listeningHere.set(true)
    else this.#lapse = setTimeout(() => this.#listeningHere.set(false), STILL_LISTENING_MS)
  }

  async #load(): Promise<Workshop> {
    const { workshopFor } = await importWorkshop()
    if (this.#closed) throw new Refusal('The writer has closed this document.')
    return (this.#workshop ??= workshopFor(this.session, {
      block: (block, by) => this.$pointer.set({ block, by }),
      exportCard: (format, by) => {
        const requests = this.$exportRequests.get()
        const isNew = !requests.some((request) => request.format === format)
        if (isNew) this.$exportRequests.set([...requests, { format, by }])
        return isNew
      },
    }))
  }
}

export const agentsOf = perSession((session) => new Agents(session))

/** Resolves once the tools in scope are registered. They then follow `session.$access`, and leave with the session. */
export function connectAgents(session: Session): Promise<void> {
  return agentsOf(session).connect()
}
