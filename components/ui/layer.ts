import type { CSSResult } from 'lit'
import { adoptStyles } from '../theme.ts'
import { ui } from './styles.ts'

/**
 * Puts a popover or dialog where the tokens and the context of `owner` reach it, outside any editable text. Inside an
 * open dialog it has to be that dialog, since all else is inert.
 */
export function mountLayer(layer: HTMLElement, owner: Element, styles: CSSResult[]): void {
  homeOf(owner).append(layer)
  adoptStyles(layer, ui, ...styles)
}

function homeOf(element: Element): Element {
  const root = element.getRootNode()
  const home = element.closest('dialog, stet-editor, stet-app')
  return home ?? (root instanceof ShadowRoot ? homeOf(root.host) : document.body)
}

/** Focuses the control marked `autofocus`, else the first one, else the layer itself. */
export function focusFirst(layer: HTMLElement): void {
  const controls = ':is(input, textarea, select, button, a[href], [tabindex="0"]):not(:disabled, [hidden])'
  const target = layer.querySelector<HTMLElement>('[autofocus]') ?? layer.querySelector<HTMLElement>(controls) ?? layer
  target.focus({ preventScroll: true })
}
