import { indentOf } from './read-styles.ts'
import { child, childrenNamed, valueOf, wholeNumber, type Xml } from './xml.ts'

/** The marker that Word shows before a paragraph. */
export interface Marker {
  /** Word's name for how it counts: `bullet`, `decimal`, `lowerRoman` and so on. */
  format: string
  /** The bullet, or a pattern such as `%1.`. */
  text: string
  number: number
  /** The same value for items that count on from each other. */
  sequence: object
  indent?: number
}

function byAttribute(elements: readonly Xml[], name: string): Map<string | undefined, Xml> {
  return new Map(elements.map((element) => [element.attributes[name] ?? '', element]))
}

/** Counts list items as Word does: lists that share a definition count on, unless one says where it starts. */
export class Numbering {
  readonly #lists: Map<string | undefined, Xml>
  readonly #definitions: Map<string | undefined, Xml>
  readonly #byStyle: Map<string, Xml>
  readonly #counts = new Map<Xml, { number: number; sequence: object }[]>()
  readonly #started = new Set<Xml>()

  constructor(numbering: Xml | undefined) {
    const definitions = childrenNamed(numbering, 'abstractNum')
    this.#lists = byAttribute(childrenNamed(numbering, 'num'), 'numId')
    this.#definitions = byAttribute(definitions, 'abstractNumId')
    this.#byStyle = new Map(definitions.map((definition) => [valueOf(definition, 'styleLink') ?? '', definition]))
  }

  /** The marker of the next item at `level` of a list, if there is such a list. */
  next(numId: string | undefined, level: number): Marker | undefined {
    const list = this.#lists.get(numId)
    const named = this.#definitions.get(valueOf(list, 'abstractNumId'))
    const style = valueOf(named, 'numStyleLink')
    const definition = style ? this.#byStyle.get(style) : named
    if (!definition) return undefined
    const atLevel = (parent: Xml | undefined, name: string): Xml | undefined =>
      childrenNamed(parent, name).find(({ attributes }) => attributes.ilvl === String(level))
    const override = atLevel(list, 'lvlOverride')
    const rule = child(override, 'lvl') ?? atLevel(definition, 'lvl')

    const counts = this.#counts.get(definition) ?? []
    const restart =
      override && !this.#started.has(override) ? wholeNumber(valueOf(override, 'startOverride')) : undefined
    const last = counts[level]
    const number = restart ?? (last === undefined ? (wholeNumber(valueOf(rule, 'start')) ?? 1) : last.number + 1)
    const sequence = (restart === undefined && last?.sequence) || {}
    counts[level] = { number, sequence }
    counts.length = level + 1
    this.#counts.set(definition, counts)
    if (override) this.#started.add(override)
    return {
      format: valueOf(rule, 'numFmt') ?? 'decimal',
      text: valueOf(rule, 'lvlText') ?? '%1',
      number,
      sequence,
      indent: indentOf(child(rule, 'pPr')),
    }
  }
}
