import { css } from 'lit'
import { scrollAround } from '../../src/editor/scrolling.ts'
import type { BlockId } from '../../src/model/block.ts'
import { readableText } from '../../src/model/inline.ts'
import { adoptStyles } from '../theme.ts'
import type { Editing } from './editing.ts'
import type { Gesture } from './gesture.ts'
import { holdBlocks } from './highlight.ts'
import { dropBlocks, landingFor, type Gap } from './operations/moving.ts'
import { blockAt, visibleBand } from './places.ts'

const EDGE_PX = 64
const INDENT_PX = 28
/** At the very edge the text scrolls this many pixels a second, twice as fast after each `DOUBLING_MS` there. */
const SPEED = 900
const DOUBLING_MS = 600
/** However long the document, the top speed crosses it in this many seconds. */
const CROSSING_SECONDS = 3

const styles = css`
  .stet-drop-line,
  .stet-dragged {
    position: fixed;
    inset: 0 auto auto 0;
    z-index: 15;
    pointer-events: none;
  }
  .stet-drop-line {
    height: 3px;
    margin-top: -1.5px;
    border-radius: 2px;
    background: var(--stet-accent);
  }
  .stet-dragged {
    max-width: 240px;
    padding: 4px 10px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
`

/** Blocks on their way to another place: a line shows where they would land, and the text scrolls near an edge. */
export class BlockDrag implements Gesture {
  #ids: BlockId[] = []
  #landing!: ReturnType<typeof landingFor>
  #line = Object.assign(document.createElement('div'), { className: 'stet-drop-line' })
  #label = Object.assign(document.createElement('div'), { className: 'stet-panel stet-dragged' })
  #y = 0
  #frame = 0
  #hurriedFor = 0
  #stops: (() => void)[] = []

  /** `pickUp` gives the blocks once the drag has begun. */
  constructor(
    private editing: Editing,
    private pickUp: () => BlockId[],
    private putDown: () => void,
  ) {}

  start(): void {
    const { editing } = this
    const { doc, page } = editing
    const ids = (this.#ids = this.pickUp())
    const isRow = doc.shape(ids[0]!)!.type === 'row' && doc.shape(ids.at(-1)!)!.type === 'row'
    this.#landing = landingFor(doc, ids)
    this.#label.textContent =
      ids.length > 1
        ? `${ids.length.toLocaleString('en')} ${isRow ? 'rows' : 'blocks'}`
        : readableText(doc.block(ids[0]!)!.runs).slice(0, 80).trim() || '1 block'
    adoptStyles(page, styles)
    page.append(this.#line, this.#label)
    this.#stops = [holdBlocks(editing, ids), doc.$change.listen(() => this.#keepUp())]
    this.#scroll(performance.now())
  }

  move({ clientX, clientY }: PointerEvent): void {
    this.#y = clientY
    this.#label.style.translate = `${clientX + 14}px ${clientY + 14}px`
    this.#aim()
  }

  end(completed: boolean): void {
    const { surface, doc } = this.editing
    cancelAnimationFrame(this.#frame)
    for (const stop of this.#stops) stop()
    this.#line.remove()
    this.#label.remove()
    if (completed && this.#ids.length > 0) {
      const gap = this.#gap()
      surface.run(() => dropBlocks(doc, this.#ids, gap), { scroll: false })
    }
    this.putDown()
  }

  /** Others may delete or move what is being dragged. */
  #keepUp(): void {
    const { doc } = this.editing
    this.#ids = this.#ids.filter((id) => doc.has(id))
    if (this.#ids.length > 0) this.#landing = landingFor(doc, this.#ids)
  }

  #gap(): Gap {
    const { surface, doc } = this.editing
    const band = visibleBand(this.editing)
    const y = Math.min(Math.max(this.#y, band.top), band.bottom)
    const id = blockAt(this.editing, y)
    const { top, bottom } = surface.elementOf(id)!.getBoundingClientRect()
    return y < (top + bottom) / 2 ? (doc.before(id) ?? null) : id
  }

  #aim(): void {
    const { surface, doc } = this.editing
    if (this.#ids.length === 0) return void (this.#line.hidden = true)
    const { after, depth } = this.#landing(this.#gap())
    const rect = surface.elementOf(after ?? doc.start.block)?.getBoundingClientRect()
    this.#line.hidden = !rect || after === (doc.before(this.#ids[0]!) ?? null)
    if (!rect) return
    const indent = depth * INDENT_PX
    this.#line.style.width = `${rect.width - indent}px`
    this.#line.style.translate = `${rect.left + indent}px ${after === null ? rect.top : rect.bottom}px`
  }

  #scroll(since: number): void {
    this.#frame = requestAnimationFrame(() => {
      const { surface } = this.editing
      const now = performance.now()
      const elapsed = Math.min(now - since, 100)
      const { top, bottom } = visibleBand(this.editing)
      const into = Math.min(this.#y - top - EDGE_PX, 0) || Math.max(this.#y - bottom + EDGE_PX, 0)
      const depth = Math.min(Math.abs(into) / EDGE_PX, 1)
      this.#hurriedFor = depth > 0.5 ? this.#hurriedFor + elapsed : 0
      if (depth > 0) {
        const topSpeed = Math.max(surface.dom.offsetHeight / CROSSING_SECONDS, SPEED)
        const speed = Math.min(SPEED * depth * 2 ** (this.#hurriedFor / DOUBLING_MS), topSpeed)
        scrollAround(surface.dom, (Math.sign(into) * speed * elapsed) / 1000)
        surface.fill()
      }
      this.#aim()
      this.#scroll(now)
    })
  }
}
