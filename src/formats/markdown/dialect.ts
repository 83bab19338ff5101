import MarkdownIt from 'markdown-it'
import { callout, footnoteDefinition, mathBlock, watch } from './block-rules.ts'
import { footnoteReference, mathInline, text } from './inline-rules.ts'

/** CommonMark with GitHub's tables, strikethrough, footnotes, callouts and maths. It only ever tokenises. */
export const markdown = new MarkdownIt({ html: true })

// An address is kept as written. Whoever draws a link decides whether it is safe to follow.
markdown.validateLink = () => true
markdown.normalizeLink = markdown.normalizeLinkText = (address) => address

const INTERRUPTS = { alt: ['paragraph', 'reference', 'blockquote'] }
markdown.block.ruler.before('table', 'watch', watch, { alt: ['blockquote', 'list'] })
markdown.block.ruler.before('table', 'callout', callout)
markdown.block.ruler.before('reference', 'footnote', footnoteDefinition, INTERRUPTS)
markdown.block.ruler.before('reference', 'math', mathBlock, INTERRUPTS)

markdown.inline.ruler.at('text', text)
markdown.inline.ruler.disable('linkify')
markdown.inline.ruler.before('link', 'footnote', footnoteReference)
markdown.inline.ruler.push('math', mathInline)
