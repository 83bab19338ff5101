import { html, type TemplateResult } from 'lit'
import { guard } from 'lit/directives/guard.js'
import type { IconNode } from 'lucide'
import createElement from 'lucide/dist/esm/createElement.mjs'

export type Icon = IconNode

/** An icon as an element, for code that does not render with Lit. Screen readers skip it. */
function iconElement(shape: Icon, size = 16): SVGElement {
  return createElement(shape, { width: size, height: size, class: 'stet-icon', 'aria-hidden': 'true' })
}

/** An icon in a template. Screen readers skip it, so a button that holds nothing else needs an `aria-label`. */
export function icon(shape: Icon, size = 16): TemplateResult {
  return html`${guard([shape, size], () => iconElement(shape, size))}`
}
