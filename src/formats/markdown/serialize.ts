import type { Block, BlockContent, BlockShape } from '../../model/block.ts'
import type { Run } from '../../model/inline.ts'
import { sharedDepth } from '../../model/nesting.ts'
import { contextOf } from './context.ts'
import { indent, openFrame, prefixOf, writeHead, type Frame } from './frames.ts'
import type { Original } from './original.ts'
import { patchFile } from './patch.ts'
import { fragmentScope } from './scope.ts'
import { DEFAULT_STYLE, type Context } from './style.ts'
import { joinPieces, withoutFinalBlanks, writeBlocks } from './write-blocks.ts'
import { writeInline } from './write-inline.ts'
import { isFrontMatter, writeLeaf } from './write-leaf.ts'

export type { Original }

const FRAGMENT: Context = { style: DEFAULT_STYLE, scope: fragmentScope }

/**
 * The blocks as a Markdown file. Given the file that they were imported from, the result is that file, changed only in
 * the lines of blocks that have changed.
 */
export function toMarkdown(blocks: readonly Block[] | readonly BlockContent[], original?: Original): string {
  if (original) return patchFile(blocks, original)
  const written = withoutFinalBlanks<BlockContent>(blocks)
  return written.length > 0 ? `${joinPieces(writeBlocks(written, contextOf(written, DEFAULT_STYLE)))}\n` : ''
}

/**
 * One block, with the markers of the containers that it opens and the indentation of those that it continues. Without
 * `previous`, the block's `starts` flags say which are which. `number` is that of its innermost numbered item. A row
 * comes without the dashes that follow a header.
 */
export function blockToMarkdown(block: BlockContent, previous?: BlockShape, number?: number): string {
  const { path } = block
  const numbered = path.findLastIndex(({ kind }) => kind === 'ordered')
  const frames: Frame[] = []
  path.forEach((container, depth) => {
    const start = depth === numbered ? (number ?? container.start) : container.start
    frames.push(openFrame({ ...container, start }, { outer: prefixOf(frames), continues: false }, DEFAULT_STYLE))
  })
  const head = writeHead(block, frames, sharedDepth(previous ?? block, block), '\n')
  const body = writeLeaf(block, { isTopOfFile: isFrontMatter(block) }, FRAGMENT)
  return body ? head + indent(body, prefixOf(frames), '\n') : head.trimEnd()
}

/** Running text, which `parseInline` reads back. */
export function inlineToMarkdown(runs: readonly Run[]): string {
  return writeInline(runs, 'amid', FRAGMENT)
}
