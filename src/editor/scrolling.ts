/** The nearest ancestor that scrolls, through shadow roots; undefined when it is the page. */
function scrollerOf(element: Element): Element | undefined {
  const parentOf = (node: Element): Element | undefined =>
    node.assignedSlot ?? node.parentElement ?? (node.getRootNode() as ShadowRoot).host
  for (let parent = parentOf(element); parent && parent !== document.documentElement; parent = parentOf(parent)) {
    const scrolls = /auto|scroll/.test(getComputedStyle(parent).overflowY) && parent.scrollHeight > parent.clientHeight
    if (scrolls && (parent !== document.body || getComputedStyle(document.documentElement).overflowY !== 'visible'))
      return parent
  }
  return undefined
}

/** The part of the screen in which an element can be seen. */
export function viewportOf(element: Element): { top: number; bottom: number } {
  const box = scrollerOf(element)?.getBoundingClientRect()
  return { top: Math.max(box?.top ?? 0, 0), bottom: Math.min(box?.bottom ?? Infinity, innerHeight) }
}

/** The height of a sticky header, which `--stet-top-inset` gives. */
export function topInset(element: Element): number {
  return parseFloat(getComputedStyle(element).getPropertyValue('--stet-top-inset')) || 0
}

export function scrollAround(element: Element, top: number): void {
  if (Math.abs(top) >= 1) (scrollerOf(element) ?? window).scrollBy({ top, behavior: 'instant' })
}
