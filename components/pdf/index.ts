import { html } from 'lit'
import type { Session } from '../../src/app/session.ts'
import { openDialog } from '../ui/dialog.ts'
import './options.ts'
import { styles } from './styles.ts'

/** Shows the PDF's settings beside a preview of its pages. */
export function openPdfDialog(owner: Element, session: Session): void {
  const content = html`<stet-pdf-options .session=${session} @done=${() => dialog.close()}></stet-pdf-options>`
  const dialog = openDialog({ owner, title: 'PDF options', size: 'large', content, styles })
}
