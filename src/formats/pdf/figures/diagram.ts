import { renderDiagram } from '../../render/diagram.ts'
import { multiply, pathOf, scale, translate } from './drawing.ts'
import type { Drawing, Label, Matrix, Paint, Shape } from './drawing.ts'

type Part = Shape | Label

const NOT_DRAWN = new Set(['defs', 'marker', 'symbol', 'style', 'clipPath', 'mask', 'pattern', 'title', 'desc'])
/** How far down a line of text its baseline lies. */
const BASELINE = 0.79

const matrixOf = ({ a, b, c, d, e, f }: DOMMatrix): Matrix => [a, b, c, d, e, f]

function referenced(element: SVGElement, value: string): Element | null | undefined {
  const id = /url\("?#([^")]+)/.exec(value)?.[1]
  return id ? element.closest('div')!.querySelector(`#${CSS.escape(id)}`) : undefined
}

/** A gradient prints in its first colour. */
function paintOf(element: SVGElement, value: string, opacity: number): Paint | undefined {
  const stop = referenced(element, value)?.querySelector('stop')
  const color = stop ? getComputedStyle(stop).stopColor : value
  if (!color.startsWith('rgb')) return undefined
  const channels = color.match(/[\d.]+/g)!.map(Number)
  const hex = channels.slice(0, 3).map((channel) => Math.round(channel).toString(16).padStart(2, '0'))
  opacity *= channels[3] ?? 1
  return opacity > 0 ? { color: `#${hex.join('')}`, opacity } : undefined
}

/** Wraps each line of a `text`, so that it can be measured. A line starts at each positioned `tspan`. */
function linesOf(text: SVGTextElement): SVGTSpanElement[] {
  const lines: SVGTSpanElement[] = []
  for (const node of [...text.childNodes]) {
    if (lines.length === 0 || (node instanceof Element && node.matches('[x], [y], [dy]')))
      lines.push(text.appendChild(document.createElementNS('http://www.w3.org/2000/svg', 'tspan')))
    lines.at(-1)!.append(node)
  }
  return lines
}

function collectText(text: SVGTextElement, matrix: Matrix, parts: Part[]): void {
  for (const line of linesOf(text)) {
    const style = getComputedStyle(line.querySelector('tspan') ?? line)
    const { x, y, width, height } = line.getBBox()
    if (width === 0) continue
    parts.push({
      text: line.textContent.replace(/\s+/g, ' ').trim(),
      matrix: translate(matrix, x, y + height * BASELINE),
      size: parseFloat(style.fontSize),
      width,
      color: paintOf(line, style.fill, 1)?.color,
      bold: Number(style.fontWeight) >= 600,
    })
  }
}

/** Draws the arrowhead, if any, at one end of a line. */
function collectMarker(
  line: SVGGeometryElement,
  end: 'markerStart' | 'markerEnd',
  matrix: Matrix,
  parts: Part[],
): void {
  const style = getComputedStyle(line)
  const marker = referenced(line, style[end])
  if (!(marker instanceof SVGMarkerElement)) return
  const from = end === 'markerStart' ? 0 : Math.max(line.getTotalLength() - 0.5, 0)
  const [first, second] = [line.getPointAtLength(from), line.getPointAtLength(from + 0.5)]
  const orient = marker.getAttribute('orient') ?? '0'
  let angle = orient.startsWith('auto') ? Math.atan2(second.y - first.y, second.x - first.x) : 0
  if (orient === 'auto-start-reverse' && end === 'markerStart') angle += Math.PI

  const { x, y } = end === 'markerStart' ? first : second
  const box = marker.viewBox.baseVal
  const [width, height] = [marker.markerWidth.baseVal.value, marker.markerHeight.baseVal.value]
  const fit = box?.width ? Math.min(width / box.width, height / box.height) : 1
  const unit = marker.getAttribute('markerUnits') === 'userSpaceOnUse' ? 1 : parseFloat(style.strokeWidth)
  const turned = multiply(matrix, [Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), x, y])
  const placed = translate(scale(turned, fit * unit), -marker.refX.baseVal.value, -marker.refY.baseVal.value)
  for (const child of marker.children) collect(child, placed, 1, parts)
}

function collect(element: Element, outer: Matrix, outerOpacity: number, parts: Part[]): void {
  if (!(element instanceof SVGGraphicsElement) || NOT_DRAWN.has(element.localName)) return
  const style = getComputedStyle(element)
  if (style.display === 'none' || style.visibility === 'hidden') return
  const opacity = outerOpacity * Number(style.opacity)
  // The diagram lies unscaled at the corner of the window. What is inside a marker is not laid out there.
  const own = element.closest('marker') ? element.transform.baseVal.consolidate()?.matrix : undefined
  const matrix = element.closest('marker')
    ? own
      ? multiply(outer, matrixOf(own))
      : outer
    : matrixOf(element.getScreenCTM()!)
  if (element instanceof SVGTextElement) return collectText(element, matrix, parts)
  if (element instanceof SVGGeometryElement) {
    const radius = (name: string): string => style.getPropertyValue(name).replace('auto', '')
    const path = pathOf(
      element.localName,
      (name) => (/^r[xy]?$/.test(name) && radius(name)) || element.getAttribute(name),
    )
    const paint = paintOf(element, style.stroke, opacity * Number(style.strokeOpacity))
    const [width, dash] = [parseFloat(style.strokeWidth), style.strokeDasharray.match(/[\d.]+/g)?.map(Number)]
    const fill = paintOf(element, style.fill, opacity * Number(style.fillOpacity))
    if (!path) return
    parts.push({
      path,
      matrix,
      fill,
      stroke: paint && width ? { ...paint, width, dash } : undefined,
      evenOdd: style.fillRule === 'evenodd',
    })
    collectMarker(element, 'markerStart', matrix, parts)
    collectMarker(element, 'markerEnd', matrix, parts)
  }
  for (const child of element.children) collect(child, matrix, opacity, parts)
}

/** A Mermaid diagram as a drawing in CSS pixels, read off the page. Throws what is wrong with its source. */
export async function drawDiagram(source: string): Promise<Drawing> {
  const diagram = await renderDiagram(source)
  if (diagram.error !== undefined) throw new Error(diagram.error)
  const host = document.body.appendChild(document.createElement('div'))
  try {
    host.style.cssText = 'all:initial;position:fixed;left:0;top:0;opacity:0;pointer-events:none'
    const stage = host.attachShadow({ mode: 'closed' }).appendChild(document.createElement('div'))
    stage.innerHTML = diagram.svg
    const svg = stage.querySelector('svg')!
    const { width, height } = svg.viewBox.baseVal?.width ? svg.viewBox.baseVal : svg.getBBox()
    svg.style.cssText += `;display:block;max-width:none;width:${width}px;height:${height}px`
    const parts: Part[] = []
    collect(svg, matrixOf(svg.getScreenCTM()!), 1, parts)
    return { width, height, depth: 0, parts }
  } finally {
    host.remove()
  }
}
