import { math } from '@mermaid-js/plugin-math'
import { registerPlugins, render, type InitializeConfig } from 'mermaid'

export interface DiagramOptions {
  dark?: boolean
}

/** A diagram as markup that is safe to put in a page. */
export interface RenderedDiagram {
  svg: string
  error?: undefined
}

const ACTIVE_ELEMENTS =
  'script, image, feImage, img, iframe, object, embed, video, audio, link, meta, base, set, animate'
const ADDRESS_ATTRIBUTES = /^(href|src|srcset|poster|background|data|ping|action|formaction)$/i
/** All the ways in which CSS without escapes names a file. */
const CSS_ADDRESSES = /(url\((?!["']?#)|image-set\(|image\(|src\()[^)]*\)?|@import/gi

const CONFIG: InitializeConfig = {
  securityLevel: 'stricter',
  fontFamily: 'Inter, system-ui, sans-serif',
  gantt: { useWidth: 760 },
  // Plain colours, which a PDF can take.
  output: { cssVariables: false },
}

const TINTS = ['#c5d6f2', '#c6e5d1', '#f5dfb0', '#e2cff0', '#f3c9c3', '#bfe2e8', '#e3e6b8', '#dcdfe5']

const LIGHT = {
  background: '#ffffff',
  primaryColor: '#f1f4f9',
  primaryBorderColor: '#8b98ad',
  primaryTextColor: '#1c2028',
  secondaryColor: '#e9f3ec',
  tertiaryColor: '#fafbfc',
  lineColor: '#5c6573',
  edgeLabelBackground: '#ffffff',
  clusterBorder: '#d5d9e0',
  noteBkgColor: '#fdf7e9',
  noteBorderColor: '#e0c88f',
  taskBkgColor: TINTS[0],
  sequenceNumberColor: '#ffffff',
  gridColor: '#d5d9e0',
  pieStrokeColor: '#ffffff',
  pieOuterStrokeWidth: '0px',
  pieOpacity: '1',
  xyChart: { plotColorPalette: '#6f94d6, #c98a2b, #4f9d6e, #9a6fc4, #c9655a' },
  ...Object.fromEntries(
    TINTS.flatMap((tint, index) => [`pie${index + 1}`, `cScale${index}`, `git${index}`].map((name) => [name, tint])),
  ),
}

const ready = registerPlugins([math])
let count = 0

const inertCss = (css: string): string => css.replaceAll('\\', '').replace(CSS_ADDRESSES, 'none')

/** The drawing without anything that would load a file or be a link, once it is in a page. */
function withoutAddresses(markup: string): string {
  const template = document.createElement('template')
  template.innerHTML = markup
  for (const element of template.content.querySelectorAll(ACTIVE_ELEMENTS)) element.remove()
  for (const element of template.content.querySelectorAll('*')) {
    if (element.localName === 'style') element.textContent = inertCss(element.textContent)
    for (const attribute of [...element.attributes]) {
      const isInternal = element.localName === 'use' && attribute.value.startsWith('#')
      if (ADDRESS_ATTRIBUTES.test(attribute.localName) && !isInternal) element.removeAttributeNode(attribute)
      else attribute.value = inertCss(attribute.value)
    }
  }
  return new XMLSerializer().serializeToString(template.content.firstElementChild!)
}

/** Draws a Mermaid diagram. It needs a page. Neither drawing it nor showing it fetches anything. */
export async function renderDiagram(
  source: string,
  { dark = false }: DiagramOptions = {},
): Promise<RenderedDiagram | { error: string }> {
  const config: InitializeConfig = {
    ...CONFIG,
    ...(dark ? { theme: 'dark' } : { theme: 'base', themeVariables: LIGHT }),
  }
  try {
    await ready
    const { svg } = await render(`stet-diagram-${++count}`, source, { config })
    return { svg: withoutAddresses(svg) }
  } catch (error) {
    return { error: (error as Error).message }
  }
}
