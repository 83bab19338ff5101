import { html, type TemplateResult } from 'lit'
import { live } from 'lit/directives/live.js'

export interface TextBox {
  label: string
  placeholder?: string
  value: string
  input(text: string): void
  /** Enter. Shift+Enter makes a new line, as Enter does without this. */
  submit?(): void
  escape?(): void
}

/** A box that grows with its text. */
export function textBox({ label, placeholder = label, value, input, submit, escape }: TextBox): TemplateResult {
  const onKey = (event: KeyboardEvent): void => {
    const action = event.key === 'Escape' ? escape : event.key === 'Enter' && !event.shiftKey ? submit : undefined
    if (!action || event.isComposing) return
    event.preventDefault()
    event.stopPropagation()
    action()
  }
  return html`<textarea
    class="stet-field stet-text-box"
    dir="auto"
    rows=${Math.min(value.split('\n').length + Math.floor(value.length / 36), 8)}
    aria-label=${label}
    placeholder=${placeholder}
    .value=${live(value)}
    @input=${(event: Event) => input((event.target as HTMLTextAreaElement).value)}
    @keydown=${onKey}
  ></textarea>`
}

/** Puts the caret at the end of the first box in an element. */
export function focusTextBox(parent: Element): void {
  const box = parent.querySelector('textarea')
  box?.focus({ preventScroll: true })
  box?.setSelectionRange(box.value.length, box.value.length)
}
