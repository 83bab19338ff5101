/** All of the app that the first edit does not need. */
import { html } from 'lit'
import { libraryEntryOf } from '../../src/app/library-entry.ts'
import { workOffline } from '../../src/app/offline.ts'
import { reviewViewOf } from '../../src/app/review.ts'
import type { Session } from '../../src/app/session.ts'
import { keepVersionsOf } from '../../src/app/versions.ts'
import { onLibraryChange } from '../../src/storage/library.ts'
import { addSharing } from '../sharing/index.ts'
import { leaveDocument } from './actions.ts'
import './alerts.ts'
import { addCommands } from './commands.ts'
import './facts.ts'
import type { StetApp } from './stet-app.ts'

void workOffline()

export function addExtras(app: StetApp, session: Session): void {
  const header = app.querySelector('stet-header')!
  header.add('facts', html`<stet-facts .app=${app} .session=${session}></stet-facts>`)
  addSharing(app, session)
  header.add('below', html`<stet-alerts .app=${app} .session=${session}></stet-alerts>`)
  session.onClose(reviewViewOf(session).$suggesting.subscribe((isOn) => header.press('suggesting', isOn)))
  addCommands(app, session)
  keepVersionsOf(session)
  if (app.route?.unlisted) return

  const entry = libraryEntryOf(session)
  session.onClose(
    onLibraryChange(({ id, kind }) => {
      if (id !== session.id || kind !== 'deleted') return
      entry.abandon()
      void leaveDocument(app).then((next) => next?.notify({ text: 'The document that was open has been deleted.' }))
    }),
  )
}
