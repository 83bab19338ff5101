import { atom } from 'nanostores'
import { clip, type ToolResult } from './result.ts'

/** The way by which a call came. */
export type Via = 'webmcp' | 'mcp' | 'console' | 'test'

export interface Activity {
  id: number
  tool: string
  /** JSON, cut short when it is long. */
  input: string
  via: Via
  agentName: string
  /** Milliseconds since 1970. */
  at: number
  /** Absent while the call is in flight. */
  outcome?: { text: string; isError: boolean; milliseconds: number }
}

export const MOST_ACTIVITY = 200
const MOST_CHARACTERS = 10_000

/** The latest calls, newest first. It is kept in memory only. */
export class ActivityLog {
  readonly $entries = atom<readonly Activity[]>([])
  #count = 0

  /** Lists a call, and returns the function that records its result and hands it on. */
  start(call: Pick<Activity, 'tool' | 'input' | 'via' | 'agentName'>): (result: ToolResult) => ToolResult {
    const [tool, input] = [clip(call.tool, 60), clip(call.input, MOST_CHARACTERS)]
    const entry: Activity = { ...call, tool, input, id: ++this.#count, at: Date.now() }
    const started = performance.now()
    this.$entries.set([entry, ...this.$entries.get().slice(0, MOST_ACTIVITY - 1)])
    return (result) => {
      const text = clip(result.content[0].text, MOST_CHARACTERS)
      const outcome = { text, isError: result.isError === true, milliseconds: performance.now() - started }
      this.$entries.set(this.$entries.get().map((other) => (other === entry ? { ...entry, outcome } : other)))
      return result
    }
  }
}
