import { CALLOUTS, type Callout } from '../../model/block.ts'
import { patchMarks, type Marks } from '../../model/inline.ts'
import { isMonospace } from '../monospace.ts'
import { child, childrenNamed, descendants, isOn, valueOf, wholeNumber, type Xml } from './xml.ts'

const LONGEST_CHAIN = 20
const CODE_BLOCK = /^(source code|html preformatted|preformatted text|code( block)?)$/
const CODE_SPAN = /^(verbatim char|html code|source text|inline code|code( char)?)$/
const QUOTE = /^((intense |block ?)?quote|quotations|block text)$/
const SWITCHES = new Map([
  ['b', 'bold'],
  ['i', 'italic'],
  ['strike', 'strike'],
  ['dstrike', 'strike'],
  ['u', 'underline'],
  ['highlight', 'highlight'],
])

/** What a paragraph's style and properties mean for its block. */
export interface ParagraphLook {
  level?: number
  role?: 'code' | 'quote' | 'caption' | 'callout title'
  callout?: Callout
  /** It has a quote's bar at its side, though its style is another, such as that of code. */
  hasBar: boolean
  numId?: string
  listLevel: number
  /** The list number comes from the style, as that of a numbered heading does. */
  numberedByStyle: boolean
  /** In twentieths of a point. */
  ownIndent?: number
  styleIndent?: number
  /** The marks that the style gives to all of the text. */
  marks: Marks
}

export function indentOf(properties: Xml | undefined): number | undefined {
  const indent = child(properties, 'ind')?.attributes
  return wholeNumber(indent?.left ?? indent?.start)
}

function hasCodeFont(properties: Xml | undefined): boolean {
  return isMonospace(child(properties, 'rFonts')?.attributes.ascii ?? '')
}

/** Resolves styles by their built-in names, which are the same in every language, unlike their ids. */
export class Styles {
  readonly #styles: Map<string | undefined, Xml>
  /** A manuscript that is typed in Courier throughout is not code. */
  readonly #fontMeansCode: boolean

  constructor(styles: Xml | undefined, body: Xml) {
    this.#styles = new Map(childrenNamed(styles, 'style').map((style) => [style.attributes.styleId ?? '', style]))
    const runs = descendants(body, 'r')
    this.#fontMeansCode = runs.filter((run) => hasCodeFont(child(run, 'rPr'))).length < runs.length * 0.9
  }

  /** The style and those that it is based on, nearest first. */
  #chain(id: string | undefined): { name: string; style?: Xml }[] {
    const chain = []
    while (id !== undefined && chain.length < LONGEST_CHAIN) {
      const style = this.#styles.get(id)
      chain.push({ name: (valueOf(style, 'name') ?? id).toLowerCase(), style })
      id = valueOf(style, 'basedOn')
    }
    return chain
  }

  paragraph(properties: Xml | undefined): ParagraphLook {
    const chain = this.#chain(valueOf(properties, 'pStyle'))
    const layers = [properties, ...chain.map(({ style }) => child(style, 'pPr'))]
    const inherited = (...names: string[]): string | undefined =>
      layers.map((layer) => valueOf(layer, ...names)).find((value) => value !== undefined)
    const named = (pattern: RegExp): RegExpExecArray | null | undefined =>
      chain.map(({ name }) => pattern.exec(name)).find(Boolean)

    const outline = (wholeNumber(inherited('outlineLvl')) ?? 9) + 1
    const heading = named(/^heading ?([1-9])$|^title$/)
    const level = heading ? Number(heading[1] ?? 1) : outline <= 9 ? outline : undefined
    const calloutName = named(/^callout (\w+)$/)?.[1]
    const look: ParagraphLook = {
      level: level && chain[0]?.name !== 'subtitle' ? Math.min(level, 6) : undefined,
      callout: CALLOUTS.find((callout) => callout === calloutName),
      hasBar:
        child(properties, 'pBdr')
          ?.children.map(({ name }) => name)
          .join() === 'left',
      numId: inherited('numPr', 'numId'),
      listLevel: Math.min(wholeNumber(inherited('numPr', 'ilvl')) ?? 0, 8),
      numberedByStyle: !child(properties, 'numPr'),
      ownIndent: indentOf(properties),
      styleIndent: layers
        .slice(1)
        .map(indentOf)
        .find((indent) => indent !== undefined),
      marks: {},
    }
    if (named(CODE_BLOCK)) look.role = 'code'
    else if (named(/^callout \w+ title$/)) look.role = 'callout title'
    else if (named(QUOTE)) look.role = 'quote'
    else if (named(/^(image )?caption$/)) look.role = 'caption'
    else if (!look.level && !named(/^table heading$/)) {
      for (const { style } of chain.toReversed()) look.marks = this.#apply(look.marks, child(style, 'rPr'))
    }
    return look
  }

  /** The marks of a run with these properties, in a paragraph whose style gives `marks`. */
  run(properties: Xml | undefined, marks: Marks): Marks {
    for (const { name, style } of this.#chain(valueOf(properties, 'rStyle')).toReversed()) {
      if (CODE_SPAN.test(name)) marks = { ...marks, code: true }
      else if (!/^(hyperlink|internet link)$|^heading/.test(name)) marks = this.#apply(marks, child(style, 'rPr'))
    }
    marks = this.#apply(marks, properties)
    return this.#fontMeansCode && hasCodeFont(properties) ? { ...marks, code: true } : marks
  }

  #apply(marks: Marks, properties: Xml | undefined): Marks {
    for (const property of properties?.children ?? []) {
      const mark = SWITCHES.get(property.name)
      const position = property.name === 'vertAlign' && property.attributes.val
      // Word writes `dstrike` off beside `strike` on.
      if (mark && (property.name !== 'dstrike' || isOn(property)))
        marks = patchMarks(marks, { [mark]: isOn(property) || null })
      if (position)
        marks = patchMarks(marks, { sup: position === 'superscript' || null, sub: position === 'subscript' || null })
    }
    return marks
  }
}
