import { samePoint } from '../../src/model/range.ts'
import { StetBlockTools } from './block-tools.ts'
import { COMPACT, onEnd, type Editing } from './editing.ts'
import { FloatingToolbar } from './floating-toolbar.ts'
import { TouchBar } from './touch-bar.ts'

/** The selection rests this long before controls follow it, so that the third click of three never lands on one. */
const REST_MS = 180

/** Decides when the controls that follow the pointer and the selection show. A key only hides them and sets a timer. */
class Controls {
  #toolbar: FloatingToolbar
  #touchBar: TouchBar
  #blockTools: StetBlockTools
  #compact = matchMedia(COMPACT)
  #timer?: ReturnType<typeof setTimeout>
  #pressing = false
  /** The caret is where it is because of typing, which nothing should get in the way of. */
  #typing = false
  #dismissed = false

  /** `cause` is the event that had the controls loaded, which they were too late to hear. */
  constructor(
    private editing: Editing,
    cause?: Event,
  ) {
    const { surface, doc, page, signal } = editing
    this.#toolbar = new FloatingToolbar(editing)
    this.#touchBar = new TouchBar(editing)
    this.#blockTools = Object.assign(new StetBlockTools(), { editing })
    page.append(this.#blockTools)

    const editor = page.parentElement!
    const on = (target: EventTarget, types: string[], listener: () => void): void =>
      types.forEach((type) => target.addEventListener(type, listener, { signal }))
    on(surface.dom, ['mousedown'], () => ((this.#pressing = true), this.#toolbar.hide()))
    on(window, ['mouseup', 'dragend'], () => this.#pressing && ((this.#pressing = false), this.#soon()))
    on(surface.dom, ['beforeinput'], () => (this.#typing = true))
    on(surface.dom, ['pointerdown'], () => (this.#typing = false))
    on(editor, ['focusin', 'focusout'], () => this.#soon())
    on(editor, ['focusin'], () => this.#isActive() || this.#toolbar.hide())
    on(this.#compact, ['change'], () => this.#soon())
    onEnd(
      editing,
      surface.$selection.listen(({ anchor, head }) => {
        this.#dismissed = false
        if (samePoint(anchor, head) && !this.#holdsFocus()) this.#toolbar.hide()
        this.#soon()
      }),
      doc.$change.listen(() => this.#soon()),
      surface.onKey((event) => this.#key(event)),
      () => (clearTimeout(this.#timer), this.#toolbar.hide(), this.#touchBar.hide(), this.#blockTools.remove()),
    )
    this.#pressing = surface.dom.matches(':active')
    this.#update()
    if (cause instanceof PointerEvent) this.#blockTools.point(cause)
  }

  focusToolbar(): void {
    this.#dismissed = false
    this.#update({ forced: true })
    const bar = this.#toolbar.element ?? this.#touchBar.element
    bar.querySelector('button')?.focus()
  }

  #key({ key }: KeyboardEvent): boolean {
    if (/^(Arrow|Home|End|Page)/.test(key)) this.#typing = false
    if (key !== 'Escape' || !this.#toolbar.element) return false
    this.#dismissed = true
    this.#toolbar.hide()
    return false
  }

  /** Whether the focus is in a bar, or in a menu that one has open. */
  #holdsFocus(): boolean {
    const bars = [this.#toolbar.element, this.#touchBar.element]
    return bars.some((bar) => bar?.isConnected && bar.matches(':focus-within, :has([aria-expanded="true"])'))
  }

  #isActive(): boolean {
    return this.editing.surface.hasFocus() || this.#holdsFocus()
  }

  #soon(): void {
    clearTimeout(this.#timer)
    // A bar that is showing answers its own buttons at once.
    this.#timer = setTimeout(
      () => this.#update(),
      this.#toolbar.element || this.#touchBar.element.matches(':hover') ? 0 : REST_MS,
    )
  }

  #update({ forced = this.#toolbar.element !== undefined && this.#holdsFocus() } = {}): void {
    const { anchor, head } = this.editing.surface.$selection.get()
    const [isActive, isCompact] = [this.#isActive(), this.#compact.matches]
    const isTyping = this.#typing && samePoint(anchor, head)
    const isQuiet = this.#pressing || this.#dismissed || isTyping
    if (isActive && (forced || !isQuiet)) this.#toolbar.show({ linksOnly: isCompact, forced })
    else this.#toolbar.hide()
    if (isActive && isCompact) this.#touchBar.show()
    else this.#touchBar.hide()
    if (!isTyping) this.#blockTools.rest()
  }
}

const made = new WeakMap<Editing, Controls>()

export function controlsOf(editing: Editing, cause?: Event): Controls {
  if (!made.has(editing)) made.set(editing, new Controls(editing, cause))
  return made.get(editing)!
}
