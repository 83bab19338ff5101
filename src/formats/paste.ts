import { paragraph, type BlockContent } from '../model/block.ts'
import { concatRuns, plain, textOf } from '../model/inline.ts'
import { checkLimit } from '../model/limits.ts'
import type { Imported } from '../model/manuscript.ts'
import { cleanText, withIds } from './builder.ts'
import { linkAddresses } from './markdown/autolinks.ts'

export interface Clipboard {
  html?: string
  text?: string
  /** The language that a code editor says the text is in. */
  language?: string
}

/** Code editors copy coloured lines in one preformatted `<div>`. Their plain text is the better half. */
const FROM_CODE_EDITOR = /<div style="[^"<>]*monospace[^"<>]*white-space: ?pre;/

/** Reads what was pasted: its HTML, unless that says no more than its plain text, which may be Markdown. */
export async function readClipboard({ html = '', text = '', language }: Clipboard): Promise<Imported> {
  checkLimit('fileBytes', Math.max(html.length, text.length), 'characters')
  const fromEditor = language !== undefined || FROM_CODE_EDITOR.test(html.slice(0, 1000))
  if (html && !(fromEditor && text)) {
    const { readHtml } = await import('./html/read.ts')
    const imported = await readHtml(html)
    if (imported.blocks.length === 0) return { ...imported, blocks: withIds((await markdownIn(text)) ?? linesOf(text)) }
    const markdown = isOnly(text, imported.blocks) && (await markdownIn(text))
    return markdown ? { blocks: withIds(markdown), losses: [] } : withEdgeSpaces(imported, text)
  }
  const isCode = language !== undefined && language !== 'markdown' && language !== 'plaintext'
  const markdown = isCode ? undefined : await markdownIn(text, language === 'markdown')
  const source = cleanText(text).replace(/\r\n?/g, '\n').replace(/\n$/, '')
  if (markdown || !fromEditor || language === 'plaintext' || !source.includes('\n')) {
    return { blocks: withIds(markdown ?? linesOf(text)), losses: [] }
  }
  checkLimit('blockCharacters', source.length, 'characters in one block')
  return {
    blocks: withIds([{ type: 'code', path: [], runs: plain(source), ...(language && { language }) }]),
    losses: [],
  }
}

/** Whether the blocks are this text and have no structure or marks, as when it comes from a terminal or a chat box. */
function isOnly(text: string, blocks: readonly BlockContent[]): boolean {
  const isBare = ({ type, path, runs }: BlockContent): boolean =>
    type === 'paragraph' && path.length === 0 && runs.every(({ marks }) => Object.keys(marks).length === 0)
  const letters = (of: string): string => of.replace(/\s+/g, '')
  return blocks.every(isBare) && letters(blocks.map(({ runs }) => textOf(runs)).join('')) === letters(text)
}

/** HTML has no spaces at the edges of a paragraph, but a few words copied from the middle of one do. */
function withEdgeSpaces(imported: Imported, text: string): Imported {
  const [block, other] = imported.blocks
  if (block?.type !== 'paragraph' || other) return imported
  const read = textOf(block.runs)
  const before = text.startsWith(' ') && !read.startsWith(' ') ? ' ' : ''
  const after = text.endsWith(' ') && !read.endsWith(' ') ? ' ' : ''
  return { ...imported, blocks: [{ ...block, runs: concatRuns(plain(before), block.runs, plain(after)) }] }
}

async function markdownIn(text: string, certain = false): Promise<BlockContent[] | undefined> {
  const { looksLikeMarkdown, parseFragment } = await import('./markdown/parse.ts')
  return certain || looksLikeMarkdown(text) ? parseFragment(text) : undefined
}

/** A paragraph for each line. Blank lines between them are only spacing. */
function linesOf(text: string): BlockContent[] {
  const lines = cleanText(text).split(/\r\n?|\n/)
  const kept = lines.length === 1 ? lines.filter(Boolean) : lines.filter((line) => line.trim())
  checkLimit('blocks', kept.length, 'blocks')
  return kept.map((line) => {
    checkLimit('blockCharacters', line.length, 'characters in one block')
    return paragraph(linkAddresses(plain(line)))
  })
}
