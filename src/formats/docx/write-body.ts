import {
  Bookmark,
  BuilderElement,
  LevelFormat,
  PageBreak,
  Paragraph,
  Table,
  type IParagraphOptions,
  type ParagraphChild,
} from 'docx'
import { isSource, type BlockId, type Callout, type Container } from '../../model/block.ts'
import { textOf } from '../../model/inline.ts'
import type { Group, Nested } from '../../model/nesting.ts'
import { isRightToLeft } from '../direction.ts'
import { blockEndOf, isText, type WordBlock } from './marked.ts'
import { equation, inlineChildren, revisionOptions, textRuns, tracked } from './write-runs.ts'
import { calloutTitle, INDENT, QUOTE_INDENT, quoteBar, RULE, TEXT_WIDTH } from './write-styles.ts'
import { writeTable } from './write-table.ts'
import type { Writing } from './writing.ts'

type Written = WordBlock & { id?: BlockId }

/** What the containers around a block do to its paragraph. */
interface Place {
  indent: number
  listDepth: number
  quote?: { callout?: Callout }
}

const TOP: Place = { indent: 0, listDepth: 0 }
const LEVELS = 9
const BULLETS = ['•', '◦', '▪']
const HANGING = 340
const DEEPEST_INDENT = TEXT_WIDTH * 0.7

function indented(place: Place, by: number): Place {
  return { ...place, indent: Math.min(place.indent + by, DEEPEST_INDENT) }
}

/** Writes blocks as Word's paragraphs and tables. */
export class BodyWriter {
  readonly #children: (Paragraph | Table)[] = []
  /** The marker of an item that has no paragraph yet, and any text that must start that paragraph. */
  #marker?: { numbering?: IParagraphOptions['numbering']; place: Place; prefix: string }

  /** `style` is that of ordinary paragraphs. */
  constructor(
    private readonly writing: Writing,
    private readonly style?: string,
  ) {}

  /** Puts text before the first paragraph's own. */
  startWith(prefix: string): this {
    this.#marker = { place: TOP, prefix }
    return this
  }

  write(nodes: readonly Nested<Written>[], place = TOP): this {
    for (const node of nodes) {
      if (node.node === 'block') this.#block(node.block, place)
      else if (node.node === 'table') this.#table(node.rows, place)
      else if (node.node === 'list') this.#list(node.items, node.start, place)
      else if (node.container.kind === 'footnote') this.#unusedFootnote(node, place)
      else this.#quote(node, place)
    }
    return this
  }

  /** All that was written. Word needs it to end in a paragraph. */
  finish(): (Paragraph | Table)[] {
    return this.#children.at(-1) instanceof Paragraph ? this.#children : [...this.#children, new Paragraph({})]
  }

  #table(rows: readonly WordBlock[], place: Place): void {
    // Word fuses tables that touch, and only a paragraph can show a marker.
    this.#flushMarker()
    if (this.#children.at(-1) instanceof Table) this.#children.push(new Paragraph({}))
    this.#children.push(writeTable(rows, place.indent, this.writing))
  }

  #quote({ container: { callout }, children }: Group<Written>, outer: Place): void {
    const place = { ...indented(outer, QUOTE_INDENT), quote: { callout } }
    if (callout) {
      this.#flushMarker()
      const title = calloutTitle(callout)
      this.#children.push(new Paragraph({ style: `Callout${title}Title`, text: title, indent: { left: place.indent } }))
    }
    this.write(children, place)
  }

  #unusedFootnote({ container, children }: Group<Written>, place: Place): void {
    this.writing.losses.add('A footnote that the text does not refer to became ordinary text')
    this.#flushMarker()
    this.#marker = { place, prefix: `[^${container.label}]: ` }
    this.write(children, place)
  }

  /** Each list is an instance of its own, so that it counts from its own start. */
  #list(items: readonly Group<Written>[], start: number, outer: Place): void {
    const place = { ...indented(outer, INDENT), listDepth: outer.listDepth + 1 }
    const instance = this.writing.nextId()
    for (const { container, children } of items) {
      this.#flushMarker()
      const box = container.checked === undefined ? '' : container.checked ? '☒' : '☐'
      const reference = this.#defineList(container, start, outer.listDepth, box)
      const numbering = { reference, instance, level: Math.min(outer.listDepth, LEVELS - 1) }
      this.#marker = { numbering, place, prefix: box && container.kind === 'ordered' ? `${box} ` : '' }
      this.write(children, place)
    }
  }

  #defineList({ kind }: Container, start: number, depth: number, bullet: string): string {
    const reference = kind === 'ordered' ? `number-${depth}-from-${start}` : `bullet-${bullet.codePointAt(0) ?? 0}`
    if (this.writing.lists.has(reference)) return reference
    const levels = Array.from({ length: LEVELS }, (_, level) => ({
      level,
      format: kind === 'ordered' ? LevelFormat.DECIMAL : LevelFormat.BULLET,
      text: kind === 'ordered' ? `%${level + 1}.` : bullet || BULLETS[level % BULLETS.length],
      start: kind === 'ordered' && level === Math.min(depth, LEVELS - 1) ? start : 1,
      style: { paragraph: { indent: { left: INDENT * (level + 1), hanging: HANGING } } },
    }))
    this.writing.lists.set(reference, levels)
    return reference
  }

  #flushMarker(): void {
    if (this.#marker) this.#paragraph(this.#marker.place, {}, [])
  }

  #block(block: Written, place: Place): void {
    const { writing } = this
    const end = blockEndOf(block)
    const text = block.runs.filter(isText)
    const options = this.#optionsFor(block)
    const room = TEXT_WIDTH - place.indent
    // A formula with a change inside it is no one formula, so its source shows the change.
    const formula = block.type === 'math' && text.length === 1 && equation(textOf(text), writing)
    let children = inlineChildren(formula ? block.runs.filter((run) => !isText(run)) : block.runs, writing, room)
    if (formula)
      children.push(tracked(new BuilderElement({ name: 'm:oMathPara', children: [formula] }), text[0]!.marks, writing))
    if (block.type === 'pagebreak') children.push(tracked(new PageBreak(), end ?? {}, writing))
    const bookmark = writing.bookmarks.get(block.id)
    if (bookmark) children = [new Bookmark({ id: bookmark, children: [] }), ...children]

    const { image, ...review } = text.length === 1 ? text[0]!.marks : {}
    const caption = block.type === 'paragraph' && image?.title
    const bidirectional = (!isSource(block) && isRightToLeft(textOf(text))) || undefined
    const run = end && revisionOptions(end, writing)
    this.#paragraph(
      place,
      { ...(formula ? {} : options), bidirectional, run, keepNext: caption ? true : undefined },
      children,
    )
    if (caption && !review.inserted && !review.deleted) {
      this.#paragraph(
        place,
        { style: 'Caption', bidirectional: isRightToLeft(caption) || undefined },
        textRuns(caption, {}, writing),
      )
    }
  }

  #optionsFor(block: WordBlock): IParagraphOptions {
    const { losses } = this.writing
    if (block.type === 'heading') return { style: `Heading${block.level ?? 1}` }
    if (block.type === 'divider') return { border: { bottom: RULE } }
    if (block.type === 'raw') losses.add('Raw HTML or front matter is shown as its source')
    else if (block.language === 'mermaid') losses.add('A diagram is shown as its source')
    else if (block.language) losses.add('A code block lost the name of its language and its colours')
    return isSource(block) ? { style: 'SourceCode' } : {}
  }

  #paragraph({ indent, quote, listDepth }: Place, options: IParagraphOptions, children: ParagraphChild[]): void {
    const { numbering, prefix = '' } = this.#marker ?? {}
    this.#marker = undefined
    const quoteStyle = quote && (quote.callout ? `Callout${calloutTitle(quote.callout)}` : 'Quote')
    const followsTable = this.#children.at(-1) instanceof Table && !options.style?.startsWith('Heading')
    // An indent that is left to the list follows the item when its level is changed in Word.
    const isListsOwn = numbering && indent === INDENT * listDepth && listDepth <= LEVELS
    this.#children.push(
      new Paragraph({
        border: quote && options.style ? quoteBar(quote.callout) : undefined,
        ...options,
        style: options.style ?? quoteStyle ?? this.style ?? (listDepth > 0 ? 'ListParagraph' : undefined),
        // "No number", said outright, is how pandoc knows that a paragraph is still in the item.
        numbering: numbering ?? (listDepth > 0 ? false : undefined),
        indent: indent > 0 && !isListsOwn ? { left: indent, hanging: numbering ? HANGING : undefined } : undefined,
        spacing: followsTable ? { before: 200 } : undefined,
        children: [...textRuns(prefix, {}, this.writing), ...children],
      }),
    )
  }
}
