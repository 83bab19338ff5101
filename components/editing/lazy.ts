import type { Editing } from './editing.ts'

/**
 * Returns a function that runs `use` on a module: at once if it has loaded, else when it has. With `holdsTyping`,
 * what is typed meanwhile is meant for the control that is on its way, so it is kept out of the text and handed over.
 */
export function lazy<Module>(
  editing: Editing,
  load: () => Promise<Module>,
  { holdsTyping = false } = {},
): (use: (module: Module, typed: string) => unknown) => Promise<void> {
  let loaded: Module | undefined
  return async (use) => {
    let typed = ''
    if (!loaded) {
      const release = holdsTyping ? holdTyping(editing) : undefined
      loaded = await load().catch(() => undefined)
      typed = release?.() ?? ''
    }
    if (editing.signal.aborted) return
    if (loaded) use(loaded, typed)
    else editing.session.notify({ text: 'Part of Stet could not be loaded. Check the connection and reload the page.' })
  }
}

function holdTyping({ page }: Editing): () => string {
  const before = (page.getRootNode() as Document).activeElement as HTMLElement | null
  const field = Object.assign(document.createElement('input'), { ariaLabel: 'Loading' })
  field.style.cssText = 'position: fixed; top: 0; width: 1px; opacity: 0; font-size: 16px'
  page.append(field)
  field.focus({ preventScroll: true })
  return () => {
    if (field.matches(':focus')) before?.focus({ preventScroll: true })
    field.remove()
    return field.value
  }
}
