import { css, html, render } from 'lit'
import X from 'lucide/dist/esm/icons/x.mjs'
import type { Session } from '../../src/app/session.ts'
import '../agent/index.ts'
import { adoptStyles } from '../theme.ts'
import { icon } from '../ui/icon.ts'
import type { StetApp } from './stet-app.ts'

const styles = css`
  stet-app {
    --stet-drawer: 380px;
  }
  .stet-drawer {
    position: fixed;
    inset: var(--stet-top-inset) 0 0 auto;
    z-index: 19;
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    width: var(--stet-drawer);
    border-left: 1px solid var(--stet-line);
    outline: none;
    background: var(--stet-paper);
    @media (width < 480px) {
      width: 100%;
      border: 0;
    }
    @media print {
      display: none;
    }
  }
  .stet-drawer-head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 10px 10px 0 16px;
    h2 {
      margin: 0;
      font: 600 16px var(--stet-font-ui);
    }
  }
  .stet-drawer-body {
    flex: 1;
    overflow: auto;
    overscroll-behavior: contain;
  }
  @media screen and (width >= 900px) {
    stet-app[data-drawer] > main {
      margin-right: var(--stet-drawer);
    }
  }
`

const closers = new WeakMap<Session, () => void>()

/** Shows the agent panel beside the text, or hides it. The text stays editable. */
export function toggleAgentDrawer(app: StetApp, session: Session): void {
  if (closers.has(session)) return closers.get(session)!()
  const header = app.querySelector('stet-header')!
  const drawer = Object.assign(document.createElement('aside'), {
    className: 'stet-drawer',
    ariaLabel: 'Agent',
    tabIndex: -1,
  })
  const show = (isOpen: boolean): void => {
    app.toggleAttribute('data-drawer', isOpen)
    header.press('agent', isOpen)
  }
  const close = (): void => {
    if (!closers.delete(session)) return
    if (drawer.matches(':focus-within')) header.querySelector<HTMLElement>('[data-command="agent"]')!.focus()
    drawer.remove()
    show(false)
  }
  closers.set(session, close)
  session.onClose(close)
  drawer.addEventListener('keydown', (event) => event.key === 'Escape' && !event.defaultPrevented && close())
  render(
    html`<div class="stet-drawer-head">
        <h2>Agent</h2>
        <button class="stet-button stet-quiet stet-square" aria-label="Close" @click=${close}>${icon(X)}</button>
      </div>
      <div class="stet-drawer-body"><stet-agent-panel .session=${session}></stet-agent-panel></div>`,
    drawer,
  )
  app.append(drawer)
  adoptStyles(app, styles)
  show(true)
  drawer.focus()
}
