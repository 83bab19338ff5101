import { expect, it } from 'vitest'
import { isSelfContained } from '../../src/formats/docx/svg.ts'

const svg = (content) => new TextEncoder().encode(`<svg xmlns="http://www.w3.org/2000/svg">${content}</svg>`)

it.each([
  '<rect fill="url(#shade)" transform="scale(2)"/><use xlink:href="#dot"/>',
  '<image href="data:image/png;base64,AAAA"/>',
  '<a href="https://example.com/"><text>url(a) on a link</text></a>',
  '<style>a { fill: url("#shade") }</style>',
])('an SVG with %s goes into a Word file', (content) => expect(isSelfContained(svg(content))).toBe(true))

it.each([
  '<script>1</script>',
  '<g onload="1"/>',
  '<a href="javascript:1"/>',
  '<image xlink:href="http://image.test/"/>',
  '<image href="data:image/svg+xml,a"/>',
  '<rect style="fill: url(//style.test/)"/>',
  '<style>@import "a.css";</style>',
  '<style>a { fill: u\\72l(a.svg) }</style>',
])('an SVG with %s stays out of a Word file', (content) => expect(isSelfContained(svg(content))).toBe(false))
