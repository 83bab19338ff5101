import { titleOf } from '../../../model/block.ts'
import { headingFinder, headingsOf, type Heading } from '../../../model/headings.ts'
import { textOf } from '../../../model/inline.ts'
import { nest } from '../../../model/nesting.ts'
import { isRightToLeft } from '../../direction.ts'
import { footnoteNumbers } from '../../footnotes.ts'
import type { Job, PrintBlock, Step } from '../job.ts'
import type { Shaper } from '../text/shaper.ts'
import { addNodes } from './containers.ts'
import { addContents } from './contents.ts'
import { Flow, KEEP, type Area, type Context, type TextItem } from './flow.ts'
import { paginate, type Page } from './paginate.ts'
import { singleLine } from './paragraph.ts'
import { BODY_SIZE, COLORS, MARGIN_TEXT_SIZE, sheetOf } from './theme.ts'

/** Where a named strip lies. Pages count from 1. */
export interface Position {
  page: number
  top: number
}

export interface Layout {
  context: Context
  title: string
  headings: readonly Heading[]
  pages: readonly Page[]
  positions: ReadonlyMap<string, Position>
}

/** Where `#` and `#top` lead. */
const TOP = 'top'

/** Without the empty paragraphs at its end, which could only add a blank page. */
function trimmed(blocks: readonly PrintBlock[]): readonly PrintBlock[] {
  const last = blocks.findLastIndex(({ type, runs, path }) => type !== 'paragraph' || runs.length + path.length > 0)
  return blocks.slice(0, last + 1)
}

const isFrontMatter = (block: PrintBlock | undefined): boolean =>
  block?.type === 'raw' && /^(yaml|toml)$/.test(block.language ?? '')

/** A title in the front matter comes before the first heading. */
function printedTitle(blocks: readonly PrintBlock[]): string {
  const matter = isFrontMatter(blocks[0]) ? textOf(blocks[0]!.runs) : ''
  return /^title ?[:=] *(["']?)([^\s>|].{0,200}?)\1 *$/m.exec(matter)?.[2] ?? titleOf(blocks)
}

/** How many blocks come before the table of contents: any front matter, and a top heading after it. */
function openingLength(blocks: readonly PrintBlock[]): number {
  const matter = isFrontMatter(blocks[0]) ? 1 : 0
  const next = blocks[matter]
  return next?.type === 'heading' && next.level === 1 && next.path.length === 0 ? matter + 1 : matter
}

function definedFootnotes(blocks: readonly PrintBlock[]): Map<string, number> {
  const defined = new Set(blocks.flatMap(({ path }) => path.flatMap(({ label }) => label?.toLowerCase() ?? [])))
  const labels = [...footnoteNumbers(blocks).keys()].filter((label) => defined.has(label))
  return new Map(labels.map((label, index) => [label, index + 1]))
}

/** Adds the running title and the page numbers, in the margins. */
function addFurniture({ context, title, pages }: Layout, { settings }: Job): void {
  const { left, right, top, bottom, height } = context.sheet
  const look = { size: MARGIN_TEXT_SIZE, color: COLORS.muted }
  const running = singleLine(context, title, look, right - left)
  pages.forEach((page, index) => {
    const items: TextItem[] = []
    if (settings.runningTitle && index > 0) {
      items.push({ line: running, x: isRightToLeft(title) ? right - running.width : left, y: top * 0.56 })
    }
    if (settings.pageNumbers && pages.length > 1) {
      const line = singleLine(context, String(index + 1), look)
      items.push({ line, x: (left + right - line.width) / 2, y: bottom + (height - bottom) * 0.52 })
    }
    page.push({ top: 0, strip: { height: 0, space: 0, keep: KEEP.no, items, frame: undefined } })
  })
}

/** Lays a document out on pages. */
export async function layOut(
  job: Job,
  { shaper, language, report }: Pick<Context, 'language' | 'report'> & { shaper: Shaper },
  step: Step,
): Promise<Layout> {
  const blocks = trimmed(job.blocks)
  const [title, headings, sheet] = [printedTitle(blocks), headingsOf(blocks), sheetOf(job.settings)]
  const findHeading = headingFinder(headings)
  const context: Context = {
    ...{ shaper, language, report, sheet, figures: job.figures },
    footnoteNumbers: definedFootnotes(blocks),
    footnotes: new Map(),
    findPlace: (href) => findHeading(href)?.id ?? (/^#(top)?$/i.test(href) ? TOP : undefined),
  }
  const area: Area = {
    ...{ left: sheet.left, right: sheet.right, size: BODY_SIZE, color: COLORS.text, gap: BODY_SIZE * 0.75 },
    ...{ rtl: isRightToLeft(title) ?? false, listDepth: 0, tag: { role: 'Document' } },
  }

  const flow = new Flow(context)
  const nodes = nest(blocks)
  const opening = openingLength(blocks)
  addNodes(flow, nodes.slice(0, opening), area)
  const listed = job.settings.contents ? headings.filter(({ id }) => id !== blocks[opening - 1]?.id) : []
  const numberContents = addContents(flow, listed, area)
  for (let index = opening; index < nodes.length; index++) {
    addNodes(flow, [nodes[index]!], area)
    const rest = step(index / nodes.length)
    if (rest) await rest
  }

  const pages = paginate(flow.strips, context.footnotes, sheet)
  const positions = new Map<string, Position>([[TOP, { page: 1, top: 0 }]])
  pages.forEach((page, index) => {
    for (const { strip, top } of page) if (strip.place) positions.set(strip.place, { page: index + 1, top })
  })
  numberContents((place) => positions.get(place)!.page)
  const layout = { context, title, headings, pages, positions }
  if (!job.layoutOnly) addFurniture(layout, job)
  return layout
}
