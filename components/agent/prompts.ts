import { agentsOf } from '../../src/app/agents.ts'
import type { Session } from '../../src/app/session.ts'

/** Shows what `request_export` and `reveal` put before the writer, inside `editor`. The UI loads at first need. */
export function showAgentPrompts(session: Session, editor: HTMLElement): void {
  const { $exportRequests, $pointer } = agentsOf(session)
  let shown: Promise<HTMLElement> | undefined
  const show = (): void => {
    if ($exportRequests.get().length === 0 && !$pointer.get()) return
    shown ??= import('./stet-agent-prompts.ts').then(({ StetAgentPrompts }) =>
      editor.appendChild(Object.assign(new StetAgentPrompts(), { session })),
    )
  }
  const stops = [$exportRequests.subscribe(show), $pointer.subscribe(show)]
  session.onClose(() => {
    for (const stop of stops) stop()
    void shown?.then((element) => element.remove())
  })
}
