import { isStoredImage } from '../../model/address.ts'
import { ATOM, patchMarks, plain, type Image } from '../../model/inline.ts'
import { cleanText } from '../builder.ts'
import { attributeOf, findAll, findTags, has, isElement, matchClass, numberOf, textIn, type Element } from './dom.ts'
import type { Reading, Rule } from './reading.ts'

/** The TeX behind a formula from Stet, KaTeX, Wikipedia or pandoc. */
function formulaOf(element: Element): { tex: string; display: boolean } | undefined {
  const own = attributeOf(element, 'data-tex')
  if (own !== undefined) return { tex: own, display: element.tagName === 'div' }
  const isWrapper = matchClass(element, /^(katex|katex-display|mwe-math-element)$/)
  const math = element.tagName === 'math' ? element : isWrapper && findTags(element, 'math')[0]
  if (!math) return undefined
  const [annotation] = findAll(math, (child) => attributeOf(child, 'encoding') === 'application/x-tex')
  const tex = annotation ? textIn(annotation) : attributeOf(math, 'alttext')
  return tex === undefined ? undefined : { tex: tex.trim(), display: attributeOf(math, 'display') === 'block' }
}

const readFormula: Rule = (element, context, { flow, losses }) => {
  const formula = formulaOf(element)
  if (!formula) {
    if (element.tagName === 'math') losses.add('A formula without TeX source became plain text')
    return false
  }
  const tex = cleanText(formula.tex)
  if (formula.display) flow.settle().add({ type: 'math', runs: plain(tex) }, context.frames)
  else flow.inline(tex, { ...context.marks, math: true }, context)
  return true
}

function usableSrc(address: string, { embedded, losses }: Reading): string | undefined {
  if (embedded.has(address)) return embedded.get(address)
  const protocol = URL.parse(address)?.protocol ?? 'https:'
  if (address && (isStoredImage(address) || /^https?:$/.test(protocol))) return address
  losses.add(
    'An image was left out because only its address on another program or disk came along; add it from its file',
  )
  return undefined
}

/** The caption of a figure that holds one image and nothing else, if the caption is plain text. */
export function captionOf(figure: Element): Element | undefined {
  if (figure.tagName !== 'figure') return undefined
  const [caption] = findTags(figure, 'figcaption')
  const images = findAll(figure, isImage)
  if (!caption || images.length !== 1 || caption.childNodes.some(isElement)) return undefined
  const src = attributeOf(images[0]!, 'src')
  return src === undefined || /^(https?:|data:|stet:|[^:]+$)/.test(src) ? caption : undefined
}

function isImage(element: Element): boolean {
  return element.tagName === 'img' || (element.tagName === 'span' && has(element, 'data-image'))
}

const readImage: Rule = (element, context, reading) => {
  if (!isImage(element)) return false
  if (attributeOf(element, 'aria-roledescription') === 'checkbox') return true
  const alt = attributeOf(element, 'alt') ?? textIn(element)
  if (alt && matchClass(element, /emoji/i)) {
    reading.flow.text(alt, context)
    return true
  }
  const src = usableSrc(attributeOf(element, 'data-image') ?? attributeOf(element, 'src')?.trim() ?? '', reading)
  if (src === undefined) {
    if (context.caption) reading.flow.text(context.caption, context)
    return true
  }
  const image: Image = { src, alt }
  const ownTitle = attributeOf(element, 'title')
  const title = ownTitle === context.caption ? ownTitle : context.caption?.replace(/\s+/g, ' ').trim() || ownTitle
  const width = numberOf(element, element.tagName === 'img' ? 'width' : 'data-width')
  if (title) image.title = title
  if (width && !attributeOf(element, 'width')?.includes('%')) image.width = width
  reading.flow.inline(ATOM, { ...context.marks, image }, context)
  return true
}

const readFootnoteReference: Rule = (element, context, { flow, notes }) => {
  const footnote = notes.referredToBy(element)
  if (footnote === undefined) return false
  const marks = patchMarks(context.marks, element.tagName === 'a' ? { sup: null, link: null } : { sup: null })
  flow.inline(ATOM, { ...marks, footnote }, context)
  return true
}

const readHtmlSource: Rule = (element, context, { flow }) => {
  if (element.tagName !== 'code' || !has(element, 'data-html')) return false
  flow.inline(cleanText(textIn(element)), patchMarks(context.marks, { html: true, code: null }), context)
  return true
}

const readBreak: Rule = (element, context, { flow }, style) => {
  if (element.tagName !== 'br') return false
  const breaksPage = /always|page/.test(style['page-break-before'] ?? style['break-before'] ?? '')
  if (breaksPage) flow.settle().add({ type: 'pagebreak', runs: [] }, context.frames)
  else if (!matchClass(element, /^Apple-interchange-newline$/)) flow.lineBreak(context)
  return true
}

/** Browsers protect a space at the edge of a copied element by making it a no-break space in a span. */
const readProtectedSpace: Rule = (element, context, { flow }) => {
  const [only, other] = element.childNodes
  if (element.tagName !== 'span' || !only || other || isElement(only) || textIn(only) !== '\u00A0') return false
  flow.text(' ', { ...context, keepsSpace: true })
  return true
}

export const INLINE_RULES = [
  readFormula,
  readImage,
  readFootnoteReference,
  readHtmlSource,
  readBreak,
  readProtectedSpace,
]
