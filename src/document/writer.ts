import * as Y from 'yjs'
import type { BlockId } from '../model/block.ts'
import { NO_MARKS, sameValue, type MarkPatch, type Marks } from '../model/inline.ts'
import type { BlockIndex } from './block-index.ts'
import { deleteSpans, insertAfter, nextChar } from './characters.ts'
import { encodeStops, type MarkedSegment, type Stop } from './ink.ts'
import type { KeySource } from './keys.ts'
import { CUT, spanOf } from './layout.ts'
import type { Char, Credit, CutNote, Inheritance, PaintNote, Roots, SeedNote, Span, StoredMarks } from './layout.ts'
import { holdsWords, scrub } from './scrub.ts'
import type { Strand } from './strand.ts'

export interface StoredRun {
  text: string
  marks: StoredMarks
}

/** Text to write directly after a character, or at the start of the strand. */
export interface Insertion {
  strand: Strand
  after?: Char
  runs: readonly StoredRun[]
}

/** Characters, with the strand that they are in. */
export type Located = MarkedSegment & { piece: { strand: Strand } }

/** An inheritance, with the strand of the deleted characters. */
export interface Bequest {
  strand: Strand
  inheritance: Inheritance
}

/** One thing that was written, with what it takes to reverse it. */
export type Write = { tag?: string } & (
  | { kind: 'added'; span: Span }
  | { kind: 'removed'; parts: readonly Located[] }
  | { kind: 'painted'; spans: Span[]; before: MarkPatch }
  | { kind: 'set'; target: Strand | Y.Map<string>; name: string; before?: string; after?: string; founds?: BlockId }
)

function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (groups.has(key)) groups.get(key)!.push(item)
    else groups.set(key, [item])
  }
  return groups
}

/** The only code that writes text and notes. One writer lasts for one transaction and lists what it wrote. */
export class Writer {
  readonly writes: Write[] = []
  /** Given to all text and blocks that are added while it is set. */
  credit?: Credit
  #toScrub = new Set<Strand>()

  constructor(
    private transaction: Y.Transaction,
    private roots: Roots,
    private index: BlockIndex,
    readonly keys: KeySource,
  ) {}

  /** Returns the span that each insertion got. All that go into one strand share one ink note. */
  insert<T extends Insertion>(insertions: readonly T[]): Map<T, Span> {
    const spans = new Map<T, Span>()
    for (const [strand, own] of groupBy(insertions, (insertion) => insertion.strand)) {
      const texts = this.#ink(strand, own)
      const { client, clock } = nextChar(this.transaction.doc)
      let length = 0
      own.forEach((insertion, at) => {
        spans.set(insertion, insertAfter(this.transaction, strand.text, insertion.after, texts[at]!))
        length += texts[at]!.length
      })
      this.index.touch(strand)
      this.writes.push({ kind: 'added', span: [client, clock, length] })
    }
    return spans
  }

  remove(parts: readonly Located[]): void {
    deleteSpans(this.transaction, parts.map(spanOf))
    for (const part of parts) {
      this.index.touch(part.piece.strand)
      if (holdsWords(part.marks)) this.#toScrub.add(part.piece.strand)
    }
    if (parts.length > 0) this.writes.push({ kind: 'removed', parts })
  }

  paint(parts: readonly Located[], patch: MarkPatch): void {
    const names = Object.keys(patch) as (keyof Marks)[]
    const beforeOf = ({ marks }: Located): string =>
      JSON.stringify(Object.fromEntries(names.map((n) => [n, marks[n] ?? null])))
    const changing = parts.filter(({ marks }) => names.some((name) => !sameValue(marks[name] ?? null, patch[name])))
    for (const [strand, own] of groupBy(changing, ({ piece }) => piece.strand)) {
      const order = [...strand.notes.paints.values()].reduce((most, paint) => Math.max(most, paint.order), 0) + 1
      this.#note(strand, `paint/${this.keys.name()}`, { order, spans: own.map(spanOf), patch } satisfies PaintNote)
    }
    for (const [before, alike] of groupBy(changing, beforeOf)) {
      this.writes.push({ kind: 'painted', spans: alike.map(spanOf), before: JSON.parse(before) })
    }
  }

  /** Sets a note of a strand or an entry of a map to JSON text, or removes it. */
  set(target: Strand | Y.Map<string>, name: string, after: string | undefined): void {
    const before = this.read(target, name)
    if (before === after) return
    if (target instanceof Y.Map) {
      if (after === undefined) target.delete(name)
      else target.set(name, after)
      if (target === this.roots.tables) this.index.touchTables([name])
    } else {
      if (after === undefined) target.text.removeAttribute(name)
      else target.text.setAttribute(name, after)
      this.index.touch(target, name)
    }
    this.writes.push({ kind: 'set', target, name, before, after })
  }

  read(target: Strand | Y.Map<string>, name: string): string | undefined {
    return target instanceof Y.Map ? target.get(name) : target.text.getAttribute(name)
  }

  override({ strand, id }: { strand: Strand; id: BlockId }, field: string, value: unknown): void {
    this.set(strand, `set/${id}/${field}`, JSON.stringify(value))
  }

  /** Makes a strand. `runs` hold one cut for each block of the seed. Returns the blocks' ids. */
  found(seed: SeedNote, runs: readonly StoredRun[]): BlockId[] {
    const name = this.#freeName()
    const strand = this.index.adopt(this.roots.strands.set(name, new Y.Text()), name)
    this.insert([{ strand, runs }])
    this.#note(strand, 'seed', { ...seed, by: this.credit })
    return seed.blocks.map((_, slot) => this.#undoneBy(strand, `b${name}${slot.toString(36)}`, 'hidden'))
  }

  /** Splits a piece after a character, and returns the id of the new piece. */
  cut(strand: Strand, after: Char | undefined, cut: Omit<CutNote, 'id'>): BlockId {
    const id = `b${this.#freeName()}z`
    const { client, clock } = nextChar(this.transaction.doc)
    // The note goes first, so that no replica ever has the cut without it.
    this.#note(strand, `cut/${client}/${clock + 1}`, { ...cut, id })
    insertAfter(this.transaction, strand.text, after, CUT)
    return this.#undoneBy(strand, id, 'undone')
  }

  /** Makes a table's first columns, whose ids count from 0. Undo leaves them, as others may have added rows. */
  foundTable(aligns: readonly unknown[]): string {
    const table = this.keys.name()
    this.roots.tables.set(table, JSON.stringify(aligns))
    this.index.touchTables([table], false)
    return table
  }

  /** Records that deleted characters live on as others, so that anchors and older undo steps follow them. */
  bequeath(inheritances: readonly Bequest[]): void {
    for (const [strand, own] of groupBy(inheritances, (entry) => entry.strand)) {
      const heirs = own.map(({ inheritance }) => inheritance)
      this.#note(strand, `heirs/${this.keys.name()}`, heirs)
    }
  }

  finish(): void {
    for (const strand of this.#toScrub) {
      for (const note of scrub(this.transaction.doc, strand)) this.index.touch(strand, note)
    }
  }

  /** Notes the marks of what is about to be written, unless the client writes with them already. Returns the texts. */
  #ink(strand: Strand, insertions: readonly Insertion[]): string[] {
    const { client, clock } = nextChar(this.transaction.doc)
    const stops: Stop[] = []
    // The note itself takes one clock, just before the text.
    let next = clock + 1
    const texts = insertions.map(({ runs }) => {
      let text = ''
      for (const run of runs) {
        const marks = this.credit && !run.marks.by ? { ...run.marks, by: this.credit } : run.marks
        const last = stops.at(-1)?.marks
        if (text ? marks !== last : !sameValue(marks, last)) stops.push({ clock: next, marks })
        text += run.text
        next += run.text.length
      }
      return text
    })
    // Ink that holds words is closed, so that `scrub` knows all the characters that it covers.
    if (holdsWords(stops.at(-1)!.marks)) stops.push({ clock: next, marks: NO_MARKS })
    if (stops.length > 1 || !sameValue(stops[0]!.marks, strand.notes.ink.marksAt(client, clock))) {
      this.#note(strand, `ink/${client}/${clock + 1}`, encodeStops(stops))
    }
    return texts
  }

  #note(strand: Strand, name: string, value: unknown): void {
    strand.text.setAttribute(name, JSON.stringify(value))
    this.index.touch(strand, name)
  }

  /** Cuts are never deleted, because another tab may have typed after one. Undo sets a flag on the piece instead. */
  #undoneBy(target: Strand, id: BlockId, flag: 'hidden' | 'undone'): BlockId {
    this.writes.push({ kind: 'set', target, name: `set/${id}/${flag}`, before: 'true', founds: id })
    return id
  }

  #freeName(): string {
    const name = this.keys.name()
    return this.roots.strands.has(name) ? this.#freeName() : name
  }
}
