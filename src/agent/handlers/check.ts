/** Only what is certainly wrong counts as a defect: a checker that raises one false alarm is ignored from then on. */
import { headingFinder, type Heading } from '../../model/headings.ts'
import { counted } from '../../model/words.ts'
import type { Capability, Pagination, References } from '../capability.ts'
import { changeLine } from '../lines.ts'
import { fitting, quoted } from '../result.ts'
import type { Answer } from '../tool.ts'
import { MOST_WAIT_MS, PAGE_CHARACTERS, type InputOf } from '../tools/index.ts'

/** Laying out more blocks than this takes seconds, so it is done only when asked for. */
const PAGINATED_UNASKED = 10_000
const HTML_TARGET = /\b(?:id|name)\s*=\s*["']?([^\s"'>]+)/gi
const CUSTOM_ID = /\{:?\s*#([^\s}]+)\s*\}/

function deadLinks(references: readonly References[], headings: readonly Heading[]): string[] {
  const internal = references.filter(({ links }) => links.some((href) => href.startsWith('#')))
  if (internal.length === 0) return []
  const headingAt = headingFinder(headings)
  const named = new Set(['', 'top'])
  for (const { html } of references) for (const [, name] of html.matchAll(HTML_TARGET)) named.add(name!.toLowerCase())
  for (const { text } of headings) named.add(CUSTOM_ID.exec(text)?.[1]!.toLowerCase() ?? '')
  const isDead = (href: string): boolean => {
    if (!href.startsWith('#') || headingAt(href)) return false
    const decoded = new URLSearchParams(`name=${href.slice(1)}`).get('name')!
    // GitHub puts a prefix before every id, and a link may start with a text fragment or end in one.
    const name = decoded.toLowerCase().replace(/^user-content-|:~:.*/gs, '')
    return !headingAt(`#${name}`) && !named.has(name)
  }
  return internal.flatMap(({ block, links }) =>
    [...new Set(links)]
      .filter(isDead)
      .map((href) => `  dead link in [${block}]: no heading has the address ${quoted(href, 100)}`),
  )
}

function skippedLevels(headings: readonly Heading[]): string[] {
  return headings.flatMap(({ id, level, text }, at) => {
    const above = headings[at - 1]?.level ?? level
    return level > above + 1
      ? [`  skipped heading level at [${id}]: ${quoted(text, 60)} is level ${level}, after level ${above}`]
      : []
  })
}

function missingAltText(references: readonly References[]): string[] {
  return references.flatMap(({ block, images }) =>
    images
      .filter(({ alt }) => !alt.trim())
      .map(({ src }) => `  image without alt text in [${block}]: ${quoted(src, 80)}`),
  )
}

function strayFootnotes(references: readonly References[]): string[] {
  const keys = (labels: string[]): Set<string> => new Set(labels.map((label) => label.toLowerCase()))
  const used = keys(references.flatMap(({ footnotes }) => footnotes))
  const defined = keys(references.flatMap(({ defines }) => defines ?? []))
  return references.flatMap(({ block, footnotes, defines }) => [
    ...(defines === undefined || used.has(defines.toLowerCase())
      ? []
      : [`  unused footnote in [${block}]: nothing refers to ${quoted(`[^${defines}]`)}`]),
    ...footnotes
      .filter((label) => !defined.has(label.toLowerCase()))
      .map((label) => `  undefined footnote in [${block}]: ${quoted(`[^${label}]`)}`),
  ])
}

function headingPages(headings: readonly Heading[], { headingPages: pages }: Pagination): string[] {
  const line = ({ id, text }: Heading): string => `  page ${pages.get(id)}: ${quoted(text, 60)} [${id}]`
  const placed = headings.filter(({ id }) => pages.has(id))
  const lines = fitting(placed, PAGE_CHARACTERS, line, (count) => `  and ${count} more`)
  return lines.length > 0 ? ['§ Headings in the PDF', ...lines] : []
}

export async function checkDocument(can: Capability, { waitMs }: InputOf<'check_document'>): Promise<Answer> {
  let unknown = `The PDF's pages are not counted yet; call again with waitMs ${MOST_WAIT_MS}.`
  const patience = waitMs ?? (can.read.count() > PAGINATED_UNASKED ? 0 : MOST_WAIT_MS)
  const pagination = await can.pdf.paginate(patience).catch((error: Error) => {
    unknown = `The PDF could not be laid out: ${quoted(error.message)}`
  })
  const [references, headings] = [can.read.references(), can.read.headings()]
  const outdated =
    can.review.counts().outdated > 0 ? can.review.changes().filter(({ state }) => state === 'outdated') : []
  const defects = [
    ...deadLinks(references, headings),
    ...skippedLevels(headings),
    ...missingAltText(references.filter(({ images }) => images.length > 0)),
    ...strayFootnotes(references.filter(({ footnotes, defines }) => footnotes.length > 0 || defines !== undefined)),
    ...outdated.map((change) => `  ${changeLine(can, change)}`),
  ]
  const facts =
    counted(can.read.words(), 'word') +
    (pagination ? `, ${counted(pagination.pageCount, 'page')} as a PDF.` : `. ${unknown}`)
  return {
    headline: defects.length > 0 ? `${facts} ${counted(defects.length, 'defect')}.` : facts,
    lines: [
      ...fitting(defects, PAGE_CHARACTERS, String, (count) => `  and ${count} more`),
      ...(pagination ? headingPages(headings, pagination) : []),
    ],
  }
}
