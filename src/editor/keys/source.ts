import { replaceText } from '../../document/commands/text.ts'
import { isSource, paragraph } from '../../model/block.ts'
import { plain } from '../../model/inline.ts'
import { isEmpty } from '../../model/range.ts'
import { insertAtCaret } from '../actions/blocks.ts'
import type { Surface } from '../surface.ts'

const INDENT = '  '

/** Tab and Shift+Tab in code indent the selected lines, with tabs if the block already uses them. */
export function indentSource(surface: Surface, step: 1 | -1): boolean {
  const { doc } = surface
  const range = surface.range()
  const { block } = range.from
  if (block !== range.to.block || !isSource(doc.shape(block)!)) return false
  const text = doc.text(block)
  const unit = /^\t/m.test(text) ? '\t' : INDENT
  if (step === 1 && isEmpty(range)) return insertAtCaret(surface, [paragraph(unit)]) || true
  const first = range.from.offset === 0 ? 0 : text.lastIndexOf('\n', range.from.offset - 1) + 1
  const breaks = [...text.slice(first, Math.max(range.to.offset - 1, first)).matchAll(/\n/g)]
  surface.run(() => {
    for (const start of [first, ...breaks.map(({ index }) => first + index + 1)].reverse()) {
      const leading = /^(\t| {1,2})?/.exec(text.slice(start, start + INDENT.length))![0]
      replaceText(doc, block, start, step === 1 ? start : start + leading.length, plain(step === 1 ? unit : ''))
    }
  })
  return true
}
