import type { Session } from '../../src/app/session.ts'
import type { StetDocument } from '../../src/document/document.ts'
import type { Surface } from '../../src/editor/surface.ts'

/** What every control is given. */
export interface Editing {
  session: Session
  surface: Surface
  doc: StetDocument
  /** The positioned grid that holds the text. Controls that sit beside the text go in it. */
  page: HTMLElement
  /** Aborts when the controls are taken away. */
  signal: AbortSignal
}

/** Runs the clean-ups when the controls are taken away. */
export function onEnd({ signal }: Editing, ...cleanUps: (() => void)[]): void {
  for (const cleanUp of cleanUps) signal.addEventListener('abort', () => cleanUp())
}

/** Where a finger does the pointing, or there is no room for a floating toolbar. */
export const COMPACT = '(pointer: coarse), (width < 600px)'

/** For `mousedown` on a control that acts on the selection: the focus and the selection stay in the text. */
export function keepFocus(event: Event): void {
  event.preventDefault()
}
