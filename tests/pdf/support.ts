import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { crc32, deflateSync } from 'node:zlib'
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs'

export const specimen = readFileSync(new URL('fixtures/specimen.md', import.meta.url), 'utf8')

/** The text area of A4 with normal margins, with y measured from the top. */
export const A4 = { left: 70, right: 525.28, top: 72, bottom: 769.89 }

async function readPage(page) {
  const [, , width, height] = page.view
  const items = []
  const open = []
  for (const item of (await page.getTextContent({ includeMarkedContent: true, disableNormalization: true })).items) {
    if (item.type === 'endMarkedContent') open.pop()
    else if (item.type) open.push(item)
    else if (item.str) {
      const [, , , size, x, y] = item.transform
      items.push({
        text: item.str,
        x,
        y: height - y,
        width: item.width,
        size,
        dir: item.dir,
        role: open.at(-1)?.tag,
        id: open.at(-1)?.id,
      })
    }
  }
  const tree = await page.getStructTree()
  const inNotes = new Set()
  const walk = (node, isNote) =>
    node.children
      ? node.children.forEach((child) => walk(child, isNote || node.role === 'Note'))
      : isNote && inNotes.add(node.id)
  if (tree) walk(tree, false)
  const content = items.filter(({ role }) => role !== 'Artifact')
  const [body, notes] = [content.filter(({ id }) => !inNotes.has(id)), content.filter(({ id }) => inNotes.has(id))]
  const furniture = items.filter(({ role }) => role === 'Artifact')
  return {
    width,
    height,
    tree,
    content,
    body,
    notes,
    furniture,
    lines: linesOf(body),
    annotations: await page.getAnnotations(),
  }
}

/** The text of each line, in the order in which the file has it. */
export function linesOf(items) {
  const lines = []
  items.forEach(({ text, y }, index) => {
    if (Math.abs(y - items[index - 1]?.y) < 6) lines[lines.length - 1] += text
    else lines.push(text)
  })
  return lines.map((line) => line.trim()).filter(Boolean)
}

/** Reads a file back with pdf.js. A page's `furniture` is what screen readers skip. */
export async function readPdf(bytes) {
  const pdf = await getDocument({ data: new Uint8Array(bytes), verbosity: 0 }).promise
  const pages = []
  for (let number = 1; number <= pdf.numPages; number++) pages.push(await readPage(await pdf.getPage(number)))
  const lines = pages.flatMap((page) => page.lines)
  const pageOf = async ([reference]) => (await pdf.getPageIndex(reference)) + 1
  return { pdf, pages, lines, text: lines.join('\n'), pageOf }
}

export const squeezed = (text) => text.replace(/[\s\p{Cf}]/gu, '')

/** The text that lies outside the text area, or on top of the footnotes. */
export function strayText(pages, { left, right, top, bottom } = A4) {
  return pages.flatMap(({ content, body, notes }) => [
    ...content.filter(
      ({ text, x, y, width }) => text.trim() && (x < left - 0.5 || x + width > right + 0.5 || y < top || y > bottom),
    ),
    ...body.filter(({ y }) => y > (notes[0]?.y ?? Infinity) - 10),
  ])
}

export const hasProgram = (name) => !spawnSync(name, ['--help']).error

/** Runs a program on the file, whose path takes the place of `FILE` among the arguments. */
export function runOn(bytes, program, ...args) {
  const folder = mkdtempSync(path.join(tmpdir(), 'stet-pdf-'))
  try {
    const file = path.join(folder, 'test.pdf')
    writeFileSync(file, bytes)
    return spawnSync(
      program,
      args.map((arg) => (arg === 'FILE' ? file : arg)),
      { encoding: 'utf8', maxBuffer: 1e8 },
    )
  } finally {
    rmSync(folder, { recursive: true })
  }
}

/** A PNG of one colour, given as red, green, blue and alpha. */
export function png(width, height, color = [200, 30, 30, 255]) {
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data])
    return Buffer.concat([word(data.length), body, word(crc32(body))])
  }
  const word = (value) => Buffer.from(new Uint32Array([value]).buffer).reverse()
  const row = [0, ...Array.from({ length: width }, () => color).flat()]
  const header = Buffer.concat([word(width), word(height), Buffer.from([8, 6, 0, 0, 0])])
  const pixels = deflateSync(Buffer.concat(Array.from({ length: height }, () => Buffer.from(row))))
  const signature = Buffer.from('89504e470d0a1a0a', 'hex')
  return new Uint8Array(
    Buffer.concat([signature, chunk('IHDR', header), chunk('IDAT', pixels), chunk('IEND', Buffer.alloc(0))]),
  )
}
