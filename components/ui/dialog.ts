import { css, html, render, type CSSResult, type TemplateResult } from 'lit'
import X from 'lucide/dist/esm/icons/x.mjs'
import { icon } from './icon.ts'
import { focusFirst, mountLayer } from './layer.ts'

export interface DialogSpec {
  /** Any element of the editor or app that it belongs to. */
  owner: Element
  /** Its heading and accessible name. */
  title: string
  /** A Lit template or an element, drawn in the light DOM. Put its buttons in a `.stet-actions`. */
  content: unknown
  styles?: CSSResult
  className?: string
  /** `small` is 440px wide and the default, `medium` 640px; `large` is 980px, of fixed height and without padding. */
  size?: 'small' | 'medium' | 'large'
  /** Leaves out the heading, the close button and the padding, and sits near the top: for a palette. */
  bare?: boolean
  onClose?(): void
}

export interface Dialog {
  element: HTMLDialogElement
  update(content: unknown): void
  close(): void
}

const styles = css`
  .stet-dialog {
    width: min(var(--width, 440px), 100vw - 24px);
    max-width: none;
    max-height: min(760px, 100dvh - 48px);
    margin: auto;
    padding: 0;
    overflow: hidden;
    outline: none;
    &[open] {
      display: flex;
      flex-direction: column;
    }
    &::backdrop {
      background: #14131166;
    }
    &[data-size='medium'] {
      --width: 640px;
    }
    &[data-size='large'] {
      --width: 980px;
      height: 100%;
      @media (width < 640px) {
        width: 100vw;
        max-height: 100dvh;
        border: 0;
        border-radius: 0;
      }
    }
    &[data-bare] {
      max-height: 76dvh;
      margin-top: 12dvh;
    }
  }
  .stet-dialog-head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    padding: 12px 12px 8px 20px;
    h2 {
      margin: 0;
      font: 600 16px / 1.3 var(--stet-font-ui);
      overflow-wrap: anywhere;
    }
    [data-size='large'] > & {
      padding-bottom: 12px;
      border-bottom: 1px solid var(--stet-line);
    }
  }
  .stet-dialog-body {
    flex: 1 1 auto;
    min-height: 0;
    padding: 4px 20px 20px;
    overflow: auto;
    overscroll-behavior: contain;
    > p {
      margin: 0 0 12px;
    }
    :is([data-bare], [data-size='large']) > & {
      padding: 0;
    }
  }
  .stet-empty {
    max-width: 420px;
    margin: 56px auto;
    padding: 0 16px;
    color: var(--stet-ink-soft);
    text-align: center;
    text-wrap: balance;
  }
  .stet-actions {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 8px;
    margin-top: 20px;
  }
`

/** Shows a modal dialog. Escape, the close button and a click outside close it, and the focus goes back. */
export function openDialog(spec: DialogSpec): Dialog {
  const element = document.createElement('dialog')
  element.className = `stet-panel stet-dialog ${spec.className ?? ''}`
  element.ariaLabel = spec.title
  element.tabIndex = -1
  element.dataset.size = spec.size ?? 'small'
  element.toggleAttribute('data-bare', !!spec.bare)

  const close = (): void => {
    if (!element.isConnected) return
    element.close()
    element.remove()
    spec.onClose?.()
  }
  const head = spec.bare ? '' : renderHead(spec.title, close)
  const update = (content: unknown): void => {
    render(
      html`${head}
        <div class="stet-dialog-body">${content}</div>`,
      element,
    )
  }
  update(spec.content)
  mountLayer(element, spec.owner, spec.styles ? [styles, spec.styles] : [styles])

  // A selection dragged out of the dialog ends in a click on the backdrop too.
  let pressedOutside = false
  element.addEventListener('pointerdown', (event) => (pressedOutside = event.target === element))
  element.addEventListener('click', (event) => pressedOutside && event.target === element && close())
  element.addEventListener('close', close)
  // The editor's shortcuts, such as undo, must not reach the text behind.
  element.addEventListener('keydown', (event) => event.stopPropagation())
  element.showModal()
  // Elements in the content render in a microtask.
  const body = element.querySelector<HTMLElement>('.stet-dialog-body')!
  const focus = (): void => {
    // On a touch screen, a keyboard that nobody asked for would cover half of it.
    if (!spec.bare && matchMedia('(pointer: coarse)').matches && !body.querySelector('[autofocus]')) element.focus()
    else focusFirst(body)
  }
  focus()
  queueMicrotask(focus)
  return { element, update, close }
}

function renderHead(title: string, close: () => void): TemplateResult {
  return html`<div class="stet-dialog-head">
    <h2>${title}</h2>
    <button type="button" class="stet-button stet-quiet stet-square" aria-label="Close" @click=${close}>
      ${icon(X)}
    </button>
  </div>`
}

/** Asks before something that cannot be undone. */
export function confirmDialog(spec: { owner: Element; title: string; text: string; action: string }): Promise<boolean> {
  return new Promise((resolve) => {
    const confirm = (): void => {
      resolve(true)
      dialog.close()
    }
    const content = html`<p>${spec.text}</p>
      <div class="stet-actions">
        <button type="button" class="stet-button" @click=${() => dialog.close()}>Cancel</button>
        <button type="button" class="stet-button stet-danger" @click=${confirm}>${spec.action}</button>
      </div>`
    const dialog = openDialog({ owner: spec.owner, title: spec.title, content, onClose: () => resolve(false) })
  })
}
