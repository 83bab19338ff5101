/** The `Share` button. The rest loads when it is pressed, or when the document is shared. */
import { html } from 'lit'
import type { Session } from '../../src/app/session.ts'
import { $ended, shareOf } from '../../src/app/sharing/stored.ts'
import type { StetApp } from '../app/stet-app.ts'

if ($ended.get().some(({ isPending }) => isPending))
  void import('../../src/app/sharing/ended.ts').then(({ tellRelays }) => tellRelays())

export function addSharing(app: StetApp, session: Session): void {
  const header = app.querySelector('stet-header')!
  const open = async (): Promise<void> => {
    const { openSharing } = await import('./panel.ts')
    const buttons = header.querySelectorAll<HTMLElement>('[data-command="share"], [data-command="menu"]')
    openSharing(
      [...buttons].find((button) => button.offsetParent)!,
      session,
    )
  }
  session.commands.add({ id: 'share', title: 'Share', run: () => void open() })
  header.add(
    'facts',
    html`<button
        class="stet-button stet-medium"
        style="margin-left: 10px"
        data-command="share"
        aria-haspopup="dialog"
        @click=${open}
      >
        Share
      </button>
      <stet-sync-status .session=${session}></stet-sync-status>`,
  )
  session.onClose(shareOf(session.id).subscribe((share) => share && void import('./status.ts')))
}
