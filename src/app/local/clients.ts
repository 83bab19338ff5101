import { atom } from 'nanostores'
import { preference } from '../../storage/local.ts'

/** How long a client's first call waits for the writer's answer. */
const ANSWER_MS = 8000

/** The MCP clients, by name, that may reach the documents which live in this browser. */
export const $allowedClients = preference<readonly string[]>('allowed-clients', [], Array.isArray)

/** Which clients have asked this tab for a document of the browser's, and what the writer said. */
export class Clients {
  /** Those that await the writer's answer. */
  readonly $asking = atom<readonly string[]>([])
  /** A refusal lasts until the page is loaded again. */
  #refused = new Set<string>()

  constructor() {
    $allowedClients.listen((allowed) => this.$asking.set(this.$asking.get().filter((name) => !allowed.includes(name))))
  }

  /** Asks the writer if need be. */
  async check(name: string): Promise<'allowed' | 'refused' | 'asking'> {
    if (!this.#answerFor(name) && !this.$asking.get().includes(name)) {
      this.$asking.set([...this.$asking.get(), name])
      await new Promise<void>((resolve) => {
        const stop = this.$asking.listen((asking) => asking.includes(name) || end())
        const end = (): void => (stop(), resolve())
        setTimeout(end, ANSWER_MS)
      })
    }
    return this.#answerFor(name) ?? 'asking'
  }

  allow(name: string): void {
    $allowedClients.set([...$allowedClients.get(), name])
  }

  refuse(name: string): void {
    this.#refused.add(name)
    this.$asking.set(this.$asking.get().filter((other) => other !== name))
  }

  #answerFor(name: string): 'allowed' | 'refused' | undefined {
    return $allowedClients.get().includes(name) ? 'allowed' : this.#refused.has(name) ? 'refused' : undefined
  }
}
