import type { Block, BlockContent, BlockShape } from '../../model/block.ts'
import { cellsOf, sameValue, type Run } from '../../model/inline.ts'
import { Refusal } from '../../model/limits.ts'
import { continuesList, continuesTable, sharedDepth } from '../../model/nesting.ts'
import { contextOf } from './context.ts'
import { frontMatter } from './front-matter.ts'
import { normalise } from './lines.ts'
import { fileBlocks, originsOf, styleOf, type Origin, type Original } from './original.ts'
import { readBlocks } from './read-blocks.ts'
import { readsSame, withoutLoneSpaces } from './settle.ts'
import type { Context } from './style.ts'
import { joinPieces, withoutFinalBlanks, writeBlocks, type Piece } from './write-blocks.ts'

/** A block's type and its place in the structure, as far as Markdown records them. */
function roleOf(previous: BlockShape | undefined, block: BlockShape): string {
  const { type, level, language = '', label, align, path } = block
  if (continuesTable(previous, block)) return 'row'
  const shared = sharedDepth(previous, block)
  const opened = path.slice(shared).map(({ kind, callout, label, checked, start = 1 }, index) => {
    // What is read back begins at some item of a list, so the first block's number means nothing.
    const number = previous && !continuesList(previous, block, shared + index) ? (kind === 'ordered' ? start : 1) : ''
    return [kind, callout, label, checked, number]
  })
  return [type, level, language, label, align, shared, opened].join(' ')
}

function sameBlocks(read: readonly BlockContent[], wanted: readonly BlockContent[]): boolean {
  const sameText = (a: readonly Run[], b: readonly Run[] = []): boolean =>
    readsSame(a, b) || readsSame(a, withoutLoneSpaces(b))
  return (
    read.length === wanted.length &&
    read.every((block, index) => {
      if (roleOf(read[index - 1], block) !== roleOf(wanted[index - 1], wanted[index]!)) return false
      const [cells, wantedCells] = [cellsOf(block.runs), cellsOf(wanted[index]!.runs)]
      return cells.length >= wantedCells.length && cells.every((cell, column) => sameText(cell, wantedCells[column]))
    })
  )
}

/** The index at which each top-level block, item, quote or table begins, and then the number of blocks. */
function unitStarts(blocks: readonly BlockContent[]): number[] {
  const starts: number[] = []
  blocks.forEach((block, index) => {
    if (sharedDepth(blocks[index - 1], block) === 0 && !continuesTable(blocks[index - 1], block)) starts.push(index)
  })
  return [...starts, blocks.length]
}

/** Checks by parsing that patched text says what the blocks say, and gives up the file's text where it does not. */
class Patcher {
  private starts: number[]

  constructor(
    private blocks: readonly BlockContent[],
    private origins: (Origin | undefined)[],
    private context: Context,
  ) {
    this.starts = unitStarts(blocks)
  }

  /** Where a patch fails, writes afresh the blocks that changed, then their whole unit, then more and more around it. */
  write(): Piece[] {
    for (let round = 0; ; round++) {
      const reach = Math.floor(4 ** (round - 2))
      const pieces = writeBlocks(this.blocks, this.context, this.origins)
      const failed = this.starts.slice(0, -1).flatMap((_, unit) => (this.holds(unit, pieces) ? [] : [unit]))
      if (failed.length === 0 || reach > 4 * this.starts.length) return pieces
      for (const unit of failed) {
        const [from, to] = this.around(unit, reach)
        for (let index = from; index < to; index++) {
          if (round > 0 || !pieces[index]!.untouched) this.origins[index] = undefined
        }
      }
    }
  }

  private around(unit: number, reach: number): [from: number, to: number] {
    return [this.starts[Math.max(unit - reach, 0)]!, this.starts[unit + reach + 1] ?? this.blocks.length]
  }

  private holds(unit: number, pieces: readonly Piece[]): boolean {
    if (pieces.slice(this.starts[unit], this.starts[unit + 1]).every(({ untouched }) => untouched)) return true
    const [from, to] = this.around(unit, 1)
    if (!this.origins.slice(from, to).some(Boolean)) return true
    const wanted = this.blocks.slice(from, to)
    const read = this.read(pieces.slice(from, to), from === 0)
    // Blocks that Markdown cannot hold exactly are right when they read as they would without the file.
    return (
      sameBlocks(read, wanted) ||
      sameBlocks(read, this.read(writeBlocks(wanted, this.context, [], from === 0), from === 0))
    )
  }

  private read(pieces: readonly Piece[], isTopOfFile: boolean): BlockContent[] {
    const { references = {}, footnotes } = this.context.scope()
    const text = normalise(joinPieces(pieces))
    try {
      return readBlocks(`${text}\n`, { references: Object.create(references), footnotes }, isTopOfFile).blocks
    } catch (error) {
      // A document may have outgrown the limits on import. It is still written.
      if (error instanceof Refusal) return []
      throw error
    }
  }
}

function isSameFile(blocks: readonly BlockContent[], origins: readonly (Origin | undefined)[], count: number): boolean {
  return (
    blocks.length === count &&
    blocks.every((block, index) => {
      const origin = origins[index]
      if (origin?.index !== index || !origin.unchanged) return false
      if (block.path.length + origin.shape.path.length === 0 && block.type !== 'row') return true
      const previous = origins[index - 1]?.shape
      return roleOf(blocks[index - 1] ?? NO_BLOCK, block) === roleOf(previous ?? NO_BLOCK, origin.shape)
    })
  )
}

const NO_BLOCK: BlockShape = { type: 'paragraph', path: [] }

/** Text in brackets changes its meaning with the definitions, so it no longer counts as unchanged when they change. */
function doubtBrackets(origins: readonly (Origin | undefined)[], { source }: Original, context: Context): void {
  const { references = {}, footnotes = new Map() } = context.scope()
  const before = new Set(source.shapes.flatMap(({ path }) => path.flatMap(({ label }) => label?.toLowerCase() ?? [])))
  if (sameValue(references, source.references) && [...footnotes.keys()].every((label) => before.has(label))) return
  for (const origin of origins) {
    if (origin && ['paragraph', 'heading', 'row'].includes(origin.shape.type) && origin.body.includes('[')) {
      origin.unchanged = false
    }
  }
}

/** The original file, changed only where the blocks differ from it. */
export function patchFile(all: readonly (Block | BlockContent)[], original: Original): string {
  const { text, ranges } = original.source
  const file = fileBlocks(original.source)
  const origins = originsOf(all, file, original)
  const blocks = withoutFinalBlanks(all, (index) => origins[index]?.unchanged === true)
  origins.length = blocks.length
  if (isSameFile(blocks, origins, file.length)) return text

  const context = contextOf(blocks, styleOf(text, file))
  const bom = text.startsWith('\uFEFF') ? '\uFEFF' : ''
  if (blocks.length === 0) return bom
  doubtBrackets(origins, original, context)
  let written = joinPieces(new Patcher(blocks, origins, context).write())
  // A rule on the first line and a new one anywhere below it would enclose front matter.
  if (blocks[0]!.type === 'divider' && frontMatter(normalise(written))) written = `***${written.slice(3)}`
  if (file.length === 0) return bom + written + context.style.lineEnd

  // Front matter is only that on the first line, and empty lines of a quote go with the quote.
  const start = blocks[0]!.type === 'raw' && origins[0]?.index !== 0 ? bom : file[0]!.gap
  const end = text.slice(ranges.at(-1))
  return start + written + (end.trim() && origins.at(-1)?.index !== file.length - 1 ? context.style.lineEnd : end)
}
