/** How one change is drawn in one block of the text. */
import type { BlockDecoration, Surface } from '../../src/editor/surface.ts'
import type { Block, BlockContent } from '../../src/model/block.ts'
import { textOf, type Run } from '../../src/model/inline.ts'
import type { Change } from '../../src/model/review.ts'
import { BREAK, compare } from '../../src/review/comparison.ts'
import { ghostOf } from './ghosts.ts'
import { element, proposedText } from './runs.ts'
import { shapeName } from './words.ts'

export function trackedChange(surface: Surface, change: Change, block: Block, active: boolean): BlockDecoration[] {
  const { doc } = surface
  const { id, edit, ranges, was } = change
  const classes = (name: string): string => (active ? `${name} stet-active` : name)
  const owned = (made: HTMLElement): HTMLElement => {
    made.dataset.review = id
    return made
  }
  const keyOf = (what: unknown): string => `${id} ${active} ${JSON.stringify(what)}`
  const marked = (name: string, from: number, to: number): BlockDecoration[] =>
    from < to
      ? [
          {
            kind: 'inline',
            from,
            to,
            attrs: { class: classes(name), ...(name === 'stet-struck' && { role: 'deletion' }) },
          },
        ]
      : []
  const inserted = (offset: number, runs: readonly Run[]): BlockDecoration[] => {
    const render = (): HTMLElement => owned(element('ins', classes('stet-inserted'), ...proposedText(runs)))
    return runs.length > 0 ? [{ kind: 'widget', offset, side: -1, key: keyOf(runs), render }] : []
  }
  const ghost = (kind: 'before' | 'after', blocks: readonly BlockContent[], name = 'stet-new'): BlockDecoration[] => {
    const render = (): HTMLElement => owned(ghostOf(surface, blocks, kind === 'after' ? block.id : null, classes(name)))
    return blocks.length > 0 ? [{ kind, key: keyOf(blocks), render }] : []
  }
  const arriving = (after: string | null, blocks: readonly BlockContent[], name?: string): BlockDecoration[] =>
    (after ?? doc.idAt(0)) === block.id ? ghost(after === null ? 'before' : 'after', blocks, name) : []
  const whole = (name: string): BlockDecoration => ({ kind: 'block', attrs: { class: classes(name) } })

  const own = ranges.find(({ from }) => from.block === block.id)
  if (!edit) return own ? marked('stet-outdated', own.from.offset, own.to.offset) : []
  if (edit.op === 'insert') return arriving(edit.after, edit.content)
  if (edit.op === 'move') {
    return [...(own ? [whole('stet-leaving')] : []), ...arriving(edit.after, [doc.block(edit.block)!], 'stet-arriving')]
  }
  if (!own) return []

  const { stretches, blocks } = compare({ ...change, content: 'content' in edit ? edit.content : [] })
  if (ranges.length > 1) {
    const { offset } = own.to
    const render = (): HTMLElement => owned(element('del', classes('stet-struck'), BREAK.trim()))
    const end: BlockDecoration[] =
      own === ranges.at(-1)
        ? inserted(offset, stretches[0]!.after)
        : [{ kind: 'widget', offset, key: keyOf(BREAK), render }]
    return [...marked('stet-struck', own.from.offset, offset), ...end]
  }

  const start = own.from.offset
  const decorations = stretches.flatMap(({ kind, from, to, after }) => {
    if (kind === 'replaced') return [...marked('stet-struck', start + from, start + to), ...inserted(start + to, after)]
    return kind === 'restyled' ? marked('stet-restyled', start + from, start + to) : []
  })
  if (edit.op === 'replace') return decorations
  const first = edit.op === 'rewrite' ? edit.content[0] : undefined
  if (!first || blocks[0] === first) decorations.push(whole('stet-going'))
  else if (shapeName(first) !== shapeName(was[0]!) && shapeName(first) !== shapeName(block)) {
    const render = (): HTMLElement => owned(element('span', classes('stet-reshaped'), `→ ${shapeName(first)}`))
    decorations.push({ kind: 'widget', offset: textOf(block.runs).length, key: keyOf(shapeName(first)), render })
  }
  return [...decorations, ...ghost('after', blocks)]
}
