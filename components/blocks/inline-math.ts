import type { BlockDecoration, Surface } from '../../src/editor/surface.ts'
import type { BlockId } from '../../src/model/block.ts'
import type { Point } from '../../src/model/range.ts'

function preview(surface: Surface, source: string): HTMLElement {
  void import('./stet-preview.ts')
  const element = document.createElement('stet-preview')
  element.setAttribute('inline', '')
  element.setAttribute('source', source)
  element.addEventListener('mousedown', (event) => {
    event.preventDefault()
    const point = surface.painter.pointOfElement(element)
    if (point) surface.select({ ...point, offset: point.offset + source.length })
  })
  return element
}

/** Draws inline maths in place of its TeX, except where the caret touches it. */
export function showInlineMath(surface: Surface): void {
  let caret: Point = surface.$selection.get().head
  const hasMath = (id: BlockId): boolean => surface.doc.block(id)?.runs.some(({ marks }) => marks.math) ?? false
  const decorations = surface.decorate(({ id, runs }) => {
    const found: BlockDecoration[] = []
    let to = 0
    for (const { text, marks } of runs) {
      const from = to
      to += text.length
      if (!marks.math || (id === caret.block && from <= caret.offset && caret.offset <= to)) continue
      found.push({ kind: 'inline', from, to, attrs: { class: 'stet-drawn' } })
      found.push({ kind: 'widget', offset: from, key: `math/${text}`, render: () => preview(surface, text) })
    }
    return found
  })
  surface.$selection.listen(({ head }) => {
    const touched = [caret.block, head.block].filter(hasMath)
    caret = head
    decorations.refresh(touched)
  })
}
