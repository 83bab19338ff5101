import type { Remark } from '../../../model/manuscript.ts'
import type { Annotation } from '../job.ts'
import type { Tag, Target } from '../text/style.ts'
import type { Objects } from './file.ts'
import type { Structure } from './structure.ts'
import { date, escapeBytes, numbers, reference, rgb, textString } from './syntax.ts'

export type Rectangle = [left: number, bottom: number, right: number, top: number]

const KINDS = {
  comment: { subject: 'Comment', color: '#ffe27a' },
  resolved: { subject: 'Resolved comment', color: '#e4e7ec' },
  change: { subject: 'Suggestion', color: '#e9f0fb' },
}
const PRINTS = 4

function union(rectangles: readonly Rectangle[]): Rectangle {
  return rectangles.reduce((a, b) => [
    Math.min(a[0], b[0]),
    Math.min(a[1], b[1]),
    Math.max(a[2], b[2]),
    Math.max(a[3], b[3]),
  ])
}

/** Whether the second continues the first on the same line. */
function adjoins(first: Rectangle | undefined, [left, bottom, right, top]: Rectangle): first is Rectangle {
  if (!first || Math.min(first[3], top) - Math.max(first[1], bottom) < 2) return false
  return Math.abs(first[2] - left) < 0.1 || Math.abs(first[0] - right) < 0.1
}

/** A PDF holds an address in ASCII. */
function address(url: string): string {
  const whole = URL.parse(url)?.href ?? url
  return `(${escapeBytes(whole.toWellFormed().replace(/[^!-~]+/g, encodeURI))})`
}

function nameOf({ author }: Remark): string {
  return author.source === 'agent' ? `${author.name} (agent)` : author.name
}

/** Replies go in the same note as the first remark, since many readers do not show them otherwise. */
function threadEntries([first, ...replies]: readonly Remark[]): string {
  const text = [first!.text, ...replies.map((reply) => `${nameOf(reply)}: ${reply.text}`)].join('\n\n')
  return `/T${textString(nameOf(first!))}/M${date(first!.at)}/Contents${textString(text)}`
}

/** The links of a document and, in a review copy, its comments. Pages count from 1. */
export class Annotations {
  readonly #links: { target: Target; tag: Tag | undefined; page: number; rectangle: Rectangle }[] = []
  /** For each annotation of the job, the stretches that it covers on each page. */
  readonly #covered = new Map<number, Map<number, Rectangle[]>>()
  readonly #ids = new Map<number, number[]>()

  constructor(private readonly annotations: readonly Annotation[]) {}

  addLink(target: Target, tag: Tag | undefined, page: number, rectangle: Rectangle): void {
    const last = this.#links.at(-1)
    if (last?.target === target && last.page === page && adjoins(last.rectangle, rectangle)) {
      last.rectangle = union([last.rectangle, rectangle])
    } else {
      this.#links.push({ target, tag: tag?.role === 'Link' ? tag : tag?.parent, page, rectangle })
    }
  }

  addRemarks(index: number, page: number, rectangle: Rectangle): void {
    const pages = this.#covered.get(index) ?? new Map<number, Rectangle[]>()
    const rectangles = pages.get(page) ?? []
    rectangles.push(adjoins(rectangles.at(-1), rectangle) ? union([rectangles.pop()!, rectangle]) : rectangle)
    this.#covered.set(index, pages.set(page, rectangles))
  }

  /** How many of the job's annotations found no text to lie on. */
  get unplaced(): number {
    return this.annotations.length - this.#covered.size
  }

  write(objects: Objects, structure: Structure, destinationOf: (place: string) => string): void {
    for (const { target, tag, page, rectangle } of this.#links) {
      const id = objects.reserve()
      const action = target.url === undefined ? destinationOf(target.place!) : `/A<</S/URI/URI${address(target.url)}>>`
      const entries = `${action}/Contents${textString(target.description)}${tag ? structure.addAnnotation(tag, page, id) : ''}`
      objects.set(id, `<</Type/Annot/Subtype/Link/Rect[${numbers(rectangle, 10)}]/Border[0 0 0]${entries}>>`)
      this.#list(page, id)
    }
    for (const [index, pages] of this.#covered) {
      for (const [page, rectangles] of pages) this.#writeRemarks(objects, this.annotations[index]!, page, rectangles)
    }
  }

  pageEntries(page: number): string {
    const ids = this.#ids.get(page)
    return ids ? `/Annots[${ids.map(reference).join(' ')}]` : ''
  }

  #list(page: number, id: number): void {
    if (!this.#ids.has(page)) this.#ids.set(page, [])
    this.#ids.get(page)!.push(id)
  }

  #writeRemarks(objects: Objects, { kind, remarks }: Annotation, page: number, rectangles: readonly Rectangle[]): void {
    const { subject, color } = KINDS[kind]
    const box = numbers(union(rectangles))
    const corners = rectangles.flatMap(([left, bottom, right, top]) => [
      left,
      top,
      right,
      top,
      left,
      bottom,
      right,
      bottom,
    ])
    const fills = rectangles.map(
      ([left, bottom, right, top]) => `${numbers([left, bottom, right - left, top - bottom])} re`,
    )
    const appearance = objects.addStream(`/Tint gs ${rgb(color)} rg ${fills.join(' ')} f`, {
      Type: '/XObject',
      Subtype: '/Form',
      BBox: `[${box}]`,
      Resources: '<</ExtGState<</Tint<</BM/Multiply>>>>>>',
    })
    const id = objects.add(
      `<</Type/Annot/Subtype/Highlight/Rect[${box}]/QuadPoints[${numbers(corners)}]/C[${rgb(color)}]/F ${PRINTS}` +
        `/AP<</N ${reference(appearance)}>>/Subj(${subject})${threadEntries(remarks)}>>`,
    )
    this.#list(page, id)
  }
}
