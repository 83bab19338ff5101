import { textOf, type Image } from '../../model/inline.ts'
import type { Manuscript } from '../../model/manuscript.ts'
import { forReaders } from '../for-readers.ts'
import type { Losses } from '../losses.ts'
import { languageOf } from '../render/languages.ts'
import type { Drawing } from './figures/drawing.ts'
import { formulaKey, type Figures, type Job, type PdfOptions, type PrintBlock } from './job.ts'
import { pacer } from '../../model/pacer.ts'
import type { PdfSettings } from './settings.ts'

/** The part of an export's progress that goes to the renderers. */
export const PREPARING = 0.15

const MOST_REMEMBERED = 2000
/** Drawings by their source, so that a preview or a repeated check does not lay them out again. */
const remembered = new Map<string, Drawing>()

/** Runs the renderers over a document's blocks. Each is loaded when a block first needs it. */
class FigureMaker {
  readonly figures: Figures = { formulas: new Map(), diagrams: new Map(), tokens: new Map(), pictures: new Map() }

  constructor(
    private readonly images: Manuscript['images'],
    private readonly withColors: boolean,
    private readonly losses: Losses,
  ) {}

  async addBlock({ id, type, language, runs }: PrintBlock): Promise<void> {
    const source = textOf(runs)
    // A suggested change shows in the source, and could not in a drawing.
    const isDrawn = source.trim() !== '' && !runs.some(({ marks }) => marks.change)
    if (type === 'math') return isDrawn ? this.addFormula(source, true) : undefined
    const name = languageOf(language)
    if (name === 'mermaid') return isDrawn ? this.#addDiagram(id, source) : undefined
    if (!name || !this.withColors) return
    const { highlight } = await import('../render/highlight.ts')
    this.figures.tokens.set(id, await highlight(source, name))
  }

  async addFormula(tex: string, display: boolean): Promise<void> {
    const { drawFormula } = await import('./figures/formula.ts')
    const key = formulaKey(tex, display)
    const drawing = await this.#draw('formula', key, () => drawFormula(tex, display))
    if (drawing) this.figures.formulas.set(key, drawing)
  }

  async addImage({ src }: Image): Promise<void> {
    if (this.figures.pictures.has(src)) return
    const file = this.images?.get(src)
    if (!file) return this.losses.add('An image that is not stored with the document is printed as its description')
    const { isFlattened, pictureOf } = await import('./figures/picture.ts')
    const picture = await pictureOf(file)
    if (picture && isFlattened(picture))
      this.losses.add(`An image (${file.type}) is printed as a JPEG, without any transparency`)
    if (picture) this.figures.pictures.set(src, picture)
    else this.losses.add(`An image (${file.type}) that could not be read here is printed as its description`)
  }

  async #addDiagram(id: string, source: string): Promise<void> {
    if (import.meta.env?.SSR || !('document' in globalThis)) {
      return this.losses.add('A diagram is printed as its source, because only a browser can draw it')
    }
    const { drawDiagram } = await import('./figures/diagram.ts')
    const drawing = await this.#draw('diagram', `diagram ${source}`, () => drawDiagram(source))
    if (drawing) this.figures.diagrams.set(id, drawing)
  }

  async #draw(what: string, key: string, draw: () => Drawing | Promise<Drawing>): Promise<Drawing | undefined> {
    try {
      if (remembered.size > MOST_REMEMBERED) remembered.clear()
      const drawing = remembered.get(key) ?? (await draw())
      remembered.set(key, drawing)
      return drawing
    } catch (error) {
      const cause = (error as Error).message.split('\n')[0]!.replace(/[.:]$/, '').slice(0, 120)
      this.losses.add(`A ${what} with an error is printed as its source (${cause})`)
      return undefined
    }
  }
}

/** Does the part of an export that needs the page, in slices short enough for typing to go on. */
export async function prepare(
  manuscript: Manuscript,
  settings: PdfSettings,
  layoutOnly: boolean,
  losses: Losses,
  { signal, onProgress }: PdfOptions,
): Promise<Job> {
  const pause = pacer(signal)
  const isReview = manuscript.threads !== undefined || manuscript.changes !== undefined
  const { blocks, annotations } = isReview
    ? (await import('./review.ts')).markReview(manuscript)
    : { blocks: forReaders(manuscript, losses).blocks, annotations: [] }
  const maker = new FigureMaker(manuscript.images, !layoutOnly, losses)
  for (const [index, block] of blocks.entries()) {
    if (block.type === 'math' || (block.type === 'code' && block.language)) await maker.addBlock(block)
    for (const { text, marks } of block.runs) {
      if (marks.image) await maker.addImage(marks.image)
      else if (marks.math) await maker.addFormula(text, false).then(pause)
    }
    const rest = pause()
    if (rest) await rest.then(() => onProgress?.((PREPARING * index) / blocks.length))
  }
  return { blocks, annotations, figures: maker.figures, layoutOnly, settings }
}
