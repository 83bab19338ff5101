/** Connects the page to the `stet` command, and offers it each document that the page opens. */
import { Bridge } from '../../src/app/local/bridge.ts'
import { $allowedClients } from '../../src/app/local/clients.ts'
import { Connection } from '../../src/app/local/connection.ts'
import type { Session } from '../../src/app/session.ts'

export const app = document.querySelector('stet-app')!
export const connection = new Connection()
/** The path of each open document that is a file. */
export const paths = new WeakMap<Session, string>()

const bridge = new Bridge(connection)

function offer(): void {
  const session = app.querySelector('stet-editor')?.session
  if (!session) return
  bridge.offer(session, paths.get(session))
  session.commands.add({
    id: 'forget-agents',
    title: 'Forget the allowed agents',
    enabled: () => $allowedClients.get().length > 0,
    run() {
      $allowedClients.set([])
      session.notify({ text: 'Each agent must ask again before it reads a document in this browser.' })
    },
  })
}

app.addEventListener('stet-open', offer)
offer()

const stop = bridge.clients.$asking.listen(async () => {
  stop()
  const { StetAllowClient } = await import('./stet-allow-client.ts')
  app.append(Object.assign(new StetAllowClient(), { clients: bridge.clients }))
})
