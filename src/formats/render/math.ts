import { MathJaxTexFont } from '@mathjax/mathjax-tex-font/js/svg.js'
import type { LiteElement } from '@mathjax/src/js/adaptors/lite/Element.js'
import { liteAdaptor } from '@mathjax/src/js/adaptors/liteAdaptor.js'
import { RegisterHTMLHandler } from '@mathjax/src/js/handlers/html.js'
import { TeX } from '@mathjax/src/js/input/tex.js'
import '@mathjax/src/js/input/tex/ams/AmsConfiguration.js'
import '@mathjax/src/js/input/tex/boldsymbol/BoldsymbolConfiguration.js'
import '@mathjax/src/js/input/tex/braket/BraketConfiguration.js'
import '@mathjax/src/js/input/tex/cancel/CancelConfiguration.js'
import '@mathjax/src/js/input/tex/color/ColorConfiguration.js'
import '@mathjax/src/js/input/tex/gensymb/GensymbConfiguration.js'
import '@mathjax/src/js/input/tex/mathtools/MathtoolsConfiguration.js'
import '@mathjax/src/js/input/tex/newcommand/NewcommandConfiguration.js'
import '@mathjax/src/js/input/tex/textmacros/TextMacrosConfiguration.js'
import { mathjax } from '@mathjax/src/js/mathjax.js'
import { SVG } from '@mathjax/src/js/output/svg.js'

/** None of these loads code or makes a link. */
const PACKAGES = 'base ams boldsymbol braket cancel color gensymb mathtools newcommand textmacros'.split(' ')
const MOST_CHARACTERS = 20_000
/** In pixels, with the x-height of MathJax's TeX font. Only their ratios matter. */
const METRICS = { em: 16, ex: 16 * 0.442, containerWidth: 16 * 40 }

/** Attributes that draw. `\mmlToken` can set any other, such as `href` or `style`. */
const DRAWING_ATTRIBUTES = new Set(
  `xmlns viewBox preserveAspectRatio x y x1 y1 x2 y2 cx cy rx ry width height d points transform fill stroke
   stroke-width stroke-dasharray stroke-linecap font-size font-style font-weight`.split(/\s+/),
)
const COLOR = /^(#?\w+|rgb\([\d,.% ]+\))$/
const RULE_WIDTH = '70'

/** A formula as markup that is safe to put in a page. It takes the colour and size of the text around it. */
export interface RenderedMath {
  svg: string
  /** The same, as a tree. */
  element: LiteElement
  /** In em. `depth` is the part of `height` that lies below the baseline. */
  width: number
  height: number
  depth: number
  error?: undefined
}

const adaptor = liteAdaptor()
RegisterHTMLHandler(adaptor)
const output = new SVG({ fontData: MathJaxTexFont, fontCache: 'none', linebreaks: { inline: false } })

function createDocument(): ReturnType<typeof mathjax.document> {
  const formatError = (_: unknown, error: { message: string }): never => {
    throw new Error(error.message)
  }
  return mathjax.document('', { InputJax: new TeX({ packages: PACKAGES, formatError }), OutputJax: output })
}

const sharedDocument = createDocument()

/** Drops what does not draw, and turns the rules of MathJax's style sheet into attributes. */
function keepOnlyDrawing(element: LiteElement): void {
  if (element.kind === 'a') element.kind = 'g'
  const isRule = adaptor.hasAttribute(element, 'data-line') || adaptor.hasAttribute(element, 'data-frame')
  for (const { name, value } of adaptor.allAttributes(element)) {
    const isBadPaint = (name === 'fill' || name === 'stroke') && !COLOR.test(value)
    if (isBadPaint || !DRAWING_ATTRIBUTES.has(name)) adaptor.removeAttribute(element, name)
  }
  if (isRule) adaptor.setAttributes(element, { 'stroke-width': RULE_WIDTH, fill: 'none' })
  for (const child of element.children) if ('children' in child) keepOnlyDrawing(child)
}

/** An equation number, which MathJax would place against the edge of a page, is set beside the formula. */
function inlineTag(tex: string): string {
  let tag = ''
  const rest = tex.replace(/\\tag(\*?)\s*\{((?:[^{}]|\{[^{}]*\})*)\}/g, (_, star: string, label: string) => {
    tag = String.raw`\qquad\text{${star ? label : `(${label})`}}`
    return /\\begin\{(align|gather|multline|equation)/.test(tex) ? tag : ''
  })
  return rest.includes(tag) ? rest : `${rest}\n${tag}`
}

/** Typesets TeX, without a browser or the network. A formula's macros do not reach the next one. */
export function renderMath(tex: string, display: boolean): RenderedMath | { error: string } {
  if (tex.length > MOST_CHARACTERS) return { error: `The formula is over ${MOST_CHARACTERS} characters long.` }
  try {
    const defines = /\\(def|let|(re)?new|Declare|define|label|mathtoolsset|usetagform)/.test(tex)
    const container = (defines ? createDocument() : sharedDocument).convert(inlineTag(tex), { display, ...METRICS })
    const svg = adaptor.tags(container as LiteElement, 'svg')[0]!
    const viewBox: string = adaptor.getAttribute(svg, 'viewBox') ?? adaptor.getAttribute(svg, 'data-mjx-viewBox')
    const [, top = 0, width = 0, height = 0] = viewBox.split(' ').map((value) => Math.round(Number(value)) / 1000)
    const depth = Number((height + top).toFixed(3))
    keepOnlyDrawing(svg)
    adaptor.setAttributes(svg, { viewBox, width: `${width}em`, height: `${height}em`, role: 'img', 'aria-label': tex })
    adaptor.setAttribute(svg, 'style', `vertical-align:${-depth}em;overflow:visible`)
    return { svg: adaptor.serializeXML(svg), element: svg, width, height, depth }
  } catch (error) {
    return { error: (error as Error).message }
  }
}
