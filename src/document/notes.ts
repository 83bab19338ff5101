import type * as Y from 'yjs'
import type { BlockId } from '../model/block.ts'
import { decodeStops, Ink, type Stop } from './ink.ts'
import type { CutNote, Inheritance, InkNote, Overrides, PaintNote, SeedNote } from './layout.ts'

export interface InkEntry {
  name: string
  client: number
  stops: Stop[]
}

/** A strand's notes at one moment. Marks are parsed only when something reads the text. */
export class Notes {
  seed?: SeedNote
  /** By `CLIENT/CLOCK` of the cut. */
  cuts = new Map<string, CutNote>()
  overrides = new Map<BlockId, Overrides>()
  paints = new Map<string, PaintNote>()
  heirs: Inheritance[] = []
  #inks: [name: string, json: string][] = []
  #ink?: Ink

  constructor(strand: Y.Text) {
    for (const [name, json] of Object.entries(strand.getAttributes() as Record<string, string>)) {
      const [kind, subject, field] = name.split('/') as [string, string, string]
      if (kind === 'ink') this.#inks.push([name, json])
      else if (kind === 'seed') this.seed = JSON.parse(json)
      else if (kind === 'cut') this.cuts.set(`${subject}/${field}`, JSON.parse(json))
      else if (kind === 'paint') this.paints.set(name, JSON.parse(json))
      else if (kind === 'heirs') for (const heir of JSON.parse(json)) this.heirs.push(heir)
      else if (kind === 'set')
        this.overrides.set(subject, { ...this.overrides.get(subject), [field]: JSON.parse(json) })
    }
  }

  get inks(): InkEntry[] {
    return this.#inks.map(([name, json]) => {
      const [, client, clock] = name.split('/').map(Number)
      return { name, client: client!, stops: decodeStops(JSON.parse(json) as InkNote, clock!) }
    })
  }

  get ink(): Ink {
    return (this.#ink ??= new Ink(
      this.inks.map(({ client, stops }) => [client, stops]),
      [...this.paints].sort(([a, x], [b, y]) => x.order - y.order || (a < b ? -1 : 1)).map(([, paint]) => paint),
    ))
  }
}
