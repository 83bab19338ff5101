import type { Range } from '../../src/model/range.ts'
import { anchorOn, rangesOf } from '../../src/document/anchors.ts'
import type { Editing } from './editing.ts'
import type { Gesture } from './gesture.ts'
import { changeImage, SMALLEST_WIDTH } from './operations/images.ts'

/** Dragging an image's side. The picture follows the pointer, and the document changes once, at the end. */
export function imageResize(
  { surface, doc }: Editing,
  { picture, range, side, startX }: { picture: HTMLImageElement; range: Range; side: 1 | -1; startX: number },
): Gesture {
  const anchor = anchorOn(doc, range)
  const before = picture.getBoundingClientRect().width
  const widest = picture.closest('.stet-cell, .stet-content')!.clientWidth
  // A centred image grows on both sides.
  const factor = picture.closest('[data-figure]') ? 2 : 1
  let width = before
  return {
    start() {},
    move({ clientX }) {
      width = Math.round(Math.max(Math.min(before + (clientX - startX) * side * factor, widest), SMALLEST_WIDTH))
      picture.style.width = `${width}px`
    },
    end(completed) {
      const [now] = rangesOf(doc, anchor)
      if (completed && now) surface.run(() => changeImage(doc, now, { width }), { scroll: false })
      picture.style.width = ''
    },
  }
}
