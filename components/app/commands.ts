import type { Session } from '../../src/app/session.ts'
import { keepVersion } from '../../src/app/versions.ts'
import { backUp, duplicate, exportDocument, EXPORTS, newDocument, restoreAndOpen, trash } from './actions.ts'
import { DOCUMENT_FILES, openFiles, pickFiles } from './open-files.ts'
import type { StetApp } from './stet-app.ts'
import { runTask } from './tasks.ts'
import { messageOf } from './wording.ts'

/** Adds the app's commands, which the header, the menu, the palette and the shortcut sheet all offer. */
export function addCommands(app: StetApp, session: Session): void {
  const { id } = session
  const add = (command: string, title: string, run: () => unknown, keys?: string): void => {
    const guarded = async (): Promise<void> => {
      try {
        await run()
      } catch (error) {
        app.session?.notify({ text: messageOf(error), kind: 'error' })
      }
    }
    session.commands.add({ id: command, title, keys, group: 'Document', run: () => void guarded() })
  }

  const saveNow = async (): Promise<void> => {
    await Promise.all([session.log.saved(), keepVersion(session)])
    const action = { label: 'Version history', run: () => app.run('history') }
    session.notify({ text: 'Stet saves as you type. This text is also kept as a version.', action })
  }

  add('documents', 'Documents…', async () => (await import('./documents.ts')).showDocuments(app), 'Mod-o')
  add('new', 'New document', () => newDocument(app))
  add('open-file', 'Open a file…', async () => openFiles(app, await pickFiles(DOCUMENT_FILES, true)))
  add('restore-backup', 'Restore a backup…', async () => openFiles(app, await pickFiles('.zip')))
  add('history', 'Version history…', async () => (await import('./history.ts')).showHistory(app, session))
  add('save-version', 'Save a version', saveNow, 'Mod-s')
  add('settings', 'Settings…', async () => (await import('./settings-dialog.ts')).showSettings(app, session))
  add('agent', 'Agent panel', async () => (await import('./agent-drawer.ts')).toggleAgentDrawer(app, session))
  add('menu', 'Menu', async () => (await import('./main-menu.ts')).showMainMenu(app, session))
  add('pdf-options', 'PDF options…', async () => (await import('../pdf/index.ts')).openPdfDialog(app, session))
  add('print', 'Print…', () => print())
  for (const format of Object.keys(EXPORTS) as (keyof typeof EXPORTS)[]) {
    add(`export-${format}`, `Export ${EXPORTS[format]}`, () => exportDocument(app, format))
  }
  add('review-copy-docx', 'Review copy for Word', () => exportDocument(app, 'docx', true))
  add('review-copy-pdf', 'Review copy as PDF', () => exportDocument(app, 'pdf', true))
  add('backup', 'Back up everything', () =>
    runTask(app, { label: 'Backing up' }, async ({ onProgress }) =>
      session.notify({ text: await backUp(app, onProgress) }),
    ),
  )
  if (app.route?.unlisted) return

  add('duplicate-document', 'Duplicate document', async () => {
    const copy = await app.open({ id: await duplicate(app, id) })
    copy?.notify({ text: 'This is the copy.' })
  })
  add('trash', 'Move to trash', async () => {
    await trash(app, id)
    app.session?.notify({
      text: 'Moved to the trash.',
      action: { label: 'Undo', run: () => void restoreAndOpen(app, id) },
    })
  })
}
