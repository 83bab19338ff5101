import { anchorOn, inherit, locate, rangesOf, spotAt, type TextAnchor } from '../document/anchors.ts'
import { deleteRange, insertContent, sliceOf } from '../document/commands/ranges.ts'
import { addedBy } from '../document/footprint.ts'
import { isSafeLink } from '../model/address.ts'
import { isSource, paragraph, type BlockContent } from '../model/block.ts'
import { ATOM, cellsOf, plain, readableText, sameValue } from '../model/inline.ts'
import { isEmpty, type Point, type Range } from '../model/range.ts'
import { setLink } from './actions/marks.ts'
import type { Surface } from './surface.ts'

type Writers = typeof import('./clipboard-writers.ts')

/** What this editor last put on the clipboard. Pasting it back loses nothing, and cut text keeps its comments. */
interface Held {
  text: string
  content: BlockContent[]
  /** The characters that were cut, until they are pasted once. */
  cut?: TextAnchor
}

let writers: Writers | undefined

/** A copy must be written at once, so the serialisers load ahead of it: when text is first selected, at the latest. */
export async function prepareCopy(): Promise<Writers> {
  return (writers = await import('./clipboard-writers.ts'))
}

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/)

/** Copy, cut, paste and drop. They work on the document, so blocks that are not drawn are included. */
export class Clipboard {
  /** Settles when the pastes so far are in the document. */
  pasted: Promise<unknown> = Promise.resolve()
  #held?: Held
  #dragged?: Range
  #asPlainText = false

  constructor(private surface: Surface) {}

  get events(): Record<string, (view: unknown, event: never) => boolean> {
    const handled =
      <E extends Event>(handle: (event: E) => void) =>
      (_: unknown, event: E): boolean => (event.preventDefault(), handle(event), true)
    return {
      keydown: (_, { shiftKey, key }: KeyboardEvent) => ((this.#asPlainText = shiftKey && key !== 'Insert'), false),
      keyup: () => (this.#asPlainText = false),
      copy: handled(({ clipboardData }: ClipboardEvent) => this.#copy(clipboardData!)),
      cut: handled(({ clipboardData }: ClipboardEvent) => this.#cut(clipboardData!)),
      paste: handled(({ clipboardData }: ClipboardEvent) => this.#paste(clipboardData!)),
      dragstart: (_, { dataTransfer }: DragEvent) => (
        this.#copy(dataTransfer!),
        Boolean((this.#dragged = this.surface.range()))
      ),
      dragend: () => Boolean((this.#dragged = undefined)),
      drop: (_, event: DragEvent) => this.#drop(event),
    }
  }

  /** Part of one block is copied as text, without the block's form. */
  #selectedContent(range: Range): BlockContent[] {
    const { doc } = this.surface
    const content = sliceOf(doc, range)
    const [first] = content as [BlockContent]
    const cells = cellsOf(first.runs).filter((cell) => cell.length > 0)
    const isWhole = range.from.offset === 0 && range.to.offset === doc.text(range.to.block).length
    const isText = content.length === 1 && (first.type === 'row' ? cells.length === 1 : !isWhole)
    return isText && !isSource(first) ? [paragraph(cells[0] ?? [])] : content
  }

  #copy(data: DataTransfer): void {
    const range = this.surface.range()
    if (isEmpty(range)) return
    const content = this.#selectedContent(range)
    const flavours = writers?.flavoursOf(content) ?? {
      'text/plain': content.map(({ runs }) => readableText(runs)).join('\n\n'),
    }
    for (const [type, text] of Object.entries(flavours)) data.setData(type, text)
    this.#held = { text: flavours['text/plain'], content }
  }

  #cut(data: DataTransfer): void {
    const { surface } = this
    const range = surface.range()
    if (isEmpty(range)) return
    this.#copy(data)
    if (!surface.interceptor) this.#held!.cut = anchorOn(surface.doc, range)
    surface.edit({ range, content: [] })
  }

  #paste(data: DataTransfer): void {
    const { surface } = this
    const { doc } = surface
    const range = surface.range()
    const [text, html] = [data.getData('text/plain'), data.getData('text/html')]
    const lines = linesOf(text)
    const images = [...data.files].filter(({ type }) => type.startsWith('image/'))
    const { code, math } = surface.typingMarks
    const isAddress = /^(https?:\/\/|mailto:)\S+$/.test(text.trim()) && isSafeLink(text.trim())
    if (isSource(doc.shape(range.from.block)!)) surface.edit({ range, content: [paragraph(lines.join('\n'))] })
    else if (this.#asPlainText || code || math) {
      surface.edit({ range, content: lines.map((line) => paragraph(plain(line, surface.typingMarks))) })
    } else if (isAddress && !isEmpty(range) && !surface.interceptor) setLink(surface, { href: text.trim() })
    else if (text && this.#held?.text === lines.join('\n')) this.#pasteHeld(range, this.#held)
    else if (images.length > 0 && !text) this.#insertLater(range, () => this.#readImages(images))
    else this.#insertLater(range, () => this.#readText(text, html, data.getData('vscode-editor-data')))
  }

  #pasteHeld(range: Range, held: Held): void {
    const { surface } = this
    const { doc } = surface
    const { content, cut } = held
    if (!cut || surface.interceptor) return void surface.edit({ range, content })
    held.cut = undefined
    surface.run(() => this.#insertHeirs(deleteRange(doc, range), content, cut))
  }

  #insertHeirs(point: Point, content: BlockContent[], lost: TextAnchor): Point {
    const { doc } = this.surface
    let end = point
    inherit(
      doc,
      lost,
      addedBy(doc, () => (end = insertContent(doc, point, content))),
    )
    return end
  }

  #drop(event: DragEvent): boolean {
    const { surface } = this
    const { doc } = surface
    const [data, dragged] = [event.dataTransfer!, this.#dragged]
    const point = surface.painter.pointAt(event.clientX, event.clientY) ?? surface.range().to
    // Any other file is for the page around the editor to open.
    if ([...data.files].some(({ type }) => !type.startsWith('image/'))) return true
    event.preventDefault()
    surface.focus()
    if (!dragged || isEmpty(dragged) || event.ctrlKey || event.altKey) {
      surface.select(point)
      this.#paste(data)
    } else if (doc.compare(point, dragged.from) < 0 || doc.compare(point, dragged.to) > 0) {
      const [spot, lost] = [spotAt(doc, point), anchorOn(doc, dragged)]
      surface.run(() => (deleteRange(doc, dragged), this.#insertHeirs(locate(doc, spot)!, this.#held!.content, lost)))
    }
    return true
  }

  async #readImages(files: readonly File[]): Promise<BlockContent[]> {
    const content: BlockContent[] = []
    for (const file of files) {
      const src = await this.surface.host.addImage({ type: file.type, bytes: new Uint8Array(await file.arrayBuffer()) })
      content.push(paragraph(plain(ATOM, { image: { src, alt: '' } })))
    }
    return content
  }

  async #readText(text: string, html: string, editorData: string): Promise<BlockContent[]> {
    const { host } = this.surface
    const { readClipboard } = await import('../formats/paste.ts')
    const { blocks, images, losses } = await readClipboard({
      text,
      html,
      language: /"mode":"([\w-]+)"/.exec(editorData)?.[1],
    })
    for (const [src, file] of images ?? []) host.keepImage(src, file)
    if (losses.length > 0) host.notify(losses.join(' '))
    return [...blocks]
  }

  /** Reading takes a moment, in which the writer may type on and other tabs may edit. */
  #insertLater(range: Range, read: () => Promise<BlockContent[]>): void {
    const { surface } = this
    const { doc } = surface
    const [start, selected, spots] = [spotAt(doc, range.from), anchorOn(doc, range), surface.spots()]
    const end = spotAt(doc, range.to)
    const reading = read()
    this.pasted = Promise.all([reading, this.pasted])
      .then(([content]) => {
        if (content.length === 0 || surface.view.isDestroyed) return
        const movedOn = sameValue(spots, surface.spots()) ? undefined : surface.spots()
        const from = locate(doc, start)!
        const to = rangesOf(doc, selected).length > 0 ? locate(doc, end)! : from
        surface.edit({ range: { from, to: doc.compare(from, to) > 0 ? from : to }, content })
        if (movedOn) surface.restore(movedOn)
      })
      .catch((error: Error) => surface.host.notify(`Nothing was pasted. ${error.message}`))
  }
}
