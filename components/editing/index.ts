import { LitElement } from 'lit'
import { customElement } from 'lit/decorators.js'

/** The menus, toolbars and bars that a writer edits with. */
@customElement('stet-editing')
export class StetEditing extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this
  }
}
