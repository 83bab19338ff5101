import { textResult, type ToolResult } from '../../agent/result.ts'
import { queryFor, type Routed, type TabRequest } from '../../model/bridge.ts'
import type { Session } from '../session.ts'
import { Clients } from './clients.ts'
import type { Connection } from './connection.ts'

/** A tab turns to another file only when the writer has not typed for this long, and waits for that only so long. */
const PAUSE_MS = 1500
const PAUSES = 6

const CLOSED = {
  asking:
    'This document lives in the browser, and is closed to you until the writer allows it. Ask them to click Allow in the Stet tab, then try again.',
  refused: 'The writer has not allowed you into the documents in their browser. open_document still opens files.',
}

/** Answers the requests of `stet mcp` with the tools of the document that this tab shows. */
export class Bridge {
  readonly clients = new Clients()
  #open?: { session: Session; file?: string }
  #calls = new Set<{ peer: number; call: number; controller: AbortController }>()
  #editedAt = 0

  constructor(private connection: Connection) {
    connection.$message.listen((message) => {
      if (message.type === 'request') return void this.#answer(message)
      for (const { peer, call, controller } of this.#calls) {
        const isCancelled = message.type === 'cancel' && message.peer === peer && message.call === call
        if (isCancelled || message.type === 'lost' || (message.type === 'left' && message.peer === peer))
          controller.abort()
      }
    })
  }

  /** Offers the document until its session closes. */
  offer(session: Session, file?: string): void {
    this.#open = { session, file }
    this.connection.show({ id: session.id, file })
    session.onClose(session.doc.$change.listen(({ origin }) => origin !== 'remote' && (this.#editedAt = Date.now())))
    session.onClose(() => {
      if (this.#open?.session !== session) return
      this.#open = undefined
      this.connection.show(undefined)
    })
  }

  async #answer({ peer, call, request }: Routed & { type: 'request' }): Promise<void> {
    const running = { peer, call, controller: new AbortController() }
    const { signal } = running.controller
    this.#calls.add(running)
    const answering = request.kind === 'open' ? this.#turnTo(request.file, signal) : this.#invoke(request, signal)
    const result = await answering.catch(() => undefined)
    this.#calls.delete(running)
    if (!signal.aborted) this.connection.post({ type: 'answer', peer, call, result })
  }

  async #invoke(request: TabRequest & { kind: 'tool' }, signal: AbortSignal): Promise<ToolResult | undefined> {
    const { document, tool, input, client } = request
    if (this.#open?.session.id !== document) return undefined
    const { session, file } = this.#open
    // With access off, the registry refuses by itself, and the writer need not be asked.
    const answer = file || session.$access.get() === 'off' ? 'allowed' : await this.clients.check(client)
    if (answer !== 'allowed') return textResult(`${CLOSED[answer]}\nrevision: none`, true)
    const { agentsOf } = await import('../agents.ts')
    const result = await agentsOf(session).registry.invoke(tool, input, { via: 'mcp', agentName: client, signal })
    return session.isClosed ? undefined : result
  }

  /** False if the writer is busy here, or has changes that are not saved. */
  async #turnTo(file: string, signal: AbortSignal): Promise<boolean> {
    for (let pause = 0; Date.now() - this.#editedAt < PAUSE_MS; pause++) {
      if (pause === PAUSES) return false
      await new Promise((resolve) => setTimeout(resolve, this.#editedAt + PAUSE_MS - Date.now()))
    }
    const saving = this.#open?.session.log.saved().then(
      () => true,
      () => false,
    )
    if ((await saving) === false || signal.aborted) return false
    location.assign(queryFor('file', file))
    return true
  }
}
