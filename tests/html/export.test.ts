import { describe, expect, it } from 'vitest'
import { readFile } from '../../src/formats/convert.ts'
import { exportHtml } from '../../src/formats/html/export.ts'
import { fromMarkdown, markdownOf, pngUri } from '../formats/support.ts'

async function page(markdown) {
  const { bytes, losses } = await exportHtml({ blocks: fromMarkdown(markdown) })
  return { html: new TextDecoder().decode(bytes), losses }
}

describe('an exported page', () => {
  it('imports again with its images, formulas, code and footnotes', async () => {
    const text = `# T\n\n![a](${pngUri(4, 2)} "Cap")\n\n![b](https://a.io/b.png) $x^2$[^n]\n\n$$\n\\frac12\n$$\n\n\`\`\`js\nlet a = "<" // b\n\`\`\`\n\n[^n]: Note\n`
    const manuscript = await readFile('a.md', Buffer.from(text))
    const { bytes } = await exportHtml(manuscript)
    expect(Buffer.from(bytes).toString()).toMatch(/<svg[^]*<span class="keyword">let</)
    const again = await readFile('a.html', bytes)
    expect(markdownOf(again)).toBe(markdownOf(manuscript))
    expect(again.images).toEqual(manuscript.images)
  })

  it('fetches nothing, runs nothing and says what it left out', async () => {
    const { html, losses } = await page('# a </title> b\n\n![Logo](https://a.io/b.png)\n\n<script>go()</script>\n')
    expect(html).toContain(`Content-Security-Policy" content="default-src 'none'`)
    expect(html).not.toMatch(/<script| src=|<link|url\(/)
    expect(html.match(/<\/title>/g)).toHaveLength(1)
    expect(html).toContain('>Logo<')
    expect(losses).toEqual([expect.stringMatching(/Raw HTML/), expect.stringMatching(/alt text/)])
  })

  it('has a target for each link to a heading or footnote', async () => {
    const { html } = await page('[a](#costs) [b](#costs-1)[^n]\n\n# Costs\n\n# Costs\n\n[^n]: Note\n')
    const targets = Array.from(html.matchAll(/href="#([^"]+)"/g), (match) => match[1])
    expect(targets).toHaveLength(3)
    for (const id of targets) expect(html).toContain(` id="${id}"`)
  })

  it('shows a diagram that it is given a way to draw, and keeps its source', async () => {
    const manuscript = { blocks: fromMarkdown('```mermaid\ngraph TD\n  a --> b\n```') }
    const { bytes, losses } = await exportHtml(manuscript, {
      renderDiagram: async () => ({ svg: '<svg id="drawn"></svg>' }),
    })
    expect(Buffer.from(bytes).toString()).toContain('<svg id="drawn">')
    expect(markdownOf(await readFile('a.html', bytes))).toBe(markdownOf(manuscript))
    expect(losses).toEqual([])
  })

  it('gives each item its own direction', async () => {
    expect((await page('- שלום\n- Hello\n')).html).toContain('<li dir="rtl">שלום</li>\n<li dir="ltr">Hello</li>')
  })
})
