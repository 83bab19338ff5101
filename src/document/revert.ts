import type * as Y from 'yjs'
import { sliceRuns } from '../model/inline.ts'
import type { BlockIndex } from './block-index.ts'
import { unbrokenStretches } from './characters.ts'
import { survivorsOf } from './heirs.ts'
import { CUT, spanOf, type Span } from './layout.ts'
import type { People } from './people.ts'
import type { Located, Write, Writer } from './writer.ts'

interface Source {
  ydoc: Y.Doc
  index: BlockIndex
  people: People
}

/** The living text that these spans have become, without cuts. */
export function livingParts({ ydoc, index }: Source, spans: readonly Span[]): Located[] {
  const parts: Located[] = []
  for (const survivor of spans.flatMap((span) => survivorsOf(ydoc, index, span))) {
    const piece = { strand: index.strandOf(survivor.strand)! }
    let clock = survivor.span[1]
    for (const text of survivor.text.split(CUT)) {
      for (const part of piece.strand.notes.ink.mark({ client: survivor.span[0], clock, text }))
        parts.push({ ...part, piece })
      clock += text.length + 1
    }
  }
  return parts
}

/** The stretches of a deleted part that nobody has brought back yet. */
function stillMissing({ ydoc, index }: Source, part: Located): Located[] {
  const missing: Located[] = []
  let from = 0
  for (const { offset, text } of [...survivorsOf(ydoc, index, spanOf(part)), { offset: part.text.length, text: '' }]) {
    if (offset > from) missing.push({ ...part, clock: part.clock + from, text: part.text.slice(from, offset) })
    from = Math.max(from, offset + text.length)
  }
  return missing
}

/** The parts in groups whose characters have consecutive ids. */
function adjacent(parts: readonly Located[]): Located[][] {
  const groups: Located[][] = []
  parts.forEach((part, at) => {
    const last = parts[at - 1]
    if (last?.client === part.client && last.clock + last.text.length === part.clock) groups.at(-1)!.push(part)
    else groups.push([part])
  })
  return groups
}

function spanOfAll(group: readonly Located[]): Span {
  const [{ client, clock }, last] = [group[0]!, group.at(-1)!]
  return [client, clock, last.clock + last.text.length - clock]
}

/** Writes deleted text again, directly after where it was, under the name of whoever first wrote it. */
function restore(source: Source, writer: Writer, parts: readonly Located[]): void {
  const { ydoc, index, people } = source
  const groups = adjacent(parts).flatMap((group) => {
    const hasHeirs =
      group[0]!.piece.strand.notes.heirs.length > 0 && survivorsOf(ydoc, index, spanOfAll(group)).length > 0
    return hasHeirs ? adjacent(group.flatMap((part) => stillMissing(source, part))) : [group]
  })
  const insertions = groups.flatMap((group) => {
    const { client, clock, piece } = group[0]!
    const by = people.isMe(client) ? undefined : people.creditOf(client)
    const runs = group.map(({ text, marks }) => ({ text, marks: by ? { by, ...marks } : marks }))
    // Text that others typed into the gap meanwhile divides it, and keeps its place.
    return unbrokenStretches(ydoc, spanOfAll(group)).map(([from, to]) => ({
      strand: piece.strand,
      after: { client, clock: clock + to - 1 },
      runs: sliceRuns(runs, from, to),
    }))
  })
  writer.bequeath(
    Array.from(writer.insert(insertions), ([{ strand, after }, [heir, heirClock, length]]) => ({
      strand,
      inheritance: [after.client, after.clock + 1 - length, length, heir, heirClock],
    })),
  )
}

/** Reverses writes, last first, leaving alone whatever others have done since. */
export function revert(source: Source, writer: Writer, writes: readonly Write[]): void {
  // Additions with only settings between them go in one removal, so that their items are split in one pass.
  const added: Span[] = []
  let start = writer.writes.length
  for (let at = writes.length - 1; at >= 0; at--) {
    const [write, next] = [writes[at]!, writes[at - 1]]
    if (write.kind === 'added') added.push(write.span)
    else if (write.kind === 'removed') restore(source, writer, write.parts)
    else if (write.kind === 'painted') writer.paint(livingParts(source, write.spans), write.before)
    else if (writer.read(write.target, write.name) === write.after) writer.set(write.target, write.name, write.before)
    if (next && next.tag === write.tag && (next.kind === 'added' || next.kind === 'set')) continue
    writer.remove(livingParts(source, added.splice(0)))
    for (; start < writer.writes.length; start++) writer.writes[start]!.tag = write.tag
  }
}
