import type * as Y from 'yjs'
import type { BlockId } from '../model/block.ts'
import { decodeStops, Ink, type Stop } from './ink.ts'
import type { CutNote, Inheritance, InkNote, Overrides, PaintNote, SeedNote } from './layout.ts'

export interface InkEntry {
  name: string
  client: number
  stops: Stop[]
}

function parseInk(name: string, json: string): InkEntry {
  const [, client, clock] = name.split('/').map(Number)
  return { name, client: client!, stops: decodeStops(JSON.parse(json) as InkNote, clock!) }
}

/** A strand's notes, parsed. Marks are parsed only when something reads the text. Unknown kinds are left alone. */
export class Notes {
  seed?: SeedNote
  /** By `CLIENT/CLOCK` of the cut. */
  readonly cuts = new Map<string, CutNote>()
  readonly overrides = new Map<BlockId, Overrides>()
  readonly paints = new Map<string, PaintNote>()
  readonly heirs: Inheritance[] = []
  #inks = new Map<string, string>()
  #ink?: Ink
  /** The ink notes that have come since `#ink` was last read. */
  #newInks: string[] = []

  constructor(private strand: Y.Text) {
    for (const name of Object.keys(strand.getAttributes())) this.update(name)
  }

  get inks(): InkEntry[] {
    return [...this.#inks].map(([name, json]) => parseInk(name, json))
  }

  get ink(): Ink {
    while (this.#ink && this.#newInks.length > 0) {
      const name = this.#newInks.shift()!
      const { client, stops } = parseInk(name, this.#inks.get(name)!)
      if (!this.#ink.append(client, stops)) this.#ink = undefined
    }
    if (!this.#ink) this.#newInks = []
    return (this.#ink ??= new Ink(
      this.inks.map(({ client, stops }) => [client, stops]),
      [...this.paints].sort(([a, x], [b, y]) => x.order - y.order || (a < b ? -1 : 1)).map(([, paint]) => paint),
    ))
  }

  /** Reads a note that is new, changed or removed. Seeds, cuts and heirs are written once and stay. */
  update(name: string): void {
    const json: string | undefined = this.strand.getAttribute(name)
    const [kind, subject, field] = name.split('/') as [string, string, string]
    if (kind === 'ink' && json) {
      if (this.#inks.has(name)) this.#ink = undefined
      else if (this.#ink) this.#newInks.push(name)
      this.#inks.set(name, json)
    } else if (kind === 'paint') {
      if (json) this.paints.set(name, JSON.parse(json))
      else this.paints.delete(name)
      this.#ink = undefined
    } else if (kind === 'set') {
      const { [field]: _, ...others } = this.overrides.get(subject) ?? {}
      this.overrides.set(subject, json ? { ...others, [field]: JSON.parse(json) } : others)
    } else if (kind === 'seed' && json) this.seed = JSON.parse(json)
    else if (kind === 'cut' && json) this.cuts.set(`${subject}/${field}`, JSON.parse(json))
    else if (kind === 'heirs' && json) for (const heir of JSON.parse(json)) this.heirs.push(heir)
  }
}
