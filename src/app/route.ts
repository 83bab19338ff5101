import { $lastUsed, preference } from '../storage/local.ts'
import { unlisted } from './listing-state.ts'
import type { Session } from './session.ts'

/** Which document the page shows. */
export interface Route {
  id: string
  /** Runs once the document has loaded, before it is drawn. */
  prepare?(session: Session, loaded: { isNew: boolean }): Promise<void> | void
  /** The document lives elsewhere, as a file does. It stays out of the list, and `/` does not come back to it. */
  unlisted?: boolean
}

const WELCOME_ID = 'welcome-to-stet'

const $welcomed = preference('welcomed', false)

export function newDocumentId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => (byte % 36).toString(36)).join('')
}

/** The address of a document, under whatever path the app is served from. */
export function addressOf(id: string): string {
  return `?doc=${id}`
}

/** The document that was changed last and is not in the trash. */
export async function latestDocument(): Promise<string | undefined> {
  const { listDocuments } = await import('../storage/library.ts')
  return (await listDocuments().catch(() => [])).find(({ id, trashedAt }) => !trashedAt && !unlisted(id).get())?.id
}

/** The route of an address, at once wherever that needs no list. Its id may be invalid. */
export function routeOf(url: URL): Route | Promise<Route> {
  const id = url.searchParams.get('doc') ?? $lastUsed.get() ?? ($welcomed.get() ? undefined : WELCOME_ID)
  if (id === undefined) return latestDocument().then((latest) => ({ id: latest ?? newDocumentId() }))
  if (id !== WELCOME_ID) return { id }
  const welcome = import('./welcome.ts')
  return { id, prepare: async ({ ydoc }, { isNew }) => (isNew ? (await welcome).addWelcome(ydoc) : undefined) }
}

/** Makes `/` open this document. */
export function markUsed(id: string): void {
  if ($lastUsed.get() !== id) $lastUsed.set(id)
  if (!$welcomed.get()) $welcomed.set(true)
}
