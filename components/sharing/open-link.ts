import { addressOf, newDocumentId, type Route } from '../../src/app/route.ts'
import { routeOfLink } from '../../src/app/sharing/join.ts'
import { Refusal } from '../../src/model/limits.ts'
import './status.ts'

/** Once the secret is stored it leaves the address bar, where anyone who sees the screen could read it. */
export async function openLink(link: URL): Promise<Route> {
  try {
    const route = await routeOfLink(link)
    history.replaceState(null, '', addressOf(route.id))
    return route
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    const id = newDocumentId()
    history.replaceState(null, '', addressOf(id))
    return { id, prepare: (session) => void session.notify({ text: error.message, kind: 'error' }) }
  }
}
