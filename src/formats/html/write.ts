import { isSafeLink } from '../../model/address.ts'
import type { BlockContent } from '../../model/block.ts'
import { cellsOf, sameValue, textOf, type Image, type Marks, type Run } from '../../model/inline.ts'
import { nest, type Group, type Nested } from '../../model/nesting.ts'
import { isRightToLeft } from '../direction.ts'
import { footnoteNumbers } from '../footnotes.ts'

export interface HtmlOptions {
  /** Where an image loads from. Without an answer its alt text is shown. By default, its `src`. */
  imageUrl?(src: string): string | undefined
  /** Markup for a formula. Without an answer its TeX is shown. */
  math?(tex: string, display: boolean): string | undefined
  /** Markup for the text of a code block. */
  code?(block: BlockContent): string | undefined
  /** Markup that shows a code block as a diagram. */
  diagram?(block: BlockContent): string | undefined
  headingId?(block: BlockContent): string | undefined
}

interface Writing extends HtmlOptions {
  footnotes: Map<string, number>
}

/** Marks that are only a tag, outermost first. */
const TAGS = { bold: 'strong', italic: 'em', strike: 's', underline: 'u', highlight: 'mark', sub: 'sub', sup: 'sup' }
const WRAPPERS = ['link', ...Object.keys(TAGS), 'code'] as (keyof Marks)[]
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\r': '&#13;' }

/** Text that HTML's rules for white space would change. */
const FRAGILE_SPACE = /^$|^\s|\s$|[ \n] | \n|[\t\r\f]/
const EXACT = ' data-exact style="white-space:pre-wrap"'

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"\r]/g, (character) => ESCAPES[character]!)
}

function attribute(name: string, value: string | number | undefined): string {
  return value === undefined ? '' : ` ${name}="${escapeHtml(String(value))}"`
}

/** Semantic HTML that `readHtml` turns back into the same blocks. Raw HTML is written as text, so nothing in it runs. */
export function blocksToHtml(blocks: readonly BlockContent[], options: HtmlOptions = {}): string {
  return [...htmlLines(blocks, options)].join('\n')
}

/** The same, one outermost element at a time. */
export function* htmlLines(blocks: readonly BlockContent[], options: HtmlOptions): Generator<string> {
  const writing = { ...options, footnotes: footnoteNumbers(blocks) }
  for (const node of nest(blocks)) yield nodeHtml(node, writing)
}

function nodesHtml(nodes: readonly Nested<BlockContent>[], writing: Writing): string {
  return nodes.map((node) => nodeHtml(node, writing)).join('\n')
}

function nodeHtml(node: Nested<BlockContent>, writing: Writing): string {
  if (node.node === 'block') return blockHtml(node.block, writing)
  if (node.node === 'table') return tableHtml(node.rows, writing)
  if (node.node === 'list') {
    const tag = node.ordered ? 'ol' : 'ul'
    const start = attribute('start', node.ordered && node.start !== 1 ? node.start : undefined)
    const items = node.items.map((item) => itemHtml(item, node.loose, writing)).join('\n')
    return `<${tag}${start}${node.loose ? ' data-loose' : ''}>\n${items}\n</${tag}>`
  }
  const { kind, callout, label = '' } = node.container
  const content = nodesHtml(node.children, writing)
  if (kind !== 'footnote') {
    return `<blockquote${directionOf(node)}${attribute('data-callout', callout)}>${content}</blockquote>`
  }
  const number = writing.footnotes.get(label.toLowerCase())
  const names = attribute('id', `fn:${number}`) + attribute('data-label', label)
  return `<aside role="doc-footnote"${names}${directionOf(node)}><sup role="doc-backlink">${number}</sup>${content}</aside>`
}

/** `dir="auto"` ignores children that have a `dir` of their own, so a container is told its direction. */
function directionOf(node: Nested<BlockContent>): string {
  if (node.node === 'group') return directionOf(node.children[0]!)
  if (node.node === 'list') return directionOf(node.items[0]!)
  const { runs } = node.node === 'table' ? node.rows[0]! : node.block
  return isRightToLeft(textOf(runs)) ? ' dir="rtl"' : ' dir="ltr"'
}

function itemHtml(item: Group<BlockContent>, loose: boolean, writing: Writing): string {
  const { checked } = item.container
  const box = checked === undefined ? '' : `<input type="checkbox" disabled${checked ? ' checked' : ''}>`
  const content = item.children.map((child, index) => {
    const bare = index === 0 && !loose && child.node === 'block' && child.block.type === 'paragraph'
    return bare && !FRAGILE_SPACE.test(textOf(child.block.runs))
      ? runsHtml(child.block.runs, writing)
      : nodeHtml(child, writing)
  })
  return `<li${directionOf(item)}>${box}${content.join('')}</li>`
}

function tableHtml(rows: readonly BlockContent[], writing: Writing): string {
  const [header, ...body] = rows.map(({ runs }, row) => {
    const cells = cellsOf(runs).map((cell, column) => {
      const align = attribute('align', rows[0]!.align?.[column] ?? undefined)
      const tag = row === 0 ? 'th' : 'td'
      return cell.length > 0 ? textElement(tag, align, cell, writing) : `<${tag}${align}></${tag}>`
    })
    return `<tr>${cells.join('')}</tr>`
  })
  const direction = directionOf({ node: 'block', block: rows[0]! })
  return `<table${direction}>\n<thead>${header}</thead>\n<tbody>${body.join('\n')}</tbody>\n</table>`
}

function blockHtml(block: BlockContent, writing: Writing): string {
  const { type, runs, language, level = 1 } = block
  const text = textOf(runs)
  switch (type) {
    case 'divider':
      return '<hr>'
    case 'pagebreak':
      return '<hr data-pagebreak style="break-after:page">'
    case 'math':
      return mathHtml(text, true, writing)
    case 'raw':
      return `<pre${attribute('data-raw', language ?? '')}><code>${escapeHtml(text)}</code></pre>`
    case 'definition':
      return `<pre${attribute('data-definition', block.label)}><code>${escapeHtml(text)}</code></pre>`
    case 'code': {
      const diagram = writing.diagram?.(block)
      if (diagram) return `<figure${attribute('data-mermaid', text)}>${diagram}</figure>`
      const name = language?.split(/\s/)[0]
      const info = attribute('data-info', name === language ? undefined : language)
      // The last line end in a <pre> makes no line, so an empty last line takes one more.
      const content = (writing.code?.(block) ?? escapeHtml(text)) + (text.endsWith('\n') ? '\n' : '')
      return `<pre${info}><code${attribute('class', name ? `language-${name}` : undefined)}>${content}</code></pre>`
    }
    case 'heading':
      return textElement(`h${Number(level)}`, attribute('id', writing.headingId?.(block)), runs, writing)
    default: {
      const caption = runs.length === 1 && runs[0]!.marks.image?.title
      if (!caption) return textElement('p', '', runs, writing)
      return `<figure>${runsHtml(runs, writing)}<figcaption dir="auto">${escapeHtml(caption)}</figcaption></figure>`
    }
  }
}

function textElement(tag: string, attributes: string, runs: readonly Run[], writing: Writing): string {
  const text = textOf(runs)
  const lastLine = text === '' || text.endsWith('\n') ? '<br>' : ''
  return `<${tag} dir="auto"${attributes}${FRAGILE_SPACE.test(text) ? EXACT : ''}>${runsHtml(runs, writing)}${lastLine}</${tag}>`
}

/** Neighbours that share the mark at `depth` go into one element. */
function runsHtml(runs: readonly Run[], writing: Writing, depth = 0): string {
  while (depth < WRAPPERS.length && !runs.some(({ marks }) => marks[WRAPPERS[depth]!])) depth++
  const name = WRAPPERS[depth]
  if (!name) return runs.map((run) => leafHtml(run, writing)).join('')
  let html = ''
  for (let from = 0, to = 0; from < runs.length; from = to) {
    const { marks } = runs[from]!
    while (to < runs.length && sameValue(runs[to]!.marks[name], marks[name])) to++
    const content = runsHtml(runs.slice(from, to), writing, depth + 1)
    html += marks[name] ? wrap(name, marks, content) : content
  }
  return html
}

function wrap(name: keyof Marks, { link }: Marks, content: string): string {
  if (name === 'link' && link) {
    if (!isSafeLink(link.href)) return content
    return `<a${attribute('href', link.href)}${attribute('title', link.title)}>${content}</a>`
  }
  // Word processors put <u> around every link, so there it is not read as a mark.
  const tag = name === 'underline' && link ? 'ins' : (TAGS[name as keyof typeof TAGS] ?? 'code')
  return `<${tag}>${content}</${tag}>`
}

function leafHtml({ text, marks }: Run, writing: Writing): string {
  if (marks.image) return imageHtml(marks.image, writing)
  if (marks.footnote !== undefined) {
    const number = writing.footnotes.get(marks.footnote.toLowerCase())
    const anchor = marks.link ? number : `<a role="doc-noteref" href="#fn:${number}">${number}</a>`
    return `<sup${attribute('data-footnote', marks.footnote)}>${anchor}</sup>`
  }
  if (marks.math) return mathHtml(text, false, writing)
  if (marks.html) return `<code data-html>${escapeHtml(text)}</code>`
  return escapeHtml(text).replaceAll('\n', '<br>')
}

function mathHtml(tex: string, display: boolean, writing: Writing): string {
  const [tag, fence] = display ? ['div', '$$'] : ['span', '$']
  const content = writing.math?.(tex, display) ?? escapeHtml(fence + tex + fence)
  return `<${tag}${attribute('data-tex', tex)}>${content}</${tag}>`
}

function imageHtml({ src, alt, title, width }: Image, { imageUrl }: Writing): string {
  const url = imageUrl ? imageUrl(src) : src
  const details = attribute('title', title)
  if (url !== undefined) {
    return `<img${attribute('src', url)}${attribute('alt', alt)}${details}${attribute('width', width)}>`
  }
  return `<span${attribute('data-image', src)}${details}${attribute('data-width', width)}>${escapeHtml(alt)}</span>`
}
