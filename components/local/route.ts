import { html } from 'lit'
import { diskAt, listFolder } from '../../src/app/local/api.ts'
import { FileSync } from '../../src/app/local/file-sync.ts'
import type { Route } from '../../src/app/route.ts'
import type { Session } from '../../src/app/session.ts'
import type { DiskFile } from '../../src/model/bridge.ts'
import { onPage } from '../../src/model/page.ts'
import { showDiskChanges } from './disk-marks.ts'
import { app, connection, paths } from './index.ts'
import './stet-file-bar.ts'
import type { StetLocalPage } from './stet-local-page.ts'

const RETRY_MS = 1500

async function showPage(content: Pick<StetLocalPage, 'folder' | 'listing' | 'problem'>): Promise<void> {
  await import('./stet-local-page.ts')
  const page = app.querySelector('stet-local-page') ?? app.appendChild(document.createElement('stet-local-page'))
  Object.assign(page, { listing: undefined, problem: undefined }, content)
}

/** Shows why an attempt fails, and tries again until one succeeds. */
async function persevere<T>(attempt: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await attempt()
    } catch (error) {
      await showPage({ problem: (error as Error).message })
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
    }
  }
}

async function attach(session: Session, path: string, file: DiskFile): Promise<void> {
  const sync = new FileSync(session, diskAt(path))
  const check = (): void => void sync.check()
  paths.set(session, path)
  await sync.start()
  session.onClose(connection.$message.listen(({ type }) => type === 'changed' && check()))
  session.onClose(onPage(['focus'], ({ target }) => target === window && check()))
  const decorate = async (): Promise<void> => {
    if (!session.surface || session.isClosed) return
    showDiskChanges(session, sync.changes)
    // The header clears its parts when it learns of the session.
    const header = await app.updateComplete.then(() => app.querySelector('stet-header')!)
    await header.updateComplete
    header.add(
      'facts',
      html`<stet-file-bar .session=${session} .sync=${sync} .file=${file} .path=${path}></stet-file-bar>`,
    )
  }
  app.addEventListener('stet-open', decorate, { once: true })
}

/** The route of `?file=PATH`. For `?folder=PATH` it shows the list, and never resolves. */
export async function routeTo(query: URLSearchParams): Promise<Route> {
  const path = query.get('file')
  if (path === null) {
    const folder = query.get('folder')!
    const list = async (): Promise<void> => showPage({ folder, listing: await listFolder(folder) })
    await persevere(list)
    onPage(['focus', 'pageshow'], ({ target }) => target instanceof Element || list().catch(() => undefined))
    return new Promise(() => undefined)
  }
  const file = await persevere(diskAt(path).read)
  app.querySelector('stet-local-page')?.remove()
  return { id: file.id, unlisted: true, prepare: (session) => attach(session, path, file) }
}
