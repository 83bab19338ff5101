/** An agent writes Markdown for one spot, with or without the markers and indentation of the containers around it. */
import { isListItem, type BlockContent, type BlockShape, type Container } from '../../model/block.ts'
import { joinCells } from '../../model/inline.ts'
import { continuing } from '../../model/nesting.ts'
import type { Capability } from '../capability.ts'

export function isAlike(a: Container | undefined, b: Container | undefined): boolean {
  return a !== undefined && (a.kind === b?.kind || (isListItem(a) && isListItem(b)))
}

/** Takes up to `quotes` quote markers off each line, and then the first line's indentation, whose width it returns. */
export function unwrap(text: string, quotes: number): { body: string; indent: number } {
  const markers = new RegExp(`^(?:[ \\t]*> ?){0,${quotes}}`, 'gm')
  const unquoted = text
    .replace(/^(?:[ \t]*\n)+/, '')
    .replace(markers, '')
    .replace(/^\t+/gm, (tabs) => (text.startsWith('\t') ? '  '.repeat(tabs.length) : tabs))
  const indent = unquoted.search(/[^ ]|$/)
  return { body: unquoted.replace(new RegExp(`^ {0,${indent}}`, 'gm'), ''), indent }
}

export function quotesIn(path: readonly Container[]): number {
  return path.filter(({ kind }) => kind === 'quote').length
}

export function within(outer: readonly Container[], blocks: readonly BlockContent[]): BlockContent[] {
  return blocks.map((block) => ({ ...block, path: [...continuing(outer), ...block.path] }))
}

/** Lines such as `| a | b |` or `a | b` as further rows of the table that `row` is in; undefined if they are not. */
export function rowsLike(can: Capability, row: BlockShape, text: string): BlockContent[] | undefined {
  const columns = row.align?.length ?? 1
  const lines = text
    .split('\n')
    .map((line) => line.replace(/^[\s>]*(?:(?:[-*+]|\d+[.)]) +(?=\|))?/, ''))
    .filter(Boolean)
  if (!lines.every((line) => /(?<!\\)\|/.test(line))) return undefined
  const piped = lines.map((line) => (line.startsWith('|') ? line : `| ${line}`))
  const { table, align } = row
  const rows = can.markdown.parseRows(piped.join('\n'), columns)
  return rows?.map((cells) => ({ type: 'row', path: continuing(row.path), table, align, runs: joinCells(cells) }))
}
