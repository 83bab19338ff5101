import type { NodeViewConstructor } from 'prosemirror-view'
import type { BlockId } from '../model/block.ts'
import type { Image } from '../model/inline.ts'
import type { Look } from './looks.ts'

/** What the editor needs of `<stet-block>`. ProseMirror owns `content`; the element draws all around it. */
export interface BlockElement extends HTMLElement {
  blockId: BlockId
  content: HTMLElement
  look: Look | undefined
}

export interface ImageElement extends HTMLElement {
  image: Image
}

/** Whether an event belongs to a control that is drawn among the text, and not to the editor. */
export function isOnControl({ target }: Event): boolean {
  return target instanceof Element && target.closest('button, input, textarea, select, stet-preview') !== null
}

export function nodeViews(created: (element: BlockElement) => void): Record<string, NodeViewConstructor> {
  const block: NodeViewConstructor = (node) => {
    const { id, tag } = node.attrs
    const dom = document.createElement('stet-block') as BlockElement
    const content = document.createElement(tag)
    content.className = 'stet-content'
    if (node.type.spec.code) content.spellcheck = false
    Object.assign(dom, { blockId: id, content }).append(content)
    created(dom)
    return {
      dom,
      contentDOM: content,
      update: (next) => next.attrs.id === id && next.attrs.tag === tag,
      stopEvent: isOnControl,
      ignoreMutation: ({ type, target }) =>
        type !== 'selection' && (type === 'attributes' || !content.contains(target)),
    }
  }
  const gap: NodeViewConstructor = (node) => {
    const dom = document.createElement('div')
    dom.className = 'stet-gap'
    const update = (next: typeof node): boolean => Boolean((dom.style.height = `${next.attrs.height}px`))
    update(node)
    return { dom, update, ignoreMutation: ({ type }) => type !== 'selection' }
  }
  const picture: NodeViewConstructor = (node) => {
    const dom = document.createElement('stet-image') as ImageElement
    const update = (next: typeof node): boolean => Boolean((dom.image = next.attrs.image))
    update(node)
    return { dom, update, stopEvent: isOnControl, ignoreMutation: ({ type }) => type !== 'selection' }
  }
  return { prose: block, source: block, row: block, gap, picture }
}
