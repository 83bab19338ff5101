import { titleOf, type BlockContent } from '../../model/block.ts'
import { headingsOf } from '../../model/headings.ts'
import { textOf } from '../../model/inline.ts'
import type { Exported, Manuscript } from '../../model/manuscript.ts'
import { eachInSlices } from '../../model/pacer.ts'
import { toDataUri } from '../data-uri.ts'
import { forReaders } from '../for-readers.ts'
import { Losses } from '../losses.ts'
import { languageOf } from '../render/languages.ts'
import { PAGE_STYLE } from './page-style.ts'
import { escapeHtml, htmlLines, type HtmlOptions } from './write.ts'

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"

export interface PageOptions {
  /** Draws a Mermaid diagram, which takes a browser. Without it, a diagram is shown as its source. */
  renderDiagram?(source: string): Promise<{ svg: string } | { error: string }>
}

/** One file that holds its own images and styles, runs no script and fetches nothing. */
export async function exportHtml(manuscript: Manuscript, { renderDiagram }: PageOptions = {}): Promise<Exported> {
  const losses = new Losses()
  const { blocks, images } = forReaders({ blocks: manuscript.blocks, images: manuscript.images }, losses)
  const slugs = new Map(headingsOf(blocks).map(({ id, slug }) => [id, slug]))
  const ids = new Map<BlockContent, string | undefined>(blocks.map((block) => [block, slugs.get(block.id)]))
  const code = new Map<BlockContent, string>()
  const diagrams = new Map<BlockContent, string>()
  for (const block of blocks) {
    if (block.type === 'raw' || block.runs.some(({ marks }) => marks.html))
      losses.add('Raw HTML or front matter is shown as its source')
    if (block.type !== 'code' || !block.language) continue
    if (languageOf(block.language) !== 'mermaid') {
      code.set(block, await colouredCode(textOf(block.runs), block.language))
      continue
    }
    const drawn = await renderDiagram?.(textOf(block.runs))
    if (drawn && 'svg' in drawn) diagrams.set(block, drawn.svg)
    else losses.add('A diagram is shown as its source')
  }

  const lines = htmlLines(blocks, {
    headingId: (block) => ids.get(block) || undefined,
    code: (block) => code.get(block),
    diagram: (block) => diagrams.get(block),
    math: await mathWriter(blocks, losses),
    imageUrl(src) {
      const file = images?.get(src)
      if (file) return toDataUri(file)
      if (/^data:image\//i.test(src)) return src
      losses.add('An image that is not stored in the document is shown as its alt text')
      return undefined
    },
  })
  const body: string[] = []
  await eachInSlices(lines, (line) => body.push(line))
  const page = `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${escapeHtml(titleOf(blocks) || 'Untitled')}</title>
<style>${PAGE_STYLE}</style>
</head>
<body>
<main>
${body.join('\n')}
</main>
</body>
</html>
`
  return { bytes: new TextEncoder().encode(page), losses: losses.list() }
}

async function colouredCode(source: string, language: string): Promise<string> {
  const { highlight } = await import('../render/highlight.ts')
  let [html, at] = ['', 0]
  for (const { from, to, kind } of await highlight(source, language)) {
    html += `${escapeHtml(source.slice(at, from))}<span class="${kind}">${escapeHtml(source.slice(from, to))}</span>`
    at = to
  }
  return html + escapeHtml(source.slice(at))
}

/** The typesetter is large, so it loads only for a document that has a formula. */
async function mathWriter(blocks: readonly BlockContent[], losses: Losses): Promise<HtmlOptions['math']> {
  if (!blocks.some(({ type, runs }) => type === 'math' || runs.some(({ marks }) => marks.math))) return undefined
  const { renderMath } = await import('../render/math.ts')
  return (tex, display) => {
    const rendered = renderMath(tex, display)
    if ('svg' in rendered) return rendered.svg
    losses.add('A formula with a mistake in it is shown as its TeX source')
    return undefined
  }
}
