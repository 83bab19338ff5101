import { isSafeLink } from '../../model/address.ts'
import { appendRun, ATOM, patchMarks, sameValue, type Link, type Marks } from '../../model/inline.ts'
import { checkLimit } from '../../model/limits.ts'
import { cleanText } from '../builder.ts'
import { readStamp, sign, type WordMarks, type WordRun } from './marked.ts'
import { isHorizontalRule, picturesIn } from './read-drawing.ts'
import { mathTex } from './read-math.ts'
import type { Field, Reading } from './reading.ts'
import { child, childrenNamed, descendants, isOn, type Xml } from './xml.ts'

/** Word lets a page break, a rule or a display formula stand inside a paragraph. Each ends a stretch of its text. */
export interface Stretch {
  type?: 'pagebreak' | 'divider' | 'math'
  runs: WordRun[]
}

const CHARACTERS = new Map(
  Object.entries({ tab: '\t', ptab: '\t', cr: '\n', noBreakHyphen: '\u2011', softHyphen: '\u00AD' }),
)

/** The Symbol font's characters from position 0x41 on. */
const SYMBOL_LETTERS = 'ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ'

/** The tracked insertion or deletion that the element is, as marks. A move is one of each. */
export function revisionOf({ name, attributes }: Xml): WordMarks | undefined {
  if (name === 'ins' || name === 'moveTo') return { inserted: readStamp(attributes) }
  return name === 'del' || name === 'moveFrom' ? { deleted: readStamp(attributes) } : undefined
}

export function anchorOf({ name, attributes: { id = '' } }: Xml): WordRun | undefined {
  if (name === 'commentRangeStart') return sign({ anchor: { id, edge: 'from' } })
  return name === 'commentRangeEnd' || name === 'commentReference' ? sign({ anchor: { id, edge: 'to' } }) : undefined
}

/** Reads what is inside one paragraph. */
export class RunReader {
  readonly stretches: Stretch[] = [{ runs: [] }]
  readonly textBoxes: Xml[] = []
  readonly bookmarks: string[] = []

  constructor(
    private readonly reading: Reading,
    private readonly styleMarks: Marks,
  ) {}

  /** `outer` holds the link and the tracked change around the elements. */
  read(elements: readonly Xml[], outer: WordMarks): void {
    for (const element of elements) {
      const { name, attributes, children } = element
      const anchor = anchorOf(element)
      if (anchor) this.stretches.at(-1)!.runs.push(anchor)
      else if (name === 'r') this.#readRun(element, outer)
      else if (name === 'bookmarkStart') this.bookmarks.push(attributes.name ?? '')
      else if (name === 'oMath')
        this.#add(cleanText(mathTex(element)), { ...this.#mathRevision(element, outer), math: true })
      else if (name === 'oMathPara') this.#readDisplayMath(element, outer)
      else if (name === 'hyperlink') this.read(children, { ...outer, ...this.#hyperlink(element) })
      else if (name === 'fldSimple') this.#readSimpleField(element, outer)
      else if (!name.endsWith('Pr')) this.read(children, { ...outer, ...revisionOf(element) })
    }
  }

  #add(text: string, marks: WordMarks): void {
    appendRun(this.stretches.at(-1)!.runs, text, marks)
  }

  #interrupt(type: Stretch['type'], { inserted, deleted }: WordMarks, tex = ''): void {
    const revision = { ...(inserted && { inserted }), ...(deleted && { deleted }) }
    const end = inserted || deleted ? [sign({ ...revision, blockEnd: true })] : []
    this.stretches.push({ type, runs: tex ? [{ text: tex, marks: revision }, ...end] : end }, { runs: [] })
  }

  #mathRevision(math: Xml, outer: WordMarks): WordMarks {
    if (descendants(math, 'ins').length + descendants(math, 'del').length > 0) {
      this.reading.losses.add('A tracked change inside an equation was applied')
    }
    return outer
  }

  #readDisplayMath(element: Xml, outer: WordMarks): void {
    const tex = childrenNamed(element, 'oMath').map(mathTex).join(' \\\\\n')
    this.#interrupt('math', this.#mathRevision(element, outer), cleanText(tex))
  }

  #link(address = '', bookmark?: string, title?: string): { link?: Link } {
    const href = bookmark ? `${address}#${bookmark}` : address
    if (href && isSafeLink(href)) return { link: title ? { href, title } : { href } }
    if (href) this.reading.losses.add('A link that is not a web, mail or telephone address became plain text')
    return {}
  }

  #hyperlink({ attributes: { id = '', anchor, tooltip } }: Xml): { link?: Link } {
    return this.#link(this.reading.part.relationships.get(id)?.target, anchor, tooltip)
  }

  #resultOf(command: string): Field['result'] {
    const [, kind, quoted, bare] = /^\s*(\w+)\s+(?:"([^"]*)"|([^\\\s]+))?/.exec(command) ?? []
    const footnote = kind === 'NOTEREF' ? this.reading.noteBookmarks.get(quoted ?? bare ?? '') : undefined
    if (footnote) return { footnote }
    return kind === 'HYPERLINK' ? this.#link(quoted ?? bare, /\\l\s+"([^"]*)"/.exec(command)?.[1]) : {}
  }

  #readSimpleField({ attributes, children }: Xml, outer: WordMarks): void {
    this.reading.fields.push({ command: '', result: this.#resultOf(attributes.instr ?? '') })
    this.read(children, outer)
    this.reading.fields.pop()
  }

  #readRun(run: Xml, outer: WordMarks): void {
    const { styles, losses } = this.reading
    const properties = child(run, 'rPr')
    const marksFrom = (from: Xml | undefined): Marks => styles.run(from, this.styleMarks)
    const marks: WordMarks = { ...marksFrom(properties), ...outer }
    const change = child(properties, 'rPrChange')
    const before = change && marksFrom(child(change, 'rPr'))
    if (change && before && !sameValue(before, marksFrom(properties))) {
      marks.reformatted = {
        ...readStamp(change.attributes),
        before: outer.link ? { ...before, link: outer.link } : before,
      }
    }
    const isHidden = isOn(child(properties, 'vanish'))
    for (const element of run.children) {
      if (isHidden && element.name === 't') losses.add('Hidden text was left out')
      else this.#readPiece(element, marks)
    }
  }

  #readPiece(element: Xml, marks: WordMarks): void {
    const { name, attributes, text, children } = element
    const { fields, notes, noteBookmarks, losses } = this.reading
    switch (name) {
      case 't':
      case 'delText':
        return this.#addText(cleanText(text).replace(/[\r\n]/g, ' '), marks)
      case 'br':
        return attributes.type === 'page' ? this.#interrupt('pagebreak', marks) : this.#addText('\n', marks)
      case 'sym': {
        const letter =
          attributes.font === 'Symbol' && SYMBOL_LETTERS[(parseInt(attributes.char ?? '', 16) & 0xff) - 0x41]
        if (!letter) losses.add('A character from a symbol font became �')
        return this.#addText(letter || '�', marks)
      }
      case 'fldChar':
        if (attributes.fldCharType === 'begin') fields.push({ command: '' })
        else if (attributes.fldCharType === 'end') fields.pop()
        else if (fields.length > 0) fields.at(-1)!.result ??= this.#resultOf(fields.at(-1)!.command)
        return checkLimit('nesting', fields.length, 'fields inside each other')
      case 'instrText':
      case 'delInstrText':
        if (fields.length > 0) fields.at(-1)!.command += text
        return
      case 'footnoteReference':
      case 'endnoteReference': {
        const key = `${name.replace('Reference', '')} ${attributes.id}`
        const footnote = notes.get(key) ?? String(notes.size + 1)
        notes.set(key, footnote)
        if (this.bookmarks.length > 0) noteBookmarks.set(this.bookmarks.at(-1)!, footnote)
        return this.#add(ATOM, patchMarks(marks, { footnote, sup: null }))
      }
      case 'drawing':
      case 'pict':
      case 'object':
        return this.#readDrawing(element, marks)
      case 'ruby':
        return this.read(childrenNamed(element, 'rubyBase'), marks)
      case 'AlternateContent':
        return children.forEach((piece) => this.#readPiece(piece, marks))
      case 'commentReference':
        return this.read([element], marks)
      default:
        return this.#addText(CHARACTERS.get(name) ?? '', marks)
    }
  }

  #readDrawing(drawing: Xml, marks: WordMarks): void {
    if (isHorizontalRule(drawing)) return this.#interrupt('divider', marks)
    for (const image of picturesIn(drawing, this.reading)) this.#add(ATOM, { ...marks, image })
    for (const box of descendants(drawing, 'txbxContent')) this.textBoxes.push(box)
  }

  /** Adds text, as the fields around it say. */
  #addText(text: string, marks: WordMarks): void {
    if (!text) return
    for (const { result } of this.reading.fields) marks = { ...marks, ...result }
    if (marks.footnote) return this.#add(ATOM, patchMarks(marks, { sup: null }))
    // Word and Google Docs underline every link.
    this.#add(text, marks.link ? patchMarks(marks, { underline: null }) : marks)
  }
}
