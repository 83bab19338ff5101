import { css, html, render } from 'lit'
import FileUp from 'lucide/dist/esm/icons/file-up.mjs'
import { libraryEntryOf } from '../../src/app/library-entry.ts'
import { newDocumentId } from '../../src/app/route.ts'
import type { Session } from '../../src/app/session.ts'
import { icon } from '../ui/icon.ts'
import { mountLayer } from '../ui/layer.ts'
import { restore } from './actions.ts'
import type { StetApp } from './stet-app.ts'
import { runTask } from './tasks.ts'
import { messageOf } from './wording.ts'

export const DOCUMENT_FILES = '.md,.markdown,.txt,.html,.htm,.docx,.stet'

/** A drag repeats its event several times a second, and has no event for its end that can be relied on. */
const HINT_MS = 500

const styles = css`
  .stet-drop {
    position: fixed;
    inset: 12px;
    z-index: 30;
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 12px;
    border: 2px dashed var(--stet-accent);
    border-radius: var(--stet-radius-large);
    background: color-mix(in srgb, var(--stet-accent-soft) 94%, transparent);
    color: var(--stet-accent);
    font: 600 18px var(--stet-font-ui);
    pointer-events: none;
  }
`

let hint: HTMLElement | undefined
let hintTimer: ReturnType<typeof setTimeout> | undefined

export function showDropHint(app: StetApp): void {
  if (!hint) {
    hint = Object.assign(document.createElement('div'), { className: 'stet-drop' })
    render(html`${icon(FileUp, 32)} Drop to open as a new document`, hint)
    mountLayer(hint, app, [styles])
  }
  clearTimeout(hintTimer)
  hintTimer = setTimeout(hideDropHint, HINT_MS)
}

function hideDropHint(): void {
  hint?.remove()
  hint = undefined
}

/** Shows the browser's file picker. Resolves to no files if it is cancelled. */
export function pickFiles(accept: string, multiple = false): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple })
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...input.files!])
    input.click()
  })
}

/** Makes a new document of each file, and stays in the last. A file that is refused makes none. A zip is a backup. */
export async function openFiles(app: StetApp, files: readonly File[]): Promise<void> {
  hideDropHint()
  if (files.length === 0) return
  for (const dialog of app.querySelectorAll('dialog')) dialog.close()
  await app.loadExtras()
  const label = files.length === 1 ? `Opening ${files[0]!.name}` : `Opening ${files.length} files`
  await runTask(app, { label }, async ({ onProgress }) => {
    const { readImport } = await import('../../src/app/import.ts')
    const refusals: string[] = []
    for (const [index, file] of files.entries()) {
      const refuse = (error: unknown): void => void refusals.push(`${file.name} was not opened. ${messageOf(error)}`)
      try {
        if (/\.zip$/i.test(file.name)) {
          const text = await restore(file, onProgress)
          app.session?.notify({ text })
          continue
        }
        const fill = await readImport(file)
        // The editor opens all the same if the content is refused only now, and an empty document is not stored.
        const prepare = (session: Session): Promise<void> => fill(session).catch(refuse)
        const session = await app.open({ id: newDocumentId(), prepare })
        if (session) await libraryEntryOf(session).update()
      } catch (error) {
        refuse(error)
      }
      onProgress((index + 1) / files.length)
    }
    for (const text of refusals) app.session?.notify({ text, kind: 'error' })
  })
}
