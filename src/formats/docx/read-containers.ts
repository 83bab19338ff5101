import type { Builder, Frame } from '../builder.ts'
import type { Marker } from './read-numbering.ts'
import type { ParagraphLook } from './read-styles.ts'
import type { Reading } from './reading.ts'

const BOXES = new Map([
  ['☐', false],
  ['☑', true],
  ['☒', true],
])
const DEFAULT_INDENT = 720

/** Whether a to-do that is drawn with this character is done; undefined for any other text. */
export function tickOf(text: string): boolean | undefined {
  return BOXES.get(text)
}

/** A paragraph's own indent outranks its list's, which outranks its style's. */
function indentOf({ ownIndent, styleIndent }: ParagraphLook, marker: Marker | undefined): number | undefined {
  return ownIndent ?? marker?.indent ?? styleIndent
}

/** Works out the quotes and list items that each paragraph is in, from its style, number and indent. */
export class Containers {
  #quote?: Frame
  /** The open quote is inside a list item, not around the list. */
  #quoteInItem = false
  readonly #lists = new Map<object, unknown>()
  readonly #indents = new Map<Frame, number>()

  constructor(
    private readonly builder: Builder,
    private readonly reading: Reading,
  ) {}

  startCallout({ callout }: ParagraphLook): void {
    this.#quote = { container: { kind: 'quote', ...(callout && { callout }) } }
  }

  /** `checked` is the state of a box that the paragraph's text starts with. */
  framesOf(look: ParagraphLook, checked?: boolean): Frame[] {
    const { numbering, losses } = this.reading
    let marker = numbering.next(look.numId, look.listLevel)
    if (marker && look.level && look.numberedByStyle) {
      if (marker.format !== 'none') losses.add('The automatic number before a heading was left out')
      marker = undefined
    }
    const quoted = look.role === 'quote' || look.hasBar
    const wasQuoted = this.#quote !== undefined && this.builder.isIn(this.#quote)
    if (!quoted) this.#quote = undefined
    else if (!this.#quote || (!look.hasBar && this.#quote.container.callout !== look.callout)) this.startCallout(look)

    if (marker && marker.format !== 'none' && marker.text.trim()) {
      if (quoted ? !wasQuoted || this.#quoteInItem : wasQuoted && !this.#quoteInItem) this.builder.closeItems()
      if (quoted && wasQuoted && this.#quoteInItem) this.startCallout(look)
      this.#quoteInItem = false
      const items = this.#item(look, marker, checked)
      return this.#quote ? [this.#quote, ...items] : items
    }

    const indent = indentOf(look, marker) ?? 0
    const items = this.builder.openItems().filter((item) => {
      const itemIndent = this.#indents.get(item)!
      return quoted && (!wasQuoted || this.#quoteInItem) ? indent > itemIndent : indent >= itemIndent
    })
    if (!this.#quote) return wasQuoted && !this.#quoteInItem ? [] : items
    if (wasQuoted && this.#quoteInItem && items.length === 0) this.startCallout(look)
    if (!wasQuoted || items.length === 0) this.#quoteInItem = items.length > 0
    return this.#quoteInItem ? [...items, this.#quote] : [this.#quote, ...items]
  }

  #item(look: ParagraphLook, marker: Marker, tickInText: boolean | undefined): Frame[] {
    const kind = marker.format === 'bullet' ? 'bullet' : 'ordered'
    if (kind === 'ordered' && marker.format !== 'decimal') {
      this.reading.losses.add('A list item that was counted with letters or Roman numerals is counted with digits')
    }
    const checked = tickOf(marker.text) ?? tickInText
    const frame: Frame = {
      container: { kind },
      list: this.#lists.get(marker.sequence) ?? marker.sequence,
      number: marker.number,
    }
    if (checked !== undefined) frame.container.checked = checked
    const open = this.builder.openItems()
    const items = this.builder.itemAt(look.listLevel, frame)
    // Each state of a to-do is another bullet, and so another list to Word.
    const sibling = open[items.length - 1]
    if (sibling && (checked ?? sibling.container.checked) !== undefined) frame.list = sibling.list
    this.#lists.set(marker.sequence, frame.list)
    this.#indents.set(frame, indentOf(look, marker) || DEFAULT_INDENT * (look.listLevel + 1))
    return items
  }
}
