import { readFileSync } from 'node:fs'
import { decode } from 'fast-png'
import { OPS } from 'pdfjs-dist/legacy/build/pdf.mjs'
import { png, readPdf, specimen, strayText } from '../tests/pdf/support.ts'
import { caretAfter, editorOf, expect, markdownOf, open, paragraphs, test } from './support.ts'

test.use({ locale: 'en-GB' })

const button = (page, name) => page.getByRole('button', { name, exact: true })

async function downloadBy(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()])
  return { name: download.suggestedFilename(), ...(await readPdf(readFileSync(await download.path()))) }
}

async function countOf(operator, { pdf }, pageNumber = 1) {
  const { fnArray } = await (await pdf.getPage(pageNumber)).getOperatorList()
  return fnArray.filter((each) => each === operator).length
}

/** Calls an agent's tool, and returns its result as JSON text. */
const tool = (page, name, input) =>
  page.evaluate(
    async ([name, input]) => {
      const context = document.modelContext
      return context.executeTool(
        (await context.getTools()).find((each) => each.name === name),
        input,
      )
    },
    [name, input],
  )

/** Holds back the fonts, and so the export, until the returned function is called. */
async function holdFonts(page) {
  let release
  const released = new Promise((resolve) => (release = resolve))
  await page.context().route('**/*.ttf', (route) => released.then(() => route.continue()).catch(() => {}))
  return release
}

test('Export PDF downloads every script and a drawn diagram, using only its own origin', async ({ page, baseURL }) => {
  const foreign = []
  page
    .context()
    .on(
      'request',
      (request) => /^http/.test(request.url()) && !request.url().startsWith(baseURL) && foreign.push(request.url()),
    )
  await open(page, specimen)
  const file = await downloadBy(page, 'Export PDF')

  expect(file.name).toBe('Harbour extension feasibility report.pdf')
  for (const text of ['north quay', '春天来了', 'صباح الخير', 'Done 👩‍🔬', 'Licence?']) expect(file.text).toContain(text)
  expect(file.text).not.toContain('flowchart')
  expect(await countOf(OPS.paintImageXObject, file, 2)).toBe(0)
  expect(strayText(file.pages)).toEqual([])
  await expect(page.getByText('printed as boxes: ሀ')).toBeVisible()
  expect(foreign).toEqual([])
})

test('images of kinds that PDF lacks are converted', async ({ page }) => {
  await open(page, 'Pictures')
  const files = {
    'image/png': [...png(40, 20, [200, 30, 30, 255])],
    'image/svg+xml': [
      ...Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"><circle r="20"/></svg>'),
    ],
  }
  await editorOf(page).evaluate(async (editor, files) => {
    const canvas = new OffscreenCanvas(30, 30)
    canvas.getContext('2d').fillRect(0, 0, 20, 20)
    files['image/webp'] = await (await canvas.convertToBlob({ type: 'image/webp' })).arrayBuffer()
    const add = ([type, bytes]) => editor.session.images.add({ type, bytes: new Uint8Array(bytes) })
    const sources = await Promise.all(Object.entries(files).map(add))
    await editor.setMarkdown(sources.map((src) => `![Picture](${src})`).join('\n\n'))
  }, files)
  const file = await downloadBy(page, 'Export PDF')
  expect([await countOf(OPS.paintImageXObject, file), file.text]).toEqual([3, ''])
  const first = await file.pdf.getPage(1)
  const { fnArray, argsArray } = await first.getOperatorList()
  const [id] = argsArray[fnArray.indexOf(OPS.paintImageXObject)]
  const { width, data } = await new Promise((resolve) => first.objs.get(id, resolve))
  expect([width, ...data.slice(-3)]).toEqual([40, 200, 30, 30])
})

test('a photograph is embedded as it is, and turned upright', async ({ page }) => {
  await open(page, 'Photograph')
  const jpeg = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(80, 40)
    canvas.getContext('2d').fillRect(0, 0, 20, 20)
    return [...new Uint8Array(await (await canvas.convertToBlob({ type: 'image/jpeg' })).arrayBuffer())]
  })
  const turnedRight = Buffer.from('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000', 'hex')
  jpeg.splice(2, 0, ...turnedRight)
  await editorOf(page).evaluate(async (editor, bytes) => {
    await editor.setMarkdown(
      `![Quay](${await editor.session.images.add({ type: 'image/jpeg', bytes: new Uint8Array(bytes) })})`,
    )
  }, jpeg)
  const { pdf } = await downloadBy(page, 'Export PDF')
  const { fnArray, argsArray } = await (await pdf.getPage(1)).getOperatorList()
  expect(argsArray[fnArray.indexOf(OPS.transform)].slice(0, 4)).toEqual([0, -60, 30, 0])
  expect(Buffer.from(await pdf.getData()).includes(Buffer.from(jpeg))).toBe(true)
})

test('a diagram loads no image, on screen or for the PDF, and keeps its words', async ({ page, baseURL }) => {
  const picture = `${baseURL}picture.png`
  const requests = []
  await page.context().route('**/picture.png', (route) => (requests.push(route.request().url()), route.abort()))
  const diagrams = [
    `flowchart LR\n  A["Quay <img src='${picture}'>"]`,
    `%%{init: {"htmlLabels": true, "flowchart": {"htmlLabels": true}}}%%\nflowchart LR\n  A["Crane <img src='${picture}'>"]`,
    `flowchart LR\n  A@{ img: "${picture}", label: "Ferry" }`,
    `flowchart LR\n  A[Buoy]; style A fill:url(${picture})`,
    `flowchart LR\n  A["$$x^2$$ Tide <img src='${picture}'>"]`,
    `mindmap\n  root["Pilot <img src='${picture}'>"]`,
    `sequenceDiagram\n  participant Tug\n  properties Tug: {"icon": "${picture}"}`,
    'flowchart LR\n  A["$$y^2$$ Swell"]',
  ]
  await open(page, diagrams.map((source) => `\`\`\`mermaid\n${source}\n\`\`\``).join('\n\n'))
  const { text } = await downloadBy(page, 'Export PDF')
  for (const word of ['Quay', 'Crane', 'Ferry', 'Buoy', 'Tide', 'Pilot', 'Tug', 'Swell']) expect(text).toContain(word)
  expect(requests).toEqual([])
})

test('a diagram prints in its colours, with every word of a marked label and its maths typeset', async ({ page }) => {
  await open(page, '```mermaid\nflowchart LR\n  A["`**North** quay`"] --> B["$$x^2$$ Swell"]\n```')
  const { text, pdf } = await downloadBy(page, 'Export PDF')
  for (const words of ['North quay', 'Swell']) expect(text).toContain(words)
  expect(text).not.toContain('$$')
  const { fnArray, argsArray } = await (await pdf.getPage(1)).getOperatorList()
  expect(argsArray.filter((_, at) => fnArray[at] === OPS.setFillRGBColor).flat()).toContain('#f1f4f9')
})

test('the dialog previews its settings, and the button uses them after a reload', async ({ page }) => {
  await open(page, `# Report\n\n## Costs\n\n${paragraphs(60)}`)
  await button(page, 'PDF options').click()
  const sheet = page.getByRole('img', { name: 'Page 1', exact: true }).locator('canvas')
  const isWide = () => sheet.evaluate(({ width, height }) => width > height)
  await expect.poll(isWide).toBe(false)
  await page.getByLabel('Paper').selectOption('Letter')
  await page.getByLabel('Orientation').selectOption('Landscape')
  await page.getByLabel('Table of contents').check()
  await expect.poll(isWide).toBe(true)
  const hasInk = (canvas) =>
    canvas
      .getContext('2d')
      .getImageData(0, 0, canvas.width, canvas.height)
      .data.some((value) => value < 100)
  expect(await sheet.evaluate(hasInk)).toBe(true)
  const fromDialog = await downloadBy(page, 'Download')
  expect([fromDialog.pages[0].width, fromDialog.text.match(/Costs/g).length]).toEqual([792, 2])

  await editorOf(page).evaluate((editor) => editor.saved())
  await open(page)
  expect((await downloadBy(page, 'Export PDF')).pages.map(({ lines }) => lines)).toEqual(
    fromDialog.pages.map(({ lines }) => lines),
  )
})

test('comments and suggestions are only in a review copy, which is not remembered', async ({ page }) => {
  await open(page, 'Ship on Friday.')
  const [, blockId] = /\[(b\w+)\]/.exec(await tool(page, 'get_document_state', {}))
  await tool(page, 'add_comment', { blockId, quote: 'Friday', text: 'A holiday?' })
  await tool(page, 'insert_block', { text: 'Bring charts.' })

  await button(page, 'PDF options').click()
  await page.getByLabel('Review copy', { exact: true }).check()
  const review = await downloadBy(page, 'Download')
  expect(review.lines).toEqual(['Ship on Friday.', 'Bring charts.'])
  expect(review.pages[0].annotations.map(({ contentsObj }) => contentsObj.str)).toContain('A holiday?')

  const clean = await downloadBy(page, 'Export PDF')
  expect([clean.lines, clean.pages[0].annotations]).toEqual([['Ship on Friday.'], []])
})

test('an agent gets a picture of a page from a tab that draws no frames', async ({ page }) => {
  await open(page, 'One\n\n<!-- pagebreak -->\n\n# Two')
  await page.evaluate(() => void (window.requestAnimationFrame = () => 0))
  const { content } = JSON.parse(await tool(page, 'snapshot_page', { page: 2 }))
  const { width, height, data } = decode(Buffer.from(content.find(({ type }) => type === 'image').data, 'base64'))
  expect(height / width).toBeCloseTo(Math.SQRT2, 1)
  expect([data[0], data.some((value) => value < 60)]).toEqual([255, true])
})

test('the writer can type during an export, and cancel it', async ({ page }) => {
  await open(page, paragraphs(300))
  const release = await holdFonts(page)
  const downloads = []
  page.on('download', (download) => downloads.push(download))
  const [worker] = await Promise.all([
    page.waitForEvent('worker', (each) => /worker/.test(each.url())),
    button(page, 'Export PDF').click(),
  ])
  await expect(page.getByRole('progressbar')).toBeVisible()
  await caretAfter(page, 'Paragraph 0.')
  await page.keyboard.type(' Typed.')
  expect(await markdownOf(page)).toContain('Paragraph 0. Typed.')

  await Promise.all([worker.waitForEvent('close'), button(page, 'Cancel').click()])
  release()
  expect((await downloadBy(page, 'Export PDF')).lines[0]).toBe('Paragraph 0. Typed.')
  expect(downloads).toHaveLength(1)
})

test('an export says so when its engine cannot be loaded, and works once it can', async ({ page }) => {
  await open(page, 'Text')
  await page.context().route('**/harfbuzz.wasm', (route) => route.fulfill({ status: 503 }))
  await expect(editorOf(page).evaluate((editor) => editor.exportAs('pdf'))).rejects.toThrow(
    'The PDF writer could not run',
  )
  await page.context().unrouteAll()
  expect((await downloadBy(page, 'Export PDF')).text).toBe('Text')
})

test('a font that cannot be loaded stops the export with the cause', async ({ page }) => {
  await open(page, 'ไทย')
  await page.context().route('**/*thai*', (route) => route.fulfill({ status: 503 }))
  await button(page, 'Export PDF').click()
  await expect(page.getByText('The font “thai” could not be loaded: the server answered 503')).toBeVisible()
  await page.context().unrouteAll()
  expect((await downloadBy(page, 'Export PDF')).text).toBe('ไทย')
})
