import { insertionAt, textOfBlock } from '../../document/anchors.ts'
import { partsBetween, type BlockText } from '../../document/block-text.ts'
import { claim, piecesOf, storable } from '../../document/commands/editing.ts'
import type { StetDocument } from '../../document/document.ts'
import type { Insertion, Located } from '../../document/writer.ts'
import type { BlockId } from '../../model/block.ts'
import { checkLimit } from '../../model/limits.ts'
import type { Match } from './matcher.ts'

/** The lengths of the whole words and spaces that both texts start and end with. */
function sharedEnds(before: string, after: string): [start: number, end: number] {
  const [old, next] = [before.split(/(\s+)/), after.split(/(\s+)/)]
  let [start, end] = [0, 0]
  while (old.length > 0 && old[0] === next[0]) start += (old.shift(), next.shift()!).length
  while (old.length > 0 && old.at(-1) === next.at(-1)) end += (old.pop(), next.pop()!).length
  return [start, end]
}

interface Replacement extends Insertion {
  removed: Located[]
}

/** Words that the replacement repeats are left alone. The others get the formatting of what they replace. */
function replacementOf(text: BlockText, found: string, match: Match, replacement: string): Replacement {
  const [start, end] = sharedEnds(found, replacement)
  const [from, to] = [match.from + start, match.to - end]
  const added = replacement.slice(start, replacement.length - end)
  const model = Math.min(from, match.to - 1)
  const { by, ...marks } = partsBetween(text, model, model + 1)[0]!.marks
  const { piece, after } = insertionAt(text, from)
  return { removed: partsBetween(text, from, to), strand: piece.strand, after, runs: [{ text: added, marks }] }
}

/** Puts `replacement` in place of each match, as one undo step. */
export function replaceMatches(
  doc: StetDocument,
  matches: Iterable<readonly [BlockId, readonly Match[]]>,
  replacement: string,
): void {
  const words = storable(replacement)
  // Everything is read before anything is written, since each read after a write indexes the strand again.
  const blocks = [...matches].map(([id, own]) => {
    const text = textOfBlock(doc, id)
    const growth = own.reduce((sum, { from, to }) => sum + words.length - (to - from), 0)
    if (growth > 0) checkLimit('blockCharacters', text.length + growth, 'characters in one block')
    const characters = doc.text(id)
    const edits = own.map((match) => replacementOf(text, characters.slice(match.from, match.to), match, words))
    return { edits, pieces: piecesOf(doc, id) }
  })
  const edits = blocks.flatMap((block) => block.edits)
  doc.change((writer) => {
    for (const { pieces } of blocks) claim(writer, pieces)
    writer.remove(edits.flatMap(({ removed }) => removed))
    writer.insert(edits.filter(({ runs }) => runs[0]!.text).reverse())
  })
}
