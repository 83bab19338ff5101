import { Schema, type DOMOutputSpec, type MarkSpec } from 'prosemirror-model'
import { isSafeLink } from '../model/address.ts'
import type { Link } from '../model/inline.ts'

const tag = (name: string, more?: MarkSpec): MarkSpec => ({
  toDOM: () => [name, 0],
  parseDOM: [{ tag: name }],
  ...more,
})
const source = (kind: string): MarkSpec => ({
  inclusive: false,
  toDOM: () => ['code', { class: `stet-${kind}`, spellcheck: 'false', dir: 'ltr' }, 0],
})

function linkElement({ href, title }: Link): DOMOutputSpec {
  return ['a', { href: isSafeLink(href) ? href : null, title: title ?? href, rel: 'noopener noreferrer' }, 0]
}

const blockAttrs = { id: { default: '' }, tag: { default: 'p' } }

/**
 * What ProseMirror holds: only text and which element it is in. A block's shape is drawn by its `<stet-block>`, and a
 * gap stands for a run of blocks that are not drawn.
 */
export const schema = new Schema({
  nodes: {
    doc: { content: '(prose | source | row | gap)+' },
    prose: { content: 'inline*', attrs: blockAttrs, toDOM: () => ['p', 0], parseDOM: [{ tag: 'p' }] },
    source: { content: 'text*', attrs: blockAttrs, marks: '', code: true, toDOM: () => ['pre', 0] },
    row: { content: 'cell+', attrs: blockAttrs, isolating: true, toDOM: () => ['div', 0] },
    cell: {
      content: 'inline*',
      attrs: { align: { default: null } },
      isolating: true,
      toDOM: ({ attrs }) => ['div', { class: 'stet-cell', role: 'cell', dir: 'auto', 'data-align': attrs.align }, 0],
    },
    gap: { atom: true, selectable: false, attrs: { height: { default: 0 } }, toDOM: () => ['div'] },
    text: { group: 'inline' },
    break: { group: 'inline', inline: true, selectable: false, toDOM: () => ['br'], parseDOM: [{ tag: 'br' }] },
    picture: { group: 'inline', inline: true, atom: true, attrs: { image: { default: null } }, toDOM: () => ['span'] },
    reference: {
      group: 'inline',
      inline: true,
      atom: true,
      selectable: false,
      attrs: { footnote: { default: '' } },
      toDOM: ({ attrs }) => ['sup', { class: 'stet-footnote', 'data-label': attrs.footnote }, attrs.footnote],
    },
  },
  marks: {
    link: { attrs: { value: {} }, inclusive: false, toDOM: ({ attrs }) => linkElement(attrs.value) },
    highlight: tag('mark'),
    bold: tag('strong'),
    italic: tag('em'),
    strike: tag('s'),
    underline: tag('u'),
    sub: tag('sub'),
    sup: tag('sup'),
    code: tag('code', { toDOM: () => ['code', { spellcheck: 'false' }, 0] }),
    math: source('tex'),
    html: source('html'),
  },
})
